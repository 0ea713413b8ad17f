import { GUEST_FILE } from '../../bridge/names.js';
import type { World } from '../bindings/world.js';
import { engine, host } from '../host.js';

/** What a script in src/libraries gives, once per world. It runs in the page's context, with no more power than the page. */
export function libraryOf<T>(world: World, name: Parameters<typeof host.librarySource>[0], ...args: unknown[]): T {
  return world.scope.sameObject(`library ${name} in ${world.context}`, () => {
    const start = engine.evaluate(world.context, host.librarySource(name), GUEST_FILE) as (...args: unknown[]) => T;
    return start(...args);
  });
}
