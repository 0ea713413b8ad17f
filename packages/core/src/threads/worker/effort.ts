// How hard a page works its interpreter, which asks whether to stop after each 10,000 calls and turns of loops. That is
// counted, and not time, so that a replay says the same on any machine. V8 never asks.
import type { Warning } from '../../model/reading.js';

/** About three seconds of an app's code. */
const HEAVY_POLLS = 2000;
/** On the page's clock. A page that does a little now and then never adds up. */
const PERIOD_MS = 30_000;
/** Under a shorter limit, a stopped page would reach the mark on one machine and not on another. */
const SHORT_LIMIT_MS = 10_000;

export interface Effort {
  polls: number;
  since: number;
  /** The most in any period. */
  peak: number;
}

export const noEffort = (): Effort => ({ polls: 0, since: 0, peak: 0 });

export function notePoll(effort: Effort, now: number): void {
  if (now - effort.since > PERIOD_MS) Object.assign(effort, { polls: 0, since: now });
  effort.peak = Math.max(effort.peak, ++effort.polls);
}

export function effortWarnings({ peak }: Effort, others: readonly Warning[], timeoutMs: number): Warning[] {
  const wasCutShort = timeoutMs < SHORT_LIMIT_MS && others.some(({ code }) => code === 'TIME_LIMIT');
  if (peak < HEAVY_POLLS || wasCutShort) return [];
  const message = "the page's scripts are slow in the default engine; --engine v8 runs them faster, but isolates less";
  return [{ code: 'SLOW_SCRIPTS', message }];
}
