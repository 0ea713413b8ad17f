import type { Rect } from '../layout.js';

export type Matrix = readonly [a: number, b: number, c: number, d: number, x: number, y: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** Applies `second` first. */
export function multiply([a, b, c, d, x, y]: Matrix, second: Matrix): Matrix {
  const [e, f, g, h, u, v] = second;
  return [a * e + c * f, b * e + d * f, a * g + c * h, b * g + d * h, a * u + c * v + x, b * u + d * v + y];
}

export function invert([a, b, c, d, x, y]: Matrix): Matrix | null {
  const scale = a * d - b * c;
  return scale === 0
    ? null
    : [d / scale, -b / scale, -c / scale, a / scale, (c * y - d * x) / scale, (b * x - a * y) / scale];
}

/** The bounds of points given as x and y in turn. */
export function boundsOf(points: readonly number[]): Rect | null {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i + 1 < points.length; i += 2) {
    left = Math.min(left, points[i]);
    right = Math.max(right, points[i]);
    top = Math.min(top, points[i + 1]);
    bottom = Math.max(bottom, points[i + 1]);
  }
  return left > right ? null : { x: left, y: top, width: right - left, height: bottom - top };
}

/** Huge scales multiply, and must not take coordinates to where adding one changes nothing. */
const bounded = (value: number) => Math.max(-1e12, Math.min(value || 0, 1e12));

export function transformRect([a, b, c, d, e, f]: Matrix, { x, y, width, height }: Rect): Rect {
  return {
    x: bounded(a * x + c * y + e + Math.min(0, a * width) + Math.min(0, c * height)),
    y: bounded(b * x + d * y + f + Math.min(0, b * width) + Math.min(0, d * height)),
    width: bounded(Math.abs(a * width) + Math.abs(c * height)),
    height: bounded(Math.abs(b * width) + Math.abs(d * height)),
  };
}

export const transformPoint = ([a, b, c, d, e, f]: Matrix, x: number, y: number): [x: number, y: number] => [
  a * x + c * y + e,
  b * x + d * y + f,
];

export function moved({ x, y, width, height }: Rect, across: number, down: number): Rect {
  return { x: x + across, y: y + down, width, height };
}

export function union(a: Rect | null, b: Rect | null): Rect | null {
  if (!a || !b) return a ?? b;
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** Null if they do not even touch. */
export function intersection(a: Rect, b: Rect): Rect | null {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  const height = Math.min(a.y + a.height, b.y + b.height) - y;
  return width < 0 || height < 0 ? null : { x, y, width, height };
}

export function containsPoint(rect: Rect, x: number, y: number): boolean {
  return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

/** https://drafts.csswg.org/cssom-view/#dom-element-getboundingclientrect */
export function boundingOf(rects: readonly Rect[]): Rect | null {
  if (rects.length < 2) return rects[0] ?? null;
  return (
    rects.reduce((all: Rect | null, rect) => (rect.width > 0 && rect.height > 0 ? union(all, rect) : all), null) ??
    rects[0]
  );
}
