import { engine } from '../host.js';
import { argumentConverter, requiredCount } from './arguments.js';
import { current, type Impl, isObject } from './impl.js';
import { defineIteration } from './iterables.js';
import type { LegacyTraits } from './legacy-object.js';
import { attributeDescriptor, operationDescriptor, receiverOf } from './members.js';
import { type Definition, specOf } from './registry.js';
import type { InterfaceSpec, Overload } from './spec.js';
import type { World } from './world.js';

/** An interface as one world has it. */
export interface Installed {
  readonly interfaceObject: object;
  readonly prototype: object;
  /** Members that sit on each object rather than on the prototype. */
  readonly own: PropertyDescriptorMap | undefined;
  /** Present if its objects have indexed or named properties. */
  readonly traits: LegacyTraits | undefined;
}

/** What a class may have in place of a constructor that takes the IDL's arguments. */
interface Constructible {
  new (...args: unknown[]): Impl;
  construct?(...args: unknown[]): Impl;
  /** https://html.spec.whatwg.org/#html-element-constructors, which gives the page's object. */
  constructCustom(newTarget: object, definition: Definition): object;
  legacyFactory(...args: unknown[]): Impl;
}

type Construct = (args: unknown[], newTarget: object) => object;

function constructorFunction(world: World, name: string, length: number, prototype: object, construct?: Construct) {
  function Interface(...args: unknown[]) {
    try {
      current.world = world;
      if (!construct) throw new TypeError(`Failed to construct '${name}': Illegal constructor`);
      if (!new.target) throw new TypeError(`Failed to construct '${name}': Please use the 'new' operator.`);
      return construct(args, new.target);
    } catch (error) {
      throw world.expose(error);
    }
  }
  Object.defineProperty(Interface, 'prototype', { value: prototype, writable: false });
  return world.adopt(Interface, name, length);
}

function constructing(world: World, name: string, overloads: readonly Overload[], create: (args: unknown[]) => Impl) {
  let convert: ((args: unknown[]) => unknown[]) | undefined;
  return (args: unknown[], newTarget: object): object => {
    convert ??= argumentConverter(`Failed to construct '${name}'`, overloads);
    const converted = convert(args);
    current.world = world;
    const wrapper = world.expose(create(converted)) as object;
    const { prototype } = newTarget as { prototype: unknown };
    if (isObject(prototype) && Object.getPrototypeOf(wrapper) !== prototype) Object.setPrototypeOf(wrapper, prototype);
    return wrapper;
  };
}

function interfaceObjectOf(world: World, definition: Definition, spec: InterfaceSpec, prototype: object): object {
  const { name } = definition;
  const { constructors } = spec;
  const Behaviour = definition.behaviour as unknown as Constructible;
  if (spec.kind === 'namespace') return prototype;
  if (spec.kind === 'callback interface') {
    return world.method(name, 0, () => {
      throw new TypeError('Illegal constructor');
    });
  }
  if (!constructors) {
    const custom: Construct = (_args, newTarget) => Behaviour.constructCustom(newTarget, definition);
    return constructorFunction(world, name, 0, prototype, spec.isHtmlConstructor ? custom : undefined);
  }
  const create = (args: unknown[]) => (Behaviour.construct ? Behaviour.construct(...args) : new Behaviour(...args));
  const length = Math.min(...constructors.map(requiredCount));
  return constructorFunction(world, name, length, prototype, constructing(world, name, constructors, create));
}

/** https://webidl.spec.whatwg.org/#legacy-factory-functions, such as `Image`; any other alias is the interface. */
export function aliasOf(world: World, definition: Definition, alias: string): object {
  const { factory } = specOf(definition);
  const { interfaceObject, prototype } = world.installed(definition);
  if (factory?.name !== alias) return interfaceObject;
  const create = (args: unknown[]) => (definition.behaviour as unknown as Constructible).legacyFactory(...args);
  return constructorFunction(world, alias, 0, prototype, constructing(world, alias, [factory.overload], create));
}

function traitsOf({ behaviour }: Definition, spec: InterfaceSpec, inherited?: LegacyTraits): LegacyTraits | undefined {
  if (!spec.indexed && !inherited && !('namedValue' in behaviour.prototype)) return undefined;
  return {
    indexed: !!(spec.indexed || inherited?.indexed),
    overridesBuiltIns: !!(spec.overridesBuiltIns || inherited?.overridesBuiltIns),
    hidesNames: !!(spec.hidesNames || inherited?.hidesNames),
  };
}

/** https://webidl.spec.whatwg.org/#js-interfaces */
export function install(world: World, definition: Definition): Installed {
  const { name } = definition;
  const spec = specOf(definition);
  const parent = definition.parent && world.installed(definition.parent);
  const isGlobal = definition === world.globalDefinition;
  const base = parent?.prototype ?? world.builtIns[name === 'DOMException' ? 'Error' : 'Object'].prototype;
  const prototype = Object.create(name === 'Window' ? Object.setPrototypeOf(world.namedProperties, base) : base);
  const interfaceObject = interfaceObjectOf(world, definition, spec, prototype);
  if (parent) Object.setPrototypeOf(interfaceObject, parent.interfaceObject);

  const own: PropertyDescriptorMap = { ...parent?.own };
  const place = (
    member: { name: string; isStatic?: boolean; unforgeable?: boolean },
    descriptor: PropertyDescriptor,
  ) => {
    if (world.withheld.size > 0 && world.withheld.has(`${name}.${member.name}`)) return;
    if (member.isStatic) Object.defineProperty(interfaceObject, member.name, descriptor);
    else if (member.unforgeable || isGlobal) own[member.name] = descriptor;
    else Object.defineProperty(prototype, member.name, descriptor);
  };
  for (const attribute of spec.attributes) place(attribute, attributeDescriptor(world, definition, attribute));
  for (const operation of spec.operations) place(operation, operationDescriptor(world, definition, operation));
  for (const [key, value] of Object.entries(spec.constants)) {
    for (const holder of [interfaceObject, prototype]) Object.defineProperty(holder, key, { value, enumerable: true });
  }
  if (spec.stringifier) {
    const [receiver, key] = [receiverOf(world, definition), spec.stringifier];
    const stringify = (self: unknown) => (key === 'toString' ? receiver(self)[key]() : receiver(self)[key]);
    world.define(prototype, 'toString', world.method('toString', 0, stringify), true);
  }
  if (spec.iterable || (spec.indexed && !isGlobal)) defineIteration(world, definition, spec, prototype);
  if (spec.unscopables.length > 0) {
    const value = Object.assign(Object.create(null), Object.fromEntries(spec.unscopables.map((key) => [key, true])));
    Object.defineProperty(prototype, Symbol.unscopables, { value, configurable: true });
  }
  if (spec.kind === 'interface') world.define(prototype, 'constructor', interfaceObject);
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  const traits = isGlobal ? undefined : traitsOf(definition, spec, parent?.traits);
  // The engine answers for the indices of lists, but not for the properties of a form or a select.
  if (definition.native && !(traits && parent))
    engine.handles?.setPrototype(world.context, definition.native.kind, prototype);
  return { interfaceObject, prototype, own: Object.keys(own).length > 0 ? own : undefined, traits };
}
