// A large file that the user has chosen stays out of the script heap, so that a page can send on more than that holds.
import { fail, number, op } from '../bridge/op.js';
import type { Page } from '../page.js';

/** A smaller file is simply copied into the guest. */
export const LEAST_HELD_BYTES = 2 ** 20;
const LARGEST_BODY = 2 ** 31 - 1;

export function holdFile(page: Page, bytes: Uint8Array): number {
  page.heldFiles ??= [];
  return page.heldFiles.push(bytes) - 1;
}

const stretchOf = ({ heldFiles }: Page, file: number, start: number, end: number) =>
  (heldFiles?.[file] ?? fail('NotReadableError', 'The file is no longer there.')).subarray(start, end);

/** Puts a request's body together from what `bodyForHost` gave. */
export function spliceBody(page: Page, own: Uint8Array | null, splices: string | null): Uint8Array | null {
  if (!own || splices === null) return own;
  const parts: Uint8Array[] = [];
  let taken = 0;
  for (const [at, file, start, end] of JSON.parse(splices) as number[][]) {
    parts.push(own.subarray(taken, at), stretchOf(page, file, start, end));
    taken = at;
  }
  parts.push(own.subarray(taken));
  if (parts.reduce((sum, { length }) => sum + length, 0) > LARGEST_BODY) fail('TypeError', 'The body is over 2 GB.');
  return Buffer.concat(parts);
}

export const heldFileOps = { readHeldFile: op([number, number, number], stretchOf) };
