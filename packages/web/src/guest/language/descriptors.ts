// QuickJS describes an accessor that a proxy's trap has given as a value of undefined.
import { isObject } from '../bindings/impl.js';
import type { World } from '../bindings/world.js';
import { engine } from '../host.js';

/** Converts a key as a property access does, once. */
const toPropertyKey = (key: unknown) => Reflect.ownKeys({ [key as string]: true })[0];

export function keepAccessorsOfProxies(world: World): void {
  const { isProxy, describeProperty } = engine;
  if (!isProxy || !describeProperty) return;
  const { builtIns } = world;
  const mend = (holder: object, name: string, length: number, ofProxy: (proxy: object, key: unknown) => unknown) => {
    const native = Reflect.get(holder, name);
    const { method } = {
      method(object: unknown, key: unknown) {
        return isProxy(object) ? ofProxy(object as object, key) : native(object, key);
      },
    };
    world.define(holder, name, world.adopt(method, name, length));
  };
  const describe = (proxy: object, key: unknown) => {
    try {
      const descriptor = describeProperty(proxy, toPropertyKey(key));
      return descriptor && Object.setPrototypeOf(descriptor, builtIns.Object.prototype);
    } catch (error) {
      throw world.expose(error);
    }
  };
  const { ownKeys, getPrototypeOf } = builtIns.Reflect;

  mend(builtIns.Object, 'getOwnPropertyDescriptor', 2, describe);
  mend(builtIns.Reflect, 'getOwnPropertyDescriptor', 2, describe);
  mend(builtIns.Object, 'getOwnPropertyDescriptors', 1, (proxy) => {
    const descriptors = new builtIns.Object();
    for (const key of Array.prototype.values.call(ownKeys(proxy))) {
      const descriptor = describe(proxy, key);
      if (descriptor) world.define(descriptors, key, descriptor, true);
    }
    return descriptors;
  });
  for (const [name, part] of [
    ['__lookupGetter__', 'get'],
    ['__lookupSetter__', 'set'],
  ] as const) {
    const native = Reflect.get(builtIns.Object.prototype, name);
    const lookUp = world.method(name, 1, (self, given) => {
      if (!isObject(self)) return Reflect.apply(native, self, [given]);
      const key = toPropertyKey(given);
      for (let holder: object | null = self; holder; holder = getPrototypeOf(holder)) {
        const descriptor = describeProperty(holder, key);
        if (descriptor) return descriptor[part];
      }
      return undefined;
    });
    world.define(builtIns.Object.prototype, name, lookUp);
  }
}
