// https://webassembly.github.io/spec/js-api/#instantiate-the-core-of-a-webassembly-module
import type { Limits, Translation } from '../../host/wasm/module.js';
import type { Signature } from '../../host/wasm/reader.js';
import { helpers, trap } from './numerics.js';
import { embedder, functions, globals, importFunction, memories, runTrapping, TO_WASM, tables } from './objects.js';
import { canonical, type FunctionInstance, type GlobalInstance, MemoryInstance, TableInstance } from './store.js';

export class LinkError extends Error {}

export type Imports = Record<string, Record<string, unknown>>;

/** The names that translated code uses, with those of `SHARED`. */
interface Scope {
  readonly F: FunctionInstance[];
  readonly G: GlobalInstance[];
  readonly T: TableInstance[];
  M: MemoryInstance | undefined;
  readonly Y: Signature[];
  /** The segments of elements and of data. */
  readonly E: unknown[][];
  readonly S: Uint8Array[];
}

const SHARED = { H: helpers, N: BigInt.asIntN, U: BigInt.asUintN, R: Math.fround, X: Math.imul };

function evaluate(code: string, scope: Scope): unknown {
  const names = { ...scope, ...SHARED };
  let factory: (...values: unknown[]) => unknown;
  try {
    factory = Function(Object.keys(names).join(), code) as typeof factory;
  } catch (error) {
    const reason = `a function is too large or too deep (${(error as Error).message})`;
    embedder.host.refuseWasm(reason);
    trap(reason);
  }
  return factory(...Object.values(names));
}

const fits = (size: number, most: number | undefined, { initial, maximum = Infinity }: Limits) =>
  size >= initial && (most ?? Infinity) <= maximum;

function importGlobal(value: unknown, { type, isMutable }: Omit<GlobalInstance, 'value'>): GlobalInstance | false {
  const given = globals.find(value);
  if (given) return given.type === type && given.isMutable === isMutable && given;
  const isRight = type === 'i64' ? typeof value === 'bigint' : typeof value === 'number' || !/\d/.test(type);
  return !isMutable && isRight && { type, isMutable, value: TO_WASM[type](value as never) };
}

/** Adds an import to the scope, and gives whether it is what the module asks for. */
function link(kind: string, value: unknown, module: Translation, scope: Scope): unknown {
  const { F, G, T, Y } = scope;
  if (kind === 'function') {
    if (typeof value !== 'function') return false;
    const type = Y[module.functions[F.length]];
    const instance = functions.find(value) ?? importFunction(value as () => unknown, type, F.length);
    return instance.type === type && F.push(instance);
  }
  if (kind === 'global') {
    const global = importGlobal(value, module.globals[G.length]);
    return global && G.push(global);
  }
  if (kind === 'table') {
    const [table, wanted] = [tables.find(value), module.tables[T.length]];
    return table?.element === wanted.element && fits(table.items.length, table.maximum, wanted) && T.push(table);
  }
  scope.M = memories.find(value);
  return scope.M && fits(scope.M.pages, scope.M.maximum, module.memories[0]);
}

/** A function is compiled when it is first called. */
function defineFunction(body: string, type: Signature, index: number, scope: Scope): FunctionInstance {
  const instance: FunctionInstance = {
    type,
    index,
    run(...args) {
      instance.run = evaluate(`return ${body}`, scope) as FunctionInstance['run'];
      return instance.run(...args);
    },
  };
  return instance;
}

/** Gives the instance's exports. */
export function instantiate(module: Translation, bytes: Uint8Array, imports: Imports | undefined): object {
  const S = module.data.map(([start, end]) => bytes.subarray(start, end));
  const scope: Scope = { F: [], G: [], T: [], M: undefined, Y: module.types.map(canonical), E: [], S };
  const { F, G, T, Y } = scope;
  for (const { module: from, name, kind } of module.imports) {
    const holder = imports?.[from];
    if (Object(holder) !== holder) throw new TypeError(`Import "${from}": module is not an object or function`);
    if (!link(kind, holder?.[name], module, scope))
      throw new LinkError(`Import "${from}" "${name}": it is not the ${kind} that the module asks for`);
  }
  for (const body of module.bodies) F.push(defineFunction(body, Y[module.functions[F.length]], F.length, scope));
  for (const global of module.globals.slice(G.length)) G.push({ ...global, value: undefined });
  for (const table of module.tables.slice(T.length)) T.push(new TableInstance(table));
  if (module.memories.length > 0) scope.M ??= new MemoryInstance(module.memories[0], embedder.host);
  embedder.host.startWasm();
  evaluate(module.setUp, scope);
  if (module.start !== undefined) runTrapping(F[module.start], []);

  const objectOf = {
    function: (index: number) => functions.objectOf(F[index]),
    global: (index: number) => globals.objectOf(G[index]),
    table: (index: number) => tables.objectOf(T[index]),
    memory: () => memories.objectOf(scope.M as MemoryInstance),
  };
  const exports = Object.create(null);
  for (const { name, kind, index } of module.exports) exports[name] = objectOf[kind](index);
  return Object.freeze(exports);
}
