import { engine } from '../host.js';
import type { Converter } from './convert.js';
import { current, type Impl } from './impl.js';
import type { World } from './world.js';

/** An `Impl` as the bindings use it: by the names of its members, and the brands of its interfaces. */
export type Members = Record<string | symbol, (...args: unknown[]) => unknown>;

/** How an operation with up to three plain arguments converts them. Any other has `call`. */
export interface Signature {
  readonly required: number;
  readonly converters: readonly Converter[];
  readonly call?: (impl: Members, args: unknown[]) => unknown;
  tooFew(given: number): TypeError;
}

const handleOf = engine.handles?.handleOf ?? (() => 0);

/** The object of a handle has no private field. These are the table of nodes' own, which stands on the bindings. */
export const behind = {
  nodes: [] as (Impl | undefined)[],
  handle: undefined as unknown as (handle: number) => Impl | undefined,
};

const { nodes } = behind;

export class Stamp {
  constructor(target: object) {
    // biome-ignore lint/correctness/noConstructorReturn: this is what puts a subclass's private field on any object
    return target;
  }
}

export const illegalInvocation = (): TypeError => new TypeError('Illegal invocation');

/** What a receiver that lacks the brand stands for, if that has it. */
function standIn(world: World, brand: symbol, impl: Members | undefined): Members | undefined {
  const real = (impl as Impl | undefined)?.standsFor?.(world) as Members | undefined;
  return real?.[brand] ? real : undefined;
}

function refuseReceiver(): never {
  throw illegalInvocation();
}

/** What a member throws in its world. With a wrong receiver, `error` is only that of reading the private field. */
function thrown(world: World, brand: symbol, self: unknown, error: unknown): unknown {
  const impl = unwrap(self ?? world.global) as Members | undefined;
  return world.expose(impl?.[brand] || standIn(world, brand, impl) ? error : illegalInvocation());
}

/**
 * Links a page's object to its behaviour by a private field, which no script can read, copy or forge.
 *
 * The functions that pages call most are made here, where that field is in reach. They repeat themselves since each
 * further call would add a third to the time of a simple getter.
 */
export class Slot extends Stamp {
  readonly #impl: Members;

  constructor(wrapper: object, impl: Impl) {
    super(wrapper);
    this.#impl = impl as unknown as Members;
  }

  static read(value: unknown): Impl | undefined {
    if (typeof value !== 'object' || value === null) return undefined;
    if (#impl in value) return value.#impl as unknown as Impl;
    const handle = handleOf(value);
    return handle === 0 ? undefined : (nodes[handle] ?? behind.handle(handle));
  }

  static getter(world: World, brand: symbol, name: string, read?: (impl: never) => unknown): () => unknown {
    return {
      get(this: unknown) {
        try {
          current.world = world;
          const self = (this ?? world.global) as Slot;
          const impl =
            #impl in self
              ? self.#impl
              : ((nodes[handleOf(self)] ?? behind.handle(handleOf(self))) as unknown as Members);
          if (!impl[brand]) throw illegalInvocation();
          const value = read ? read(impl as never) : impl[name];
          return typeof value === 'object' ? world.expose(value) : value;
        } catch (error) {
          throw thrown(world, brand, this, error);
        }
      },
    }.get;
  }

  static setter(world: World, brand: symbol, write: (impl: Members, value: unknown) => void) {
    return {
      set(this: unknown, value: unknown) {
        try {
          current.world = world;
          const self = (this ?? world.global) as Slot;
          const impl =
            #impl in self
              ? self.#impl
              : ((nodes[handleOf(self)] ?? behind.handle(handleOf(self))) as unknown as Members);
          if (!impl[brand]) throw illegalInvocation();
          write(impl, value);
        } catch (error) {
          throw thrown(world, brand, this, error);
        }
      },
    }.set;
  }

  /** The signature is worked out at the first call, or at once in an eager world. */
  static operation(world: World, brand: symbol, name: string, describe: () => Signature): () => unknown {
    let signature = world.isEager ? describe() : undefined;
    return {
      operation(this: unknown, ...args: unknown[]) {
        try {
          current.world = world;
          const self = (this ?? world.global) as Slot;
          let impl =
            #impl in self
              ? self.#impl
              : ((nodes[handleOf(self)] ?? behind.handle(handleOf(self))) as unknown as Members);
          if (!impl[brand]) impl = standIn(world, brand, impl) ?? refuseReceiver();
          signature ??= describe();
          if (args.length < signature.required) throw signature.tooFew(args.length);
          const to = signature.converters;
          let value: unknown;
          if (signature.call) value = signature.call(impl, args);
          else if (to.length === 1) value = impl[name](to[0](args[0]));
          else if (to.length === 2) value = impl[name](to[0](args[0]), to[1](args[1]));
          else if (to.length === 0) value = impl[name]();
          else value = impl[name](to[0](args[0]), to[1](args[1]), to[2](args[2]));
          return typeof value === 'object' ? world.expose(value) : value;
        } catch (error) {
          throw thrown(world, brand, this, error);
        }
      },
    }.operation;
  }
}

export const unwrap = Slot.read;
