// https://webassembly.github.io/spec/js-api/#webassembly-namespace. The host translates a module into JavaScript.
import type { Translation } from '../host/wasm/module.js';
import type { Outcome } from '../host/wasm/wasm-ops.js';
import { type Imports, instantiate, LinkError } from './wasm/instantiate.js';
import { RuntimeError } from './wasm/numerics.js';
import { embedder, Global, Memory, Table } from './wasm/objects.js';
import type { WasmHost } from './wasm/store.js';

type Streamed = { ok: boolean; headers: { get(name: string): string | null }; arrayBuffer(): Promise<ArrayBuffer> };

/** Pages test for a feature with a module that is shorter than this, and then do without it. */
const SHORTEST_PROGRAM = 32;

class CompileError extends Error {}

function copyOf(source: unknown): Uint8Array<ArrayBuffer> {
  if (ArrayBuffer.isView(source))
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice() as Uint8Array<ArrayBuffer>;
  if (Object.prototype.toString.call(source) !== '[object ArrayBuffer]')
    throw new TypeError('Argument 0 must be a buffer source');
  return new Uint8Array(source as ArrayBuffer).slice();
}

const translate = ({ buffer }: Uint8Array<ArrayBuffer>): Outcome => JSON.parse(embedder.host.translateWasm(buffer));

const modules = new WeakMap<object, { translation: Translation; bytes: Uint8Array }>();

function recordOf(module: unknown) {
  const record = modules.get(module as object);
  if (!record) throw new TypeError('Argument 0 must be a WebAssembly.Module');
  return record;
}

class Module {
  constructor(source: unknown) {
    const bytes = copyOf(source);
    const outcome = translate(bytes);
    if ('fault' in outcome) throw new CompileError(`WebAssembly.Module(): ${outcome.fault}`);
    if ('lacks' in outcome) {
      const reason = `a module uses ${outcome.lacks}`;
      if (bytes.length >= SHORTEST_PROGRAM) embedder.host.refuseWasm(reason);
      throw new CompileError(`WebAssembly.Module(): ${reason}`);
    }
    modules.set(this, { translation: outcome.translation, bytes });
  }

  static imports(module: unknown) {
    return recordOf(module).translation.imports.map((each) => ({ ...each }));
  }

  static exports(module: unknown) {
    return recordOf(module).translation.exports.map(({ name, kind }) => ({ name, kind }));
  }

  static customSections(module: unknown, wanted: unknown) {
    const { bytes, translation } = recordOf(module);
    const sections = translation.sections.filter(({ name }) => name === `${wanted}`);
    return sections.map(({ start, end }) => bytes.slice(start, end).buffer);
  }
}

class Instance {
  readonly #exports: object;

  constructor(module: unknown, imports: Imports | undefined = undefined) {
    const { translation, bytes } = recordOf(module);
    this.#exports = instantiate(translation, bytes, imports);
  }

  get exports(): object {
    return this.#exports;
  }
}

async function bytesOf(source: Streamed | Promise<Streamed>): Promise<ArrayBuffer> {
  const response = await source;
  if (response?.headers?.get('content-type')?.trim().toLowerCase() !== 'application/wasm')
    throw new TypeError("Incorrect response MIME type. Expected 'application/wasm'.");
  if (!response.ok) throw new TypeError('HTTP status code is not ok');
  return response.arrayBuffer();
}

const functions = {
  compile: async (source: unknown) => new Module(source),
  validate: (source: unknown) => 'translation' in translate(copyOf(source)),
  async instantiate(source: unknown, imports: Imports | undefined = undefined): Promise<object> {
    const module = modules.has(source as object) ? source : new Module(source);
    // Glue code may go on setting up what its imports need, after it has asked for the instance.
    await undefined;
    const instance = new Instance(module, imports);
    return module === source ? instance : { module, instance };
  },
  compileStreaming: async (source: Streamed) => new Module(await bytesOf(source)),
  instantiateStreaming: async (source: Streamed, imports: Imports | undefined = undefined): Promise<object> =>
    functions.instantiate(await bytesOf(source), imports),
};

export default (given: WasmHost): object => {
  embedder.host = given;
  const namespace = Object.defineProperty({ ...functions }, Symbol.toStringTag, { value: 'WebAssembly' });
  const classes = { Module, Instance, Memory, Table, Global, CompileError, LinkError, RuntimeError };
  for (const [name, type] of Object.entries(classes)) {
    const [key, value] = type.prototype instanceof Error ? ['name', name] : [Symbol.toStringTag, `WebAssembly.${name}`];
    Object.defineProperty(type.prototype, key, { value, writable: key === 'name', configurable: true });
    Object.defineProperty(type, 'name', { value: name });
    Object.defineProperty(namespace, name, { value: type, writable: true, configurable: true });
  }
  return namespace;
};
