import type { ContextName } from '../../bridge/inspection.js';
import { Impl } from '../bindings/impl.js';
import { Slot } from '../bindings/slot.js';
import { isolatedWorlds, World } from '../bindings/world.js';
import { NodeListImpl } from '../dom/collections.js';
import type { NodeImpl } from '../dom/node.js';
import { engine, host } from '../host.js';
import { GlobalScope } from '../html/global-scope.js';
import { FrameReference } from '../html/window-proxy.js';
import { scopeById, windowOfNode } from '../script/scopes.js';
import { equip } from '../script/worlds.js';

/** A second view of a window, with its own globals and its own object for every node. The page cannot reach into it. */
class IsolatedWorld extends World {
  constructor(
    scope: GlobalScope,
    override readonly name: string,
  ) {
    super('Window');
    this.scope = scope;
    new Slot(equip(this).global, scope);
    engine.seedRandom(this.context, host.randomSeed());
  }

  override expose(value: unknown): unknown {
    if (!(value instanceof Impl)) return super.expose(value);
    if (value instanceof GlobalScope) return this.beside(value).global;
    if (value instanceof FrameReference) return value.wrapIn(this);
    value.isolatedWrappers ??= new Map();
    let wrapper = value.isolatedWrappers.get(this.name);
    if (!wrapper) {
      const { nodeId } = value as NodeImpl;
      const home = nodeId ? windowOfNode(nodeId) : null;
      const { wrapper: ofPage } = value;
      const world = this.beside(home ?? this.scope);
      // Drivers spread the list of all elements for each selector, which a proxy would slow down.
      const isFixedList = value instanceof NodeListImpl && Array.isArray(value.source);
      wrapper = isFixedList ? value.wrapIn(world) : world.createWrapper(value);
      value.wrapper = ofPage;
      value.isolatedWrappers.set(this.name, wrapper);
    }
    return wrapper;
  }

  override beside(scope: GlobalScope): World {
    return scope === this.scope ? this : worldOf({ scope: scope.id, world: this.name });
  }
}

/** An isolated world is made when it is first used. */
export function worldOf({ scope: id, world: name }: ContextName): World {
  const scope = scopeById(id);
  if (name === null) return scope.world;
  let world = isolatedWorlds.find((each) => each.scope === scope && each.name === name);
  if (!world) {
    world = new IsolatedWorld(scope, name);
    isolatedWorlds.push(world);
  }
  return world;
}

export const nameOfWorld = ({ scope, name }: World): ContextName => ({ scope: scope.id, world: name });
