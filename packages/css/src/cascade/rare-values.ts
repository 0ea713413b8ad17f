import { parseTokens } from '../syntax/tokens.js';
import type { Length } from '../values/length.js';
import { parseInteger, parseLength } from '../values/length.js';
import type { ComputedStyle } from './computed-style.js';
import { declaredTokens } from './declared.js';
import { unitsOf } from './relative-units.js';

// Layout reads these only for the few elements that need them, so they have no field in a style.

/** The counters that `counter-reset`, `counter-increment` or `counter-set` names, each with its number if one is given. */
export function counterChanges(
  style: ComputedStyle,
  verb: 'reset' | 'increment' | 'set',
): [string, number | undefined][] {
  const changes: [string, number | undefined][] = [];
  for (const token of declaredTokens(style, `counter-${verb}`)) {
    if (token.keyword === 'none') continue;
    if (token.keyword) changes.push([token.value, undefined]);
    else if (changes.length > 0) changes[changes.length - 1][1] = parseInteger(token, unitsOf(style));
  }
  return changes;
}

/** Opening and closing marks in turn, outermost first. */
export function quoteMarks(style: ComputedStyle): string[] {
  for (let holder: ComputedStyle | null = style; holder; holder = holder.source.parent) {
    const tokens = declaredTokens(holder, 'quotes');
    if (tokens[0]?.keyword === 'auto') break;
    if (tokens.length > 0) return tokens.filter((token) => token.type === 'string').map((token) => token.value);
  }
  return ['“', '”', '‘', '’'];
}

/** The value of a property that is not inherited, if it is one length. */
export function declaredLength(style: ComputedStyle, longhand: string): Length | undefined {
  const [token] = declaredTokens(style, longhand);
  return token && parseLength(token, unitsOf(style));
}

/** A length that is written outside any declaration, such as in an attribute of SVG. */
export function lengthIn(text: string, style: ComputedStyle): Length | undefined {
  const tokens = parseTokens(text);
  return tokens.length === 1 ? parseLength(tokens[0], unitsOf(style)) : undefined;
}

/** The keywords declared for a property that is not inherited. */
export function declaredKeywords(style: ComputedStyle, longhand: string): string[] {
  return declaredTokens(style, longhand).map((token) => token.keyword);
}

/** The identifiers declared for a property that is not inherited, as they are spelt. */
export function declaredNames(style: ComputedStyle, longhand: string): string[] {
  return declaredTokens(style, longhand).flatMap((token) => (token.keyword ? token.value : []));
}

/** The distance between tab stops, given the width of a space. */
export function tabSize(style: ComputedStyle, space: number): number {
  for (let holder: ComputedStyle | null = style; holder; holder = holder.source.parent) {
    const [token] = declaredTokens(holder, 'tab-size');
    if (token) return token.type === 'number' ? token.number * space : Number(parseLength(token, unitsOf(holder))) || 0;
  }
  return 8 * space;
}
