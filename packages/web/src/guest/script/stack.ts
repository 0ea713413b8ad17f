import type { World } from '../bindings/world.js';
import { engine } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';

let depth = 0;
/** The window whose script or callback was entered last. In a microtask it is a guess. */
let running: GlobalScope | undefined;
const afterCheckpoint: (() => void)[] = [];

/** https://html.spec.whatwg.org/#incumbent-settings-object */
export function incumbent(fallback: GlobalScope): GlobalScope {
  return running ?? fallback;
}

/** Runs a page's code. When none is left on the stack afterwards, its microtasks run. */
export function runPageCode<T>(scope: GlobalScope, run: () => T): T {
  const outer = running;
  // No worker can reach a window's members, so it would always be the wrong guess.
  if ('frameId' in scope) running = scope;
  depth++;
  try {
    return run();
  } finally {
    if (--depth === 0) checkpoint();
    else running = outer;
  }
}

/** Does work of the browser's own as one step: the microtasks that it queues wait for the next checkpoint. */
export function asOneStep<T>(work: () => T): T {
  depth++;
  try {
    return work();
  } finally {
    depth--;
  }
}

/** Whether the page code that is running was called by more of it. */
export const isNested = (): boolean => depth > 1;

/** Queues a microtask in line with a world's promises. */
export function queueJob(world: World, job: () => void): void {
  if (engine.enqueue) engine.enqueue(world.context, job);
  else queueMicrotask(job);
}

/** https://html.spec.whatwg.org/#perform-a-microtask-checkpoint */
export function checkpoint(): void {
  if (depth > 0) return;
  depth++;
  engine.runMicrotasks();
  while (afterCheckpoint.length > 0) {
    afterCheckpoint.shift()?.();
    engine.runMicrotasks();
  }
  depth--;
}

/** Runs once, when the microtasks that are now pending have run out. */
export function afterMicrotasks(step: () => void): void {
  afterCheckpoint.push(step);
}
