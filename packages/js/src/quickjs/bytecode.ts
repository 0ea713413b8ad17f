import { LRUCache } from 'lru-cache';
import { keyOfCode } from '../code-key.js';
import { deferCallTargets } from '../language/call-targets.js';
import { BYTECODE, Eval, EXCEPTION, type JSValue, type Pointer } from './api.js';
import type { Machine } from './machine.js';
import { OUT, type Values } from './values.js';

/** A shorter script is parsed in about the time that it takes to look it up. */
const SHORTEST = 2000;
/** What QuickJS says of a call that is assigned to. */
const BAD_TARGET = /^invalid (assignment left|increment\/decrement|for in\/of left)/;

/** A script is noted at first sight, and kept at the second, since most never come again. */
interface Entry {
  readonly kept?: { readonly source: string; readonly bytecode: Uint8Array };
}

let cache: LRUCache<string, Entry> | undefined;

export interface Code {
  readonly source: string;
  readonly name: string;
  readonly isModule: boolean;
}

/** Gives code that `JS_EvalFunction` runs, or a module. */
export function parse(machine: Machine, values: Values, context: Pointer, { source, name, isModule }: Code): JSValue {
  const { api } = machine;
  const flags = Eval.CompileOnly | (isModule ? Eval.Module : Eval.Global);
  const attempt = (code: string) =>
    values.withCString(name, (file) =>
      values.withCString(code, (text, length) => api.JS_Eval(context, text, length, file, flags)),
    );
  const compiled = attempt(source);
  if (compiled !== EXCEPTION) return compiled;
  const error = api.JS_GetException(context);
  const message = values.get(error, 'message');
  const isBadTarget = message !== EXCEPTION && BAD_TARGET.test(`${values.take(message)}`);
  const rewritten = isBadTarget && deferCallTargets(source, isModule ? 'module' : 'script');
  if (!rewritten) return api.JS_Throw(context, error);
  values.free(error);
  return attempt(rewritten);
}

export function writeBytecode(machine: Machine, context: Pointer, compiled: JSValue, flags = 0): Uint8Array {
  const written = machine.api.JS_WriteObject(context, OUT, compiled, BYTECODE | flags);
  if (!written) throw machine.outOfMemory();
  const bytecode = new Uint8Array(machine.bytes.subarray(written, written + machine.words[OUT >> 2]));
  machine.api.js_free(context, written);
  return bytecode;
}

export function readBytecode(machine: Machine, values: Values, context: Pointer, bytecode: Uint8Array): JSValue {
  const copy = values.allocate(bytecode.length);
  machine.bytes.set(bytecode, copy);
  const compiled = machine.api.JS_ReadObject(context, copy, bytecode.length, BYTECODE);
  machine.heap.free(copy);
  return compiled;
}

/** As `parse`, but what the pages of this thread keep running is parsed only twice. */
export function compile(machine: Machine, values: Values, context: Pointer, code: Code): JSValue {
  const { source, name, isModule } = code;
  if (source.length < SHORTEST) return parse(machine, values, context, code);
  cache ??= new LRUCache({
    max: 1000,
    maxSize: 48 * 2 ** 20,
    sizeCalculation: ({ kept }, key) => key.length + (kept ? kept.source.length + kept.bytecode.length : 0),
  });
  const key = keyOfCode(`${isModule} ${name}`, source);
  const known = cache.get(key);
  if (known?.kept?.source === source) return readBytecode(machine, values, context, known.kept.bytecode);
  const compiled = parse(machine, values, context, code);
  if (compiled === EXCEPTION) return compiled;
  cache.set(key, known ? { kept: { source, bytecode: writeBytecode(machine, context, compiled) } } : {});
  return compiled;
}
