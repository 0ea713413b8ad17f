import vm from 'node:vm';

/**
 * No other built-in leads to these, or to typed arrays. Frozen, patterns and typed arrays would be ten times slower, and
 * the other two would take Node's own objects with them.
 */
const LEFT_ALONE = new Set(['RegExp', 'globalThis', 'console']);

/** Objects whose prototypes no global names. */
const samples = () => [
  [].values(),
  ''[Symbol.iterator](),
  ''.matchAll(/./g),
  new Map().values(),
  new Set().values(),
  async () => undefined,
  function* () {
    yield;
  },
  async function* () {
    yield;
  },
];

/** Assigning to what a frozen prototype has throws, as `this.name = …` in an error's constructor would. */
function allowShadowing(prototype: object, keys = Reflect.ownKeys(prototype)): void {
  for (const key of keys) {
    const { value, writable } = Reflect.getOwnPropertyDescriptor(prototype, key) ?? {};
    if (!writable) continue;
    const { set } = {
      set(this: object, own: unknown) {
        Object.defineProperty(this, key, { value: own, writable: true, enumerable: true, configurable: true });
      },
    };
    Object.defineProperty(prototype, key, {
      get: Object.freeze(() => value),
      set: Object.freeze(set),
    });
  }
}

/**
 * Freezes this thread's own built-ins, since Node lets a page have one of its errors or promises. Node's flag for this
 * also turns each method into an accessor, which ends the quick paths of arrays, iterators and promises in all contexts.
 */
export function freezeBuiltIns(): void {
  const names: string[] = vm.runInNewContext('Object.getOwnPropertyNames(globalThis)');
  const TypedArray = Object.getPrototypeOf(Uint8Array);
  const builtIns = names
    .filter((name) => !LEFT_ALONE.has(name))
    .map((name) => Reflect.get(globalThis, name))
    .filter((builtIn) => !(builtIn?.prototype instanceof TypedArray));
  const reached = new Set<unknown>([...builtIns, ...samples()]);
  for (const each of reached) {
    if (Object(each) !== each) continue;
    const holder = each as object;
    reached.add(Object.getPrototypeOf(holder));
    for (const key of Reflect.ownKeys(holder)) {
      const { value, get, set } = Reflect.getOwnPropertyDescriptor(holder, key) ?? {};
      reached.add(value).add(get).add(set);
    }
  }

  // Node 20 is as slow to write to a typed array that only inherits from what is frozen.
  Object.setPrototypeOf(TypedArray.prototype, Object.create(null, Object.getOwnPropertyDescriptors(Object.prototype)));
  allowShadowing(Object.prototype);
  allowShadowing(Function.prototype, ['constructor', 'toString']);
  for (const type of builtIns) if (type === Error || type?.prototype instanceof Error) allowShadowing(type.prototype);
  for (const each of reached) Object.freeze(each);
}
