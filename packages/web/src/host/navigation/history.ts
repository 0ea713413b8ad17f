import { MAX_HISTORY_ENTRIES } from '../limits.js';
import type { Page } from '../page.js';
import { type Frame, topOf, type WindowRecord } from '../scope.js';
import { moveWithinDocument } from './fragment.js';
import { type Navigation, navigate } from './navigate.js';
import { announceNavigation } from './navigation-api.js';

/** https://html.spec.whatwg.org/#session-history-entry. Each frame has its own, numbered by the tab's steps. */
export interface HistoryEntry {
  url: string;
  readonly step: number;
  /** Serialized by the guest. */
  state: string | null;
  /** That of the Navigation API, likewise. */
  navigationState: string | null;
  /** Names its place in the list. Its `id` changes when it is replaced. */
  readonly key: number;
  id: number;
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
export function addEntry(
  page: Page,
  frame: Frame,
  fields: Omit<HistoryEntry, 'step' | 'key' | 'id'>,
  push: boolean,
): void {
  const top = topOf(frame);
  const id = Math.max(...frame.entries.map((entry) => entry.id)) + 1;
  if (push) {
    for (const each of framesOfTab(page, top))
      each.entries = each.entries.filter(({ step }) => step <= top.historyStep);
    frame.entry = { ...fields, id, key: id, step: ++top.historyStep };
    frame.entries = [...frame.entries, frame.entry].slice(-MAX_HISTORY_ENTRIES);
  } else Object.assign(frame.entry, fields, { id });
}

/** https://html.spec.whatwg.org/#can-have-its-url-rewritten */
export function canRewrite(from: URL, to: URL): boolean {
  const same = (part: 'protocol' | 'username' | 'password' | 'host' | 'pathname' | 'search') => from[part] === to[part];
  if (!same('protocol') || !same('username') || !same('password') || !same('host')) return false;
  return from.protocol.startsWith('http') || (same('pathname') && (from.protocol === 'file:' || same('search')));
}

/** https://html.spec.whatwg.org/#url-and-history-update-steps */
export function rewriteUrl(
  page: Page,
  { frame, document }: WindowRecord,
  fields: Pick<HistoryEntry, 'url' | 'state' | 'navigationState'>,
  push: boolean,
): void {
  addEntry(page, frame, { ...fields, document: frame.entry.document }, push);
  page.dom.document(document).url = fields.url;
  page.tab.tell({ kind: 'movedWithinDocument', frame: frame.id, url: fields.url, by: 'history' });
}

/** Records that a frame shows a new document. */
export function commitEntry(
  page: Page,
  frame: Frame,
  url: string,
  { history, state: navigationState }: Navigation,
): void {
  const document = page.tab.nextId();
  if (typeof history !== 'object') {
    const state = history === 'replace' && frame.entry.url === url ? frame.entry.state : null;
    addEntry(page, frame, { url, state, navigationState, document }, history === 'push');
  } else frame.entry = Object.assign(history, { url });
}

/** https://html.spec.whatwg.org/#traverse-the-history-by-a-delta */
export function traverse(page: Page, member: Frame, delta: number, isByUser = false): void {
  const top = topOf(member);
  const steps = usedSteps(page, top);
  const step = steps[steps.findLastIndex((each) => each <= top.historyStep) + delta];
  if (step === undefined) return;
  const moves = framesOfTab(page, top)
    .map((frame) => ({ frame, entry: frame.entries.findLast((each) => each.step <= step) ?? frame.entries[0] }))
    .filter(({ frame, entry }) => entry !== frame.entry);
  for (const { frame, entry } of moves) {
    const isSameDocument = entry.document === frame.entry.document;
    if (!isSameDocument && URL.parse(entry.url)?.origin !== frame.window.origin) continue;
    const { outcome } = announceNavigation(page, frame.window, {
      type: 'traverse',
      url: entry.url,
      key: entry.key,
      isSameDocument,
    });
    if (outcome === 'cancel') return;
  }
  top.historyStep = step;
  for (const { frame, entry } of moves) {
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
