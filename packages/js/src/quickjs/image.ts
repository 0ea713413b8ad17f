import type { JSValue, Pointer } from './api.js';
import type { Machine } from './machine.js';

/** What a realm finds everything else in its memory from. */
export interface Roots {
  runtime: Pointer;
  context: Pointer;
  handles: Pointer;
  entry: JSValue;
  createError: JSValue;
  rejected: JSValue;
  wrap: JSValue;
}

const POINTERS = ['runtime', 'context', 'handles'] as const;
export const HOOKS = ['entry', 'createError', 'rejected', 'wrap'] as const;
const HEADER_BYTES = 8 * (POINTERS.length + HOOKS.length);

/** QuickJS cuts blocks up to about this size from pages of its own. */
const SMALL_BYTES = 512;

/** Zeroes the free blocks of those pages, by taking blocks of each size until another page is needed. */
function scrubSmallBlocks({ api, heap }: Machine, { runtime, context }: Roots): void {
  for (let size = 8; size < SMALL_BYTES; size += 8) {
    const taken: Pointer[] = [];
    for (const before = heap.used; heap.used === before; ) taken.push(api.js_mallocz_rt(runtime, size));
    for (const block of taken.reverse()) api.js_free(context, block);
  }
}

/** Copies an idle machine's memory, less the stacks, which hold nothing between calls. It fits this build only. */
export function saveImage(machine: Machine, roots: Roots): Uint8Array {
  scrubSmallBlocks(machine, roots);
  const { bytes, heap, staticData } = machine;
  heap.scrub();
  const header = BigInt64Array.from([...POINTERS, ...HOOKS], (name) => BigInt(roots[name]));
  return Buffer.concat([
    new Uint8Array(header.buffer),
    bytes.subarray(staticData.start, staticData.end),
    bytes.subarray(heap.start, heap.end),
  ]);
}

export function restoreImage(machine: Machine, image: Uint8Array): Roots {
  const { heap, staticData } = machine;
  const dataEnd = HEADER_BYTES + staticData.end - staticData.start;
  const heapEnd = heap.start + image.length - dataEnd;
  if (!machine.extend(heapEnd)) throw machine.outOfMemory();
  machine.clearFrom(heapEnd);
  machine.bytes.set(image.subarray(HEADER_BYTES, dataEnd), staticData.start);
  machine.bytes.set(image.subarray(dataEnd), heap.start);
  const header = new DataView(image.buffer, image.byteOffset);
  const at = (index: number) => header.getBigInt64(8 * index, true);
  return Object.fromEntries([
    ...POINTERS.map((name, index) => [name, Number(at(index))]),
    ...HOOKS.map((name, index) => [name, at(POINTERS.length + index)]),
  ]);
}
