import type { NativeInterface } from '../../bridge/handles.js';
import { engine, host } from '../host.js';
import { Impl, type ImplClass } from './impl.js';
import type { InterfaceRow, InterfaceSpec, TypeSpec } from './spec.js';

export interface Definition {
  readonly name: string;
  readonly parent: Definition | undefined;
  readonly globals: string;
  readonly aliases: readonly string[];
  readonly behaviour: ImplClass;
  /** A key that the prototype of its class has, which is quicker to look for than the prototype itself. */
  readonly brand: symbol;
  /** Fetched when the interface is first touched. */
  spec?: InterfaceSpec;
  /** With the spec, for an interface whose objects are handles. */
  native?: NativeInterface | null;
}

export const definitions = new Map<string, Definition>();

function copyMembers(from: object, to: object, except: readonly string[]): void {
  for (const key of Reflect.ownKeys(from)) {
    if (!except.includes(key as string))
      Object.defineProperty(to, key, Object.getOwnPropertyDescriptor(from, key) ?? {});
  }
}

/** Gives every interface a class, and each class its parts. Parents come before their children. */
export function register(rows: readonly InterfaceRow[]): void {
  for (const [name, parentName, globals, aliases, own, parts] of rows) {
    const parent = parentName === null ? undefined : definitions.get(parentName);
    const base = (parent?.behaviour ?? Impl) as typeof Impl;
    const behaviour = own ?? class extends base {};
    // A class need not name an ancestor that has no behaviour of its own, so it is put under it here.
    if (!(behaviour.prototype instanceof base)) Object.setPrototypeOf(behaviour.prototype, base.prototype);
    for (const part of parts) {
      copyMembers(part.prototype, behaviour.prototype, ['constructor']);
      copyMembers(part, behaviour, ['length', 'name', 'prototype']);
    }
    const definition = { name, parent, globals, aliases, behaviour, brand: Symbol() };
    Object.defineProperty(behaviour.prototype, definition.brand, { value: true });
    Object.defineProperty(behaviour.prototype, 'definition', { value: definition });
    definitions.set(name, definition);
  }
}

export function specOf(definition: Definition): InterfaceSpec {
  if (!definition.spec) {
    if (definition.parent) specOf(definition.parent);
    const { prototype } = definition.behaviour;
    definition.spec = JSON.parse(host.interfaceSpec(definition.name) as string) as InterfaceSpec;
    if (engine.handles) definition.native = JSON.parse(host.nativeInterface(definition.name));
    for (const [name, value] of Object.entries(definition.spec.defaults)) {
      if (!(name in prototype)) Reflect.set(prototype, name, value);
    }
  }
  return definition.spec;
}

export function definitionOf(name: string): Definition {
  const definition = definitions.get(name);
  if (!definition) throw new TypeError(`lb has no interface ${name}`);
  return definition;
}

export function typeSpecOf(name: string): TypeSpec | undefined {
  const json = host.typeSpec(name);
  return json === null ? undefined : JSON.parse(json);
}

/** Whether a value has an interface, for code that cannot import the class without a cycle. */
export function hasInterface<T extends Impl>(value: unknown, name: string): value is T {
  return value instanceof definitionOf(name).behaviour;
}
