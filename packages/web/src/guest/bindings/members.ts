// The functions that a page calls. Each checks its receiver, converts its arguments, calls the behaviour, and hands
// the result or the exception over to the page's context. They are the hottest code in the guest.
import type { EventTargetImpl } from '../dom/event-target.js';
import { argumentConverter, convertersOf, requiredCount, tooFewArguments } from './arguments.js';
import { type Converter, converterFor } from './convert.js';
import { current, type Impl, unwrap } from './impl.js';
import { reflectedAccess } from './reflection.js';
import { type Definition, typeSpecOf } from './registry.js';
import type { AttributeSpec, OperationSpec } from './spec.js';
import type { World } from './world.js';

type Members = Record<string, (...args: unknown[]) => unknown>;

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
    throw new TypeError('Illegal invocation');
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

function choicesOf(type: AttributeSpec['type']): readonly string[] {
  const spec = typeof type === 'string' ? typeSpecOf(type) : undefined;
  return spec?.kind === 'enum' ? spec.values : [];
}

function setterOf(world: World, { name, type, putForwards, replaceable }: AttributeSpec, access?: Access) {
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
  if (!type && !access) return undefined;
  let convert: Converter | undefined;
  let choices: readonly string[] | undefined;
  return (impl: Members, value: unknown) => {
    convert ??= converterFor(type ?? 'any');
    choices ??= choicesOf(type);
    // https://webidl.spec.whatwg.org/#dfn-attribute-setter: a value outside an enumeration is ignored.
    if (choices.length > 0 && !choices.includes(`${value}`)) return;
    if (access) access.set(impl as unknown as Impl, convert(value));
    else (impl as Record<string, unknown>)[name] = convert(value);
  };
}

export function attributeDescriptor(world: World, definition: Definition, spec: AttributeSpec): PropertyDescriptor {
  const { name } = spec;
  const receiver = receiverOf(world, definition, spec.isStatic);
  const access = spec.handler ? handlerAccess(typeOfHandler(name)) : spec.reflect && reflectedAccess(spec.reflect);
  const write = setterOf(world, spec, access);
  const { get, set } = {
    get(this: unknown) {
      try {
        const value = access ? access.get(receiver(this) as unknown as Impl) : receiver(this)[name];
        return typeof value === 'object' ? world.expose(value) : value;
      } catch (error) {
        throw world.expose(error);
      }
    },
    set(this: unknown, value: unknown) {
      try {
        write?.(receiver(this), value);
      } catch (error) {
        throw world.expose(error);
      }
    },
  };
  return {
    get: world.adopt(get, `get ${name}`, 0),
    set: write && world.adopt(set, `set ${name}`, 1),
    enumerable: true,
    configurable: !spec.unforgeable,
  };
}

/** Calls the behaviour with converted arguments. Up to three plain arguments need no array. */
function callerOf({ name: owner }: Definition, { name, overloads }: OperationSpec) {
  const what = `Failed to execute '${name}' on '${owner}'`;
  const [overload] = overloads;
  if (overloads.length === 1 && overload.length === 1 && overload[0].variadic) {
    const [convert] = convertersOf(overload);
    return (impl: Members, args: unknown[]) => {
      for (let i = 0; i < args.length; i++) args[i] = convert(args[i]);
      return Reflect.apply(impl[name], impl, args);
    };
  }
  if (overloads.length > 1 || overload.length > 3 || overload.at(-1)?.variadic) {
    const convert = argumentConverter(what, overloads);
    return (impl: Members, args: unknown[]) => Reflect.apply(impl[name], impl, convert(args));
  }
  const required = requiredCount(overload);
  const [first, second, third] = convertersOf(overload);
  return (impl: Members, args: unknown[]) => {
    if (args.length < required) throw tooFewArguments(what, required, args.length);
    if (!second) return first ? impl[name](first(args[0])) : impl[name]();
    return third
      ? impl[name](first(args[0]), second(args[1]), third(args[2]))
      : impl[name](first(args[0]), second(args[1]));
  };
}

export function operationDescriptor(world: World, definition: Definition, spec: OperationSpec): PropertyDescriptor {
  const receiver = receiverOf(world, definition, spec.isStatic);
  let call = world.isEager ? callerOf(definition, spec) : undefined;
  const { operation } = {
    operation(this: unknown, ...args: unknown[]) {
      try {
        call ??= callerOf(definition, spec);
        const value = call(receiver(this), args);
        return typeof value === 'object' ? world.expose(value) : value;
      } catch (error) {
        if (spec.isAsync) return world.rejected(error);
        throw world.expose(error);
      }
    },
  };
  const value = world.adopt(operation, spec.name, Math.min(...spec.overloads.map(requiredCount)));
  return { value, enumerable: true, writable: !spec.unforgeable, configurable: !spec.unforgeable };
}
