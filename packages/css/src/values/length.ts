import { serializeNumber } from '../syntax/serialize.js';
import type { Token } from '../syntax/tokens.js';
import { quantityOf } from './calc.js';
import type { UnitResolver } from './units.js';

/** A length that waits for the size that its percentage refers to. */
export interface Percentage {
  readonly px: number;
  readonly percent: number;
  /** Replaces the sum of the two where that is not the answer, as with `min()`. */
  readonly curve: ((basis: number) => number) | null;
}

/** A number is in pixels. */
export type Length = number | Percentage;

/** The largest length that Chromium lays out. */
const LIMIT = 33_554_428;

const finite = (value: number) => (value > LIMIT ? LIMIT : value < -LIMIT ? -LIMIT : value || 0);

export function percentage(percent: number, px = 0): Percentage {
  return { px: finite(px), percent: finite(percent), curve: null };
}

export function resolveLength(length: Length, basis: number): number {
  if (typeof length === 'number') return length;
  return finite(length.curve ? length.curve(basis) : length.px + (length.percent * basis) / 100);
}

/** Written below `minimum`, a value is invalid; calculated, it is clamped. */
export function parseLength(token: Token, units: UnitResolver, minimum = -Infinity): Length | undefined {
  if (token.type === 'number') return token.number === 0 ? 0 : undefined;
  if (token.number < minimum) return undefined;
  const quantity = quantityOf(token, units);
  if (quantity?.kind !== 'length' && quantity?.kind !== 'percentage') return undefined;
  const { value, percent, curve } = quantity;
  if (percent === null) return finite(Math.max(value, minimum));
  return curve ? { px: 0, percent: 0, curve } : percentage(percent, value);
}

export function parsePixels(token: Token, units: UnitResolver, minimum = -Infinity): number | undefined {
  const length = parseLength(token, units, minimum);
  return typeof length === 'number' ? length : undefined;
}

export function parseNumber(token: Token, units: UnitResolver, minimum = -Infinity): number | undefined {
  const quantity = token.type === 'number' && token.number < minimum ? undefined : quantityOf(token, units);
  return quantity?.kind === 'number' ? Math.min(Math.max(quantity.value || 0, minimum), 1e30) : undefined;
}

export function parseInteger(token: Token, units: UnitResolver, minimum = -Infinity): number | undefined {
  const number = token.type === 'number' && /[.e]/i.test(token.value) ? undefined : parseNumber(token, units, minimum);
  return number === undefined ? undefined : Math.max(-(2 ** 31), Math.min(Math.round(number), 2 ** 31 - 1));
}

/** A number, or a percentage of one. */
export function parseFactor(token: Token, units: UnitResolver): number | undefined {
  const quantity = quantityOf(token, units);
  return quantity?.kind === 'percentage' ? (quantity.percent ?? 0) / 100 : parseNumber(token, units);
}

export function serializeLength(length: Length): string {
  if (typeof length === 'number') return `${serializeNumber(length)}px`;
  const percent = `${serializeNumber(length.percent)}%`;
  if (length.px === 0) return percent;
  return `calc(${percent} ${length.px < 0 ? '-' : '+'} ${serializeNumber(Math.abs(length.px))}px)`;
}
