// What Node knows of promises, for all the realms of this thread.
import { types } from 'node:util';
import { promiseHooks } from 'node:v8';

type Tracker = (promise: object, reason: unknown, handled: boolean) => void;

/** Goes up with every job. Queues cannot be asked whether they are empty, only emptied until this stands still. */
export const jobs = { run: 0 };

/** By the `Promise.prototype` of each context. */
const trackers = new WeakMap<object, Tracker>();
let isWatching = false;

function report(promise: object, reason: unknown, handled: boolean): void {
  for (let each = promise; each && !types.isProxy(each); each = Object.getPrototypeOf(each)) {
    trackers.get(each)?.(promise, reason, handled);
    // A page can also leave one of Node's own promises unhandled, that of an `import()`.
    if (each === Promise.prototype && !handled && reason instanceof Error) throw reason;
  }
}

export function trackRejections(promisePrototype: object, tracker: Tracker): void {
  trackers.set(promisePrototype, tracker);
  if (isWatching) return;
  isWatching = true;
  promiseHooks.onBefore(() => {
    jobs.run++;
  });
  process.on('unhandledRejection', (reason, promise) => report(promise, reason, false));
  process.on('rejectionHandled', (promise) => report(promise, undefined, true));
}
