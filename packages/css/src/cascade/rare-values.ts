import type { Length } from '../values/length.js';
import { parseInteger, parseLength } from '../values/length.js';
import type { ComputedStyle } from './computed-style.js';
import { declared, declaredTokens } from './declared.js';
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

/** Whether the page, rather than the default sheet, sets a longhand on this very element. */
export function isSetByPage(style: ComputedStyle, longhand: string): boolean {
  return (declared(style, longhand)?.block.origin ?? 'default') !== 'default';
}
