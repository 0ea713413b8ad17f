// https://drafts.csswg.org/css-viewport/#zoom-property
import { LONGHANDS } from '../properties/table.js';
import type { Token } from '../syntax/tokens.js';
import type { Length } from '../values/length.js';
import { ABSOLUTE_UNITS, isRelativeUnit } from '../values/units.js';
import { type ComputedStyle, withValues } from './computed-style.js';
import { declaredTokens } from './declared.js';
import { unitsOf } from './relative-units.js';

const LENGTHS =
  /^(top|right|bottom|left|(min-|max-|contain-intrinsic-|column-)?(width|height)|(margin|padding)-\w+|flex-basis|\w+-gap|[\w-]+-spacing|font-size|line-height|text-indent|vertical-align)$/;
/** Their lengths lie deep in their values, so these are parsed again. */
const NESTED = /^(transform(-origin)?|translate|clip(-path)?|grid-(template|auto)-(rows|columns))$/;

/** Any other value is returned as it is. */
export function scaleLength(value: unknown, zoom: number): unknown {
  if (typeof value !== 'object' || value === null) return typeof value === 'number' ? value * zoom : value;
  const { px, percent, curve } = value as Exclude<Length, number>;
  return { px: px * zoom, percent, curve: curve && ((basis: number) => curve(basis / zoom) * zoom) };
}

function scaleToken(token: Token, zoom: number): Token {
  const isLength =
    token.type === 'dimension' && (isRelativeUnit(token.value) || ABSOLUTE_UNITS.get(token.value)?.[0] === 'length');
  return {
    ...token,
    number: token.number * (isLength ? zoom : 1),
    children: token.children.map((child) => scaleToken(child, zoom)),
  };
}

/** The style that boxes are made with. Children inherit, and scripts read, the one that it is made from. */
export function zoomed(style: ComputedStyle): ComputedStyle {
  const { zoom } = style.source;
  const values: Record<string, unknown> = {};
  for (const { name, field, type } of LONGHANDS.values()) {
    const tokens = NESTED.test(name) ? declaredTokens(style, name).map((token) => scaleToken(token, zoom)) : [];
    if (tokens.length > 0) values[field] = type.parse(tokens, unitsOf(style)) ?? style[field];
    else if (LENGTHS.test(name)) values[field] = scaleLength(style[field], zoom);
    else if (/^border-\w+-width$/.test(name))
      values[field] = style[field] && Math.max(1, Math.floor(Number(style[field]) * zoom));
  }
  style.source.unzoomed = style;
  return withValues(style, values);
}
