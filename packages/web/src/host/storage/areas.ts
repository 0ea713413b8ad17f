// All that a context's tabs share is kept as areas of text keys and values. Stored profiles hold them as they are here,
// so their form may be added to, but never changed:
//
// | Area                   | Key                | Value                                               |
// | ORIGIN                 | an item's key      | its value, for `localStorage`                       |
// | ORIGIN database NAME   | (empty)            | JSON of the version and the schema                  |
// |                        | TABLE              | the last key that the table has generated           |
// |                        | TABLE POSITION     | JSON of a `Row`                                     |
// | ORIGIN cache NAME      | (empty)            | (empty)                                             |
// |                        | JSON [URL, HEADS]  | the body in base64 after a `+`, or empty for none   |
// | ORIGIN files private   | JSON [PATH]        | JSON of a file's size and date; null for a folder   |
// |                        | JSON [PATH, N]     | the file's Nth block, in base64                     |
// | ORIGIN workers registered | a scope's URL   | JSON of a `StoredRegistration`                      |
// | ORIGIN scripts VERSION | a script's URL     | JSON of the response's head and its body in base64  |
//
// The key of an opaque response in a cache has its real head as a third item.
import { receiveCacheEdits } from '../cache-storage/cache-ops.js';
import { receiveSignal, type Signal } from '../context/signals.js';
import { receiveFileEdits } from '../file-system/files.js';
import { receiveItem } from '../html/storage.js';
import { receiveDatabaseEdits } from '../indexeddb/sharing.js';
import { tellRegistry } from '../service-workers/registry.js';
import { editWorkerAreas, registrationsArea } from '../service-workers/stored.js';
import type { Tab } from '../tab.js';
import type { Bucket } from './buckets.js';

/** A null value removes the key, and a null key removes the whole area. */
export type StorageEdit = readonly [area: string, key: string | null, value: string | null];

/** Edits to one area, which take effect together. */
export interface StorageChange {
  readonly edits: readonly StorageEdit[];
  /** The document that changed `localStorage`. */
  readonly url?: string;
  /** A change with this has no edits. */
  readonly signal?: Signal;
}

/** Tells the context's other tabs. Files have no origin to share under. */
export function share(tab: Tab, edits: readonly StorageEdit[]): void {
  if (edits.length > 0 && !edits[0][0].startsWith('null')) tab.embedder.writeAreas?.({ edits });
}

export function editBucket(tab: Tab, bucket: Bucket, area: string, edits: readonly StorageEdit[]): void {
  const [, kind, name] = /^\S+ (\w+) (.*)$/s.exec(area) ?? [];
  if (kind === 'database') receiveDatabaseEdits(tab, bucket, name, edits);
  else if (kind === 'cache') receiveCacheEdits(tab, bucket, name, edits);
  else if (kind === 'files') receiveFileEdits(bucket.files, edits);
  else if (kind === 'workers' || kind === 'scripts') editWorkerAreas(bucket, edits);
}

/** Takes what another tab, or the user, has changed. What this tab has not yet read needs no mending. */
export function receiveStorageChange(tab: Tab, { edits, url = '', signal }: StorageChange): void {
  if (signal) receiveSignal(tab, signal);
  if (edits.length === 0) return;
  const [area] = edits[0];
  const [origin] = area.split(' ', 1);
  const bucket = tab.buckets.get(origin);
  if (area === origin) for (const [, key, value] of edits) receiveItem(tab, origin, key, value, url);
  else if (bucket) editBucket(tab, bucket, area, edits);
  if (area === registrationsArea(origin)) tellRegistry(tab.page, origin, ['stored']);
}
