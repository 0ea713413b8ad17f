import { holdsItems } from '../cascade/adjust.js';
import type { ComputedStyle } from '../cascade/computed-style.js';
import { declared } from '../cascade/declared.js';
import { unitsOf } from '../cascade/relative-units.js';
import { canonicalName, INHERITED, isCustomProperty, physicalName, SHORTHANDS } from '../properties/catalog.js';
import { initialTokens } from '../properties/longhand.js';
import { LONGHANDS } from '../properties/table.js';
import { serializeString } from '../syntax/serialize.js';
import { parseTokens } from '../syntax/tokens.js';
import { resolveLength, serializeLength } from '../values/length.js';
import { writeShorthand } from './write-shorthand.js';
import { writeTokens } from './write-value.js';

/** Runs the cascade for one property, up through the ancestors that it is inherited from. */
function fromDeclarations(style: ComputedStyle, longhand: string): string {
  let holder = style;
  let tokens = initialTokens(longhand);
  for (; holder.source.parent; holder = holder.source.parent) {
    const specified = declared(holder, longhand)?.specified;
    const followsParent = longhand === 'color' && specified?.tokens[0].keyword === 'currentcolor';
    if (specified?.wide === 'inherit' || followsParent) continue;
    if (specified && !specified.wide) tokens = specified.tokens;
    else if (INHERITED.has(longhand) && specified?.wide !== 'initial') continue;
    break;
  }
  return writeTokens(longhand, tokens, {
    units: unitsOf(holder),
    currentColor: () => fromDeclarations(style, 'color'),
  });
}

function writeLonghand(style: ComputedStyle, name: string, used?: (longhand: string) => string | undefined): string {
  const longhand = physicalName(name, style);
  const typed = LONGHANDS.get(longhand);
  const given = used?.(longhand);
  if (given !== undefined || !typed) return given ?? fromDeclarations(style, longhand);
  const { lineHeight, fontSize, source } = style;
  const value = style[typed.field];
  if (longhand === 'line-height' && lineHeight !== 'normal')
    return serializeLength(resolveLength(lineHeight, fontSize));
  if (longhand.startsWith('min-') && value === 'auto' && !holdsItems(source.parent)) return '0px';
  return typed.type.write?.(value) ?? fromDeclarations(style, longhand);
}

/**
 * The computed value of any property as CSSOM writes it; empty for an unknown one. `used` may answer for a physical
 * longhand in its place, which is how layout supplies resolved values.
 */
export function serializeComputed(
  style: ComputedStyle,
  property: string,
  used?: (longhand: string) => string | undefined,
): string {
  const name = canonicalName(property);
  if (isCustomProperty(name)) return style.source.variables.get(name)?.trim() ?? '';
  if (name === '' || name === 'all') return '';
  const read = (longhand: string) => writeLonghand(style.source.unzoomed ?? style, longhand, used);
  return SHORTHANDS.has(name) ? writeShorthand(name, read, true) : read(name);
}

/** The custom properties that have a value in a style. */
export function customPropertyNames(style: ComputedStyle): string[] {
  return style.source.variables.names();
}

/** A value of `content` with each `attr()` replaced by its text. */
export function withAttributes(content: string, read: (name: string) => string | null): string {
  return parseTokens(content).reduceRight((text, { type, value, children, start, end }) => {
    if (type !== 'function' || value !== 'attr') return text;
    const replacement =
      read(children[0]?.value ?? '') ?? children.find((child) => child.type === 'string')?.value ?? '';
    return text.slice(0, start) + serializeString(replacement) + text.slice(end);
  }, content);
}
