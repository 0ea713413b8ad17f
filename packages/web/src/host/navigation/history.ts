import { MAX_HISTORY_ENTRIES } from '../limits.js';
import type { Page } from '../page.js';
import type { Frame } from '../scope.js';
import { moveWithinDocument } from './fragment.js';
import { type Navigation, navigate } from './navigate.js';

/** https://html.spec.whatwg.org/#session-history-entry. Each frame has its own, numbered by the tab's steps. */
export interface HistoryEntry {
  url: string;
  readonly step: number;
  /** Serialized by the guest. */
  state: string | null;
  /** Entries with the same number share a document. */
  document: number;
}

/** The tab's frames share one history, and each popup has its own. */
function framesOfTab(page: Page): Frame[] {
  const isInTab = (frame: Frame): boolean => frame === page.topFrame || (!!frame.parent && isInTab(frame.parent));
  return [...page.frames.values()].filter(isInTab);
}

/** The steps that `history.length` counts, in order. */
export function usedSteps(page: Page): number[] {
  const steps = framesOfTab(page).flatMap((frame) => frame.entries.map((entry) => entry.step));
  return [...new Set(steps)].sort((a, b) => a - b);
}

/** Adds an entry after the current one, or puts it in its place. */
export function addEntry(page: Page, frame: Frame, fields: Omit<HistoryEntry, 'step'>, push: boolean): void {
  const { tab } = page;
  const frames = framesOfTab(page);
  if (push && frames.includes(frame)) {
    for (const each of frames) each.entries = each.entries.filter((entry) => entry.step <= tab.historyStep);
    frame.entry = { ...fields, step: ++tab.historyStep };
    frame.entries = [...frame.entries, frame.entry].slice(-MAX_HISTORY_ENTRIES);
  } else Object.assign(frame.entry, fields);
}

/** Records that a frame shows a new document. */
export function commitEntry(page: Page, frame: Frame, url: string, history: Navigation['history']): void {
  const document = page.tab.nextId();
  if (typeof history !== 'object') {
    const state = history === 'replace' && frame.entry.url === url ? frame.entry.state : null;
    addEntry(page, frame, { url, state, document }, history === 'push');
  } else frame.entry = Object.assign(history, { url });
}

/** https://html.spec.whatwg.org/#traverse-the-history-by-a-delta */
export function traverse(page: Page, delta: number): void {
  const { tab } = page;
  const steps = usedSteps(page);
  const step = steps[steps.findLastIndex((each) => each <= tab.historyStep) + delta];
  if (step === undefined) return;
  tab.historyStep = step;
  for (const frame of framesOfTab(page)) {
    const entry = frame.entries.findLast((each) => each.step <= step) ?? frame.entries[0];
    if (entry === frame.entry) continue;
    if (entry.document !== frame.entry.document) {
      navigate(page, frame, { url: entry.url, source: frame.window, history: entry });
    } else {
      frame.entry = entry;
      moveWithinDocument(page, frame.window, entry.url);
    }
  }
}
