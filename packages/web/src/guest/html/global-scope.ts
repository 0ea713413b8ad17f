import { TimerKind } from '../../bridge/timers.js';
import { type Callback, current } from '../bindings/impl.js';
import { type World, worldOfCallback } from '../bindings/world.js';
import type { EventImpl } from '../dom/event.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { host } from '../host.js';
import { keepOnce, releaseCallback } from '../script/callbacks.js';
import { reportException } from '../script/errors.js';
import { runPageCode } from '../script/stack.js';

/** What windows and workers have in common. Its own members are for lb; those for scripts are added as parts. */
export abstract class GlobalScope extends EventTargetImpl {
  /** On the tab's clock. */
  readonly startedAt = host.now();
  currentEvent: EventImpl | undefined;
  isDiscarded = false;
  /** What takes this scope out of the guest's own lists when it ends. */
  readonly cleanUps = new Set<() => void>();
  private readonly kept = new Map<string, unknown>();

  constructor(
    readonly id: number,
    readonly world: World,
  ) {
    super();
  }

  /** What `performance.now()` gives. */
  now(): number {
    return Math.round((host.now() - this.startedAt) * 10) / 10;
  }

  /** Calls a page's function, and throws what it throws. */
  call(callback: Callback, thisValue: unknown, ...args: unknown[]): unknown {
    const world = worldOfCallback(callback, this);
    const exposed = args.map((argument) => world.expose(argument));
    return runPageCode(this, () => world.apply(callback, world.expose(thisValue), exposed));
  }

  /** Calls a page's function, and reports what it throws. */
  invoke(callback: Callback, thisValue: unknown, ...args: unknown[]): unknown {
    return runPageCode(this, () => {
      try {
        return this.call(callback, thisValue, ...args);
      } catch (error) {
        return void reportException(this, error);
      }
    });
  }

  /** Wraps a step for the host to call later, so that it runs with this scope as the current one. */
  step<Args extends unknown[]>(run: (...args: Args) => void): (...args: Args) => void {
    return (...args) => {
      current.world = this.world;
      run(...args);
    };
  }

  queueTask(run: () => void): void {
    if (!this.isDiscarded) host.queueTask(this.id, keepOnce(this.step(run), this.id));
  }

  /** Returns a function that cancels it. */
  runAfter(delay: number, run: () => void, kind: TimerKind = TimerKind.Once): () => void {
    const callback = this.isDiscarded ? 0 : keepOnce(this.step(run), this.id);
    const timer = host.setTimer(this.id, callback, delay, kind);
    return () => {
      host.clearTimer(timer);
      releaseCallback(callback);
    };
  }

  /** For an attribute that always gives the same object, or for state that another module keeps per scope. */
  sameObject<T>(key: string, create: () => T): T {
    if (!this.kept.has(key)) this.kept.set(key, create());
    return this.kept.get(key) as T;
  }

  /** Offers an error that nothing here handled to whoever else may want it. Returns whether they took it. */
  passErrorOn(_init: object): boolean {
    return false;
  }

  reportViolation(directive: string, blockedURI: string): void {
    const init = {
      effectiveDirective: directive,
      violatedDirective: directive,
      blockedURI,
      documentURI: host.scopeUrl(this.id),
    };
    const fields = { ...init, bubbles: true, composed: true };
    this.queueTask(() =>
      this.violationTarget().fire('securitypolicyviolation', fields, 'SecurityPolicyViolationEvent'),
    );
  }

  protected violationTarget(): EventTargetImpl {
    return this;
  }
}
