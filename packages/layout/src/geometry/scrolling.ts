import { type ComputedStyle, declaredLength, resolveLength } from '@lb/css';
import type { NodeId } from '@lb/dom';
import type { Box, Child } from '../boxes/box.js';
import type { Rect, ScrollAlignment } from '../layout.js';
import type { Point } from '../positioned/offsets.js';
import { paddingBox } from '../positioned/out-of-flow.js';
import { type Frames, splitIntoColumns } from './frames.js';
import { boundingOf, intersection, moved, transformRect } from './rects.js';

/** Grows a rectangle by `scroll-margin`, or shrinks it by `scroll-padding`. */
function adjusted(rect: Rect, style: ComputedStyle, kind: 'margin' | 'padding'): Rect {
  const [top, right, bottom, left] = ['top', 'right', 'bottom', 'left'].map(
    (side, index) =>
      (kind === 'margin' ? 1 : -1) *
      resolveLength(declaredLength(style, `scroll-${kind}-${side}`) ?? 0, index % 2 ? rect.width : rect.height),
  );
  return { x: rect.x - left, y: rect.y - top, width: rect.width + left + right, height: rect.height + top + bottom };
}

/** https://drafts.csswg.org/cssom-view/#determine-the-scroll-into-view-position, along one axis. */
function distance(
  alignment: ScrollAlignment,
  start: number,
  size: number,
  portStart: number,
  portSize: number,
): number {
  const [toStart, toEnd] = [start - portStart, start + size - portStart - portSize];
  const isOutOfView = toStart >= portSize || toEnd <= -portSize;
  if (alignment === 'if-needed' ? isOutOfView : alignment !== 'nearest')
    return alignment === 'start' ? toStart : alignment === 'end' ? toEnd : (toStart + toEnd) / 2;
  return toStart * toEnd <= 0 ? 0 : Math.abs(toStart) < Math.abs(toEnd) ? toStart : toEnd;
}

/** The positions that bring a box, or a part of it, into view, for each scroll container round it that has to move, innermost first. */
export function positionsToReveal(
  frames: Frames,
  root: Box,
  target: Child,
  part: Rect | null,
  block: ScrollAlignment,
  inline: ScrollAlignment,
): Map<NodeId, Point> {
  const positions = new Map<NodeId, Point>();
  const own = part ?? boundingOf(frames.localRects(target));
  if (!own) return positions;
  let rect = adjusted(own, target.style, 'margin');
  const reveal = (scroller: Box, style: ComputedStyle) => {
    const { x, y } = frames.of(scroller);
    const port = moved(paddingBox(scroller), x, y);
    const view = adjusted(port, style, 'padding');
    const old = frames.scrollOf(scroller);
    const next = frames.clampScroll(scroller, {
      x: old.x + distance(inline, rect.x, rect.width, view.x, view.width),
      y: old.y + distance(block, rect.y, rect.height, view.y, view.height),
    });
    if (next.x !== old.x || next.y !== old.y) positions.set(scroller.node, next);
    rect = moved(rect, old.x - next.x, old.y - next.y);
    rect = intersection(rect, port) ?? rect;
  };
  for (let effect = frames.effectsOn(target); effect; effect = effect.outer) {
    if (effect.kind === 'fixed') return positions;
    if (effect.kind === 'transform') rect = transformRect(effect.matrix, rect);
    else if (effect.kind === 'columns') rect = splitIntoColumns(rect, effect.columns, effect.top)[0];
    else if (effect.kind === 'overflow' && effect.box.isScrollContainer) reveal(effect.box, effect.box.style);
  }
  reveal(root, root.children[0].style);
  return positions;
}
