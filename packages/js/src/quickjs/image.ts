import type { Machine } from './machine.js';
import { C_STACK_BYTES } from './struct-layout.js';

/** The pointers from which a realm finds everything else in its memory. */
export interface Roots {
  runtime: number;
  context: number;
  entry: number;
  createError: number;
  rejected: number;
}

const ROOTS = ['runtime', 'context', 'entry', 'createError', 'rejected'] as const;
const HEADER_BYTES = 4 * ROOTS.length;

/** A block of dlmalloc's starts with the size of the one before, then its own size and flags. */
const Block = { HeadAt: 4, InUse: 2, FlagBits: 7, /** The bytes that a free block uses for its links. */ Links: 32 };

/** Zeroes what free blocks once held, which is a third of a heap, and would neither compress nor be anyone's to keep. */
function scrub({ words, bytes, stackPointer, heapEnd }: Machine): void {
  for (let block = stackPointer; block + Block.Links < heapEnd; ) {
    const head = words[(block + Block.HeadAt) >>> 2];
    const size = (head & ~Block.FlagBits) >>> 0;
    if (size === 0 || block + size > heapEnd + Block.HeadAt)
      throw new Error('the heap is not laid out as dlmalloc lays it out');
    if (!(head & Block.InUse) && size > Block.Links) bytes.fill(0, block + Block.Links, block + size);
    block += size;
  }
}

/** Copies an idle machine's memory, less the C stack, which holds nothing between calls. It fits this build only. */
export function saveImage(machine: Machine, roots: Roots): Uint8Array {
  const heapStart = machine.stackPointer;
  scrub(machine);
  return Buffer.concat([
    new Uint8Array(Int32Array.from(ROOTS, (name) => roots[name]).buffer),
    machine.bytes.subarray(0, heapStart - C_STACK_BYTES),
    machine.bytes.subarray(heapStart, machine.heapEnd),
  ]);
}

export function restoreImage(machine: Machine, image: Uint8Array): Roots {
  const heapStart = machine.stackPointer;
  const dataEnd = HEADER_BYTES + heapStart - C_STACK_BYTES;
  const heapEnd = heapStart + image.length - dataEnd;
  if (!machine.reserve(heapEnd)) throw machine.outOfMemory();
  // What the machine's last realm left behind must not get into a copy of this one.
  machine.bytes.fill(0, heapEnd, Math.max(heapEnd, machine.heapEnd));
  machine.bytes.set(image.subarray(HEADER_BYTES, dataEnd), 0);
  machine.bytes.set(image.subarray(dataEnd), heapStart);
  const header = new DataView(image.buffer, image.byteOffset);
  return Object.fromEntries(ROOTS.map((name, i) => [name, header.getInt32(4 * i, true)])) as unknown as Roots;
}
