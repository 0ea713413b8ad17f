import { matchesGrammar, type Role } from '../properties/grammar.js';
import { typedTargets } from '../properties/longhand.js';
import type { Specified } from '../properties/specified.js';
import { serializeNumber, serializeToken, serializeTokens } from '../syntax/serialize.js';
import type { Token, Tokens } from '../syntax/tokens.js';
import { isMathFunction, quantityOf } from '../values/calc.js';
import { serializeColor } from '../values/color.js';
import { serializeLength } from '../values/length.js';
import { ABSOLUTE_UNITS, type UnitResolver } from '../values/units.js';

const CANONICAL_UNITS = { number: '', percentage: '%', length: 'px', angle: 'deg', time: 's', resolution: 'dppx' };
const EDGE_PERCENTAGES = new Map(
  Object.entries({ left: '0%', top: '0%', center: '50%', right: '100%', bottom: '100%' }),
);

const LINE_WIDTHS = new Map(Object.entries({ thin: '1px', medium: '3px', thick: '5px' }));

/** What only a computed value knows. */
export interface Computing {
  readonly units: UnitResolver;
  currentColor(): string;
}

/** A number or calculation in its canonical unit; undefined if it is none, or has no such simple form. */
function evaluated(token: Token, units: UnitResolver | undefined): string | undefined {
  let relative = false;
  const quantity = quantityOf(token, (unit) => {
    relative = true;
    return units?.(unit) ?? 1;
  });
  if (!quantity || quantity.curve || (relative && !units) || !Number.isFinite(quantity.value)) return undefined;
  const { kind, value, percent } = quantity;
  return percent === null
    ? serializeNumber(value) + CANONICAL_UNITS[kind]
    : serializeLength({ px: value, percent, curve: null });
}

/** Writes a longhand's tokens as CSSOM does: as specified, or as computed if `computing` is given. */
export function writeTokens(property: string, tokens: Tokens, computing?: Computing): string {
  const roles = new Map<Token, Role>();
  const isKnown = matchesGrammar(property, tokens, roles);
  const writeList = (list: Tokens): string => serializeTokens(list, write);
  const write = (token: Token): string => {
    const role = roles.get(token);
    if (role === 'color') {
      if (!computing && token.keyword) return token.keyword;
      if (computing && token.keyword === 'currentcolor') return computing.currentColor();
      return serializeColor(token) ?? serializeToken(token, writeList);
    }
    if (computing && property.endsWith('-width') && LINE_WIDTHS.has(token.keyword))
      return LINE_WIDTHS.get(token.keyword) as string;
    if (computing && /-position-[xy]$/.test(property) && EDGE_PERCENTAGES.has(token.keyword))
      return EDGE_PERCENTAGES.get(token.keyword) as string;
    if (token.keyword && (role === 'keyword' || !isKnown)) return token.keyword;
    if (token.type === 'number' && (role === 'length' || property.endsWith('-spacing'))) return '0px';
    if (role === 'angle') return '0deg';
    if (token.type === 'percentage' && /(opacity|filter)$/.test(property) && (computing || property === 'opacity'))
      return serializeNumber(token.number / 100);
    if (property === 'clip' && token.type === 'function')
      return `rect(${token.children
        .filter(({ type }) => type !== 'delim')
        .map(write)
        .join(', ')})`;
    const converts =
      isMathFunction(token) ||
      (computing && token.type === 'dimension' && ABSOLUTE_UNITS.get(token.value)?.[0] !== 'angle');
    const value = converts ? evaluated(token, computing?.units) : undefined;
    if (value === undefined) return serializeToken(token, writeList);
    return computing || value.startsWith('calc') ? value : `calc(${value})`;
  };
  // A shadow's colour comes first, and its computed value has all its lengths.
  if (!property.endsWith('-shadow') || tokens[0]?.keyword === 'none') return writeList(tokens);
  const shadows: Token[][] = [[]];
  for (const token of tokens) token.type === 'delim' ? shadows.push([]) : shadows[shadows.length - 1].push(token);
  const writeShadow = (shadow: Token[]) => {
    const color = shadow.find((token) => roles.get(token) === 'color');
    const lengths = shadow.filter((token) => roles.get(token) === 'length').map(write);
    while (computing && lengths.length < (property === 'box-shadow' ? 4 : 3)) lengths.push('0px');
    const inset = shadow.some((token) => token.keyword === 'inset') && 'inset';
    return [color ? write(color) : computing?.currentColor(), ...lengths, inset].filter(Boolean).join(' ');
  };
  return shadows.map(writeShadow).join(', ');
}

const written = new WeakMap<Specified, string>();

export function writeSpecified(longhand: string, specified: Specified): string {
  if (specified.wide) return specified.wide;
  let text = written.get(specified);
  if (text === undefined) {
    const hasOwnForm = /^(font-family|display|aspect-ratio)$/.test(longhand) && specified.constant !== undefined;
    const own = hasOwnForm ? typedTargets(longhand)?.[0].type.write?.(specified.constant) : undefined;
    text = own ?? writeTokens(longhand, specified.tokens);
    written.set(specified, text);
  }
  return text;
}
