// The host keeps no closure for a page. It keeps a number, and the function stays here under it.

interface Kept {
  readonly run: (...args: never[]) => void;
  readonly once: boolean;
  /** The id of the scope that takes it along when it ends. */
  readonly owner: number | undefined;
}

const kept = new Map<number, Kept>();
let lastId = 0;

/** Keeps a function until `releaseCallback`. */
export function keepCallback(run: Kept['run'], owner?: number): number {
  kept.set(++lastId, { run, once: false, owner });
  return lastId;
}

/** Keeps a function until the host has called it. */
export function keepOnce(run: Kept['run'], owner?: number): number {
  kept.set(++lastId, { run, once: true, owner });
  return lastId;
}

export function releaseCallback(id: number): void {
  kept.delete(id);
}

export function releaseCallbacksOf(owner: number): void {
  for (const [id, callback] of kept) if (callback.owner === owner) kept.delete(id);
}

export function runCallback(id: number, ...args: unknown[]): void {
  const callback = kept.get(id);
  if (callback?.once) kept.delete(id);
  callback?.run(...(args as never[]));
}
