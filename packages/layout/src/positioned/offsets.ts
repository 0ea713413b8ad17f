import type { Length } from '@lb/css';
import { type Box, Flag } from '../boxes/box.js';
import type { Rect } from '../layout.js';
import { resolve } from '../sizing/edges.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export const ORIGIN: Point = { x: 0, y: 0 };

/** The nearest ancestor that is no inline box. */
export function blockAround(box: Box): Box {
  let block = box.parent ?? box;
  while (block.kind === 'inline' && block.parent) block = block.parent;
  return block;
}

/** How far `position: relative` moves a box. It moves nothing else, so layout leaves it out. */
export function relativeOffset(box: Box): Point {
  const { position, top, right, bottom, left } = box.style;
  if (position !== 'relative' || (top === 'auto' && right === 'auto' && bottom === 'auto' && left === 'auto'))
    return ORIGIN;
  const block = blockAround(box);
  const width = block.width - block.edges.horizontal;
  const hasHeight =
    block.kind === 'grid' ||
    block.is(Flag.Anonymous) ||
    block.style.height !== 'auto' ||
    !Number.isNaN(block.space?.basis);
  const down = (inset: Length | 'auto') =>
    inset === 'auto' || (typeof inset === 'object' && !hasHeight)
      ? undefined
      : resolve(inset, block.height - block.edges.vertical);
  const usesRight = right !== 'auto' && (left === 'auto' || block.style.direction === 'rtl');
  return {
    x: usesRight ? -resolve(right, width) : left === 'auto' ? 0 : resolve(left, width),
    y: down(top) ?? 0 - (down(bottom) ?? 0),
  };
}

/** https://drafts.csswg.org/css-position/#stickypos-insets. All three rectangles are in the same coordinates. */
export function stickyOffset({ style, edges }: Box, own: Rect, limits: Rect, port: Rect): Point {
  const along = (
    before: Length | 'auto',
    after: Length | 'auto',
    at: 'x' | 'y',
    size: 'width' | 'height',
    margins: [number, number],
  ) => {
    const [start, end] = [own[at], own[at] + own[size]];
    const forward =
      before === 'auto'
        ? 0
        : Math.min(port[at] + resolve(before, port[size]) - start, limits[at] + limits[size] - margins[1] - end);
    const back =
      after === 'auto'
        ? 0
        : Math.min(end - port[at] - port[size] + resolve(after, port[size]), start - limits[at] - margins[0]);
    return forward > 0 ? forward : 0 - Math.max(0, back);
  };
  return {
    x: along(style.left, style.right, 'x', 'width', [edges.marginLeft, edges.marginRight]),
    y: along(style.top, style.bottom, 'y', 'height', [edges.marginTop, edges.marginBottom]),
  };
}
