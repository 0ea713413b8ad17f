import { activeWindow, fail, nullable, number, oneOf, op, string, window } from '../bridge/op.js';
import { MAX_EVENTS_FROM_TABS, STORAGE_QUOTA } from '../limits.js';
import type { Page } from '../page.js';
import { topOf, type WindowRecord } from '../scope.js';
import type { Tab } from '../tab.js';

export interface StorageArea {
  readonly items: Map<string, string>;
  /** UTF-16 units in its keys and values. */
  size: number;
}

const kind = oneOf('local', 'session');

/** Files share one area, though each has an origin of its own. */
function storageKey(page: Page, window: WindowRecord): string {
  if (!window.origin.startsWith('null')) return window.origin;
  if (page.urlOf(window).startsWith('file:') && !window.frame.sandbox) return 'file://';
  return fail('SecurityError', 'Storage is not available to a document with an opaque origin.');
}

/** `localStorage` is the context's. `sessionStorage` is a tab's or popup's own, and starts as a copy of its opener's. */
function areaOf(page: Page, window: WindowRecord, type: 'local' | 'session'): StorageArea {
  const { storage, embedder } = page.tab;
  const origin = storageKey(page, window);
  const { id, opener } = topOf(window.frame);
  const name = `${type === 'local' ? type : id} ${origin}`;
  let area = storage.get(name);
  if (!area) {
    const inherited = opener && storage.get(`${topOf(opener).id} ${origin}`);
    const items = new Map(type === 'local' ? embedder.readStorage(origin) : inherited?.items);
    area = { items, size: [...items].reduce((sum, [key, value]) => sum + key.length + value.length, 0) };
    storage.set(name, area);
  }
  return area;
}

/** A null value removes the key, and a null key removes all. Returns whether anything changed. */
function change(area: StorageArea, key: string | null, value: string | null, quota = STORAGE_QUOTA): boolean {
  const { items } = area;
  if (key === null) {
    const hadItems = items.size > 0;
    items.clear();
    area.size = 0;
    return hadItems;
  }
  const old = items.get(key) ?? null;
  const cost = (text: string | null) => (text === null ? 0 : key.length + text.length);
  const size = area.size - cost(old) + cost(value);
  if (size > quota) fail('QuotaExceededError', `Setting the value of '${key}' exceeded the quota.`);
  area.size = size;
  if (value === null) items.delete(key);
  else items.set(key, value);
  return old !== value;
}

/** Takes a change that another tab has made to `localStorage`. Call it before the embedder's own copy changes. */
export function receiveItem(tab: Tab, origin: string, key: string | null, value: string | null, url: string): void {
  const windows = [...tab.page.windowsByDocument.values()].filter(
    (window) => window.context && window.origin === origin,
  );
  const area = windows.length > 0 ? areaOf(tab.page, windows[0], 'local') : tab.storage.get(`local ${origin}`);
  const oldValue = key === null ? null : (area?.items.get(key) ?? null);
  if (!area || !change(area, key, value, Number.POSITIVE_INFINITY)) return;
  if (!tab.isAnchored && ++tab.storageEvents > MAX_EVENTS_FROM_TABS) return;
  const init = JSON.stringify({ key, oldValue, newValue: value, url });
  for (const { id } of windows) tab.loop.queue({ kind: 'storage', scope: id, init });
}

export const storageOps = {
  sharesStorage: op(
    [window, window, kind],
    (_page, a, b, type) => !!a && a.origin === b?.origin && (type === 'local' || topOf(a.frame) === topOf(b.frame)),
  ),
  storageLength: op([activeWindow, kind], (page, window, type) => areaOf(page, window, type).items.size),
  storageKey: op(
    [activeWindow, kind, number],
    (page, window, type, index) => [...areaOf(page, window, type).items.keys()][index] ?? null,
  ),
  storageKeys: op([activeWindow, kind], (page, window, type) =>
    JSON.stringify([...areaOf(page, window, type).items.keys()]),
  ),
  storageGet: op(
    [activeWindow, kind, string],
    (page, window, type, key) => areaOf(page, window, type).items.get(key) ?? null,
  ),
  storageChange: op([activeWindow, kind, nullable(string), nullable(string)], (page, window, type, key, value) => {
    const changed = change(areaOf(page, window, type), key, value);
    if (changed && type === 'local')
      page.tab.embedder.writeStorage(storageKey(page, window), key, value, page.urlOf(window));
    return changed;
  }),
};
