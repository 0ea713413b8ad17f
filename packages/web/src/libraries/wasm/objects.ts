// https://webassembly.github.io/spec/js-api/: what a page holds of the store, and how values cross between the two.
import type { Limits } from '../../host/wasm/module.js';
import type { Signature, ValueType } from '../../host/wasm/reader.js';
import { trap } from './numerics.js';
import { type FunctionInstance, type GlobalInstance, MemoryInstance, TableInstance, type WasmHost } from './store.js';

export const embedder = { host: undefined as unknown as WasmHost };

/** Pairs the instances of one kind with the objects that stand for them. */
class Pairs<Instance extends object> {
  private readonly instances = new WeakMap<object, Instance>();
  private readonly objects = new WeakMap<Instance, object>();

  constructor(
    private readonly name: string,
    private readonly create: (instance: Instance) => object,
  ) {}

  pair(object: object, instance: Instance): object {
    this.instances.set(object, instance);
    this.objects.set(instance, object);
    return object;
  }

  find(object: unknown): Instance | undefined {
    return this.instances.get(object as object);
  }

  instanceOf(object: unknown): Instance {
    const instance = this.find(object);
    if (!instance) throw new TypeError(`The value is not a WebAssembly ${this.name}.`);
    return instance;
  }

  objectOf(instance: Instance): object {
    return this.objects.get(instance) ?? this.pair(this.create(instance), instance);
  }
}

export const functions = new Pairs<FunctionInstance>('function', exportFunction);
export const memories = new Pairs<MemoryInstance>('memory', () => Object.create(Memory.prototype));
export const tables = new Pairs<TableInstance>('table', () => Object.create(Table.prototype));
export const globals = new Pairs<GlobalInstance>('global', () => Object.create(Global.prototype));

export const TO_WASM: Record<ValueType, (value: never) => unknown> = {
  i32: (value) => value | 0,
  i64: (value) => BigInt.asIntN(64, value),
  f32: Math.fround,
  f64: (value) => +value,
  anyfunc: (value) => (value === null ? null : functions.instanceOf(value)),
  externref: (value) => value,
};

const toWasm = (type: ValueType, value: unknown) => TO_WASM[type](value as never);
const toJs = (type: ValueType, value: unknown) =>
  type === 'anyfunc' && value !== null ? functions.objectOf(value as FunctionInstance) : value;

function toWasmOrDefault(type: ValueType, value: unknown): unknown {
  if (value !== undefined || type === 'externref') return toWasm(type, value);
  return type === 'anyfunc' ? null : type === 'i64' ? 0n : 0;
}

function convertResults({ results }: Signature, given: unknown, convert: typeof toJs): unknown {
  if (results.length < 2) return results.length === 0 ? undefined : convert(results[0], given);
  const values = [...(given as unknown[])];
  if (values.length !== results.length) throw new TypeError('multi-return length mismatch');
  return results.map((type, i) => convert(type, values[i]));
}

/** What an imported function threw last, which passes through a module unchanged. */
let passing: unknown;

/** A load or store out of bounds shows as the error of the `DataView` that it is made on. */
export function runTrapping(instance: FunctionInstance, args: unknown[]): unknown {
  try {
    return instance.run(...args);
  } catch (error) {
    if (error === passing || !(error instanceof RangeError) || /call stack/.test(error.message)) throw error;
    return trap('memory access out of bounds');
  }
}

function exportFunction(instance: FunctionInstance): object {
  const { type, index } = instance;
  const exported = (...args: unknown[]) => {
    const converted = type.params.map((each, i) => toWasm(each, args[i]));
    return convertResults(type, runTrapping(instance, converted), toJs);
  };
  return Object.defineProperties(exported, { name: { value: `${index}` }, length: { value: type.params.length } });
}

export function importFunction(
  call: (...args: unknown[]) => unknown,
  type: Signature,
  index: number,
): FunctionInstance {
  const run = (...args: unknown[]) => {
    try {
      return convertResults(type, call(...args.map((each, i) => toJs(type.params[i], each))), toWasm);
    } catch (error) {
      passing = error;
      throw error;
    }
  };
  return { type, index, run };
}

function toSize(value: unknown): number {
  const size = Math.trunc(value as number);
  if (!(size >= 0 && size < 2 ** 32)) throw new TypeError('A size or index must be in the unsigned long range.');
  return size;
}

function toLimits({ initial, maximum }: Limits): Limits {
  return { initial: toSize(initial), maximum: maximum === undefined ? undefined : toSize(maximum) };
}

function toType(name: unknown, allowed: readonly string[]): ValueType {
  if (!allowed.includes(`${name}`)) throw new TypeError(`'${name}' is not a type that can be used here.`);
  return `${name}` as ValueType;
}

function grown(before: number): number {
  if (before < 0) throw new RangeError('The maximum size would be exceeded.');
  return before;
}

export class Memory {
  constructor(type: Limits & { shared?: boolean }) {
    if (type.shared) throw new TypeError('WebAssembly.Memory(): memory cannot be shared');
    memories.pair(this, new MemoryInstance(toLimits(type), embedder.host));
  }

  get buffer(): ArrayBuffer {
    return memories.instanceOf(this).d.buffer;
  }

  grow(count: unknown): number {
    return grown(memories.instanceOf(this).grow(toSize(count)));
  }
}

function indexIn({ items }: TableInstance, given: unknown): number {
  const index = toSize(given);
  if (index >= items.length) throw new RangeError(`The table has no index ${index}.`);
  return index;
}

export class Table {
  constructor(type: Limits & { element: unknown }, value: unknown = undefined) {
    const element = toType(type.element, ['anyfunc', 'externref']);
    const instance = new TableInstance({ element, ...toLimits(type) });
    instance.items.fill(toWasmOrDefault(element, value));
    tables.pair(this, instance);
  }

  get length(): number {
    return tables.instanceOf(this).items.length;
  }

  get(index: unknown): unknown {
    const table = tables.instanceOf(this);
    return toJs(table.element, table.items[indexIn(table, index)]);
  }

  set(index: unknown, value: unknown = undefined): void {
    const table = tables.instanceOf(this);
    table.items[indexIn(table, index)] = toWasmOrDefault(table.element, value);
  }

  grow(count: unknown, value: unknown = undefined): number {
    const table = tables.instanceOf(this);
    return grown(table.grow(toWasmOrDefault(table.element, value), toSize(count)));
  }
}

export class Global {
  constructor({ value: name, mutable }: { value: unknown; mutable?: unknown }, value: unknown = undefined) {
    const type = toType(name, Object.keys(TO_WASM));
    globals.pair(this, { type, isMutable: !!mutable, value: toWasmOrDefault(type, value) });
  }

  get value(): unknown {
    const { type, value } = globals.instanceOf(this);
    return toJs(type, value);
  }

  set value(value: unknown) {
    const global = globals.instanceOf(this);
    if (!global.isMutable) throw new TypeError("Can't set the value of an immutable global.");
    global.value = toWasm(global.type, value);
  }

  valueOf(): unknown {
    return this.value;
  }
}
