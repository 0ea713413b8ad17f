import type { Warning } from './reading.js';

const MOST_WARNINGS = 100;

/** The gravest first. A code that is not listed takes the place of `*`, so that a new one cannot be lost. */
const RANKS = [
  // What is shown is not the page that was asked for.
  'BLOCKED',
  'CAPTCHA',
  'NAVIGATION_FAILED',
  'HTTP_STATUS',
  'REPLAY_DIVERGED',
  // A limit was reached, or the document was cut short.
  '*',
  // It is not all there.
  'EMPTY_PAGE',
  'INCOMPLETE',
  'STILL_LOADING',
  'REQUEST_HELD',
  'TIMER_PENDING',
  'MISSING_API',
  'RESOURCE_FAILED',
  'REQUEST_FAILED',
  'SCRIPT_ERROR',
  'PICTURE_INCOMPLETE',
  // It is worth knowing.
  'ARTICLE_HIDDEN',
  'NO_ARTICLE',
  'HANDED_OVER',
  'DIALOG',
  'DOWNLOAD',
  'POPUP',
  'LAZY_CONTENT',
  'SLOW_SCRIPTS',
  'FORKED_BY_REPLAY',
  'CSP',
  'UNSUPPORTED',
];

/** As an engine gives it. `serial` differs when the same thing has happened again. */
export interface EngineWarning extends Warning {
  readonly serial?: number;
}

const rankOf = (code: string) => RANKS.indexOf(RANKS.includes(code) ? code : '*');

/**
 * Puts warnings in the order in which every surface shows them, and drops the last of too many. The first of each code
 * comes before the second of any, so that whoever shows only a few still shows each kind.
 */
export function ranked(warnings: readonly EngineWarning[]): Warning[] {
  const counts = new Map<string, number>();
  const placed = warnings.map(({ code, message }) => {
    const count = counts.get(code) ?? 0;
    counts.set(code, count + 1);
    return { warning: { code, message }, place: rankOf(code) + (count > 0 ? RANKS.length : 0) };
  });
  const all = placed.sort((a, b) => a.place - b.place).map(({ warning }) => warning);
  if (all.length <= MOST_WARNINGS) return all;
  return [...all.slice(0, MOST_WARNINGS), { code: 'MORE_WARNINGS', message: 'further warnings are left out' }];
}

/** An engine's warnings, with those that hold for any engine. */
export function withStatus({
  status,
  warnings,
}: {
  status: number;
  warnings: readonly EngineWarning[];
}): EngineWarning[] {
  if (status < 400) return [...warnings];
  return [{ code: 'HTTP_STATUS', message: `the server answered with status ${status}` }, ...warnings];
}

/** Those of `after` that were not in `before`, or have been given again since. */
export function arisen(before: readonly EngineWarning[], after: readonly EngineWarning[]): EngineWarning[] {
  const known = new Set(before.map(({ serial, message }) => `${serial} ${message}`));
  return after.filter(({ serial, message }) => !known.has(`${serial} ${message}`));
}
