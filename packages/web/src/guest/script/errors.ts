import { GUEST_FILE } from '../../bridge/names.js';
import { isObject } from '../bindings/impl.js';
import type { World } from '../bindings/world.js';
import { createEvent } from '../dom/event.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { scopes } from './scopes.js';
import { afterMicrotasks } from './stack.js';

/** Reads what a page threw, which may be anything and may throw again. */
export function describeThrown(thrown: unknown): { message: string; stack: string } {
  let text = 'an exception that cannot be described';
  try {
    const error = (isObject(thrown) ? thrown : {}) as Partial<Error>;
    const { name, message } = error;
    text = typeof message === 'string' ? `${name ?? 'Error'}: ${message}` : String(thrown);
    const { stack } = error;
    return { message: text, stack: typeof stack === 'string' ? stack : '' };
  } catch {
    return { message: text, stack: '' };
  }
}

/** The page's own frames of a stack, innermost first. */
export function framesOf(stack: string): { name: string; filename: string; lineno: number; colno: number }[] {
  return [...stack.matchAll(/^\s*at (?:(.*?) \()?(\S+):(\d+):(\d+)\)?$/gm)]
    .filter(([, , filename]) => filename !== GUEST_FILE)
    .map(([, name = '', filename, line, column]) => ({ name, filename, lineno: Number(line), colno: Number(column) }));
}

function placeOf(stack: string): { filename: string; lineno: number; colno: number } {
  const { filename = '', lineno = 0, colno = 0 } = framesOf(stack)[0] ?? {};
  return { filename, lineno, colno };
}

/** Set by the entry module, since an inspector's code stands on nearly everything. */
export const uncaught = { report: undefined as unknown as (world: World, thrown: unknown, text: string) => void };

/** How many exceptions have been reported, for callers that must know whether a listener threw. */
export const reported = { count: 0 };
const reporting = new Set<GlobalScope>();

/** https://html.spec.whatwg.org/#report-an-exception */
export function reportException(scope: GlobalScope, thrown: unknown, muted = false): void {
  reported.count++;
  const error = scope.world.expose(thrown);
  const { message, stack } = describeThrown(error);
  const init = muted
    ? { message: 'Script error.', error: null }
    : { message: `Uncaught ${message}`, error, ...placeOf(stack) };
  let isHandled = false;
  if (!reporting.has(scope)) {
    reporting.add(scope);
    isHandled = !scope.dispatch(createEvent('ErrorEvent', 'error', { ...init, cancelable: true }));
    reporting.delete(scope);
  }
  if (isHandled || scope.passErrorOn(init)) return;
  host.reportError(scope.id, message, stack);
  uncaught.report(scope.world, error, 'Uncaught');
}

const unhandled = new Map<object, unknown>();

const announced = new WeakMap<object, GlobalScope>();

function scopeOfPromise(promise: object): GlobalScope | undefined {
  return [...scopes.values()].find(({ world }) =>
    Object.prototype.isPrototypeOf.call(world.builtIns.Promise.prototype, promise),
  );
}

/** https://html.spec.whatwg.org/#notify-about-rejected-promises */
function notifyAboutRejections(): void {
  for (const [promise, reason] of unhandled) {
    const scope = scopeOfPromise(promise);
    if (!scope) unhandled.delete(promise);
    scope?.queueTask(() => {
      if (!unhandled.delete(promise)) return;
      announced.set(promise, scope);
      const event = createEvent('PromiseRejectionEvent', 'unhandledrejection', { promise, reason, cancelable: true });
      const { message, stack } = describeThrown(reason);
      if (!scope.dispatch(event)) return;
      host.reportError(scope.id, `${message} (in a promise)`, stack);
      uncaught.report(scope.world, reason, 'Uncaught (in promise)');
    });
  }
}

let isNotificationDue = false;

export function trackRejection(promise: object, reason: unknown, handled: boolean): void {
  const scope = handled ? announced.get(promise) : undefined;
  scope?.queueTask(() => scope.fire('rejectionhandled', { promise, reason }, 'PromiseRejectionEvent'));
  if (handled) unhandled.delete(promise);
  else unhandled.set(promise, reason);
  if (handled || isNotificationDue) return;
  isNotificationDue = true;
  afterMicrotasks(() => {
    isNotificationDue = false;
    notifyAboutRejections();
  });
}
