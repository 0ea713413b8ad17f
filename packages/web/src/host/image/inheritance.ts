import type { StorageArea } from '../html/storage.js';
import type { HistoryEntry } from '../navigation/history.js';
import type { Tab } from '../tab.js';

/** All that a tab's next document inherits from it. Recordings store it, so its form may be added to, but never changed. */
export interface Inheritance {
  /** The key of all random values, in hexadecimal, and how many documents have drawn on it. */
  readonly seed: string;
  readonly documents: number;
  readonly epoch: number;
  readonly now: number;
  readonly lastId: number;
  readonly refs: number;
  readonly url: string;
  readonly name: string;
  readonly isInitial: boolean;
  readonly history: { readonly entries: readonly HistoryEntry[]; readonly index: number; readonly step: number };
  readonly sessionStorage: readonly [origin: string, items: [string, string][]][];
  readonly clipboard: Tab['clipboard'];
}

export function inheritanceOf(tab: Tab, frameId: number): Inheritance {
  const { page, loop, random, lastId, clipboard } = tab;
  const { window, name, entries, entry, historyStep } = page.frames.get(frameId) ?? page.topFrame;
  const own = [...tab.storage].filter(([area]) => area.startsWith(`${frameId} `));
  return {
    seed: random.seed,
    documents: random.stream,
    epoch: loop.epoch,
    now: loop.now,
    lastId,
    refs: page.dom.refs.count,
    url: page.urlOf(window),
    name,
    isInitial: window.isInitial,
    history: { entries: entries.map((each) => ({ ...each })), index: entries.indexOf(entry), step: historyStep },
    sessionStorage: own.map(([area, { items }]) => [area.slice(area.indexOf(' ') + 1), [...items]]),
    clipboard,
  };
}

/** Makes a new tab carry on from where another stood, as far as a document that it goes on to load can tell. */
export function inherit(tab: Tab, from: Inheritance): void {
  const { page } = tab;
  const { topFrame, dom, top } = page;
  const entries = from.history.entries.map((each) => ({ ...each }));
  Object.assign(tab, { lastId: Math.max(tab.lastId, from.lastId), clipboard: from.clipboard });
  Object.assign(tab.random, { seed: from.seed, stream: from.documents });
  Object.assign(tab.loop, { epoch: from.epoch, now: from.now });
  Object.assign(topFrame, {
    name: from.name,
    entries,
    entry: entries.at(from.history.index),
    historyStep: from.history.step,
  });
  top.isInitial = from.isInitial;
  dom.document(top.document).url = from.url;
  dom.refs.count = from.refs;
  for (const [origin, items] of from.sessionStorage) {
    const area: StorageArea = { items: new Map(items), size: items.flat().join('').length };
    tab.storage.set(`${topFrame.id} ${origin}`, area);
  }
}
