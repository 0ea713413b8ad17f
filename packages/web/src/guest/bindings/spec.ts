// The records that scripts/generate.mjs makes from WebIDL.
import type { ImplClass } from './impl.js';

/** A name, or a kind with its parameters. */
export type Type =
  | string
  | ['nullable' | 'sequence', Type]
  | ['enforced' | 'clamped', string]
  | ['trusted', text: Type, name: string]
  | ['record', Type, Type]
  | ['union', ...Type[]];

export interface ValueSpec {
  readonly type: Type;
  readonly fallback?: unknown;
  /** It is a dictionary, whose own defaults apply when it is left out. */
  readonly convertsUndefined?: boolean;
}

export type Overload = readonly (ValueSpec & { readonly optional?: boolean; readonly variadic?: boolean })[];

export type TypeSpec =
  | { readonly kind: 'enum'; readonly values: readonly string[] }
  | { readonly kind: 'dictionary'; readonly members: readonly (ValueSpec & { name: string; required?: boolean })[] }
  | { readonly kind: 'callback' | 'callback interface' };

export interface Reflection {
  /** Of the content attribute. */
  readonly name: string;
  readonly kind:
    | 'string'
    | 'nullable'
    | 'url'
    | 'action'
    | 'enum'
    | 'boolean'
    | 'long'
    | 'non-negative'
    | 'unsigned long'
    | 'positive'
    | 'positive-with-fallback'
    | 'double'
    | 'tokens'
    | 'element'
    | 'elements'
    | 'svg';
  /** The interface of an SVG attribute's object, the text that holds without the attribute, and its keywords. */
  readonly svg?: { readonly type: string; readonly initial?: string; readonly words?: readonly string[] };
  readonly fallback?: number;
  readonly range?: readonly [number, number];
  readonly isPositive?: boolean;
  readonly keywords?: Readonly<Record<string, string>>;
  readonly missing?: string | null;
  readonly invalid?: string | null;
}

interface MemberSpec {
  readonly name: string;
  readonly isStatic?: boolean;
  readonly unforgeable?: boolean;
}

export interface AttributeSpec extends MemberSpec {
  /** Absent if it is read-only or an event handler. */
  readonly type?: Type;
  readonly handler?: boolean;
  readonly reflect?: Reflection;
  readonly putForwards?: string;
  readonly replaceable?: boolean;
}

export interface OperationSpec extends MemberSpec {
  readonly overloads: readonly Overload[];
  /** It returns a promise, so whatever it throws becomes a rejection. */
  readonly isAsync?: boolean;
  /** A static method that serves several operations, and is given this one's name first. */
  readonly via?: string;
}

export interface InterfaceSpec {
  readonly kind: 'interface' | 'callback interface' | 'namespace';
  readonly constructors?: readonly Overload[];
  readonly isHtmlConstructor?: boolean;
  readonly factory?: { readonly name: string; readonly overload: Overload };
  readonly constants: Readonly<Record<string, number>>;
  readonly attributes: readonly AttributeSpec[];
  readonly operations: readonly OperationSpec[];
  readonly unscopables: readonly string[];
  /** For an event, its attributes' values when nothing has set them. */
  readonly defaults: Readonly<Record<string, unknown>>;
  readonly indexed?: boolean;
  readonly overridesBuiltIns?: boolean;
  readonly hidesNames?: boolean;
  readonly iterable?: 'value' | 'pair' | 'async_iterable' | 'setlike' | 'maplike';
  readonly isReadOnly?: boolean;
  readonly stringifier?: string;
}

export type InterfaceRow = [
  name: string,
  parent: string | null,
  /** The letters that `GLOBALS` gives the global objects that have it. */
  globals: string,
  aliases: string[],
  behaviour: ImplClass | LateClass | null,
  parts: (ImplClass | LateClass)[],
];

/** A class in a folder that is not in the image. A part's members are separated by commas, a static one after `static `. */
export type LateClass = [module: string, name: string, members?: string];

export const GLOBALS = {
  Window: 'w',
  DedicatedWorkerGlobalScope: 'k',
  SharedWorkerGlobalScope: 'h',
  ServiceWorkerGlobalScope: 's',
} as const;
