import { type Callback, Impl } from './impl.js';
import { receiverOf } from './members.js';
import type { Definition } from './registry.js';
import { illegalInvocation, Slot, unwrap } from './slot.js';
import type { InterfaceSpec } from './spec.js';
import type { World } from './world.js';

type Pair = readonly [unknown, unknown];
type Kind = 'keys' | 'values' | 'entries';

/** What the class of an `iterable<K, V>`, `setlike` or `maplike` interface has. A set's keys are its values. */
interface Collection {
  pairs(): readonly Pair[];
}

class PairIterator extends Impl {
  index = 0;

  constructor(
    readonly source: Collection,
    readonly kind: Kind,
  ) {
    super();
  }
}

function iteratorPrototype(world: World, name: string): object {
  const prototype = Object.create(world.iteratorPrototype);
  const next = world.method('next', 0, (self) => {
    const iterator = unwrap(self);
    if (!(iterator instanceof PairIterator)) throw illegalInvocation();
    const pair = iterator.source.pairs()[iterator.index];
    if (!pair) return { value: undefined, done: true };
    iterator.index++;
    return { value: iterator.kind === 'entries' ? [...pair] : pair[iterator.kind === 'keys' ? 0 : 1], done: false };
  });
  world.define(prototype, 'next', next, true);
  Object.defineProperty(prototype, Symbol.toStringTag, { value: `${name} Iterator`, configurable: true });
  return prototype;
}

function pairMethods(world: World, definition: Definition): Record<string, unknown> {
  const source = receiverOf(world, definition) as unknown as (self: unknown) => Collection;
  const prototype = iteratorPrototype(world, definition.name);
  const iterate = (kind: Kind) =>
    world.method(kind, 0, (self) => new Slot(Object.create(prototype), new PairIterator(source(self), kind)));
  const forEach = world.method('forEach', 1, (self, callback, thisValue) => {
    const collection = source(self);
    if (typeof callback !== 'function') throw new TypeError('The callback is not a function.');
    for (let i = 0; i < collection.pairs().length; i++) {
      const [key, value] = collection.pairs()[i];
      world.scope.call(callback as Callback, thisValue, value, key, self);
    }
  });
  return { entries: iterate('entries'), keys: iterate('keys'), values: iterate('values'), forEach };
}

/** `has` and `size` come from `pairs`. The class supplies `get`, `add`, `set`, `delete` and `clear` as they apply. */
function collectionMethods(world: World, definition: Definition, spec: InterfaceSpec, prototype: object): void {
  const receiver = receiverOf(world, definition);
  const pairs = (self: unknown) => (receiver(self) as unknown as Collection).pairs();
  const get = world.method('get size', 0, (self) => pairs(self).length);
  Object.defineProperty(prototype, 'size', { get, enumerable: true, configurable: true });
  const has = world.method('has', 1, (self, key) => pairs(self).some(([each]) => each === (unwrap(key) ?? `${key}`)));
  world.define(prototype, 'has', has, true);
  const isMap = spec.iterable === 'maplike';
  const names = [...(isMap ? ['get'] : []), ...(spec.isReadOnly ? [] : [isMap ? 'set' : 'add', 'delete', 'clear'])];
  for (const name of names.filter((each) => !Object.hasOwn(prototype, each))) {
    const call = (self: unknown, ...args: unknown[]) =>
      receiver(self)[name](...args.map((each) => unwrap(each) ?? `${each}`));
    world.define(prototype, name, world.method(name, name === 'clear' ? 0 : 1, call), true);
  }
}

/** https://webidl.spec.whatwg.org/#js-asynchronous-iterable, over the pairs that there are at the first step. */
function defineAsyncIteration(world: World, definition: Definition, prototype: object): void {
  const source = receiverOf(world, definition) as unknown as (self: unknown) => Collection;
  for (const kind of ['entries', 'keys', 'values'] as const) {
    const method = world.method(kind, 0, (self) => {
      const collection = source(self);
      const iterator = new world.builtIns.Object();
      let pairs: Iterator<Pair> | undefined;
      const next = async () => {
        pairs ??= collection.pairs().values();
        const { value, done = false } = pairs.next();
        return { value: kind === 'entries' ? value : value?.[kind === 'keys' ? 0 : 1], done };
      };
      world.define(iterator, 'next', world.method('next', 0, next));
      world.define(
        iterator,
        Symbol.asyncIterator,
        world.method('[Symbol.asyncIterator]', 0, (itself) => itself),
      );
      return iterator;
    });
    world.define(prototype, kind, method, true);
    if (kind === 'entries') world.define(prototype, Symbol.asyncIterator, method);
  }
}

/** https://webidl.spec.whatwg.org/#js-iterable */
export function defineIteration(world: World, definition: Definition, spec: InterfaceSpec, prototype: object): void {
  const { iterable } = spec;
  if (iterable === 'async_iterable') {
    defineAsyncIteration(world, definition, prototype);
    return;
  }
  const methods = iterable && iterable !== 'value' ? pairMethods(world, definition) : world.arrayMethods;
  if (iterable) for (const [name, method] of Object.entries(methods)) world.define(prototype, name, method, true);
  world.define(
    prototype,
    Symbol.iterator,
    iterable === 'pair' || iterable === 'maplike' ? methods.entries : methods.values,
  );
  if (iterable === 'setlike' || iterable === 'maplike') collectionMethods(world, definition, spec, prototype);
}
