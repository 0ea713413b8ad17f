import { EventTargetImpl } from '../dom/event-target.js';
import { resolveIn } from '../fetch/exchange.js';
import { host } from '../host.js';
import { fireMessage, serializeMessage, type TransferOptions } from '../html/messaging.js';
import type { Serialized } from '../html/structured-clone.js';
import { keepOnce } from '../script/callbacks.js';
import { uncaught } from '../script/errors.js';
import { currentScope } from '../script/scopes.js';
import { bindScope, createWorld } from '../script/worlds.js';
import { domException } from '../webidl/dom-exception.js';
import { DedicatedWorkerGlobalScopeImpl } from './worker-scope.js';

export interface WorkerOptions {
  type: 'classic' | 'module';
  name: string;
}

/** https://html.spec.whatwg.org/#dedicated-workers-and-the-worker-interface */
export class WorkerImpl extends EventTargetImpl {
  private readonly owner = currentScope();
  private readonly id: number;
  private inside: DedicatedWorkerGlobalScopeImpl | undefined;
  /** Messages wait here until the worker's script has run. */
  private readonly waiting: Serialized[] = [];
  private isTerminated = false;

  constructor(
    address: string,
    readonly options: WorkerOptions,
  ) {
    super();
    const url = resolveIn(this.owner, address);
    if (url === null) throw domException('SyntaxError', `'${address}' is not a valid URL.`);
    const loaded = this.owner.step((script: string | null, finalUrl: string) => {
      if (script === null) this.fire('error');
      else this.run(script, finalUrl);
    });
    this.id = host.createWorker(this.owner.id, url, options.type === 'module', false, keepOnce(loaded, this.owner.id));
  }

  postMessage(message: unknown, options: TransferOptions): void {
    const serialized = serializeMessage(message, options);
    if (!this.isTerminated) this.waiting.push(serialized);
    this.deliver();
  }

  terminate(): void {
    this.isTerminated = true;
    this.inside = undefined;
    host.endWorker(this.id);
  }

  receive(message: Serialized): void {
    this.owner.queueTask(() => this.isTerminated || fireMessage(this.owner, this, message));
  }

  /** An error that the worker did not handle goes to this object, and then to the scope that owns it. */
  receiveError(details: { message?: string; filename?: string; lineno?: number; colno?: number }): void {
    const init = { ...details, error: null, cancelable: true };
    this.owner.queueTask(() => {
      if (this.isTerminated || !this.fire('error', init, 'ErrorEvent')) return;
      if (this.owner.fire('error', init, 'ErrorEvent') && !this.owner.passErrorOn(init)) {
        const { message, filename, lineno, colno } = details;
        const place = filename ? `    at ${filename}:${lineno}:${colno}` : '';
        host.reportError(this.id, `${message?.replace(/^Uncaught /, '')} (in a worker)`, place);
        const error = new this.owner.world.builtIns.Error(message?.replace(/^Uncaught (Error: )?/, ''));
        error.stack = `${error}\n${place}`;
        uncaught.report(this.owner.world, error, 'Uncaught');
      }
    });
  }

  private run(script: string, url: string): void {
    const scope = bindScope(
      new DedicatedWorkerGlobalScopeImpl(this.id, createWorld('DedicatedWorkerGlobalScope'), url, this),
    );
    scope.run(script);
    this.inside = scope;
    this.deliver();
  }

  private deliver(): void {
    const { inside } = this;
    if (inside)
      for (const message of this.waiting.splice(0)) inside.queueTask(() => fireMessage(inside, inside, message));
  }
}
