import { activeScope, boolean, bytes, fail, nullable, number, op, string } from '../bridge/op.js';
import type { Page } from '../page.js';
import type { Scope } from '../scope.js';
import { type StorageEdit, share } from '../storage/areas.js';
import { type Bucket, bucketOf, checkQuota, RECORD_OVERHEAD } from '../storage/buckets.js';
import type { Tab } from '../tab.js';

interface CacheEntry {
  readonly id: number;
  /** Without its fragment. */
  readonly url: string;
  /** The request's headers and the response's head, as JSON that only the guest reads. */
  readonly heads: string;
  readonly body: Uint8Array | null;
}

export interface CacheRecord {
  name: string | null;
  size: number;
  entries: CacheEntry[];
}

const sizeOf = ({ url, heads, body }: CacheEntry) => RECORD_OVERHEAD + url.length + heads.length + (body?.length ?? 0);

function cacheAt(page: Page, scope: Scope, index: number): CacheRecord {
  return bucketOf(page, scope).caches[index] ?? fail('NotFoundError', 'There is no such cache.');
}

function addEntry(cache: CacheRecord, entry: CacheEntry): void {
  cache.entries.push(entry);
  cache.size += sizeOf(entry);
}

function removeEntry(cache: CacheRecord, test: (entry: CacheEntry) => boolean): CacheEntry | undefined {
  const at = cache.entries.findIndex(test);
  const [entry] = at < 0 ? [] : cache.entries.splice(at, 1);
  if (entry) cache.size -= sizeOf(entry);
  return entry;
}

const keyOf = ({ url, heads }: CacheEntry) => JSON.stringify([url, heads]);

function shareEdit(page: Page, scope: Scope, name: string | null, key: string | null, value: string | null): void {
  if (name !== null) share(page.tab, [[`${scope.origin} cache ${name}`, key, value]]);
}

export function receiveCacheEdits(tab: Tab, { caches }: Bucket, name: string, edits: readonly StorageEdit[]): void {
  const cache = caches.find((each) => each.name === name) ?? { name, size: RECORD_OVERHEAD + name.length, entries: [] };
  if (!caches.includes(cache)) caches.push(cache);
  for (const [, key, value] of edits) {
    if (key === null) cache.name = null;
    if (!key) continue;
    const [url, heads] = JSON.parse(key);
    removeEntry(cache, (entry) => entry.url === url && entry.heads === heads);
    if (value !== null)
      addEntry(cache, { id: tab.nextId(), url, heads, body: value ? Buffer.from(value.slice(1), 'base64') : null });
  }
}

/** A cache is known by its index in its origin's list. */
export const cacheOps = {
  /** A JSON list, with null for each cache that has been deleted. */
  cacheNames: op([activeScope], (page, scope) => JSON.stringify(bucketOf(page, scope).caches.map(({ name }) => name))),
  createCache: op([activeScope, string], (page, scope, name) => {
    const size = RECORD_OVERHEAD + name.length;
    checkQuota(page.tab, size);
    shareEdit(page, scope, name, '', '');
    return bucketOf(page, scope).caches.push({ name, size, entries: [] }) - 1;
  }),
  deleteCache: op([activeScope, number], (page, scope, index) => {
    const cache = cacheAt(page, scope, index);
    shareEdit(page, scope, cache.name, null, null);
    cache.name = null;
  }),
  /** The entries for a URL, or all for null, as JSON without their bodies. */
  cacheEntries: op([activeScope, number, nullable(string), boolean], (page, scope, index, url, ignoresSearch) => {
    const reduce = (text: string) => (ignoresSearch ? text.split('?')[0] : text);
    const found = cacheAt(page, scope, index).entries.filter(
      (entry) => url === null || reduce(entry.url) === reduce(url),
    );
    return JSON.stringify(found.map(({ id, heads }) => ({ id, ...JSON.parse(heads) })));
  }),
  cachedBody: op(
    [activeScope, number, number],
    (page, scope, index, id) => cacheAt(page, scope, index).entries.find((entry) => entry.id === id)?.body ?? null,
  ),
  addCacheEntry: op([activeScope, number, string, string, nullable(bytes)], (page, scope, index, url, heads, body) => {
    const [cache, entry] = [cacheAt(page, scope, index), { id: page.tab.nextId(), url, heads, body }];
    checkQuota(page.tab, sizeOf(entry));
    addEntry(cache, entry);
    shareEdit(page, scope, cache.name, keyOf(entry), body ? `+${Buffer.from(body).toString('base64')}` : '');
  }),
  removeCacheEntry: op([activeScope, number, number], (page, scope, index, id) => {
    const cache = cacheAt(page, scope, index);
    const entry = removeEntry(cache, (each) => each.id === id);
    if (entry) shareEdit(page, scope, cache.name, keyOf(entry), null);
  }),
};
