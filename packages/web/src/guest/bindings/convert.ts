// https://webidl.spec.whatwg.org/#js-type-mapping: from a page's values to those that behaviour works with.
import { isObject } from './impl.js';
import { definitions, isOfInterface, typeSpecOf } from './registry.js';
import { type Members, unwrap } from './slot.js';
import type { Type, TypeSpec, ValueSpec } from './spec.js';

export type Converter = (value: unknown) => unknown;

/** Set by the module of Trusted Types, which stands on the bindings. */
export const trust = { admit: (_type: string, text: string): string => text };

const INTEGERS: Record<string, [bits: number, signed: boolean] | undefined> = {
  byte: [8, true],
  octet: [8, false],
  short: [16, true],
  'unsigned short': [16, false],
  long: [32, true],
  'unsigned long': [32, false],
  'long long': [64, true],
  'unsigned long long': [64, false],
};
const BUFFER_TYPE = /^((Shared)?ArrayBuffer|DataView|\w+\d+(Clamped)?Array)$/;
const byteLengthOf = Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, 'byteLength')?.get as () => number;
const typedArrayName = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag)
  ?.get as () => string | undefined;

function refuse(expected: string): never {
  throw new TypeError(`The value is not ${expected}.`);
}

/** The class of a buffer or view from any context; undefined for any other value. */
export function bufferKind(value: unknown): string | undefined {
  if (ArrayBuffer.isView(value)) return typedArrayName.call(value) ?? 'DataView';
  if (Object.prototype.toString.call(value) !== '[object ArrayBuffer]') return undefined;
  byteLengthOf.call(value);
  return 'ArrayBuffer';
}

const toNumber = (value: unknown) => +(value as number);
const finite = (value: number) => (Number.isFinite(value) ? value : refuse('a finite number'));

const SIMPLE: Record<string, Converter | undefined> = {
  any: (value) => value,
  undefined: () => undefined,
  object: (value) => (isObject(value) ? value : refuse('an object')),
  boolean: (value) => !!value,
  DOMString: (value) => (typeof value === 'string' ? value : `${value}`),
  NullToEmptyString: (value) => (value === null ? '' : `${value}`),
  USVString: (value) => `${value}`.toWellFormed(),
  ByteString(value) {
    const text = `${value}`;
    return /[\u0100-\uffff]/.test(text) ? refuse('a string of ISO-8859-1 characters') : text;
  },
  long: (value) => toNumber(value) | 0,
  'unsigned long': (value) => toNumber(value) >>> 0,
  double: (value) => finite(toNumber(value)),
  'unrestricted double': toNumber,
  bigint: (value) => BigInt(value as number),
};

function integer(name: string, mode?: 'enforced' | 'clamped'): Converter {
  const [bits, signed] = INTEGERS[name] as [number, boolean];
  const highest = Math.min(2 ** (signed ? bits - 1 : bits) - 1, Number.MAX_SAFE_INTEGER);
  const lowest = signed ? -highest - 1 : 0;
  return (value) => {
    const number = toNumber(value);
    if (mode === 'clamped') return Math.round(Math.min(Math.max(number || 0, lowest), highest));
    const whole = Math.trunc(number) + 0;
    if (whole >= lowest && whole <= highest) return whole;
    if (mode === 'enforced') refuse(`in the range of '${name}'`);
    return Number.isFinite(whole) ? Number((signed ? BigInt.asIntN : BigInt.asUintN)(bits, BigInt(whole))) : 0;
  };
}

/** Converts a value that may be left out. */
export function optionalConverter(spec: ValueSpec): Converter {
  const convert = converterFor(spec.type);
  if (spec.convertsUndefined) {
    // Options are left out far more often than not, and their defaults never differ.
    let defaults: unknown;
    return (value) => {
      if (value !== undefined) return convert(value);
      defaults ??= Object.freeze(convert(undefined));
      return defaults;
    };
  }
  const { fallback } = spec;
  return (value) => (value !== undefined ? convert(value) : Array.isArray(fallback) ? [] : fallback);
}

function dictionary(name: string, { members }: TypeSpec & { kind: 'dictionary' }): Converter {
  let converters: Converter[] | undefined;
  return (value) => {
    if (value !== undefined && value !== null && !isObject(value)) refuse(`of type '${name}'`);
    // Made late, since a dictionary may contain itself.
    converters ??= members.map(optionalConverter);
    const result: Record<string, unknown> = {};
    for (let i = 0; i < members.length; i++) {
      const member = members[i];
      const given = (value as Record<string, unknown> | undefined)?.[member.name];
      if (given === undefined && member.required) throw new TypeError(`'${name}' needs the member '${member.name}'.`);
      const isPlain = given === undefined && !member.convertsUndefined && typeof member.fallback !== 'object';
      const converted = isPlain ? member.fallback : converters[i](given);
      if (converted !== undefined) result[member.name] = converted;
    }
    return result;
  };
}

/** `WindowProxy` is no interface of its own: a window of any origin will do. */
function hasBrand(value: unknown, name: string): boolean {
  // Streams come from a library, and have no `Impl`.
  if (name === 'ReadableStream') return isObject(value) && Object.hasOwn(value, '_readableStreamController');
  const impl = unwrap(value);
  if (name === 'WindowProxy') return !!impl && 'frameId' in impl;
  const definition = definitions.get(name);
  return !!definition && isOfInterface(impl, definition);
}

