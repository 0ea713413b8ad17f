import { GUEST_FILE } from '../../bridge/names.js';
import type { World } from '../bindings/world.js';
import { engine, host } from '../host.js';

type Name = Parameters<typeof host.librarySource>[0];
type Loader<T> = (builtIns: object) => (...args: unknown[]) => T;

/** Runs a script of src/libraries in a context. Context 0 is the guest's own. */
export function loadLibrary<T>(name: Name, context: number, builtIns: object, ...args: unknown[]): T {
  return (engine.evaluate(context, host.librarySource(name), GUEST_FILE) as Loader<T>)(builtIns)(...args);
}

/** What a script in src/libraries gives, once per world. It runs in the page's context, with no more power than the page. */
export function libraryOf<T>(world: World, name: Name, ...args: unknown[]): T {
  return world.scope.sameObject(`library ${name} in ${world.context}`, () =>
    loadLibrary<T>(name, world.context, world.builtIns, ...args),
  );
}
