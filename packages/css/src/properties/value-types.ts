import { serializeNumber } from '../syntax/serialize.js';
import { soleKeyword, type Token, type Tokens } from '../syntax/tokens.js';
import { type Length, parseInteger, parseLength, parseNumber, parsePixels, serializeLength } from '../values/length.js';
import type { UnitResolver } from '../values/units.js';

/** How one kind of value is read and written. */
export interface ValueType<T> {
  /** Validates and computes in one step; undefined for an invalid value. */
  parse(tokens: Tokens, units: UnitResolver): T | undefined;
  /** Without this, or where it gives undefined, the declared tokens are written with their lengths made absolute. */
  write?(value: T): string | undefined;
}

type Words<S extends string> = S extends `${infer Word} ${infer Rest}` ? Word | Words<Rest> : S;

/** Gives the list's own copy of each word, which the engine compares with literals by address. */
export function wordsOf<S extends string>(list: S): ReadonlyMap<string, Words<S>> {
  const words = Object.keys(Object.fromEntries(list.split(' ').map((word) => [word, true])));
  return new Map(words.map((word) => [word, word as Words<S>]));
}

export function keyword<S extends string>(list: S, synonyms?: Record<string, Words<S>>): ValueType<Words<S>> {
  let words: ReadonlyMap<string, Words<S>> | undefined;
  return {
    parse(tokens) {
      words ??= new Map([...wordsOf(list), ...Object.entries(synonyms ?? {})]);
      return words.get(soleKeyword(tokens));
    },
    write: (value) => value,
  };
}

export function single<T>(
  parse: (token: Token, units: UnitResolver) => T | undefined,
  write?: (value: T) => string | undefined,
): ValueType<T> {
  return { parse: (tokens, units) => (tokens.length === 1 ? parse(tokens[0], units) : undefined), write };
}

export function either<K extends string, T>(words: ValueType<K>, other: ValueType<T>): ValueType<K | T> {
  return {
    parse: (tokens, units) => words.parse(tokens, units) ?? other.parse(tokens, units),
    write: (value) => (typeof value === 'string' ? value : other.write?.(value)),
  };
}

export const writeLength = (value: Length) =>
  typeof value === 'object' && value.curve ? undefined : serializeLength(value);

export const length = (minimum?: number) => single((token, units) => parseLength(token, units, minimum), writeLength);
export const pixels = (minimum?: number) => single((token, units) => parsePixels(token, units, minimum), writeLength);
export const number = (minimum?: number) =>
  single((token, units) => parseNumber(token, units, minimum), serializeNumber);
export const integer = (minimum?: number) => single((token, units) => parseInteger(token, units, minimum), String);

/** Every item, or undefined if any is. */
export function allDefined<T>(items: readonly (T | undefined)[]): T[] | undefined {
  return items.includes(undefined) ? undefined : (items as T[]);
}
