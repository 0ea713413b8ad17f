import type { Machine } from './machine.js';
import { Tag } from './struct-layout.js';
import type { Values } from './values.js';

const COMPILE_ONLY = 32;
/** Any value but 0 lets bytecode be read. An even one has atoms numbered as `QTS_bjson_encode` writes them. */
const READ_BYTECODE = 2;
/** A shorter script is parsed in about the time that it takes to look it up. */
const SHORTEST = 2000;
const [MOST_BYTES, MOST_SCRIPTS] = [32 * 2 ** 20, 200];

/** By name and text, the most lately used last. A script is noted at first sight, and its bytecode is kept at the second. */
const cache = new Map<string, Uint8Array | null>();
let cachedBytes = 0;

function remember(key: string, bytecode: Uint8Array | null): void {
  const sizeOf = (each: string) => (cache.has(each) ? each.length + (cache.get(each)?.length ?? 0) : 0);
  const forget = (each: string) => {
    cachedBytes -= sizeOf(each);
    cache.delete(each);
  };
  forget(key);
  cache.set(key, bytecode);
  cachedBytes += sizeOf(key);
  for (const oldest of cache.keys()) {
    if (cachedBytes <= MOST_BYTES && cache.size <= MOST_SCRIPTS) break;
    forget(oldest);
  }
}

function compile(
  { ffi }: Machine,
  values: Values,
  context: number,
  source: string,
  name: string,
  flags: number,
): number {
  const [code, file] = [values.writeCString(source), values.writeCString(name)];
  const result = ffi.QTS_Eval(context, code, Buffer.byteLength(source), file, 0, flags);
  ffi.free(code);
  ffi.free(file);
  return result;
}

/** Runs a classic script. One that the pages of this thread keep running is parsed only twice. */
export function evaluate(machine: Machine, values: Values, context: number, source: string, name: string): number {
  const { ffi, internals } = machine;
  const key = source.length < SHORTEST ? '' : `${name}\n${source}`;
  let bytecode = key ? cache.get(key) : undefined;
  let compiled: bigint;
  if (bytecode === undefined) {
    if (key) remember(key, null);
    return compile(machine, values, context, source, name, 0);
  }
  if (bytecode === null) {
    const boxed = compile(machine, values, context, source, name, COMPILE_ONLY);
    if (values.tag(boxed) === Tag.Exception) return boxed;
    const written = ffi.QTS_bjson_encode(context, boxed);
    if (values.tag(written) === Tag.Object) bytecode = values.read(written) as Uint8Array;
    values.free(written);
    compiled = machine.bytes.readBigInt64LE(boxed);
    ffi.free(boxed);
  } else {
    const copy = values.allocate(bytecode.length);
    machine.bytes.set(bytecode, copy);
    compiled = internals.readObject(context, copy, bytecode.length, READ_BYTECODE);
    ffi.free(copy);
  }
  remember(key, bytecode);
  const result = Number(compiled >> 32n) === Tag.Exception ? compiled : internals.evalFunction(context, compiled);
  const boxed = values.allocate(8);
  machine.bytes.writeBigInt64LE(result, boxed);
  return boxed;
}
