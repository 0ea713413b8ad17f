import { parseTokens, soleKeyword, splitAt, type Token } from '../syntax/tokens.js';
import { quantityOf } from '../values/calc.js';
import {
  type Length,
  parseFactor,
  parseLength,
  parseNumber,
  parsePixels,
  percentage,
  resolveLength,
} from '../values/length.js';
import {
  fromAffine,
  type Matrix3d,
  product,
  rotation,
  scaling,
  skewing,
  toAffine,
  translation,
} from '../values/matrix.js';
import type { UnitResolver, Viewport } from '../values/units.js';
import { allDefined, type ValueType } from './value-types.js';

/** One step of a transform as a 2D matrix. A 3D step has its whole matrix too, but for `x` and `y`. */
export type TransformStep = readonly [
  a: number,
  b: number,
  c: number,
  d: number,
  x: Length,
  y: Length,
  whole?: Matrix3d,
];

const stepOf = (matrix: Matrix3d, is3d: boolean): TransformStep =>
  is3d ? [...toAffine(matrix), matrix] : toAffine(matrix);

const moving = (x: Length, y: Length, z?: Length): TransformStep | undefined =>
  z === undefined ? [1, 0, 0, 1, x, y] : typeof z === 'number' ? [1, 0, 0, 1, x, y, translation(0, 0, z)] : undefined;

function degrees(token: Token, units: UnitResolver): number | undefined {
  if (token.type === 'number' && token.number === 0) return 0;
  const quantity = quantityOf(token, units);
  return quantity?.kind === 'angle' ? quantity.value : undefined;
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
  const is3d = axis === '3d' || axis === 'z';
  if (family === 'perspective') {
    const depth = tokens[0].keyword === 'none' ? Infinity : parsePixels(tokens[0], units, 0);
    return depth === undefined ? undefined : stepOf(translation(0, 0, 0).with(11, 0 - 1 / Math.max(depth, 1)), true);
  }
  if (family === 'matrix') {
    const m = allDefined(tokens.map((token) => parseNumber(token, units)));
    if (m?.length !== (axis ? 16 : 6)) return undefined;
    return axis ? stepOf(m, true) : [m[0], m[1], m[2], m[3], m[4], m[5]];
  }
  if (family === 'rotate') {
    const angle = degrees(tokens.pop() as Token, units);
    const vector = AXES.get(axis || 'z') ?? allDefined(tokens.map((token) => parseNumber(token, units)));
    return angle === undefined || !vector || tokens.length !== (axis === '3d' ? 3 : 0)
      ? undefined
      : stepOf(rotation(vector, angle), axis !== '');
  }
  if (axis === '3d' ? tokens.length !== 3 : tokens.length > (axis ? 1 : 2)) return undefined;
  const alongAxes = <T>([first, second, third]: T[], rest: T, fallback = rest) =>
    axis.length === 1
      ? [...'xyz'].map((each) => (each === axis ? first : rest))
      : [first, second ?? fallback, third ?? rest];
  if (family === 'translate') {
    const lengths = allDefined(tokens.map((token) => parseLength(token, units)));
    const [x, y, z] = alongAxes(lengths ?? [], 0);
    return lengths && moving(x, y, is3d ? z : undefined);
  }
  const values = allDefined(tokens.map((token) => (family === 'scale' ? parseFactor : degrees)(token, units)));
  if (!values || (family === 'skew' && is3d)) return undefined;
  const [x, y, z] = family === 'scale' ? alongAxes(values, 1, values[0]) : alongAxes(values, 0);
  return stepOf(family === 'scale' ? scaling(x, y, z) : skewing(x, y), is3d);
}

type Steps = readonly TransformStep[];

/** Null stands for `none`. */
const orNone = (parse: ValueType<Steps>['parse']): ValueType<Steps | null> => ({
  parse: (tokens, units) => (soleKeyword(tokens) === 'none' ? null : parse(tokens, units)),
});

export const transform = orNone((tokens, units) => allDefined(tokens.map((token) => step(token, units))));

export const translate = orNone((tokens, units) => {
  const lengths = allDefined(tokens.map((token) => parseLength(token, units)));
  return lengths && lengths.length <= 3 ? allDefined([moving(lengths[0], lengths[1] ?? 0, lengths[2])]) : undefined;
});

export const scale = orNone((tokens, units) => {
  const factors = allDefined(tokens.map((token) => parseFactor(token, units)));
  return factors && factors.length <= 3 ? [[factors[0], 0, 0, factors[1] ?? factors[0], 0, 0]] : undefined;
});

export const rotate = orNone((tokens, units) => {
  const turn = tokens.find((token) => token.type !== 'number' && degrees(token, units) !== undefined);
  const rest = tokens.filter((token) => token !== turn);
  const vector =
    rest.length > 1 ? allDefined(rest.map((token) => parseNumber(token, units))) : AXES.get(rest[0]?.keyword ?? 'z');
  return turn && vector?.length === 3
    ? [stepOf(rotation(vector, degrees(turn, units) ?? 0), rest.length > 0)]
    : undefined;
});

/** `size` is what percentages refer to. */
export function transformMatrix(steps: Steps, size: Viewport): Matrix3d {
  return steps.reduce(
    (matrix, [a, b, c, d, x, y, whole = fromAffine([a, b, c, d, 0, 0])]) => {
      return product(matrix, whole.toSpliced(12, 2, resolveLength(x, size.width), resolveLength(y, size.height)));
    },
    translation(0, 0, 0),
  );
}

/** https://drafts.fxtf.org/geometry/#parse-a-string-into-an-abstract-matrix; undefined if it is not valid. */
export function parseMatrix(text: string): { matrix: Matrix3d; is2D: boolean } | undefined {
  let isRelative = false;
  const tokens = parseTokens(text || 'none');
  const steps = transform.parse(tokens, () => {
    isRelative = true;
    return 1;
  });
  if (steps === undefined || tokens.length === 0 || isRelative) return undefined;
  if (steps?.some((each) => typeof each[4] !== 'number' || typeof each[5] !== 'number')) return undefined;
  return { matrix: transformMatrix(steps ?? [], { width: 0, height: 0 }), is2D: !steps?.some((each) => each[6]) };
}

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
