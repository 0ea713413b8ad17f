// https://storage.spec.whatwg.org/: what each origin keeps in IndexedDB, caches, private files and service workers, as plain records.
import { activeScope, fail, op } from '../bridge/op.js';
import type { CacheRecord } from '../cache-storage/cache-ops.js';
import { type Files, newFiles } from '../file-system/files.js';
import type { Database } from '../indexeddb/database.js';
import { networkUrlOf } from '../network/request-init.js';
import type { Page } from '../page.js';
import type { Scope } from '../scope.js';
import type { Tab } from '../tab.js';
import { editBucket } from './areas.js';

export interface Bucket {
  readonly origin: string;
  readonly databases: Map<string, Database>;
  /** A deleted cache stays, without a name, for the scripts that still hold it. */
  readonly caches: CacheRecord[];
  readonly files: Files;
  /** The areas of its registrations and their scripts. */
  readonly workers: Map<string, Map<string, string>>;
}

/** What a record is counted as beyond its own bytes, so that empty ones are limited too. */
export const RECORD_OVERHEAD = 100;

export function storageOriginOf(page: Page, scope: Scope): string {
  if (scope.origin.startsWith('null') && !networkUrlOf(page, scope).startsWith('file:')) {
    fail('SecurityError', 'An opaque origin has no storage.');
  }
  return scope.origin;
}

export const bucketOf = (page: Page, scope: Scope): Bucket => bucketAt(page.tab, storageOriginOf(page, scope));

export function bucketAt(tab: Tab, origin: string): Bucket {
  let bucket = tab.buckets.get(origin);
  if (bucket) return bucket;
  bucket = { origin, databases: new Map(), caches: [], files: newFiles(), workers: new Map() };
  tab.buckets.set(origin, bucket);
  for (const [area, items] of tab.embedder.readAreas?.(`${origin} `) ?? []) {
    const edits = Array.from(items, ([key, value]) => [area, key, value] as const);
    editBucket(tab, bucket, area, edits);
  }
  return bucket;
}

function usageOf({ databases, caches, files, workers }: Bucket): number {
  let usage = files.size;
  for (const area of workers.values()) for (const value of area.values()) usage += value.length;
  for (const { name, contents } of databases.values()) {
    usage += RECORD_OVERHEAD + name.length + contents.schema.length;
    for (const { size } of contents.tables.values()) usage += size;
  }
  return caches.reduce((sum, { size }) => sum + size, usage);
}

/** All of a tab's origins together may keep as much as its script heap may hold. */
const quotaOf = (tab: Tab) => tab.options.heapMb * 2 ** 20;

export function checkQuota(tab: Tab, added: number): void {
  if (added <= 0) return;
  const usage = [...tab.buckets.values()].reduce((sum, bucket) => sum + usageOf(bucket), added);
  if (usage > quotaOf(tab)) fail('QuotaExceededError', `The tab may store no more than ${tab.options.heapMb} MB.`);
}

export const bucketOps = {
  storageUsage: op([activeScope], (page, scope) => usageOf(bucketOf(page, scope))),
  storageQuota: op([], (page) => quotaOf(page.tab)),
};
