import type { RunState } from '@lb/web';

/** What a call waits for. Without `isDone`, that is for the page to settle. */
export interface Wait {
  isDone?(): boolean;
  /** In milliseconds. When it has passed, the wait ends and does the page no harm. */
  timeout?: number;
}

/** Whether a wait's condition holds. Where a slice ends depends on the machine, so it is not asked there. */
export function isFulfilled({ isDone }: Wait, state: RunState): boolean {
  const isAtRest = state.kind !== 'busy' || state.hasChanged === true;
  return isDone !== undefined && isAtRest && isDone();
}
