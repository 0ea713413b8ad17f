// Each tab works on its own copy of a database, and passes on the rows that a transaction changed when it commits.
import { type StorageEdit, share } from '../storage/areas.js';
import type { Bucket } from '../storage/buckets.js';
import type { Tab } from '../tab.js';
import { type Contents, type Database, databaseIn, emptyContents, type Transaction, tell } from './database.js';
import { positionOf, setRow, tableOf } from './table.js';

export function shareDeletion(tab: Tab, { area }: Database): void {
  share(tab, [[area, null, null]]);
}

/** Rows never change, so those that differ are those that are not the same objects. */
export function shareCommit(tab: Tab, { area, contents }: Database, { before, tables, isWriting }: Transaction): void {
  if (!before || !isWriting) return;
  const edits: StorageEdit[] = [];
  if (!tables) edits.push([area, '', JSON.stringify({ version: contents.version, schema: contents.schema })]);
  for (const id of tables ?? new Set([...before.tables.keys(), ...contents.tables.keys()])) {
    const [was, is] = [before.tables.get(id), contents.tables.get(id)];
    const [old, rows] = [was?.rows ?? [], is?.rows ?? []];
    if ((was?.lastKey ?? 0) !== (is?.lastKey ?? 0)) edits.push([area, `${id}`, is ? `${is.lastKey}` : null]);
    for (let i = 0, j = 0; i < old.length || j < rows.length; ) {
      if (old[i] === rows[j]) [i, j] = [i + 1, j + 1];
      else if (j === rows.length || (i < old.length && positionOf(old[i]) < positionOf(rows[j]))) {
        edits.push([area, `${id} ${positionOf(old[i++])}`, null]);
      } else {
        if (i < old.length && positionOf(old[i]) === positionOf(rows[j])) i++;
        edits.push([area, `${id} ${positionOf(rows[j])}`, JSON.stringify(rows[j++])]);
      }
    }
  }
  share(tab, edits);
}

function edit(contents: Contents, key: string, value: string | null): void {
  const id = Number.parseInt(key, 10);
  const gap = key.indexOf(' ');
  if (key === '') Object.assign(contents, JSON.parse(value ?? '{}'));
  else if (gap < 0) tableOf(contents.tables, id).lastKey = Number(value);
  else setRow(tableOf(contents.tables, id), key.slice(gap + 1), value === null ? null : JSON.parse(value));
}

export function receiveDatabaseEdits(tab: Tab, bucket: Bucket, name: string, edits: readonly StorageEdit[]): void {
  const database = databaseIn(bucket, name);
  const old = database.contents.version;
  // A transaction in progress must not take another tab's rows for its own, nor undo them if it aborts.
  const writers = database.transactions.filter(({ before, isWriting }) => before && isWriting);
  for (const [, key, value] of edits) {
    if (key === null) database.contents = emptyContents();
    else edit(database.contents, key, value);
    for (const writer of writers) {
      if (key === null) writer.before = emptyContents();
      else edit(writer.before as Contents, key, value);
    }
  }
  const { version } = database.contents;
  if (version !== old)
    for (const connection of database.connections) tell(tab, connection, 'versionchange', old, version || null);
}
