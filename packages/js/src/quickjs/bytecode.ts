import { LRUCache } from 'lru-cache';
import { BYTECODE, Eval, EXCEPTION, type JSValue, type Pointer } from './api.js';
import type { Machine } from './machine.js';
import { OUT, type Values } from './values.js';

/** A shorter script is parsed in about the time that it takes to look it up. */
const SHORTEST = 2000;

interface Entry {
  readonly source: string;
  /** A script is noted at first sight, and its bytecode is kept at the second. */
  readonly bytecode?: Uint8Array;
}

let cache: LRUCache<string, Entry> | undefined;

export interface Code {
  readonly source: string;
  readonly name: string;
  readonly isModule: boolean;
}

/** Compiles code for a context. What the pages of this thread keep running is parsed only twice. */
export function compile(machine: Machine, values: Values, context: Pointer, runtime: Pointer, code: Code): JSValue {
  const { api } = machine;
  const { source, name, isModule } = code;
  const parse = () =>
    values.withCString(name, (file) =>
      values.withCString(source, (text, length) =>
        api.JS_Eval(context, text, length, file, Eval.CompileOnly | (isModule ? Eval.Module : Eval.Global)),
      ),
    );
  if (source.length < SHORTEST) return parse();

  cache ??= new LRUCache({
    max: 1000,
    maxSize: 48 * 2 ** 20,
    sizeCalculation: (entry) => entry.source.length + (entry.bytecode?.length ?? 0),
  });
  const key = `${isModule} ${source.length} ${name}`;
  const known = cache.get(key);
  if (known?.source !== source) {
    cache.set(key, { source });
    return parse();
  }
  if (known.bytecode) {
    const copy = values.allocate(known.bytecode.length);
    machine.bytes.set(known.bytecode, copy);
    const read = api.JS_ReadObject(context, copy, known.bytecode.length, BYTECODE);
    machine.heap.free(copy);
    return read;
  }
  const compiled = parse();
  if (compiled === EXCEPTION) return compiled;
  const written = api.JS_WriteObject(context, OUT, compiled, BYTECODE);
  if (!written) throw machine.outOfMemory();
  const bytecode = new Uint8Array(machine.bytes.subarray(written, written + machine.words[OUT >> 2]));
  api.js_free_rt(runtime, written);
  cache.set(key, { source, bytecode });
  return compiled;
}
