import { activeWindow, fail, nullable, number, oneOf, op, string } from '../bridge/op.js';
import { STORAGE_QUOTA } from '../limits.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';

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

function areaOf(page: Page, window: WindowRecord, type: 'local' | 'session'): StorageArea {
  const { storage, embedder } = page.tab;
  const origin = storageKey(page, window);
  let area = storage.get(`${type} ${origin}`);
  if (!area) {
    const items = new Map(type === 'local' ? embedder.readStorage(origin) : []);
    area = { items, size: [...items].reduce((sum, [key, value]) => sum + key.length + value.length, 0) };
    storage.set(`${type} ${origin}`, area);
  }
  return area;
}

/** A null value removes the key, and a null key removes all. Returns whether anything changed. */
function change(area: StorageArea, key: string | null, value: string | null): boolean {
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
  if (size > STORAGE_QUOTA) fail('QuotaExceededError', `Setting the value of '${key}' exceeded the quota.`);
  area.size = size;
  if (value === null) items.delete(key);
  else items.set(key, value);
  return old !== value;
}

export const storageOps = {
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
    if (changed && type === 'local') page.tab.embedder.writeStorage(storageKey(page, window), key, value);
    return changed;
  }),
};
