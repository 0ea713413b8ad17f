import { MAX_HISTORY_ENTRIES } from '../limits.js';
import type { Page } from '../page.js';
import { type Frame, topOf } from '../scope.js';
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

/** The frames of a tab share one history, and so do those of each popup. */
function framesOfTab(page: Page, member: Frame): Frame[] {
  const top = topOf(member);
  return [...page.frames.values()].filter((frame) => topOf(frame) === top);
}

/** The steps that `history.length` counts, in order. */
export function usedSteps(page: Page, member: Frame): number[] {
  const steps = framesOfTab(page, member).flatMap((frame) => frame.entries.map((entry) => entry.step));
  return [...new Set(steps)].sort((a, b) => a - b);
}

/** Adds an entry after the current one, or puts it in its place. */
export function addEntry(page: Page, frame: Frame, fields: Omit<HistoryEntry, 'step'>, push: boolean): void {
  const top = topOf(frame);
  if (push) {
    for (const each of framesOfTab(page, top))
      each.entries = each.entries.filter(({ step }) => step <= top.historyStep);
    frame.entry = { ...fields, step: ++top.historyStep };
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
export function traverse(page: Page, member: Frame, delta: number, isByUser = false): void {
  const top = topOf(member);
  const steps = usedSteps(page, top);
  const step = steps[steps.findLastIndex((each) => each <= top.historyStep) + delta];
  if (step === undefined) return;
  top.historyStep = step;
  for (const frame of framesOfTab(page, top)) {
    const entry = frame.entries.findLast((each) => each.step <= step) ?? frame.entries[0];
    if (entry === frame.entry) continue;
    if (entry.document !== frame.entry.document) {
      navigate(page, frame, {
        url: entry.url,
        source: isByUser && frame === top ? null : frame.window,
        history: entry,
      });
      if (frame === top) return;
    } else {
      frame.entry = entry;
      moveWithinDocument(page, frame.window, entry.url);
    }
  }
}
