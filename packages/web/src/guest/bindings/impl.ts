import type { Definition } from './registry.js';
import type { World } from './world.js';

/**
 * The behaviour and state behind an object that a page sees. Pages never get at these: they live in the guest's own
 * context, out of reach of patched prototypes, and every window's bindings share them.
 */
export class Impl {
  declare wrapper: object | undefined;
  /** Its objects in isolated worlds, by their name. */
  declare isolatedWrappers: Map<string, object> | undefined;
  /** Set on the prototype of each interface's class. */
  declare readonly definition: Definition;

  /** For a proxy: what a world's operations work on when it is their receiver. */
  standsFor?(world: World): Impl | undefined;

  /** Gives the page's object, when there is no `wrapper` yet. */
  wrapIn(world: World): object {
    return world.createWrapper(this);
  }
}

// With nothing to call, `instanceof` goes straight to the prototype chain.
Object.defineProperty(Impl, Symbol.hasInstance, { value: undefined });

// biome-ignore lint/complexity/noBannedTypes: abstract classes and those with private constructors count too
export type ImplClass<T extends Impl = Impl> = Function & { prototype: T };

/** The world whose binding was entered last. Read it before calling into the page, which may change it. */
export const current = { world: undefined as unknown as World };

export function isObject(value: unknown): value is object {
  return typeof value === 'object' ? value !== null : typeof value === 'function';
}

/** A function that a page gave us. Call it through its scope, which hands over the arguments and reports errors. */
export type Callback = (...args: never[]) => unknown;
