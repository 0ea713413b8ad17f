// https://drafts.csswg.org/css-values/#interpolation, on computed values as they are written.
import { LONGHANDS } from '../properties/table.js';
import { parseMatrix } from '../properties/transform-values.js';
import { serializeToken, serializeTokens } from '../syntax/serialize.js';
import { makeToken, parseTokens, soleKeyword, type Token, type Tokens } from '../syntax/tokens.js';
import { quantityOf } from '../values/calc.js';
import { rgbaOf } from '../values/color.js';
import { toAffine } from '../values/matrix.js';

const INTEGERS = /^(z-index|order|column-count|orphans|widows)$/;
const STARTS_FROM_NONE = /^(transform|translate|rotate|scale|(backdrop-)?filter|(box|text)-shadow)$/;
const NEUTRAL_AT_ONE = /^(scale\w*|brightness|contrast|opacity|saturate)$/;

const mix = (from: number, to: number, share: number) => from + (to - from) * share;

/** The value that stands for `none` beside these. */
function neutral(tokens: Tokens, name: string): Tokens {
  return tokens.map((token, index) => {
    if (rgbaOf(token)) return makeToken('ident', 'transparent');
    if (token.type === 'function' && !token.value.startsWith('calc'))
      return { ...token, children: neutral(token.children, token.value) };
    const quantity = quantityOf(token, () => 1);
    if (!quantity || (name.startsWith('rotate') && quantity.kind !== 'angle')) return token;
    const isDiagonal = (name === 'matrix' && (index === 0 || index === 6)) || (name === 'matrix3d' && index % 10 === 0);
    if (quantity.kind === 'number') return makeToken('number', '', Number(isDiagonal || NEUTRAL_AT_ONE.test(name)));
    return makeToken('dimension', quantity.kind === 'angle' ? 'deg' : 'px', 0);
  });
}

function mixToken(from: Token, to: Token, share: number): string | undefined {
  const colors = [rgbaOf(from), rgbaOf(to)];
  if (colors[0] && colors[1]) {
    const [first, second] = colors;
    const alpha = mix(first[3], second[3], share);
    const channels = [0, 1, 2].map((i) =>
      Math.round(mix(first[i] * first[3], second[i] * second[3], share) / alpha || 0),
    );
    return `rgba(${channels}, ${alpha})`;
  }
  const [a, b] = [quantityOf(from, () => 1), quantityOf(to, () => 1)];
  if (a && b && !a.curve && !b.curve) {
    const [value, percent] = [mix(a.value, b.value, share), mix(a.percent ?? 0, b.percent ?? 0, share)];
    const kind = a.kind === 'number' ? b.kind : a.kind;
    if (a.percent !== null || b.percent !== null) return value === 0 ? `${percent}%` : `calc(${percent}% + ${value}px)`;
    return kind === 'number' ? `${value}` : `${value}${kind === 'angle' ? 'deg' : kind === 'time' ? 's' : 'px'}`;
  }
  if (from.type !== to.type || from.value !== to.value) return undefined;
  if (from.type === 'dimension') return `${mix(from.number, to.number, share)}${from.value}`;
  if (from.type !== 'function') return serializeToken(from);
  const inner = from.value.startsWith('matrix') ? undefined : mixLists(from.children, to.children, share);
  return inner && `${from.value}(${inner})`;
}

function mixLists(from: Tokens, to: Tokens, share: number): string | undefined {
  const mixed = from.length === to.length ? from.map((token, index) => mixToken(token, to[index], share)) : [undefined];
  return mixed.includes(undefined) ? undefined : mixed.join(' ');
}

/** https://drafts.csswg.org/css-transforms/#matrix-interpolation, in two dimensions. */
function mixMatrices(from: Tokens, to: Tokens, share: number): string | undefined {
  const [first, second] = [from, to].map((tokens) => {
    const parsed = parseMatrix(serializeTokens(tokens));
    if (!parsed) return undefined;
    const [a, b, c, d, x, y] = toAffine(parsed.matrix);
    const across = Math.hypot(a, b) * (a * d < b * c && a < d ? -1 : 1);
    const down = (a * d - b * c) / across;
    return across && down
      ? [x, y, Math.atan2(b / across, a / across), (a * c + b * d) / across / down, across, down]
      : undefined;
  });
  if (!first || !second) return undefined;
  if (Math.abs(first[2] - second[2]) > Math.PI) first[2] -= Math.sign(first[2]) * 2 * Math.PI;
  const [x, y, angle, shear, across, down] = first.map((value, index) => mix(value, second[index], share));
  return `translate(${x}px, ${y}px) rotate(${angle}rad) matrix(1, 0, ${shear}, 1, 0, 0) scale(${across}, ${down})`;
}

/** Whether a change between two values starts a transition. Most keywords cannot be left or reached by degrees. */
export function isTransitionable(property: string, from: string, to: string): boolean {
  const isStuck = (word: string) => word !== '' && !(word === 'none' && STARTS_FROM_NONE.test(property));
  return property === 'visibility' || ![from, to].some((value) => isStuck(soleKeyword(parseTokens(value))));
}

/** What cannot be mixed changes half way. */
export function interpolate(property: string, from: string, to: string, share: number): string {
  const discrete = share < 0.5 ? from : to;
  if (share === 0 || share === 1 || from === to) return discrete;
  if (property === 'visibility' && [from, to].includes('visible')) return share > 0 && share < 1 ? 'visible' : discrete;
  if (property === 'display' && [from, to].includes('none')) return from === 'none' ? to : from;
  let [first, second] = [from, to].map((text) =>
    text === 'none' && STARTS_FROM_NONE.test(property) ? [] : parseTokens(text),
  );
  if (STARTS_FROM_NONE.test(property)) {
    first = [...first, ...neutral(second.slice(first.length), property)];
    second = [...second, ...neutral(first.slice(second.length), property)];
  }
  const mixed =
    mixLists(first, second, share) ?? (property === 'transform' ? mixMatrices(first, second, share) : undefined);
  if (mixed === undefined) return discrete;
  if (INTEGERS.test(property)) return `${Math.round(Number(mixed))}`;
  // An easing may overshoot to below what the property allows, which a calculation is clamped to.
  return LONGHANDS.has(property) && /^-\S+$/.test(mixed) ? `calc(${mixed})` : mixed;
}
