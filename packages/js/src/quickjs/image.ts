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

/** Copies an idle machine's memory, less the C stack, which holds nothing between calls. It fits this build only. */
export function saveImage(machine: Machine, roots: Roots): Uint8Array {
  const heapStart = machine.stackPointer;
  // The allocator ends its heap with a word that is not zero.
  const heapEnd = 4 * (machine.words.findLastIndex((word) => word !== 0) + 1);
  return Buffer.concat([
    new Uint8Array(Int32Array.from(ROOTS, (name) => roots[name]).buffer),
    machine.bytes.subarray(0, heapStart - C_STACK_BYTES),
    machine.bytes.subarray(heapStart, heapEnd),
  ]);
}

export function restoreImage(machine: Machine, image: Uint8Array): Roots {
  const heapStart = machine.stackPointer;
  const dataEnd = HEADER_BYTES + heapStart - C_STACK_BYTES;
  if (!machine.reserve(heapStart + image.length - dataEnd)) throw machine.outOfMemory();
  machine.bytes.set(image.subarray(HEADER_BYTES, dataEnd), 0);
  machine.bytes.set(image.subarray(dataEnd), heapStart);
  const header = new DataView(image.buffer, image.byteOffset);
  return Object.fromEntries(ROOTS.map((name, i) => [name, header.getInt32(4 * i, true)])) as unknown as Roots;
}
