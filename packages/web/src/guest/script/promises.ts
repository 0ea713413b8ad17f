import { isObject } from '../bindings/impl.js';
import type { World } from '../bindings/world.js';

const { then } = Promise.prototype;

/** Awaits a page's value. A plain promise is heard whatever the page has done to `then` and to the species. */
export function whenSettled(
  { builtIns }: World,
  value: unknown,
  fulfilled: ((value: unknown) => void) | undefined,
  rejected: (reason: unknown) => void,
): void {
  const isPlain =
    isObject(value) && Object.getPrototypeOf(value) === builtIns.Promise.prototype && !Object.hasOwn(value, 'then');
  if (!isPlain || !Reflect.defineProperty(value, 'constructor', { value: undefined, configurable: true })) {
    new Promise((resolve) => resolve(value)).then(fulfilled, rejected);
    return;
  }
  try {
    then.call(value, fulfilled, rejected);
  } finally {
    Reflect.deleteProperty(value, 'constructor');
  }
}
