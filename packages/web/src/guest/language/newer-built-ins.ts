// What Chromium has and an engine may lack. Each is taken from a library when a script first uses it.
import type { NewerLibrary } from '../../libraries/newer.js';
import type { TemporalLibrary } from '../../libraries/temporal.js';
import type { World } from '../bindings/world.js';
import { libraryOf } from '../script/libraries.js';

/** Those that Node 20's V8 lacks, each with its `length`. src/libraries/newer.ts imports the same. */
const NEWER_METHODS: Record<string, Record<string, number>> = {
  Array: { fromAsync: 1 },
  'DataView.prototype': { getFloat16: 1, setFloat16: 2 },
  Error: { isError: 1 },
  'Iterator.prototype': {
    ...{ drop: 1, every: 1, filter: 1, find: 1, flatMap: 1, forEach: 1, includes: 1, join: 1, map: 1, reduce: 1 },
    ...{ some: 1, take: 1, toArray: 0, '[Symbol.dispose]': 0 },
  },
  Map: { groupBy: 2 },
  'Map.prototype': { getOrInsert: 2, getOrInsertComputed: 2 },
  Math: { f16round: 1, sumPrecise: 1 },
  Object: { groupBy: 2 },
  Promise: { try: 1 },
  RegExp: { escape: 1 },
  'Set.prototype': {
    ...{ difference: 1, intersection: 1, symmetricDifference: 1, union: 1 },
    ...{ isDisjointFrom: 1, isSubsetOf: 1, isSupersetOf: 1 },
  },
  Uint8Array: { fromBase64: 1, fromHex: 1 },
  'Uint8Array.prototype': { setFromBase64: 1, setFromHex: 1, toBase64: 0, toHex: 0 },
  'WeakMap.prototype': { getOrInsert: 2, getOrInsertComputed: 2 },
};
const NEWER_CLASSES = ['AsyncDisposableStack', 'DisposableStack', 'Iterator', 'SuppressedError'];

/** Shared by all worlds, as well-known symbols are. */
const SYMBOLS = { dispose: Symbol('Symbol.dispose'), asyncDispose: Symbol('Symbol.asyncDispose') };

function holderOf(world: World, path: string): object {
  if (path === 'Iterator.prototype') return world.iteratorPrototype;
  return path.split('.').reduce<object>((holder, name) => Reflect.get(holder, name), world.builtIns);
}

function defineFromCoreJs(world: World): void {
  const { builtIns, global } = world;
  for (const [name, value] of Object.entries(SYMBOLS))
    if (!(name in builtIns.Symbol)) Object.defineProperty(builtIns.Symbol, name, { value });
  const lacking: [holder: object, key: string | symbol][] = [];
  const load = () => libraryOf<NewerLibrary>(world, 'newer', world.expose(lacking));
  for (const [path, methods] of Object.entries(NEWER_METHODS)) {
    const holder = holderOf(world, path);
    for (const [name, length] of Object.entries(methods)) {
      const key = name === '[Symbol.dispose]' ? Reflect.get(builtIns.Symbol, 'dispose') : name;
      if (key in holder) continue;
      const index = lacking.push([holder, key]) - 1;
      let found: (() => unknown) | undefined;
      const forward = (self: unknown, ...args: unknown[]) => {
        found ??= load()[index];
        return Reflect.apply(found, self, args);
      };
      world.define(holder, key, world.method(name, length, forward));
    }
  }
  for (const name of NEWER_CLASSES) {
    if (name in global) continue;
    const index = lacking.push([global, name]) - 1;
    world.defineLazily(name, () => load()[index]);
  }
}

function defineTemporal(world: World): void {
  if ('Temporal' in world.global) return;
  const load = () => libraryOf<TemporalLibrary>(world, 'temporal');
  world.defineLazily('Temporal', () => load().Temporal);
  const toInstant = world.method('toTemporalInstant', 0, (self) => Reflect.apply(load().toTemporalInstant, self, []));
  world.define(world.builtIns.Date.prototype, 'toTemporalInstant', toInstant);
}

export function defineNewerBuiltIns(world: World): void {
  defineFromCoreJs(world);
  defineTemporal(world);
  if (!('Atomics' in world.global)) world.defineLazily('Atomics', () => libraryOf(world, 'atomics'));
}
