import type { Alignment, Length } from '@lb/css';
import { alignmentShare, autoMarginShare } from '../block/alignment.js';
import type { Box } from '../boxes/box.js';
import { gridAreaOf } from '../grid/lines.js';
import type { Rect } from '../layout.js';
import { edgesOf, resolve } from '../sizing/edges.js';
import { layOut, request } from '../sizing/lay-out.js';
import { clampHeight, orElse, ratioOf, usedWidth } from '../sizing/sizes.js';
import { relativeOffset } from './offsets.js';

export interface Placement {
  /** Where the box would have been, among its parent's children. */
  readonly x: number;
  readonly y: number;
  /** How much of its margin box lies before that point: 0, a half or 1. */
  readonly shareX: number;
  readonly shareY: number;
  containingBlock: Box | null;
  /** What its insets count from, among the containing block's children. */
  area: Rect | null;
}

export function setStaticPosition(box: Box, x: number, y: number, shareX: number, shareY: number): void {
  box.note({ placement: { x, y, shareX, shareY, containingBlock: null, area: null } });
}

/** The box whose children's coordinates this one's are in. */
export function geometryParent(box: Box): Box | null {
  return box.details.placement?.containingBlock ?? box.parent;
}

export function holdsFixed(box: Box): boolean {
  if (box.details.drawing) return true;
  // A filter on the root element is the one that makes no containing block.
  return box.traits.holdsFixed && box.kind !== 'inline' && (box.parent?.parent !== null || box.traits.transformed);
}

export function paddingBox({ width, height, edges: { border } }: Box): Rect {
  return {
    x: border.left,
    y: border.top,
    width: Math.max(0, width - border.left - border.right),
    height: Math.max(0, height - border.top - border.bottom),
  };
}

export function areaIn(block: Box, child: Box): Rect {
  const { rects, edges } = block;
  if (block.kind === 'grid') return gridAreaOf(block, child, paddingBox(block));
  if (block.kind !== 'inline') return paddingBox(block);
  if (!rects) return { x: 0, y: 0, width: 0, height: 0 };
  const [x, y] = [rects[0] + edges.border.left, rects[1] + edges.border.top];
  const [left, top, width, height] = rects.slice(-4);
  return {
    x,
    y,
    width: Math.max(0, left + width - edges.border.right - x),
    height: Math.max(0, top + height - edges.border.bottom - y),
  };
}

/** The room that insets leave along one axis, and how a smaller box sits in it. */
interface Span {
  readonly start: number;
  readonly size: number;
  readonly share: number;
  /** Both insets are given. */
  readonly pinned: boolean;
}

function spanOf(
  before: Length | 'auto',
  after: Length | 'auto',
  size: number,
  point: number,
  share: number,
  align: number,
): Span {
  const start = before === 'auto' ? 0 : resolve(before, size);
  const room = size - start - (after === 'auto' ? 0 : resolve(after, size));
  if (before !== 'auto' && after !== 'auto') return { start, size: Math.max(0, room), share: align, pinned: true };
  if (before !== 'auto' || after !== 'auto')
    return { start, size: room, share: Number(before === 'auto'), pinned: false };
  const reach = share === 0 ? size - point : share === 1 ? point : 2 * Math.min(point, size - point);
  return { start: point - reach * share, size: reach, share, pinned: false };
}

const fills = (alignment: Alignment) => alignment === 'auto' || alignment === 'normal' || alignment === 'stretch';

/** https://drafts.csswg.org/css-position/#abspos-layout. Returns the room that the insets leave. */
export function place(box: Box, block: Box, area = areaIn(block, box)): Rect {
  const { style } = box;
  const { placement } = box.details;
  if (!placement) return area;
  let [x, y] = [placement.x - area.x, placement.y - area.y + block.shift];
  if (block === box.parent && block.kind === 'grid')
    [x, y] = [area.width * placement.shareX, area.height * placement.shareY];
  for (let inner = box.parent; inner && inner !== block; inner = geometryParent(inner)) {
    const offset = relativeOffset(inner);
    x += inner.x + offset.x;
    y += inner.y + offset.y + inner.shift;
  }
  const rightToLeft = block.style.direction === 'rtl';
  const justified = alignmentShare(style.justifySelf, false, rightToLeft);
  const across = spanOf(
    style.left,
    style.right,
    area.width,
    x,
    placement.shareX,
    rightToLeft ? 1 - justified : justified,
  );
  const down = spanOf(style.top, style.bottom, area.height, y, placement.shareY, alignmentShare(style.alignSelf));
  const edges = edgesOf(box, area.width);
  const mayStretch = box.kind !== 'table' && !box.details.natural?.replaced;
  const stretchesAcross = mayStretch && across.pinned && fills(style.justifySelf);
  const followsWidth = ratioOf(box) > 0 && (stretchesAcross || style.width !== 'auto');
  const stretchesDown = mayStretch && down.pinned && fills(style.alignSelf) && style.height === 'auto' && !followsWidth;
  const height = stretchesDown ? clampHeight(box, down.size - edges.marginsDown, edges, area.height) : Number.NaN;
  const width = usedWidth(box, area.width, area.height, across.size, stretchesAcross, height);
  layOut(box, request(width, area.width, area.height, stretchesDown ? orElse(height, 0) : 'own'));
  const freeAcross = across.size - box.width - edges.marginsAcross;
  const freeDown = down.size - box.height - edges.marginsDown;
  const marginShare = across.pinned ? autoMarginShare(style.marginLeft, style.marginRight) : undefined;
  const shareX = marginShare === 0.5 && freeAcross < 0 ? Number(rightToLeft) : (marginShare ?? across.share);
  const shareY = (down.pinned ? autoMarginShare(style.marginTop, style.marginBottom) : undefined) ?? down.share;
  box.x = area.x + across.start + freeAcross * shareX + edges.marginLeft;
  box.y = area.y + down.start + freeDown * shareY + edges.marginTop - block.shift;
  placement.containingBlock = block;
  placement.area = area;
  return { x: area.x + across.start, y: area.y + down.start, width: across.size, height: down.size };
}
