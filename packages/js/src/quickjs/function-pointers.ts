import type { Pointer } from './api.js';
import { type Table, wasm } from './webassembly.js';

/** The types of a C function's parameters, then of its result: `i` for 32 bits, and `v` for a `JSValue`. */
export type Signature = `${string}:${'' | 'i' | 'v'}`;

const Section = { Type: 1, Import: 2, Export: 7 };
const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const [FUNCTION_TYPE, FUNCTION, I32, I64] = [0x60, 0, 0x7f, 0x7e];

const unsigned = (n: number): number[] => (n < 128 ? [n] : [(n & 127) | 128, ...unsigned(n >> 7)]);
const vector = (items: readonly (number | number[])[]) => [...unsigned(items.length), ...items.flat()];
const text = (name: string) => vector([...Buffer.from(name)]);
const section = (id: number, entries: number[][]) => [id, ...vector(vector(entries))];
const types = (letters: string) => vector(Array.from(letters, (letter) => (letter === 'v' ? I64 : I32)));

/**
 * A table takes only wasm's own functions. This makes a module that exports what it imports, through which JavaScript
 * functions become C function pointers. They are the same in every instance, so an image may hold them.
 */
export function functionPointers<Name extends string>(signatures: Record<Name, Signature>) {
  const names = Object.keys(signatures) as Name[];
  let module: object | undefined;
  const encode = () => [
    ...HEADER,
    ...section(
      Section.Type,
      names.map((name) => [FUNCTION_TYPE, ...signatures[name].split(':').flatMap(types)]),
    ),
    ...section(
      Section.Import,
      names.map((name, index) => [...text('host'), ...text(name), FUNCTION, index]),
    ),
    ...section(
      Section.Export,
      names.map((name, index) => [...text(name), FUNCTION, index]),
    ),
  ];
  return (table: Table, host: Record<Name, (...args: never[]) => unknown>): Record<Name, Pointer> => {
    module ??= new wasm.Module(Uint8Array.from(encode()));
    const { exports } = new wasm.Instance(module, { host });
    const first = table.grow(names.length);
    for (const [index, name] of names.entries()) table.set(first + index, exports[name]);
    return Object.fromEntries(names.map((name, index) => [name, first + index])) as Record<Name, Pointer>;
  };
}
