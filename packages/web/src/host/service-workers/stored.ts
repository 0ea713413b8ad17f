// What a profile keeps of an origin's service workers. `storage/areas.ts` says how it is laid out.
import type { StorageEdit } from '../storage/areas.js';
import { type Bucket, bucketAt } from '../storage/buckets.js';
import type { Tab } from '../tab.js';

export interface StoredVersion {
  readonly id: string;
  readonly url: string;
  readonly type: 'classic' | 'module';
  readonly handlesFetch: boolean;
}

export interface StoredRegistration {
  readonly updateViaCache: 'imports' | 'all' | 'none';
  readonly preload: { readonly enabled: boolean; readonly headerValue: string };
  readonly waiting: StoredVersion | null;
  readonly active: StoredVersion | null;
}

/** Its keys are the URLs of scopes. */
export const registrationsArea = (origin: string): string => `${origin} workers registered`;
export const scriptsArea = (origin: string, version: string): string => `${origin} scripts ${version}`;

export function editWorkerAreas({ workers }: Bucket, edits: readonly StorageEdit[]): void {
  for (const [area, key, value] of edits) {
    if (key === null) workers.delete(area);
    else if (value === null) workers.get(area)?.delete(key);
    else workers.set(area, (workers.get(area) ?? new Map<string, string>()).set(key, value));
  }
}

/** https://w3c.github.io/ServiceWorker/#scope-match-algorithm. It reads no storage of an origin that has no worker. */
export function registrationFor(tab: Tab, url: string): StoredRegistration | undefined {
  const origin = url.startsWith('http') && URL.parse(url)?.origin;
  if (!origin || !(tab.embedder.hasArea?.(registrationsArea(origin)) || tab.buckets.has(origin))) return undefined;
  const { pathname, search } = new URL(url);
  const all = [...(bucketAt(tab, origin).workers.get(registrationsArea(origin)) ?? [])];
  const [best] = all
    .filter(([scope]) => (origin + pathname + search).startsWith(scope))
    .sort(([a], [b]) => b.length - a.length);
  return best && JSON.parse(best[1]);
}
