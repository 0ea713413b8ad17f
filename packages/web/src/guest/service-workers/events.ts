// https://w3c.github.io/ServiceWorker/#execution-context-events
import { current, type Impl } from '../bindings/impl.js';
import { EventImpl } from '../dom/event.js';
import { whenSettled } from '../script/promises.js';
import { queueJob } from '../script/stack.js';
import { domException } from '../webidl/dom-exception.js';

export class ExtendableEventImpl extends EventImpl {
  /** Hears that it has been dispatched and all its promises have settled, and whether none was rejected. */
  declare onEnd: ((isOk: boolean) => void) | undefined;
  protected readonly world = current.world;
  private pending = 0;
  private isOk = true;

  waitUntil(promise: unknown): void {
    if (!this.isTrusted || !(this.isDispatching || this.pending > 0))
      throw domException('InvalidStateError', 'The event handler is already finished.');
    const settle = (isOk: boolean) => {
      this.isOk &&= isOk;
      queueJob(this.world, () => {
        this.pending--;
        this.endIfDone();
      });
    };
    this.pending++;
    whenSettled(
      this.world,
      promise,
      () => settle(true),
      () => settle(false),
    );
  }

  endIfDone(): void {
    if (this.pending === 0 && !this.isDispatching) this.onEnd?.(this.isOk);
  }
}

export class InstallEventImpl extends ExtendableEventImpl {}

export class ExtendableMessageEventImpl extends ExtendableEventImpl {
  constructor(type: string, { ports = [], ...init }: { ports?: Impl[] } = {}) {
    super(type, { ...init, ports: Object.freeze(ports) });
  }
}

export class FetchEventImpl extends ExtendableEventImpl {
  declare onResponse: ((response: unknown) => void) | undefined;
  isAnswered = false;

  constructor(type: string, init?: object) {
    super(type, { preloadResponse: Promise.resolve(), handled: new Promise(() => undefined), ...init });
  }

  respondWith(response: unknown): void {
    if (!this.isDispatching || this.isAnswered)
      throw domException('InvalidStateError', 'The event handler is already finished, or has responded.');
    // The page's value is asked for its `then` once.
    const promise = new this.world.builtIns.Promise((resolve) => resolve(response));
    this.onResponse?.(promise);
    this.waitUntil(promise);
    this.stopImmediatePropagation();
    this.isAnswered = true;
  }
}