function named(name: string): Converter {
  if (INTEGERS[name]) return integer(name);
  if (BUFFER_TYPE.test(name)) return (value) => (bufferKind(value) === name ? value : refuse(`of type '${name}'`));
  const spec = typeSpecOf(name);
  switch (spec?.kind) {
    case 'dictionary':
      return dictionary(name, spec);
    case 'enum':
      return (value) => (spec.values.includes(`${value}`) ? `${value}` : refuse(`a valid '${name}'`));
    case 'callback':
      return (value) => (typeof value === 'function' ? value : refuse('a function'));
    case 'callback interface':
      return SIMPLE.object as Converter;
  }
  const brand = definitions.get(name)?.brand;
  if (!brand) return (value) => (hasBrand(value, name) ? (unwrap(value) ?? value) : refuse(`of type '${name}'`));
  return (value) => {
    const impl = unwrap(value) as Members | undefined;
    return impl?.[brand] ? impl : refuse(`of type '${name}'`);
  };
}

const kinds = new Map<string, string>();

function kindOf(type: Type): string {
  if (typeof type !== 'string')
    return type[0] === 'nullable' || type[0] === 'trusted'
      ? kindOf(type[1])
      : /^(enf|cl)/.test(type[0])
        ? 'number'
        : type[0];
  if (!kinds.has(type)) {
    const simple = /String$/.test(type) ? 'string' : INTEGERS[type] || /double$/.test(type) ? 'number' : type;
    const kind = SIMPLE[type] || INTEGERS[type] ? simple : BUFFER_TYPE.test(type) ? 'buffer' : typeSpecOf(type)?.kind;
    kinds.set(type, kind === 'enum' ? 'string' : (kind ?? 'interface'));
  }
  return kinds.get(type) as string;
}

/** How well a value fits a type when there is a choice, as in a union or between overloads: 0 is not at all. */
export function fit(type: Type, value: unknown): number {
  if (type[0] === 'nullable') return value === null || value === undefined ? 9 : fit(type[1] as Type, value);
  switch (kindOf(type)) {
    case 'union':
      return Math.max(...(type.slice(1) as Type[]).map((member) => fit(member, value)));
    case 'interface':
      return hasBrand(value, type as string) ? 8 : 0;
    case 'buffer':
      return isObject(value) && bufferKind(value) === type ? 8 : 0;
    case 'callback':
      return typeof value === 'function' ? 8 : 0;
    case 'sequence':
      return isObject(value) && Symbol.iterator in value ? 7 : 0;
    case 'dictionary':
      return isObject(value) || value === null || value === undefined ? 6 : 0;
    case 'record':
    case 'callback interface':
    case 'object':
      return isObject(value) ? 6 : 0;
    case 'boolean':
      return typeof value === 'boolean' ? 5 : 1;
    case 'number':
      return typeof value === 'number' ? 5 : 2;
    case 'undefined':
      return value === undefined ? 9 : 0;
    default:
      return 3;
  }
}

/** The index of the highest score; -1 if all are 0. */
export function bestOf(scores: readonly number[]): number {
  const best = Math.max(...scores);
  return best > 0 ? scores.indexOf(best) : -1;
}

function union(members: readonly Type[]): Converter {
  const converters = members.map(converterFor);
  const choose = (value: unknown) => converters[bestOf(members.map((member) => fit(member, value)))];
  // The choice for a primitive depends only on its type, and for a platform object only on its interface.
  const chosen: Record<string | symbol, Converter | undefined> = Object.create(null);
  const isInterface = new Set(converters.filter((_, i) => definitions.has(members[i] as string)));
  return (value) => {
    const impl = typeof value === 'object' ? unwrap(value) : undefined;
    const key = impl?.definition?.brand ?? typeof value;
    let convert = chosen[key];
    if (!convert) {
      convert = choose(value) ?? refuse('of a type that is allowed here');
      if (isInterface.has(convert)) convert = unwrap;
      if (key !== 'object' && key !== 'function') chosen[key] = convert;
    }
    return convert === unwrap ? impl : convert(value);
  };
}

function compound(type: Exclude<Type, string>): Converter {
  if (type[0] === 'union') return union(type.slice(1) as Type[]);
  if (type[0] === 'enforced' || type[0] === 'clamped') return integer(type[1], type[0]);
  const first = converterFor(type[1]);
  if (type[0] === 'trusted')
    return (value) => (hasBrand(value, type[2]) ? `${unwrap(value)}` : trust.admit(type[2], first(value) as string));
  if (type[0] === 'record') {
    const second = converterFor(type[2]);
    return (value) =>
      new Map(Object.entries(isObject(value) ? value : refuse('an object')).map(([k, v]) => [first(k), second(v)]));
  }
  if (type[0] === 'nullable' && type[1] === 'DOMString')
    return (value) => (typeof value === 'string' ? value : value === null || value === undefined ? null : `${value}`);
  if (type[0] === 'nullable') return (value) => (value === null || value === undefined ? null : first(value));
  return (value) => {
    if (!isObject(value) || !(Symbol.iterator in value)) refuse('a sequence');
    return Array.from(value as Iterable<unknown>, (item) => first(item));
  };
}

const cache = new Map<string, Converter>();

/** Interfaces become their `Impl`, sequences arrays, records `Map`s and dictionaries plain objects. */
export function converterFor(type: Type): Converter {
  const key = typeof type === 'string' ? type : JSON.stringify(type);
  let converter = cache.get(key);
  if (!converter) {
    converter = typeof type === 'string' ? (SIMPLE[type] ?? named(type)) : compound(type);
    cache.set(key, converter);
  }
  return converter;
}
