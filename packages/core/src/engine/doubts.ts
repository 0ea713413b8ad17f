// What every engine says of a page that may not be believed, in the same words.
import { blankness, type Diagnosis, diagnose, type PageSource, type Sign, signsOf } from '@lb/semantic';
import type { PendingRequest, PendingTimer } from '@lb/web';
import type { Warning } from '../model/reading.js';
import type { EngineWarning } from '../model/warnings.js';

/** A slower poll is a heartbeat. */
const SLOWEST_POLL_MS = 5000;
const LONGEST_URL = 300;
/** What may have left a page empty, the likeliest first. */
const CAUSES = ['HEAP_LIMIT', 'TIME_LIMIT', 'MISSING_API', 'RESOURCE_FAILED', 'SCRIPT_ERROR', 'REQUEST_FAILED', 'CSP'];

/** What a page's content says about it. */
export interface Findings {
  /** That it has not finished. */
  readonly signs: readonly Sign[];
  readonly warnings: readonly Warning[];
}

export interface Circumstances {
  readonly status: number;
  readonly viewport: { width: number; height: number };
  /** The warnings that the engine has given. */
  readonly troubles: readonly Warning[];
  /** A real browser lacks nothing, so a page is never incomplete there. */
  readonly isRealBrowser?: boolean;
}

function warningOf({ kind, reason, isChallenge }: Diagnosis): Warning {
  if (kind === 'captcha') return { code: 'CAPTCHA', message: `this is a CAPTCHA page, not the content: ${reason}` };
  if (kind === 'block') return { code: 'BLOCKED', message: `this is a block page, not the content: ${reason}` };
  if (isChallenge)
    return { code: 'BLOCKED', message: `the site's check of the browser did not let it through: ${reason}` };
  return { code: 'INCOMPLETE', message: `the page looks incomplete: ${reason}` };
}

function whyEmpty(hiddenBy: string | undefined, troubles: readonly Warning[]): string {
  const [trouble] = CAUSES.flatMap((cause) => troubles.find(({ code }) => code === cause) ?? []);
  const cause = trouble?.code === 'SCRIPT_ERROR' ? `a script failed with ${trouble.message}` : trouble?.message;
  return (
    [hiddenBy && `its content is hidden by ${hiddenBy}`, cause].filter(Boolean).join(', and ') || 'it has no content'
  );
}

export function examine(source: PageSource, { status, viewport, troubles, isRealBrowser }: Circumstances): Findings {
  const diagnosis = diagnose(source, status, isRealBrowser ? undefined : troubles);
  const signs = signsOf(source, viewport);
  const busy = signs.find(({ kind }) => kind === 'busy');
  const blank = !busy && signs.length > 0 && blankness(source);
  const warnings: Warning[] = [];
  if (diagnosis) warnings.push(warningOf(diagnosis));
  else if (busy) warnings.push({ code: 'STILL_LOADING', message: `the page has not finished: ${busy.reason}` });
  if (blank)
    warnings.push({ code: 'EMPTY_PAGE', message: `the page shows nothing: ${whyEmpty(blank.hiddenBy, troubles)}` });
  if (diagnosis?.kind === 'waiting') signs.push({ kind: 'busy', reason: diagnosis.reason });
  return { signs, warnings };
}

const seconds = (ms: number) => (ms < 1000 ? `${Math.round(ms)} ms` : `${Math.round(ms / 100) / 10} s`);

/**
 * Names the work that may still change a page. `held` are the requests that are no longer waited for, and `owed` the
 * timers that a call would have liked to wait for.
 */
export function pendingWarnings(
  held: Iterable<PendingRequest>,
  timers: Iterable<PendingTimer>,
  owed: ReadonlySet<number>,
): EngineWarning[] {
  const warnings = new Map<string, EngineWarning>();
  const add = (code: string, message: string, serial?: number) => warnings.set(message, { code, message, serial });
  for (const { id, url, kind, isTalking } of held) {
    // A socket or stream that has gone quiet is how such a page rests.
    if (kind === 'beacon' || kind === 'image' || (kind === 'stream' && !isTalking)) continue;
    add('REQUEST_HELD', `the page was read while ${url.slice(0, LONGEST_URL)} was still open`, id);
  }
  for (const { id, delay, polls } of timers) {
    if (polls && delay <= SLOWEST_POLL_MS)
      add(
        'TIMER_PENDING',
        `the page asks ${polls.slice(0, LONGEST_URL)} again every ${seconds(delay)}, so it may change`,
      );
    else if (owed.has(id)) add('TIMER_PENDING', `the page was read before its timer of ${seconds(delay)} had run`, id);
  }
  return [...warnings.values()];
}
