import { TimerKind } from '../../bridge/timers.js';
import type { Callback } from '../bindings/impl.js';
import { host, NO_NODE } from '../host.js';
import { reportException } from '../script/errors.js';
import { runScript } from '../script/run.js';
import { queueJob } from '../script/stack.js';
import { domException } from '../webidl/dom-exception.js';
import { GlobalScope } from './global-scope.js';
import { deserialize, serialize } from './structured-clone.js';

const timersOf = (scope: GlobalScope) =>
  scope.sameObject('timers', () => ({ lastId: 0, active: new Map<number, () => void>() }));

/** https://html.spec.whatwg.org/#timer-initialisation-steps */
function startTimer(
  scope: GlobalScope,
  handler: Callback | string,
  timeout: number,
  args: unknown[],
  repeats: boolean,
): number {
  const timers = timersOf(scope);
  const id = ++timers.lastId;
  const schedule = () =>
    timers.active.set(id, scope.runAfter(timeout, run, repeats ? TimerKind.Interval : TimerKind.Once));
  const run = () => {
    if (typeof handler !== 'string') scope.invoke(handler, scope, ...args);
    else if (host.allowsEval(scope.id)) runScript(scope, NO_NODE, handler, host.scopeUrl(scope.id), false);
    if (repeats && timers.active.has(id)) schedule();
    else timers.active.delete(id);
  };
  schedule();
  return id;
}

function orInvalid(text: string | null): string {
  if (text === null) throw domException('InvalidCharacterError', 'The string is not correctly encoded.');
  return text;
}

/** @idl Window WorkerGlobalScope */
export class WindowOrWorkerGlobalScope extends GlobalScope {
  get origin(): string {
    return host.origin(this.id);
  }

  get isSecureContext(): boolean {
    return host.isSecureContext(this.id);
  }

  get crossOriginIsolated(): boolean {
    return false;
  }

  reportError(error: unknown): void {
    reportException(this, error);
  }

  btoa(text: string): string {
    return orInvalid(host.encodeBase64(text));
  }

  atob(text: string): string {
    return orInvalid(host.decodeBase64(text));
  }

  setTimeout(handler: Callback | string, timeout: number, ...args: unknown[]): number {
    return startTimer(this, handler, timeout, args, false);
  }

  setInterval(handler: Callback | string, timeout: number, ...args: unknown[]): number {
    return startTimer(this, handler, timeout, args, true);
  }

  clearTimeout(id: number): void {
    const { active } = timersOf(this);
    active.get(id)?.();
    active.delete(id);
  }

  clearInterval(id: number): void {
    this.clearTimeout(id);
  }

  queueMicrotask(callback: Callback): void {
    queueJob(this.world, () => this.invoke(callback, undefined));
  }

  structuredClone(value: unknown, { transfer }: { transfer: object[] }): unknown {
    return deserialize(serialize(value, transfer), this.world);
  }
}
