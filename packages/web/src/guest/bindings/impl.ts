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

  /** Gives the page's object, when there is no `wrapper` yet. */
  wrapIn(world: World): object {
    return world.createWrapper(this);
  }
}

// biome-ignore lint/complexity/noBannedTypes: abstract classes and those with private constructors count too
export type ImplClass<T extends Impl = Impl> = Function & { prototype: T };

/** The world whose binding was entered last. Read it before calling into the page, which may change it. */
export const current = { world: undefined as unknown as World };

class Stamp {
  constructor(target: object) {
    // biome-ignore lint/correctness/noConstructorReturn: this is what puts a subclass's private field on any object
    return target;
  }
}

/** Links a page's object to its behaviour by a private field, which no script can read, copy or forge. */
export class Slot extends Stamp {
  readonly #impl: Impl;

  constructor(wrapper: object, impl: Impl) {
    super(wrapper);
    this.#impl = impl;
  }

  static read(value: unknown): Impl | undefined {
    return typeof value === 'object' && value !== null && #impl in value ? value.#impl : undefined;
  }
}

export const unwrap = Slot.read;

export function isObject(value: unknown): value is object {
  return typeof value === 'object' ? value !== null : typeof value === 'function';
}

/** A function that a page gave us. Call it through its scope, which hands over the arguments and reports errors. */
export type Callback = (...args: never[]) => unknown;
