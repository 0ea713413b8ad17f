import type { IntlLibrary } from '../../libraries/intl.js';
import type { World } from '../bindings/world.js';
import { host } from '../host.js';
import { loadLibrary } from '../script/libraries.js';

const LOCALE_METHODS: readonly (keyof IntlLibrary['methods'])[] = [
  'Array.toLocaleString',
  'BigInt.toLocaleString',
  'Number.toLocaleString',
  'Date.toLocaleString',
  'Date.toLocaleDateString',
  'Date.toLocaleTimeString',
  'String.toLocaleLowerCase',
  'String.toLocaleUpperCase',
  'String.localeCompare',
];

let library: IntlLibrary | undefined;
const loaded = () => (library ??= loadLibrary<IntlLibrary>('intl', 0, globalThis, host));

export function defineIntl(world: World): void {
  // V8's own knows but one default locale.
  if ('Intl' in world.global && host.locale() === 'en-US') {
    let type: unknown;
    const get = world.method('DurationFormat', 0, () => (type ??= loaded().createService(world, 'DurationFormat')));
    if (!('DurationFormat' in world.builtIns.Intl))
      Object.defineProperty(world.builtIns.Intl, 'DurationFormat', { get, configurable: true });
    return;
  }
  world.defineLazily('Intl', () => loaded().createIntl(world));
  for (const path of LOCALE_METHODS) {
    const [type, name] = path.split('.');
    const method = world.method(name, name === 'localeCompare' ? 1 : 0, (...args) => {
      if (args[0] === undefined || args[0] === null) throw new TypeError(`${name} was called on null or undefined.`);
      return Reflect.apply(loaded().methods[path], world, args);
    });
    world.define(Reflect.get(world.builtIns, type).prototype, name, method);
  }
}
