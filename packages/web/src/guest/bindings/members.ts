// The functions that a page calls. Each checks its receiver, converts its arguments, calls the behaviour, and hands
// the result or the exception over to the page's context. slot.ts makes the hottest of them.
import type { EventTargetImpl } from '../dom/event-target.js';
import { argumentConverter, convertersOf, requiredCount, tooFewArguments } from './arguments.js';
import { type Converter, converterFor } from './convert.js';
import { current, type Impl } from './impl.js';
import { reflectedAccess } from './reflection.js';
import { type Definition, typeSpecOf } from './registry.js';
import { illegalInvocation, type Members, type Signature, Slot, unwrap } from './slot.js';
import type { AttributeSpec, OperationSpec } from './spec.js';
import type { World } from './world.js';

export interface Access {
  get(impl: Impl): unknown;
  set(impl: Impl, value: unknown): void;
}

/** Gives the function from `this` to what the member works on. Without a receiver, that is the global object. */
export function receiverOf(world: World, { behaviour }: Definition, isStatic = false): (self: unknown) => Members {
  return (self) => {
    current.world = world;
    if (isStatic) return behaviour as unknown as Members;
    const impl = unwrap(self ?? world.global);
    if (impl instanceof behaviour) return impl as unknown as Members;
    throw illegalInvocation();
  };
}

/** https://dom.spec.whatwg.org/#concept-event-listener-invoke: the old names under which these events are also heard. */
export const PREFIXED_TYPES = new Map(
  ['AnimationEnd', 'AnimationIteration', 'AnimationStart', 'TransitionEnd'].map((name) => [
    name.toLowerCase(),
    `webkit${name}`,
  ]),
);

/** The type of event that a handler such as `onclick` is for. */
export function typeOfHandler(name: string): string {
  return (name.startsWith('onwebkit') && PREFIXED_TYPES.get(name.slice(8))) || name.slice(2);
}

function handlerAccess(type: string): Access {
  return {
    get: (impl) => (impl as EventTargetImpl).getHandler(type),
    set: (impl, value) => (impl as EventTargetImpl).setHandler(type, value),
  };
}

function choicesOf(type: AttributeSpec['type']): readonly string[] | undefined {
  const spec = typeof type === 'string' ? typeSpecOf(type) : undefined;
  return spec?.kind === 'enum' ? spec.values : undefined;
}

function setterOf(world: World, { name, type, putForwards, replaceable, reflect }: AttributeSpec, access?: Access) {
  const read = (impl: Members) => (access ? access.get(impl as unknown as Impl) : impl[name]);
  if (putForwards) {
    return (impl: Members, value: unknown) => {
      const target = world.expose(read(impl));
      if (target !== null) Reflect.set(target as object, putForwards, value);
    };
  }
  if (replaceable) {
    return (impl: Members, value: unknown) => world.define(world.expose(impl) as object, name, value, true);
  }
  if (!type && (!access || reflect?.svg)) return undefined;
  let convert: Converter | undefined;
  let choices: readonly string[] | undefined;
  return (impl: Members, value: unknown) => {
    if (!convert) {
      convert = converterFor(type ?? 'any');
      choices = choicesOf(type);
    }
    // https://webidl.spec.whatwg.org/#dfn-attribute-setter: a value outside an enumeration is ignored.
    if (choices && !choices.includes(`${value}`)) return;
    if (access) access.set(impl as unknown as Impl, convert(value));
    else (impl as Record<string, unknown>)[name] = convert(value);
  };
}

export function attributeDescriptor(world: World, definition: Definition, spec: AttributeSpec): PropertyDescriptor {
  const { name } = spec;
  const { brand } = definition;
  const access = spec.handler ? handlerAccess(typeOfHandler(name)) : spec.reflect && reflectedAccess(spec.reflect);
  const write = setterOf(world, spec, access);
  const rest = { enumerable: true, configurable: !spec.unforgeable };
  if (spec.isStatic) {
    const holder = definition.behaviour as unknown as Members;
    const set = write && world.method(`set ${name}`, 1, (_self, value) => void write(holder, value));
    return { get: world.method(`get ${name}`, 0, () => holder[name]), set, ...rest };
  }
  return {
    get: world.member(definition, `get ${name}`, 0, Slot.getter(world, brand, name, access?.get)),
    set: write && world.member(definition, `set ${name}`, 1, Slot.setter(world, brand, write)),
    ...rest,
  };
}

const failureOf = (owner: Definition, name: string) => `Failed to execute '${name}' on '${owner.name}'`;

function signatureOf(definition: Definition, { name, overloads }: OperationSpec): Signature {
  const what = failureOf(definition, name);
  const [overload] = overloads;
  const required = Math.min(...overloads.map(requiredCount));
  const converters = convertersOf(overload);
  let call: Signature['call'];
  if (overloads.length === 1 && overload.length === 1 && overload[0].variadic) {
    const [convert] = converters;
    call = (impl, args) => {
      if (args.length === 1) return impl[name](convert(args[0]));
      for (let i = 0; i < args.length; i++) args[i] = convert(args[i]);
      return Reflect.apply(impl[name], impl, args);
    };
  } else if (overloads.length > 1 || overload.length > 3 || overload.at(-1)?.variadic) {
    const convert = argumentConverter(what, overloads);
    call = (impl, args) => Reflect.apply(impl[name], impl, convert(args));
  }
  return { required, converters, call, tooFew: (given) => tooFewArguments(what, required, given) };
}

/** A static operation, or one that gives a promise. */
function rareOperation(world: World, definition: Definition, spec: OperationSpec): () => unknown {
  const receiver = receiverOf(world, definition, spec.isStatic);
  let convert: ((args: unknown[]) => unknown[]) | undefined;
  return {
    operation(this: unknown, ...args: unknown[]) {
      try {
        convert ??= argumentConverter(failureOf(definition, spec.name), spec.overloads);
        const impl = receiver(this);
        if (spec.via) return world.expose(impl[spec.via](spec.name, ...convert(args)));
        return world.expose(Reflect.apply(impl[spec.name], impl, convert(args)));
      } catch (error) {
        if (spec.isAsync) return world.rejected(error);
        throw world.expose(error);
      }
    },
  }.operation;
}

/** By an operation's name: what puts a quick way for its commonest calls in front of it. */
export const shortcuts = new Map<string, (world: World, operation: () => unknown) => () => unknown>();

export function operationDescriptor(world: World, definition: Definition, spec: OperationSpec): PropertyDescriptor {
  const operation =
    spec.isStatic || spec.isAsync
      ? rareOperation(world, definition, spec)
      : Slot.operation(world, definition.brand, spec.name, () => signatureOf(definition, spec));
  const quick = shortcuts.get(spec.name)?.(world, operation) ?? operation;
  const value = world.member(definition, spec.name, Math.min(...spec.overloads.map(requiredCount)), quick);
  return { value, enumerable: true, writable: !spec.unforgeable, configurable: !spec.unforgeable };
}
