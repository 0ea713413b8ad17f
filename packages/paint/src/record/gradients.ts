// https://drafts.csswg.org/css-images/#gradients
import { resolveLength, splitAt, type Token } from '@lb/css';
import type { Rect } from '@lb/layout';
import { type Matrix, multiply } from '@lb/layout/boxes';
import type { Color, Gradient, Ink, Stop } from '../display-list.js';
import type { Looks } from './looks.js';
import { positionIn } from './shapes.js';

type Tokens = readonly Token[];

const DIRECTIONS: Record<string, readonly [number, number] | undefined> = {
  top: [0, -1],
  right: [1, 0],
  bottom: [0, 1],
  left: [-1, 0],
};

/** Leaves out the colour space, since stops are mixed in sRGB. */
function withoutSpace(tokens: Tokens): Tokens {
  const at = tokens.findIndex(({ keyword }) => keyword === 'in');
  return at < 0 ? tokens : tokens.toSpliced(at, tokens[at + 3]?.keyword === 'hue' ? 4 : 2);
}

function linear(tokens: Tokens, { x, y, width, height }: Rect, looks: Looks, isPrefixed: boolean): Matrix {
  const degrees = looks.number(tokens[0]);
  let [across, down] = [0, 0];
  for (const { keyword } of tokens) {
    const [right, bottom] = (Object.hasOwn(DIRECTIONS, keyword) && DIRECTIONS[keyword]) || [0, 0];
    [across, down] = [across + right * (isPrefixed ? -1 : 1), down + bottom * (isPrefixed ? -1 : 1)];
  }
  let angle = across || down ? Math.atan2(across * height, -down * width) : Math.PI;
  if (degrees !== undefined) angle = ((isPrefixed ? 90 - degrees : degrees) * Math.PI) / 180;
  const length = Math.abs(width * Math.sin(angle)) + Math.abs(height * Math.cos(angle));
  const [dx, dy] = [length * Math.sin(angle), -length * Math.cos(angle)];
  return [dx, dy, -dy, dx, x + (width - dx) / 2, y + (height - dy) / 2];
}

function splitAtCentre(tokens: Tokens, rect: Rect, looks: Looks): [Tokens, number, number] {
  const at = tokens.findIndex(({ keyword }) => keyword === 'at');
  return [at < 0 ? tokens : tokens.slice(0, at), ...positionIn(rect, at < 0 ? [] : tokens.slice(at + 1), looks)];
}

function radial(all: Tokens, rect: Rect, looks: Looks): Matrix {
  const [tokens, x, y] = splitAtCentre(all, rect, looks);
  const lengths = tokens.flatMap((token) => looks.length(token) ?? []);
  const extent = tokens.find(({ keyword }) => keyword.includes('est-'))?.keyword ?? 'farthest-corner';
  const choose = extent.startsWith('closest') ? Math.min : Math.max;
  let across = choose(Math.abs(x), Math.abs(rect.width - x));
  let down = choose(Math.abs(y), Math.abs(rect.height - y));
  if (lengths.length > 0) {
    across = resolveLength(lengths[0], rect.width);
    down = lengths.length > 1 ? resolveLength(lengths[1], rect.height) : across;
  } else if (tokens.some(({ keyword }) => keyword === 'circle'))
    across = down = extent.endsWith('corner') ? Math.hypot(across, down) : choose(across, down);
  else if (extent.endsWith('corner')) [across, down] = [across * Math.SQRT2, down * Math.SQRT2];
  return [across || 1e-3, 0, 0, down || 1e-3, rect.x + x, rect.y + y];
}

function conic(all: Tokens, rect: Rect, looks: Looks): Matrix {
  const [tokens, x, y] = splitAtCentre(all, rect, looks);
  const angle = (((looks.number(tokens[1]) ?? 0) - 90) * Math.PI) / 180;
  return [Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), rect.x + x, rect.y + y];
}

const halfway = (from: Color, to: Color) => from.map((value, index) => (value + to[index]) / 2) as unknown as Color;

/** https://drafts.csswg.org/css-images/#color-stop-fixup. A hint becomes one more stop. */
function stopsOf(parts: Tokens[], looks: Looks, offsetOf: (token: Token) => number | undefined): Stop[] {
  const stops = parts.flatMap((part) => {
    const color = part.map((token) => looks.parseColor(token)).find(Boolean);
    const offsets = part.flatMap((token) => offsetOf(token) ?? []);
    return (offsets.length > 0 ? offsets : [Number.NaN]).map((offset) => ({ offset, color }));
  });
  let [reached, known] = [-Infinity, 0];
  stops.forEach((stop, index) => {
    if (Number.isNaN(stop.offset) && index > 0 && index < stops.length - 1) return;
    stop.offset = reached = Math.max(reached, Number.isNaN(stop.offset) ? Math.sign(index) : stop.offset);
    const from = stops[known].offset;
    for (let i = known + 1; i < index; i++) stops[i].offset = from + ((reached - from) * (i - known)) / (index - known);
    known = index;
  });
  return stops.flatMap(({ offset, color }, index) => {
    const [before, after] = [stops[index - 1]?.color, stops[index + 1]?.color];
    const used = color ?? (before && after && halfway(before, after));
    return used ? { offset, color: used } : [];
  });
}

/** Brings the stops between 0 and 1. */
function normalized(kind: Gradient['kind'], matrix: Matrix, stops: Stop[], repeats: boolean): Ink {
  const [first, last] = [stops[0].offset, stops[stops.length - 1].offset];
  const spread = repeats ? 'repeat' : 'pad';
  if (repeats && last - first < 1e-6) return stops[stops.length - 1].color;
  if (kind === 'conic') {
    const turns = repeats ? Math.min(360, Math.ceil(1 / (last - first))) : 1;
    const all = Array.from({ length: turns }, (_, turn) =>
      stops.map(({ offset, color }) => ({ offset: Math.min(1, Math.max(0, offset + turn * (last - first))), color })),
    );
    return { kind, matrix, stops: all.flat(), spread: 'pad' };
  }
  const start = kind === 'radial' ? 0 : repeats ? first : Math.min(0, first);
  const span = repeats ? last - start : Math.max(1, last) - start;
  const scaled = stops.map(({ offset, color }) => ({ offset: Math.max(0, (offset - start) / span), color }));
  return { kind, matrix: multiply(matrix, [span, 0, 0, span, start, 0]), stops: scaled, spread };
}

/** Undefined if the token is no gradient that lb knows. */
export function gradientOf({ type, value, children }: Token, rect: Rect, looks: Looks): Ink | undefined {
  const match = type === 'function' && /^(-webkit-)?(repeating-)?(linear|radial|conic)-gradient$/.exec(value);
  if (!match) return undefined;
  const kind = match[3] as Gradient['kind'];
  const parts = splitAt(children, ',');
  const firstStop = parts.findIndex((part) => part.some((token) => looks.parseColor(token)));
  if (firstStop < 0) return undefined;
  const head = withoutSpace(parts.slice(0, firstStop).flat());
  const matrix = { linear, radial, conic }[kind](head, rect, looks, match[1] !== undefined);
  const length = Math.hypot(matrix[0], matrix[1]);
  const stops = stopsOf(parts.slice(firstStop), looks, (token) => {
    const amount = kind === 'conic' ? looks.number(token) : looks.length(token);
    if (amount === undefined) return undefined;
    if (kind === 'conic') return (amount as number) / (token.type === 'percentage' ? 1 : 360);
    return resolveLength(amount, length) / length;
  });
  return normalized(kind, matrix, stops, match[2] !== undefined);
}
