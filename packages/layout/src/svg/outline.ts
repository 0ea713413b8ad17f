import svgPath from 'svgpath';
import { boundsOf } from '../geometry/rects.js';
import type { Rect } from '../layout.js';
import type { Point } from '../positioned/offsets.js';

/** A curve becomes this many lines, which keeps its length within a ten-thousandth. */
const STEPS = Array.from({ length: 48 }, (_, step) => (step + 1) / 48);
/** Past this many points, a curve keeps only its ends and extremes. */
const MAX_POINTS = 500_000;

/** Where a cubic Bézier curve turns back along one axis. */
function extremes([p0, p1, p2, p3]: readonly number[]): number[] {
  const [a, b, c] = [p3 - p0 + 3 * (p1 - p2), 2 * (p0 - 2 * p1 + p2), p1 - p0];
  const root = Math.sqrt(b * b - 4 * a * c);
  const roots = Math.abs(a) < 1e-9 ? [-c / b] : [(root - b) / (2 * a), (-root - b) / (2 * a)];
  return roots.filter((t) => t > 0 && t < 1);
}

const onCurve = ([p0, p1, p2, p3]: readonly number[], t: number) =>
  (1 - t) ** 3 * p0 + 3 * (1 - t) * t * ((1 - t) * p1 + t * p2) + t ** 3 * p3;

/** Goes through path data, up to its first error, as the commands M, L, Q, C and Z, each with the point that it starts at. */
export function curvesOf(data: string, visit: (command: string, values: number[], x: number, y: number) => void): void {
  const path = svgPath(data).abs().unshort().unarc();
  path.iterate(([command, ...given], _index, x, y) => {
    const values: number[] = given;
    if (command === 'H') visit('L', [values[0], y], x, y);
    else if (command === 'V') visit('L', [x, values[0]], x, y);
    else visit(command, values, x, y);
  });
}

/** A shape as straight lines. */
export class Outline {
  /** The points of each subpath, as x and y in turn. */
  private readonly subpaths: number[][] = [];

  constructor(data: string) {
    let points: number[] = [];
    let count = 0;
    curvesOf(data, (command, values, x, y) => {
      if (command === 'M') points = [];
      if (command === 'M') this.subpaths.push(points);
      if (command === 'C' || command === 'Q') {
        const [xs, ys] = [x, y].map((from, axis) => {
          const [first, second, third] = values.filter((_, index) => index % 2 === axis);
          return command === 'C'
            ? [from, first, second, third]
            : [from, (from + 2 * first) / 3, (second + 2 * first) / 3, second];
        });
        const stops = [...(count < MAX_POINTS ? STEPS : [1]), ...extremes(xs), ...extremes(ys)].sort((a, b) => a - b);
        for (const t of stops) points.push(onCurve(xs, t), onCurve(ys, t));
        count += stops.length;
      } else points.push(...(command === 'Z' ? points.slice(0, 2) : values));
    });
  }

  get bounds(): Rect | null {
    return boundsOf(this.subpaths.filter((points) => points.length > 2 || this.subpaths.length === 1).flat());
  }

  get length(): number {
    let length = 0;
    for (const [x1, y1, x2, y2] of this.lines(false)) length += Math.hypot(x2 - x1, y2 - y1);
    return length;
  }

  pointAt(distance: number): Point {
    let rest = Math.max(0, distance);
    let [x = 0, y = 0] = this.subpaths[0] ?? [];
    for (const [x1, y1, x2, y2] of this.lines(false)) {
      const length = Math.hypot(x2 - x1, y2 - y1);
      if (rest < length) return { x: x1 + ((x2 - x1) * rest) / length, y: y1 + ((y2 - y1) * rest) / length };
      rest -= length;
      [x, y] = [x2, y2];
    }
    return { x, y };
  }

  encloses({ x, y }: Point, fillRule: string): boolean {
    let winding = 0;
    for (const [x1, y1, x2, y2] of this.lines(true)) {
      if (y1 <= y !== y2 <= y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)) winding += Math.sign(y2 - y1);
    }
    return (fillRule === 'evenodd' ? winding % 2 : winding) !== 0;
  }

  passesWithin({ x, y }: Point, distance: number): boolean {
    for (const [x1, y1, x2, y2] of this.lines(false)) {
      const [across, down] = [x2 - x1, y2 - y1];
      const along = Math.max(0, Math.min(((x - x1) * across + (y - y1) * down) / (across ** 2 + down ** 2) || 0, 1));
      if (Math.hypot(x1 + along * across - x, y1 + along * down - y) <= distance) return true;
    }
    return false;
  }

  private *lines(closed: boolean): Generator<number[]> {
    for (const points of this.subpaths) {
      for (let i = 0; i + 3 < points.length; i += 2) yield points.slice(i, i + 4);
      if (closed) yield [...points.slice(-2), ...points.slice(0, 2)];
    }
  }
}
