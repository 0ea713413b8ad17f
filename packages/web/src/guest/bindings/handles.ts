import { NODE_BITS } from '../../bridge/handles.js';
import { engine } from '../host.js';
import type { Impl } from './impl.js';
import type { World } from './world.js';

const { handles } = engine;

/** The page's object for a node or one of its lists. The engine may have made it already, with no `Impl` behind it. */
export function wrapAsHandle(world: World, impl: Impl, handle: number): object {
  if (!handles || (handle & NODE_BITS) === 0) return world.createWrapper(impl);
  impl.wrapper = handles.get(handle);
  if (impl.wrapper) return impl.wrapper;
  const { prototype, own, traits } = world.installed(impl.definition);
  // A form or a select has properties by name, for which it needs a proxy.
  if (traits && handle <= NODE_BITS) handles.set(handle, world.createWrapper(impl));
  else impl.wrapper = Object.defineProperties(handles.create(prototype, handle), own ?? {});
  return impl.wrapper as object;
}
