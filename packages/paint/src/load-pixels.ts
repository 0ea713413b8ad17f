// A script reads a canvas in one call, but Skia, HarfBuzz and the decoders start through promises. So their bundle
// runs in a realm with a microtask queue of its own, which is run to its end whenever something is waited for.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { compileFunction, createContext, Script } from 'node:vm';
import type * as Exports from './pixels/index.js';
import { withoutWaiting } from './webassembly.js';

export type Pixels = typeof Exports;

/** The realm shares these with the rest of lb, so that bytes and errors pass as they are. */
const SHARED = `ArrayBuffer Buffer DataView Error FinalizationRegistry Float32Array Float64Array Int16Array Int32Array
  Int8Array Map Math Number Reflect Set String TextDecoder TextEncoder TypeError URL Uint16Array Uint32Array
  Uint8Array Uint8ClampedArray WeakMap atob console performance process`;

const OWN = ['Array', 'Object'];

let loaded: Pixels | undefined;

function load(): Pixels {
  const url = new URL('./pixels/index.js', import.meta.url);
  const filename = fileURLToPath(url);
  const shared = Object.fromEntries(SHARED.split(/\s+/).map((name) => [name, Reflect.get(globalThis, name)]));
  const realm = createContext({ ...shared }, { microtaskMode: 'afterEvaluate' });
  const empty = new Script('');
  const result: { pixels?: Pixels; error?: unknown } = {};
  // A parameter is read much faster than a global of such a realm.
  const scope = {
    ...Object.fromEntries(OWN.map((name) => [name, new Script(name).runInContext(realm)])),
    ...shared,
    WebAssembly: withoutWaiting(),
    // A library that yields goes on at once.
    setTimeout: (callback: () => void) => callback(),
    require: createRequire(url),
    __dirname: path.dirname(filename),
    __filename: filename,
    bundleUrl: url.href,
    runMicrotasks: () => empty.runInContext(realm),
    result,
  };
  const source = fs.readFileSync(url, 'utf8');
  compileFunction(source, Object.keys(scope), { filename, parsingContext: realm })(...Object.values(scope));
  scope.runMicrotasks();
  if (!result.pixels) throw result.error ?? new Error('the libraries for pixels did not start');
  return result.pixels;
}

/** All that only pixels need, which is read on first use. */
export function loadPixels(): Pixels {
  loaded ??= load();
  return loaded;
}
