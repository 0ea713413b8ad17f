// https://drafts.csswg.org/css-writing-modes/#vertical-layout. The content of a turned box is given logical styles, laid
// out as horizontal writing, and then put in its true places. So all that reads geometry sees only physical boxes.
import type { WritingMode } from '@lb/css';
import { Box, Flag } from '../boxes/box.js';
import { traitsOf } from '../boxes/traits.js';
import type { Size } from '../layout.js';
import { setStaticPosition } from '../positioned/out-of-flow.js';
import { contentWidths, type Widths } from '../sizing/intrinsic.js';
import { layOutContent, type Space } from '../sizing/lay-out.js';
import { clamp, knownInnerHeight, maxHeightOf, orElse } from '../sizing/sizes.js';
import { isVertical, logicalStyle, physicalRect, transposed, turnEdges } from './logical.js';

/** What is out of flow is placed by physical insets, whatever its parent's writing mode. */
export function markTurned(box: Box, parent: Box): void {
  const [own, outer] = [box.style.writingMode, box.traits.outOfFlow ? 'horizontal-tb' : parent.style.writingMode];
  if (own === outer || box.kind === 'replaced' || box.kind === 'inline' || box.kind === 'break') return;
  box.flags |= Flag.Turned | Flag.Independent | (isVertical(own) === isVertical(outer) ? 0 : Flag.ShrinksToFit);
}

function seeFrom(box: Box, mode: WritingMode): void {
  const { seenFrom } = box.traits;
  const { natural } = box.details;
  box.style = logicalStyle(box.style, mode);
  box.traits = traitsOf(box.style);
  box.edges = turnEdges(box.edges, seenFrom, mode);
  box.override &&= { ...box.override, edges: turnEdges(box.override.edges, seenFrom, mode) };
  if (natural && isVertical(seenFrom) !== isVertical(mode)) box.note({ natural: transposed(natural) });
}

function seeContentFrom(parent: Box, mode: WritingMode): void {
  for (const child of parent.children) {
    if (!(child instanceof Box) || child.traits.outOfFlow) continue;
    seeFrom(child, mode);
    child.clearCaches();
    if (!child.is(Flag.Turned) && child.kind !== 'replaced') seeContentFrom(child, mode);
  }
}

/** `block` is the box that the children's positions count from, and `shift` how far it moves them. */
function placeContent(parent: Box, block: Size, shift: number, mode: WritingMode): void {
  const place = (x: number, y: number, width: number, height: number) =>
    physicalRect({ x, y: y + shift, width, height }, block, mode);
  for (const child of parent.children) {
    const { rects } = child;
    // Such lines have their tops towards the end of the block, and so the smaller half of their leading.
    const { above, lineHeight, font } = traitsOf(child.style);
    const leading = mode === 'vertical-lr' ? lineHeight - 2 * above + font.ascent - font.descent : 0;
    for (let i = 0; rects && i < rects.length; i += 4) {
      const { x, y, width, height } = place(rects[i], rects[i + 1] + leading, rects[i + 2], rects[i + 3]);
      rects.splice(i, 4, x, y, width, height);
    }
    if (!(child instanceof Box)) continue;
    const { placement } = child.details;
    if (placement) {
      const { x, y } = place(placement.x, placement.y, 0, 0);
      const share = physicalRect(
        { x: placement.shareX, y: placement.shareY, width: 0, height: 0 },
        { width: 1, height: 1 },
        mode,
      );
      setStaticPosition(child, x, y, share.x, share.y);
    } else if (child.kind === 'inline') placeContent(child, block, shift, mode);
    else if (child.kind !== 'break') {
      if (!child.is(Flag.Turned) && child.kind !== 'replaced') placeContent(child, child, child.shift, mode);
      Object.assign(child, place(child.x, child.y, child.width, child.height), { shift: 0, contentHeight: 0 });
      if (child.details.columns) child.note({ columns: undefined });
    }
  }
}

/** Runs `work` with a box and its content seen from the box's own writing mode. */
function turned<T>(box: Box, work: () => T): T {
  const { width, edges, traits } = box;
  const mode = box.style.writingMode;
  seeFrom(box, mode);
  seeContentFrom(box, mode);
  if (box.details.table) box.note({ table: undefined });
  const result = work();
  seeContentFrom(box, 'horizontal-tb');
  seeFrom(box, traits.seenFrom);
  Object.assign(box, { width, edges, baseline: Number.NaN, lastBaseline: Number.NaN });
  return result;
}

const isOrthogonal = ({ style, traits }: Box) => isVertical(style.writingMode) !== isVertical(traits.seenFrom);

/** https://drafts.csswg.org/css-writing-modes/#orthogonal-auto: how long its lines may be, where it has no height. */
function roomForLines({ parent, edges, traits, environment: { viewport } }: Box): number {
  const fallback = isVertical(traits.seenFrom) ? viewport.width : viewport.height;
  const limit = parent ? maxHeightOf(parent, parent.traits.edges, Number.NaN) - parent.traits.edges.vertical : Infinity;
  return orElse(knownInnerHeight(parent), Math.min(limit, fallback)) - edges.marginsDown - edges.vertical;
}

/** Lays out an orthogonal box's content. `outer` is its space as its parent sees it, whose width may be NaN. */
function layOutAcross(box: Box, outer: Omit<Space, 'basis'>, done?: (content: number) => void): Size {
  const room = roomForLines(box);
  return turned(box, () => {
    // The root element fills the viewport.
    let width = box.parent?.parent ? outer.height : orElse(outer.height, room);
    if (Number.isNaN(width)) {
      const { min, max } = contentWidths(box);
      width = clamp(Math.ceil(clamp(room, min, max) * 64 - 1e-3) / 64, outer.minHeight, outer.maxHeight);
    }
    box.width = width + box.edges.horizontal;
    const height = layOutContent(
      box,
      { width, height: outer.width, minHeight: 0, maxHeight: Infinity, basis: outer.width },
      null,
    );
    done?.(height);
    return { width, height };
  });
}

export function turnedWidths(box: Box): Widths {
  if (!isOrthogonal(box)) return turned(box, () => contentWidths(box));
  box.edges = box.override?.edges ?? box.traits.edges;
  const maxHeight = maxHeightOf(box, box.edges, knownInnerHeight(box.parent)) - box.edges.vertical;
  const { height } = layOutAcross(box, { width: Number.NaN, height: knownInnerHeight(box), minHeight: 0, maxHeight });
  box.space = null;
  return { min: height, max: height };
}

/** Returns the height of the content, as the box's parent sees it. */
export function layOutTurned(box: Box, space: Space): number {
  const { writingMode, display, verticalAlign } = box.style;
  const isCell = display === 'table-cell';
  const share =
    box.is(Flag.Button) || (isCell && verticalAlign === 'middle') ? 0.5 : Number(isCell && verticalAlign === 'bottom');
  const finish = (height: number, content: number) => {
    const size = { width: box.width, height: height + box.edges.vertical };
    placeContent(box, size, Math.max(0, height - content) * share, writingMode);
    if (box.details.columns) box.note({ columns: undefined });
    box.flags |= Flag.HeightSensitive;
    return content;
  };
  if (isOrthogonal(box)) return layOutAcross(box, space, (content) => finish(space.width, content)).width;
  return turned(box, () => {
    const content = layOutContent(box, space, null);
    return finish(orElse(space.height, clamp(content, space.minHeight, space.maxHeight)), content);
  });
}
