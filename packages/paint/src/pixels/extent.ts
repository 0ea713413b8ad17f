// How far items reach, so that a layer is no larger than what is drawn in it.
import type { Group, Item, Shape } from '../display-list.js';
import type { Stock } from './stock.js';

export type Extent = readonly [left: number, top: number, right: number, bottom: number];

const NOTHING: Extent = [Infinity, Infinity, -Infinity, -Infinity];

export const isEmpty = ([left, top, right, bottom]: Extent) => !(left < right && top < bottom);

const grown = ([left, top, right, bottom]: Extent, by: number): Extent => [
  left - by,
  top - by,
  right + by,
  bottom + by,
];

const joined = (a: Extent, b: Extent): Extent => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[2], b[2]),
  Math.max(a[3], b[3]),
];

function ofPoints(points: readonly number[]): Extent {
  let extent = NOTHING;
  for (let i = 0; i < points.length; i += 2)
    extent = joined(extent, [points[i], points[i + 1], points[i], points[i + 1]]);
  return extent;
}

export class Extents {
  private readonly known = new Map<Group, Extent>();

  constructor(private readonly stock: Stock) {}

  /** In the group's own space, before its clip. */
  inside(group: Group): Extent {
    let extent = this.known.get(group);
    if (!extent) {
      extent = group.items.reduce((all, item) => joined(all, this.of(item)), NOTHING);
      for (const filter of group.filters ?? []) {
        if (filter.kind === 'blur') extent = grown(extent, 3 * filter.deviation);
        else if (filter.kind === 'graph') extent = this.ofShape(filter.region);
        else if (filter.kind === 'shadow') extent = grown(extent, 3 * filter.blur + Math.hypot(filter.x, filter.y));
      }
      this.known.set(group, extent);
    }
    return extent;
  }

  private ofShape(shape: Shape): Extent {
    if (!('path' in shape)) return [shape.x, shape.y, shape.x + shape.width, shape.y + shape.height];
    const bounds = this.stock.path(shape)?.getBounds();
    return bounds ? [bounds[0], bounds[1], bounds[2], bounds[3]] : NOTHING;
  }

  of(item: Item): Extent {
    if ('rect' in item) return this.ofShape(item.rect);
    if (item.kind === 'glyphs')
      return grown(ofPoints(item.places), 3 * (item.size + (item.blur ?? 0) + (item.pen?.width ?? 0)));
    if (item.kind === 'shape')
      return grown(
        this.ofShape(item.shape),
        1 + 3 * (item.blur ?? 0) + (item.pen ? (item.pen.width * Math.max(2, item.pen.miterLimit ?? 4)) / 2 : 0),
      );
    let [left, top, right, bottom] = item.backdrop && item.clip ? this.ofShape(item.clip) : this.inside(item);
    if (item.clip) {
      const clip = this.ofShape(item.clip);
      [left, top, right, bottom] = [
        Math.max(left, clip[0]),
        Math.max(top, clip[1]),
        Math.min(right, clip[2]),
        Math.min(bottom, clip[3]),
      ];
    }
    if (isEmpty([left, top, right, bottom])) return NOTHING;
    const [a, b, c, d, e, f] = item.matrix ?? [1, 0, 0, 1, 0, 0];
    return ofPoints([left, right].flatMap((x) => [top, bottom].flatMap((y) => [a * x + c * y + e, b * x + d * y + f])));
  }
}
