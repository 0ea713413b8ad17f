/** The `localStorage` of a context, by origin. */
export type StorageData = Map<string, Map<string, string>>;

/** A null value removes the key, and a null key removes all. */
export type StorageChange = readonly [origin: string, key: string | null, value: string | null];

export function applyStorageChange(storage: StorageData, [origin, key, value]: StorageChange): void {
  if (key === null) storage.delete(origin);
  else if (value === null) storage.get(origin)?.delete(key);
  else storage.set(origin, (storage.get(origin) ?? new Map<string, string>()).set(key, value));
}
