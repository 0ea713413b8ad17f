import type { Box } from '../boxes/box.js';

/** The margin box of a float, in the coordinates of its formatting context. */
interface Float {
  readonly onLeft: boolean;
  /** The side that faces the content. */
  readonly edge: number;
  readonly top: number;
  readonly bottom: number;
}

/** The room between floats over some height. */
export interface Band {
  left: number;
  right: number;
  /** Where the first of the floats that narrow it ends; Infinity if none does. */
  until: number;
}

/** The floats of a block formatting context, seen from a box whose border box starts at `x` and `y` in it. */
export interface FloatView {
  readonly space: FloatSpace;
  readonly x: number;
  readonly y: number;
  /** Where the nearest limit on the height of an ancestor falls. Floats that reach below it hang out of that ancestor. */
  readonly limit: number;
}

/** With more floats than this, those above the point that layout has reached are dropped. */
const CROWD = 32;

/** https://drafts.csswg.org/css2/#float-position */
export class FloatSpace {
  leftBottom = -Infinity;
  rightBottom = -Infinity;
  private floats: Float[] = [];
  /** Those that a later float may still meet. */
  private recent: Float[] = [];
  /** No float goes higher than an earlier one. */
  private floor = -Infinity;

  get bottom(): number {
    return Math.max(this.leftBottom, this.rightBottom);
  }

  reachesBelow(y: number): boolean {
    return this.leftBottom > y || this.rightBottom > y;
  }

  clearance(clear: Box['style']['clear']): number {
    return clear === 'none'
      ? -Infinity
      : clear === 'left'
        ? this.leftBottom
        : clear === 'right'
          ? this.rightBottom
          : this.bottom;
  }

  band(top: number, height: number, left: number, right: number): Band {
    if (this.floats.length > CROWD) this.floats = this.floats.filter((float) => float.bottom > top);
    return bandAmong(this.floats, top, height, left, right);
  }

  /** Places a float that has its size, no higher than `top` and between `left` and `right`. */
  place(box: Box, view: FloatView, top: number, left: number, right: number): void {
    const { edges, style } = box;
    const width = box.width + edges.marginsAcross;
    const height = Math.max(0, box.height + edges.marginsDown);
    let y = Math.max(top, this.floor, this.clearance(style.clear));
    let band = bandAmong(this.recent, y, height, left, right);
    while (band.right - band.left < width - 0.001 && band.until < Infinity) {
      y = band.until;
      band = bandAmong(this.recent, y, height, left, right);
    }
    const onLeft = style.float === 'left';
    const x = onLeft ? band.left : band.right - width;
    const float = { onLeft, edge: onLeft ? x + width : x, top: y, bottom: y + height };
    if (y > this.floor) this.recent = this.recent.filter((other) => other.bottom > y);
    this.floor = y;
    if (height > 0) {
      this.floats.push(float);
      this.recent.push(float);
    }
    if (onLeft) this.leftBottom = Math.max(this.leftBottom, float.bottom);
    else this.rightBottom = Math.max(this.rightBottom, float.bottom);
    box.x = x + edges.marginLeft - view.x;
    box.y = y + edges.marginTop - view.y;
  }
}

function bandAmong(floats: readonly Float[], top: number, height: number, left: number, right: number): Band {
  const band = { left, right, until: Infinity };
  for (const float of floats) {
    if (float.bottom <= top || (float.top > top && float.top >= top + height)) continue;
    if (float.onLeft ? float.edge <= left : float.edge >= right) continue;
    if (float.onLeft) band.left = Math.max(band.left, float.edge);
    else band.right = Math.min(band.right, float.edge);
    band.until = Math.min(band.until, float.bottom);
  }
  return band;
}
