import { Impl } from '../bindings/impl.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { EventTargetImpl } from './event-target.js';

export class AbortSignalImpl extends EventTargetImpl {
  reason: unknown;
  private steps: (() => void)[] = [];
  private readonly dependents: AbortSignalImpl[] = [];
  private sources: AbortSignalImpl[] = [this];

  static abort(reason: unknown): AbortSignalImpl {
    const signal = new AbortSignalImpl();
    signal.signalAbort(reason);
    return signal;
  }

  static timeout(milliseconds: number): AbortSignalImpl {
    const signal = new AbortSignalImpl();
    const timeOut = () => signal.signalAbort(domException('TimeoutError', 'signal timed out'));
    currentScope().runAfter(milliseconds, timeOut);
    return signal;
  }

  /** https://dom.spec.whatwg.org/#create-a-dependent-abort-signal */
  static any(signals: readonly AbortSignalImpl[]): AbortSignalImpl {
    const result = new AbortSignalImpl();
    result.reason = signals.find((signal) => signal.aborted)?.reason;
    result.sources = result.aborted ? [] : [...new Set(signals.flatMap((signal) => signal.sources))];
    for (const source of result.sources) source.dependents.push(result);
    return result;
  }

  get aborted(): boolean {
    return this.reason !== undefined;
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }

  whenAborted(step: () => void): void {
    this.steps.push(step);
  }

  /** https://dom.spec.whatwg.org/#abortsignal-signal-abort */
  signalAbort(given: unknown): void {
    if (this.aborted) return;
    const reason = given === undefined ? domException('AbortError', 'signal is aborted without reason') : given;
    const signals = [this, ...this.dependents.filter((dependent) => !dependent.aborted)];
    for (const signal of signals) signal.reason = reason;
    for (const signal of signals) {
      for (const step of signal.steps) step();
      signal.steps = [];
      signal.fire('abort');
    }
  }
}

export class AbortControllerImpl extends Impl {
  readonly signal = new AbortSignalImpl();

  abort(reason: unknown): void {
    this.signal.signalAbort(reason);
  }
}
