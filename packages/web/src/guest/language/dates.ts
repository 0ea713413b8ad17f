import type { World } from '../bindings/world.js';
import { engine, host } from '../host.js';

/** V8 ends a date's text with the name of its zone in brackets, which scripts cut out. */
export function nameTimeZones(world: World): void {
  if (engine.isHostFile) return;
  const { prototype } = Reflect.get(world.global, 'Date') as DateConstructor;
  for (const name of ['toString', 'toTimeString'] as const) {
    const own = prototype[name];
    const named = world.method(name, 0, (self) => {
      const text = Reflect.apply(own, self, []);
      const time = Date.prototype.getTime.call(self);
      return Number.isNaN(time) ? text : `${text} (${host.timeZoneName(time)})`;
    });
    world.define(prototype, name, named);
  }
}
