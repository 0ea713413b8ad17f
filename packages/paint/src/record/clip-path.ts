// https://drafts.csswg.org/css-shapes/#supported-basic-shapes
import { resolveLength, splitAt } from '@lb/css';
import type { Rect } from '@lb/layout';
import type { Shape } from '../display-list.js';
import type { Looks } from './looks.js';
import { ellipse, inset, polygon, positionIn } from './shapes.js';

/** From the top left of the box. Undefined if `clip-path` is no basic shape. */
export function basicShapeOf(looks: Looks, { width, height }: Rect): Shape | undefined {
  const { value, children } = looks.tokens('clip-path').find(({ type }) => type === 'function') ?? {};
  if (!children) return undefined;
  const resolve = (index: number, basis: number, tokens = children) => {
    const length = looks.length(tokens[index]);
    return length === undefined ? undefined : resolveLength(length, basis);
  };
  const isEvenOdd = children[0]?.keyword === 'evenodd';
  if (value === 'path') return { path: children.find(({ type }) => type === 'string')?.value ?? '', isEvenOdd };
  if (value === 'polygon') {
    const points = splitAt(children, ',').filter((point) => point.length === 2);
    return {
      ...polygon(points.flatMap((point) => [resolve(0, width, point) ?? 0, resolve(1, height, point) ?? 0])),
      isEvenOdd,
    };
  }
  if (value === 'inset') {
    const round = children.findIndex(({ keyword }) => keyword === 'round');
    const [top, right = top, bottom = top, left = right] = round < 0 ? children : children.slice(0, round);
    const cuts = [top, right, bottom, left].map((token, side) => resolve(0, side % 2 ? width : height, [token]) ?? 0);
    const radii =
      round < 0 ? undefined : Array.from({ length: 8 }, (_, i) => resolve(round + 1, i % 2 ? height : width) ?? 0);
    return {
      ...inset({ x: 0, y: 0, width, height }, { top: cuts[0], right: cuts[1], bottom: cuts[2], left: cuts[3] }),
      radii,
    };
  }
  if (value !== 'circle' && value !== 'ellipse') return undefined;
  const at = children.findIndex(({ keyword }) => keyword === 'at');
  const [x, y] = positionIn({ width, height }, at < 0 ? [] : children.slice(at + 1), looks);
  const sizes = at < 0 ? children : children.slice(0, at);
  const radius = (index: number, basis: number, ...distances: number[]) =>
    resolve(index, basis, sizes) ?? (sizes[index]?.keyword === 'farthest-side' ? Math.max : Math.min)(...distances);
  return value === 'circle'
    ? ellipse(x, y, radius(0, Math.hypot(width, height) / Math.SQRT2, x, y, width - x, height - y))
    : ellipse(x, y, radius(0, width, x, width - x), radius(1, height, y, height - y));
}
