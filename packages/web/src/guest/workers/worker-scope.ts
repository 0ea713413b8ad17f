import { Impl } from '../bindings/impl.js';
import type { World } from '../bindings/world.js';
import { resolveIn } from '../fetch/exchange.js';
import { host, NO_NODE } from '../host.js';
import { GlobalScope } from '../html/global-scope.js';
import { serializeMessage, type TransferOptions } from '../html/messaging.js';
import { NavigatorBase } from '../html/navigator.js';
import { evaluateScript, runModule, runScript } from '../script/run.js';
import { domException } from '../webidl/dom-exception.js';
import type { WorkerImpl, WorkerOptions } from './worker.js';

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
    protected readonly options: WorkerOptions,
  ) {
    super(id, world);
    this.location = new WorkerLocationImpl(url);
  }

  /** https://html.spec.whatwg.org/#import-scripts-into-worker-global-scope */
  importScripts(...addresses: string[]): void {
    if (this.options.type === 'module') throw new TypeError('A module worker cannot use importScripts.');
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

  /** Takes the source of a classic script, or the name of a module. */
  run(script: string): void {
    const { href } = this.location;
    this.step(() =>
      this.options.type === 'module' ? runModule(this, script) : runScript(this, NO_NODE, script, href, false),
    )();
  }
}

export class SharedWorkerGlobalScopeImpl extends WorkerGlobalScopeImpl {
  get name(): string {
    return this.options.name;
  }

  close(): void {
    host.endWorker(this.id);
  }
}

export class DedicatedWorkerGlobalScopeImpl extends WorkerGlobalScopeImpl {
  constructor(
    id: number,
    world: World,
    url: string,
    private readonly worker: WorkerImpl,
  ) {
    super(id, world, url, worker.options);
  }

  get name(): string {
    return this.options.name;
  }

  override passErrorOn(init: object): boolean {
    this.worker.receiveError(init);
    return true;
  }

  postMessage(message: unknown, options: TransferOptions): void {
    this.worker.receive(serializeMessage(message, options));
  }

  close(): void {
    host.endWorker(this.id);
  }
}
