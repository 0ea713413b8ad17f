import { wasm } from './webassembly.js';

const [I32, I64] = [0x7f, 0x7e];
const sized = (bytes: number[]) => [bytes.length, ...bytes];
const name = (text: string) => sized([...Buffer.from(text)]);
const section = (id: number, ...items: number[][]) => [id, ...sized([items.length, ...items.flat()])];

/** `pointer ? (load(pointer - 4) & ~7) - 4 : 0`, which reads the size of a block from its dlmalloc header. */
const USABLE_SIZE = [
  ...[0x20, 0, 0x04, I32],
  ...[0x20, 0, 0x41, 4, 0x6b, 0x28, 2, 0, 0x41, 0x78, 0x71, 0x41, 4, 0x6b],
  ...[0x05, 0x41, 0, 0x0b, 0x0b],
];

/**
 * Two C callbacks that the stock build gives no way to set. `usableSize` lets the collector count bytes, not just
 * allocations. `rejected` is the promise rejection tracker: a table holds only functions that a module exports.
 */
export const hooksModule = new wasm.Module(
  Uint8Array.from([
    ...[0, ...Buffer.from('asm'), 1, 0, 0, 0],
    ...section(1, [0x60, 5, I32, I64, I64, I32, I32, 0], [0x60, 1, I32, 1, I32]),
    ...section(2, [...name('host'), ...name('rejected'), 0, 0], [...name('host'), ...name('memory'), 2, 0, 0]),
    ...section(3, [1]),
    ...section(7, [...name('rejected'), 0, 0], [...name('usableSize'), 0, 1]),
    ...section(10, sized([0, ...USABLE_SIZE])),
  ]),
);
