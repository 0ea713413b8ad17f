import { after, type Span } from '../../bridge/key-order.js';
import { RECORD_OVERHEAD } from '../storage/buckets.js';

/** An index's id, and a key that a record has in it. */
export type IndexKey = readonly [index: number, key: string];

export interface Row {
  readonly key: string;
  /** In an index, the key of the record; empty in a store. */
  readonly primary: string;
  /** In a store, the serialized value and the record's rows in the indexes. */
  readonly value?: string;
  readonly indexKeys?: readonly IndexKey[];
}

/** The rows of a store or index, sorted by position. */
export interface Table {
  readonly rows: Row[];
  size: number;
  /** The highest key that the store's generator has passed. */
  lastKey: number;
}

export type Tables = Map<number, Table>;

export const sizeOf = ({ key, primary, value = '' }: Row): number =>
  RECORD_OVERHEAD + key.length + primary.length + value.length;

export function tableOf(tables: Tables, id: number): Table {
  const table = tables.get(id) ?? { rows: [], size: 0, lastKey: 0 };
  tables.set(id, table);
  return table;
}

export const positionOf = ({ key, primary }: Row): string => key + primary;

/** The index of the first row at or after a position. */
function seek({ rows }: Table, position: string): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (positionOf(rows[middle]) < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const countRows = (table: Table, [from, to]: Span): number => Math.max(0, seek(table, to) - seek(table, from));

export const firstRow = (table: Table, key: string): Row | undefined =>
  scanRows(table, [key, after(key)], 'next', 0, 1)[0];

export function scanRows(table: Table, [from, to]: Span, direction: string, skip: number, limit: number): Row[] {
  const { rows } = table;
  const [start, end] = [seek(table, from), seek(table, to)];
  const step = direction.startsWith('prev') ? -1 : 1;
  const isUnique = direction.endsWith('unique');
  const found: Row[] = [];
  for (let i = step > 0 ? start : end - 1, passed = 0; i >= start && i < end && found.length < limit; i += step) {
    if (isUnique && i > start && rows[i - 1].key === rows[i].key) continue;
    if (passed++ >= skip) found.push(rows[i]);
  }
  return found;
}

function insert(table: Table, row: Row): void {
  table.rows.splice(seek(table, positionOf(row)), 0, row);
  table.size += sizeOf(row);
}

/** Replaces or removes one row, and leaves the indexes as they are. */
export function setRow(table: Table, position: string, row: Row | null): void {
  const at = seek(table, position);
  if (at < table.rows.length && positionOf(table.rows[at]) === position)
    table.size -= sizeOf(table.rows.splice(at, 1)[0]);
  if (row) insert(table, row);
}

export function deleteRows(tables: Tables, id: number, span: Span): void {
  const table = tables.get(id);
  if (!table) return;
  for (const row of table.rows.splice(seek(table, span[0]), countRows(table, span))) {
    table.size -= sizeOf(row);
    for (const [index, key] of row.indexKeys ?? []) deleteRows(tables, index, [key + row.key, after(key + row.key)]);
  }
}

export function putRecord(tables: Tables, store: number, record: Required<Row>): void {
  deleteRows(tables, store, [record.key, after(record.key)]);
  insert(tableOf(tables, store), record);
  for (const [index, key] of record.indexKeys) insert(tableOf(tables, index), { key, primary: record.key });
}
