import type { IndexKey } from '../../host/indexeddb/table.js';
import { domException } from '../webidl/dom-exception.js';
import { type KeyPath, keyOf, valueAt } from './keys.js';

export interface IndexSchema {
  readonly id: number;
  name: string;
  readonly keyPath: KeyPath;
  readonly unique: boolean;
  readonly multiEntry: boolean;
}

export interface StoreSchema {
  readonly id: number;
  name: string;
  readonly keyPath: KeyPath | null;
  readonly autoIncrement: boolean;
  indexes: IndexSchema[];
}

export const tablesOf = (stores: readonly StoreSchema[]): number[] =>
  stores.flatMap(({ id, indexes }) => [id, ...indexes.map((index) => index.id)]);

export function named<T extends { name: string }>(list: readonly T[], name: string): T {
  const found = list.find((each) => each.name === name);
  if (!found) throw domException('NotFoundError', `There is no store or index named '${name}'.`);
  return found;
}

export function checkNameIsFree(list: readonly { name: string }[], name: string): void {
  if (list.some((each) => each.name === name)) throw domException('ConstraintError', `The name '${name}' is taken.`);
}

/** The keys that a value has in some indexes, as the host takes them. */
export function indexKeysOf(value: unknown, indexes: readonly IndexSchema[]): string {
  const keys = indexes.flatMap(({ id, keyPath, unique, multiEntry }) => {
    const found = valueAt(value, keyPath);
    const distinct = new Set(Array.from(multiEntry && Array.isArray(found) ? found : [found], (each) => keyOf(each)));
    return [...distinct].flatMap((key): [...IndexKey, boolean][] => (key ? [[id, key, unique]] : []));
  });
  return JSON.stringify(keys);
}
