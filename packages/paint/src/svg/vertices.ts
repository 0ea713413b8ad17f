// https://svgwg.org/svg2-draft/painting.html#RenderingMarkers
import { curvesOf } from '@lb/layout/boxes';

export interface Vertex {
  readonly x: number;
  readonly y: number;
  /** The directions in which the path comes and goes, in radians. */
  arriving?: number;
  leaving?: number;
}

/** From the first point to the first that differs from it. */
function directionOf(points: readonly (readonly number[])[]): number | undefined {
  const [[x, y]] = points;
  const next = points.find((point) => point[0] !== x || point[1] !== y);
  return next && Math.atan2(next[1] - y, next[0] - x);
}

export function verticesOf(path: string): Vertex[] {
  const vertices: Vertex[] = [];
  let start: number[] = [];
  curvesOf(path, (command, values, x, y) => {
    if (command === 'M') {
      start = values;
      vertices.push({ x: values[0], y: values[1] });
      return;
    }
    const numbers = [x, y, ...(command === 'Z' ? start : values)];
    const points = numbers.flatMap((_, i) => (i % 2 ? [] : [numbers.slice(i, i + 2)]));
    vertices[vertices.length - 1].leaving = directionOf(points);
    const backwards = directionOf(points.reverse());
    vertices.push({
      x: points[0][0],
      y: points[0][1],
      arriving: backwards === undefined ? backwards : backwards + Math.PI,
    });
  });
  return vertices;
}

export function angleAt({ arriving, leaving }: Vertex): number {
  if (arriving === undefined || leaving === undefined) return arriving ?? leaving ?? 0;
  return Math.atan2(Math.sin(arriving) + Math.sin(leaving), Math.cos(arriving) + Math.cos(leaving));
}
