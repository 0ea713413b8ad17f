import type { IntlLibrary } from '../../libraries/intl.js';
import type { World } from '../bindings/world.js';
import { host } from '../host.js';
import { libraryOf } from '../script/libraries.js';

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

function load(world: World): IntlLibrary {
  const lend = (name: 'intlMethod' | 'intlFunction' | 'collate') =>
    [name, world.method(name, 0, (_self, ...args) => Reflect.apply(host[name], undefined, args))] as const;
  return libraryOf(
    world,
    'intl',
    world.expose(Object.fromEntries([lend('intlMethod'), lend('intlFunction'), lend('collate')])),
  );
}

export function defineIntl(world: World): void {
  let library: IntlLibrary | undefined;
  const loaded = () => (library ??= load(world));
  // V8's own knows but one default locale.
  if ('Intl' in world.global && host.locale() === 'en-US') {
    const get = world.method('DurationFormat', 0, () => Reflect.get(loaded().Intl, 'DurationFormat'));
    if (!('DurationFormat' in world.builtIns.Intl))
      Object.defineProperty(world.builtIns.Intl, 'DurationFormat', { get, configurable: true });
    return;
  }
  world.defineLazily('Intl', () => loaded().Intl);
  for (const path of LOCALE_METHODS) {
    const [type, name] = path.split('.');
    const method = world.method(name, name === 'localeCompare' ? 1 : 0, (...args) => {
      if (args[0] === undefined || args[0] === null) throw new TypeError(`${name} was called on null or undefined.`);
      return Reflect.apply(loaded().methods[path], undefined, args);
    });
    world.define(Reflect.get(world.builtIns, type).prototype, name, method);
  }
}
