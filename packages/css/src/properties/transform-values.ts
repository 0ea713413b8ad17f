import { soleKeyword, splitAt, type Token } from '../syntax/tokens.js';
import { quantityOf } from '../values/calc.js';
import { type Length, parseFactor, parseLength, parseNumber, percentage } from '../values/length.js';
import type { UnitResolver } from '../values/units.js';
import { allDefined, type ValueType } from './value-types.js';

/** One step of a transform as a 2D matrix. A 3D step is its projection, without perspective. */
export type TransformStep = readonly [a: number, b: number, c: number, d: number, x: Length, y: Length];

const IDENTITY: TransformStep = [1, 0, 0, 1, 0, 0];

function radians(token: Token, units: UnitResolver): number | undefined {
  if (token.type === 'number' && token.number === 0) return 0;
  const quantity = quantityOf(token, units);
  return quantity?.kind === 'angle' ? (quantity.value * Math.PI) / 180 : undefined;
}

function rotation([x, y, z]: readonly number[], angle: number): TransformStep {
  const norm = Math.hypot(x, y, z);
  if (norm === 0) return IDENTITY;
  const exact = (value: number) => (Math.abs(value) < 1e-12 ? 0 : value);
  const [cos, sin] = [exact(Math.cos(angle)), exact(Math.sin(angle))];
  const [u, v, w] = [x / norm, y / norm, z / norm];
  const mixed = u * v * (1 - cos);
  return [cos + u * u * (1 - cos), mixed + w * sin, mixed - w * sin, cos + v * v * (1 - cos), 0, 0];
}

const AXES = new Map([
  ['x', [1, 0, 0]],
  ['y', [0, 1, 0]],
  ['z', [0, 0, 1]],
]);

function step({ type, value: name, children }: Token, units: UnitResolver): TransformStep | undefined {
  const parts = splitAt(children, ',');
  const [, family, axis] = /^(translate|scale|rotate|skew|matrix|perspective)([xyz]|3d|)$/.exec(name) ?? [];
  if (type !== 'function' || !family || parts.some((part) => part.length !== 1)) return undefined;
  const tokens = parts.map((part) => part[0]);
  if (family === 'perspective') return IDENTITY;
  if (family === 'matrix') {
    const m = allDefined(tokens.map((token) => parseNumber(token, units)));
    if (m?.length !== (axis ? 16 : 6)) return undefined;
    return axis ? [m[0], m[1], m[4], m[5], m[12], m[13]] : [m[0], m[1], m[2], m[3], m[4], m[5]];
  }
  if (family === 'rotate') {
    const angle = radians(tokens.pop() as Token, units);
    const vector = AXES.get(axis || 'z') ?? allDefined(tokens.map((token) => parseNumber(token, units)));
    return angle === undefined || !vector || tokens.length !== (axis === '3d' ? 3 : 0)
      ? undefined
      : rotation(vector, angle);
  }
  if (axis === '3d' ? tokens.length !== 3 : tokens.length > (axis ? 1 : 2)) return undefined;
  const pair = <T>(values: T[], rest: T, second = rest) =>
    axis === 'z'
      ? [rest, rest]
      : axis === 'y'
        ? [rest, values[0]]
        : [values[0], axis === 'x' ? rest : (values[1] ?? second)];
  if (family === 'translate') {
    const lengths = allDefined(tokens.map((token) => parseLength(token, units)));
    const [x, y] = pair(lengths ?? [], 0);
    return lengths && [1, 0, 0, 1, x, y];
  }
  const values = allDefined(tokens.map((token) => (family === 'scale' ? parseFactor : radians)(token, units)));
  if (!values) return undefined;
  const [x, y] = family === 'scale' ? pair(values, 1, values[0]) : pair(values, 0);
  return family === 'scale' ? [x, 0, 0, y, 0, 0] : [1, Math.tan(y), Math.tan(x), 1, 0, 0];
}

type Steps = readonly TransformStep[];

/** Null stands for `none`. */
const orNone = (parse: ValueType<Steps>['parse']): ValueType<Steps | null> => ({
  parse: (tokens, units) => (soleKeyword(tokens) === 'none' ? null : parse(tokens, units)),
});

export const transform = orNone((tokens, units) => allDefined(tokens.map((token) => step(token, units))));

export const translate = orNone((tokens, units) => {
  const lengths = allDefined(tokens.map((token) => parseLength(token, units)));
  return lengths && lengths.length <= 3 ? [[1, 0, 0, 1, lengths[0], lengths[1] ?? 0]] : undefined;
});

export const scale = orNone((tokens, units) => {
  const factors = allDefined(tokens.map((token) => parseFactor(token, units)));
  return factors && factors.length <= 3 ? [[factors[0], 0, 0, factors[1] ?? factors[0], 0, 0]] : undefined;
});

export const rotate = orNone((tokens, units) => {
  const turn = tokens.find((token) => token.type !== 'number' && radians(token, units) !== undefined);
  const rest = tokens.filter((token) => token !== turn);
  const vector =
    rest.length > 1 ? allDefined(rest.map((token) => parseNumber(token, units))) : AXES.get(rest[0]?.keyword ?? 'z');
  return turn && vector?.length === 3 ? [rotation(vector, radians(turn, units) ?? 0)] : undefined;
});

const EDGES = new Map([
  ['left', 0],
  ['top', 0],
  ['center', 50],
  ['right', 100],
  ['bottom', 100],
]);

export const transformOrigin: ValueType<readonly Length[]> = {
  parse(tokens, units) {
    const edge = (token: Token) =>
      EDGES.has(token.keyword) ? percentage(EDGES.get(token.keyword) ?? 0) : parseLength(token, units);
    const lengths = allDefined(tokens.map(edge));
    if (!lengths || lengths.length > 3) return undefined;
    const [first, second = percentage(50)] = lengths;
    const swapped = /top|bottom/.test(tokens[0].keyword) || /left|right/.test(tokens[1]?.keyword ?? '');
    return swapped ? [second, first] : [first, second];
  },
};
