// https://fs.spec.whatwg.org/#sandboxed-filesystem. A file is kept in blocks, so that a small write passes on little.
import type { StorageEdit } from '../storage/areas.js';
import { RECORD_OVERHEAD } from '../storage/buckets.js';

const BLOCK = 16_384;

export interface FileRecord {
  size: number;
  modified: number;
  /** One that is missing is all zeros. */
  readonly blocks: Map<number, Uint8Array>;
}

export interface Files {
  /** By path, which has a slash before each name. A folder is null, and the root is not listed. */
  readonly entries: Map<string, FileRecord | null>;
  /** The keys that the context has yet to hear of. */
  readonly changed: Set<string>;
  size: number;
}

export const newFiles = (): Files => ({ entries: new Map(), changed: new Set(), size: 0 });

const costOf = (path: string, entry: FileRecord | null | undefined) =>
  entry === undefined ? 0 : RECORD_OVERHEAD + path.length + (entry?.size ?? 0);

function note({ changed }: Files, ...key: [path: string, block?: number]): void {
  changed.add(JSON.stringify(key));
}

/** Undefined removes the entry. */
export function setEntry(files: Files, path: string, entry: FileRecord | null | undefined): void {
  const old = files.entries.get(path);
  files.size += costOf(path, entry) - costOf(path, old);
  if (entry === undefined) files.entries.delete(path);
  else files.entries.set(path, entry);
  note(files, path);
  for (const each of [old, entry]) for (const index of each?.blocks.keys() ?? []) note(files, path, index);
}

export function resize(files: Files, path: string, file: FileRecord, size: number): void {
  for (const [index, block] of size < file.size ? file.blocks : []) {
    if ((index + 1) * BLOCK <= size) continue;
    if (index * BLOCK >= size) file.blocks.delete(index);
    else file.blocks.set(index, block.slice(0, size - index * BLOCK));
    note(files, path, index);
  }
  files.size += size - file.size;
  file.size = size;
  note(files, path);
}

export function writeAt(files: Files, path: string, file: FileRecord, at: number, bytes: Uint8Array): void {
  resize(files, path, file, Math.max(file.size, at + bytes.length));
  for (let done = 0; done < bytes.length; ) {
    const [index, offset] = [Math.floor((at + done) / BLOCK), (at + done) % BLOCK];
    const part = bytes.subarray(done, done + BLOCK - offset);
    const old = file.blocks.get(index) ?? new Uint8Array();
    const block = old.length >= offset + part.length ? old : new Uint8Array(offset + part.length);
    if (block !== old) block.set(old);
    block.set(part, offset);
    file.blocks.set(index, block);
    note(files, path, index);
    done += part.length;
  }
}

export function readAt({ size, blocks }: FileRecord, at: number, most: number): Uint8Array {
  const bytes = new Uint8Array(Math.max(0, Math.min(most, size - at)));
  for (let done = 0; done < bytes.length; ) {
    const offset = (at + done) % BLOCK;
    const part = blocks.get(Math.floor((at + done) / BLOCK))?.subarray(offset, offset + bytes.length - done);
    if (part) bytes.set(part, done);
    done += BLOCK - offset;
  }
  return bytes;
}

export function takeFileEdits({ entries, changed }: Files, area: string): StorageEdit[] {
  const edits = Array.from(changed, (key): StorageEdit => {
    const [path, index] = JSON.parse(key);
    const entry = entries.get(path);
    const block = entry?.blocks.get(index);
    if (index !== undefined) return [area, key, block ? Buffer.from(block).toString('base64') : null];
    return [area, key, entry === undefined ? null : JSON.stringify(entry && [entry.size, entry.modified])];
  });
  changed.clear();
  return edits;
}

export function receiveFileEdits(files: Files, edits: readonly StorageEdit[]): void {
  const { entries } = files;
  const blocks: [path: string, index: number, value: string | null][] = [];
  for (const [, key, value] of edits) {
    const [path, index] = JSON.parse(key ?? '[]');
    const described: [size: number, modified: number] | null = index === undefined && value && JSON.parse(value);
    if (key === null) entries.clear();
    else if (index !== undefined) blocks.push([path, index, value]);
    else if (value === null) entries.delete(path);
    else {
      const kept = entries.get(path)?.blocks ?? new Map();
      entries.set(path, described && { size: described[0], modified: described[1], blocks: kept });
    }
  }
  // A store gives keys in any order, so a block may come before its file.
  for (const [path, index, value] of blocks) {
    if (value === null) entries.get(path)?.blocks.delete(index);
    else entries.get(path)?.blocks.set(index, new Uint8Array(Buffer.from(value, 'base64')));
  }
  files.size = [...entries].reduce((sum, [path, entry]) => sum + costOf(path, entry), 0);
}
