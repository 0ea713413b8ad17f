import type { StorageChange } from '@lb/web';

export type { StorageChange };

/** What a context's pages have stored, by area. An origin names its `localStorage`; `@lb/web` lists the other areas. */
export type StorageData = Map<string, Map<string, string>>;

export function applyStorageChange(storage: StorageData, { edits }: StorageChange): void {
  for (const [area, key, value] of edits) {
    if (key === null) storage.delete(area);
    else if (value === null) storage.get(area)?.delete(key);
    else storage.set(area, (storage.get(area) ?? new Map<string, string>()).set(key, value));
  }
}
