import { Impl } from '../bindings/impl.js';
import type { World } from '../bindings/world.js';
import { resolveIn } from '../fetch/exchange.js';
import { host } from '../host.js';
import { GlobalScope } from '../html/global-scope.js';
import { serializeMessage, type TransferOptions } from '../html/messaging.js';
import { NavigatorBase } from '../html/navigator.js';
import { evaluateScript } from '../script/run.js';
import { domException } from '../webidl/dom-exception.js';
import type { WorkerImpl } from './worker.js';

export class WorkerNavigatorImpl extends NavigatorBase {}

const URL_PARTS = ['origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'] as const;

export class WorkerLocationImpl extends Impl {
  declare readonly origin: string;
  declare readonly protocol: string;
  declare readonly host: string;
  declare readonly hostname: string;
  declare readonly port: string;
  declare readonly pathname: string;
  declare readonly search: string;
  declare readonly hash: string;

  constructor(readonly href: string) {
    super();
    for (const part of URL_PARTS) Reflect.set(this, part, host.urlPart(href, part));
  }
}

export class WorkerGlobalScopeImpl extends GlobalScope {
  readonly self = this;
  readonly navigator = new WorkerNavigatorImpl();
  readonly location: WorkerLocationImpl;

  constructor(
    id: number,
    world: World,
    url: string,
    protected readonly worker: WorkerImpl,
  ) {
    super(id, world);
    this.location = new WorkerLocationImpl(url);
  }

  /** https://html.spec.whatwg.org/#import-scripts-into-worker-global-scope */
  importScripts(...addresses: string[]): void {
    if (this.worker.options.type === 'module') throw new TypeError('A module worker cannot use importScripts.');
    const urls = addresses.map((address) => resolveIn(this, address));
    if (urls.includes(null)) throw domException('SyntaxError', 'A URL is invalid.');
    for (const url of urls as string[]) {
      const script = host.importScript(this.id, url);
      try {
        evaluateScript(this, script.slice(1), url);
      } catch (error) {
        throw script[0] === '!' ? domException('NetworkError', `The script at '${url}' failed.`) : error;
      }
    }
  }

  override passErrorOn(init: object): boolean {
    this.worker.receiveError(init);
    return true;
  }
}

export class DedicatedWorkerGlobalScopeImpl extends WorkerGlobalScopeImpl {
  get name(): string {
    return this.worker.options.name;
  }

  postMessage(message: unknown, options: TransferOptions): void {
    this.worker.receive(serializeMessage(message, options));
  }

  close(): void {
    host.endWorker(this.id);
  }
}
