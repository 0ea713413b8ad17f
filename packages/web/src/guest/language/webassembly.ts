import type { WasmHost } from '../../libraries/wasm/store.js';
import type { World } from '../bindings/world.js';
import { host } from '../host.js';
import { libraryOf } from '../script/libraries.js';

/** On an engine without its own, a module is translated into JavaScript, which is as confined as any script. */
export function defineWebAssembly(world: World): void {
  if ('WebAssembly' in world.global) return;
  world.defineLazily('WebAssembly', () => {
    const names: (keyof WasmHost)[] = ['translateWasm', 'startWasm', 'refuseWasm', 'mostWasmPages'];
    const lent = names.map((name) => [
      name,
      world.method(name, 0, (_self, ...args) => Reflect.apply(host[name], undefined, args)),
    ]);
    return libraryOf(world, 'webassembly', world.expose(Object.fromEntries(lent)));
  });
}
