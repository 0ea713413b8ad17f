import type { ResponseHead } from '@lb/net';
import { activeScope, boolean, bytes, fail, nullable, number, op, string } from '../bridge/op.js';
import { keepHidden } from '../network/hidden-responses.js';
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
  /** The real head of an opaque response. The body is then hidden too. */
  readonly hidden?: ResponseHead;
}

export interface CacheRecord {
  name: string | null;
  size: number;
  entries: CacheEntry[];
}

/** The usage that a page may read must not tell it the size of an opaque response. */
const OPAQUE_UNIT = 2 ** 17;

function sizeOf({ url, heads, body, hidden }: CacheEntry): number {
  const size = body?.length ?? 0;
  return (
    RECORD_OVERHEAD + url.length + heads.length + (hidden ? (Math.floor(size / OPAQUE_UNIT) + 1) * OPAQUE_UNIT : size)
  );
}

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

const keyOf = ({ url, heads, hidden }: CacheEntry) => JSON.stringify(hidden ? [url, heads, hidden] : [url, heads]);

function shareEdit(page: Page, scope: Scope, name: string | null, key: string | null, value: string | null): void {
  if (name !== null) share(page.tab, [[`${scope.origin} cache ${name}`, key, value]]);
}

export function receiveCacheEdits(tab: Tab, { caches }: Bucket, name: string, edits: readonly StorageEdit[]): void {
  const cache = caches.find((each) => each.name === name) ?? { name, size: RECORD_OVERHEAD + name.length, entries: [] };
  if (!caches.includes(cache)) caches.push(cache);
  for (const [, key, value] of edits) {
    if (key === null) cache.name = null;
    if (!key) continue;
    const [url, heads, hidden] = JSON.parse(key);
    removeEntry(cache, (entry) => entry.url === url && entry.heads === heads);
    if (value !== null)
      addEntry(cache, {
        id: tab.nextId(),
        url,
        heads,
        hidden,
        body: value ? Buffer.from(value.slice(1), 'base64') : null,
      });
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
  /** For an opaque response, the number of what lies behind it. */
  cachedBody: op([activeScope, number, number], (page, scope, index, id) => {
    const { body = null, hidden } = cacheAt(page, scope, index).entries.find((entry) => entry.id === id) ?? {};
    return hidden && body ? keepHidden(page, { head: hidden, body }) : body;
  }),
  addCacheEntry: op(
    [activeScope, number, string, string, nullable(bytes), number],
    (page, scope, index, url, heads, given, hiddenId) => {
      const { head: hidden, body = given } = page.hiddenResponses.get(hiddenId) ?? {};
      const [cache, entry] = [cacheAt(page, scope, index), { id: page.tab.nextId(), url, heads, body, hidden }];
      checkQuota(page.tab, sizeOf(entry));
      addEntry(cache, entry);
      shareEdit(page, scope, cache.name, keyOf(entry), body ? `+${Buffer.from(body).toString('base64')}` : '');
    },
  ),
  removeCacheEntry: op([activeScope, number, number], (page, scope, index, id) => {
    const cache = cacheAt(page, scope, index);
    const entry = removeEntry(cache, (each) => each.id === id);
    if (entry) shareEdit(page, scope, cache.name, keyOf(entry), null);
  }),
};
