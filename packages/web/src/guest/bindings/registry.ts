import type { NativeInterface } from '../../bridge/handles.js';
import type { LateModules } from '../generated/late-modules.js';
import { engine, host } from '../host.js';
import { Impl, type ImplClass } from './impl.js';
import { lateModule } from './late.js';
import type { InterfaceRow, InterfaceSpec, LateClass, TypeSpec } from './spec.js';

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

const classOf = ([module, name]: LateClass): ImplClass => Reflect.get(lateModule(module as keyof LateModules), name);

function addPart(behaviour: ImplClass, part: ImplClass): void {
  copyMembers(part.prototype, behaviour.prototype, ['constructor']);
  copyMembers(part, behaviour, ['length', 'name', 'prototype']);
}

/** Each member stands in for the part, until one of them is used. */
function addLatePart(behaviour: ImplClass, part: LateClass): void {
  const members = (part[2] as string).split(',').map((member) => {
    const key = member.replace('static ', '');
    return [key === member ? behaviour.prototype : behaviour, key] as const;
  });
  const arrive = (self: object) => {
    const real = classOf(part);
    for (const [holder, key] of members) Reflect.deleteProperty(holder, key);
    addPart(behaviour, real);
    return self;
  };
  for (const [holder, key] of members) {
    Object.defineProperty(holder, key, {
      configurable: true,
      get() {
        return Reflect.get(arrive(this), key);
      },
      set(value) {
        Reflect.set(arrive(this), key, value);
      },
    });
  }
}

function giveBehaviour(definition: Definition, own: ImplClass | null, parts: InterfaceRow[5]): void {
  const base = (definition.parent?.behaviour ?? Impl) as typeof Impl;
  const behaviour = own ?? class extends base {};
  // A class need not name an ancestor that has no behaviour of its own, so it is put under it here.
  if (!(behaviour.prototype instanceof base)) Object.setPrototypeOf(behaviour.prototype, base.prototype);
  for (const part of parts) {
    if (Array.isArray(part)) addLatePart(behaviour, part);
    else addPart(behaviour, part);
  }
  Object.defineProperty(behaviour.prototype, definition.brand, { value: true });
  Object.defineProperty(behaviour.prototype, 'definition', { value: definition });
  Object.defineProperty(definition, 'behaviour', { value: behaviour });
}

/** The interfaces whose classes have not been evaluated yet. */
const waiting = new Map<Definition, InterfaceRow>();

const LATE_DEFINITION = {
  get behaviour(): ImplClass {
    classOf((waiting.get(this as Definition) as InterfaceRow)[4] as LateClass);
    return this.behaviour;
  },
};

/** Gives every interface a class, and each class its parts. Parents come before their children. */
export function register(rows: readonly InterfaceRow[]): void {
  for (const row of rows) {
    const [name, parentName, globals, aliases, own, parts] = row;
    const parent = parentName === null ? undefined : definitions.get(parentName);
    const definition = {
      __proto__: LATE_DEFINITION,
      name,
      parent,
      globals,
      aliases,
      brand: Symbol(),
    } as unknown as Definition;
    if (Array.isArray(own)) waiting.set(definition, row);
    else giveBehaviour(definition, own, parts);
    definitions.set(name, definition);
  }
}

export function registerFolder(folder: string): void {
  for (const [definition, [, , , , own, parts]] of waiting) {
    if (!(own as LateClass)[0].startsWith(`${folder}/`)) continue;
    waiting.delete(definition);
    giveBehaviour(definition, classOf(own as LateClass), parts);
  }
}

/** No object has an interface whose class has not been evaluated. */
export const isOfInterface = (value: unknown, definition: Definition): boolean =>
  Object.hasOwn(definition, 'behaviour') && value instanceof definition.behaviour;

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
  return isOfInterface(value, definitionOf(name));
}
