import { Containment } from '@lb/css';
import { Box, type Child, Flag, TextBox } from '../boxes/box.js';
import type { Rect } from '../layout.js';
import { relativeOffset } from '../positioned/offsets.js';
import { geometryParent, paddingBox } from '../positioned/out-of-flow.js';
import { overflowClipOf, transformOf } from './effects.js';
import { intersection, moved, transformRect, union } from './rects.js';

function fragmentBounds({ rects }: Child): Rect | null {
  let bounds: Rect | null = null;
  for (let i = 0; rects && i < rects.length; i += 4) {
    if (rects[i + 2] > 0)
      bounds = union(bounds, { x: rects[i], y: rects[i + 1], width: rects[i + 2], height: rects[i + 3] });
  }
  return bounds;
}

/** https://drafts.csswg.org/css-overflow/#scrollable */
class OverflowWalk {
  /** What out-of-flow boxes add to their containing blocks, which the walk reaches later. */
  private readonly escaped = new Map<Box | null, Rect | null>();

  /** The bounds of a box's content, from its border box. */
  contentOf(box: Box): Rect | null {
    // Only a box that has a layout of its own learns when its content changes.
    const isKept = box.space !== null && !box.is(Flag.HoldsOutOfFlow);
    const bounds = isKept && box.overflow !== undefined ? box.overflow : this.measure(box);
    if (isKept) box.overflow = bounds;
    return bounds && box.shift !== 0 ? moved(bounds, 0, box.shift) : bounds;
  }

  private measure(box: Box): Rect | null {
    let bounds: Rect | null = null;
    for (const child of box.children) {
      const rect = child instanceof TextBox ? fragmentBounds(child) : this.boundsOf(child);
      const block = child instanceof Box && child.traits.outOfFlow ? geometryParent(child) : box;
      if (block && !block.parent && child.style.position === 'fixed') continue;
      if (block === box) bounds = union(bounds, rect);
      else this.escaped.set(block, union(this.escaped.get(block) ?? null, rect));
    }
    const { columns } = box.details;
    if (columns)
      bounds = {
        x: 0,
        y: 0,
        width: Math.max(box.width, columns.stride * (columns.starts.length - 1)),
        height: box.height,
      };
    return this.escaped.size > 0 ? union(bounds, this.escaped.get(box) ?? null) : bounds;
  }

  private boundsOf(box: Box): Rect | null {
    const isInline = box.kind === 'inline' || box.kind === 'break';
    const clip = overflowClipOf(box);
    let content =
      box.children.length > 0 && !(box.traits.containment & Containment.Layout) ? this.contentOf(box) : null;
    if (content && clip) content = intersection(content, clip);
    const own = isInline
      ? fragmentBounds(box)
      : box.width > 0 && box.height > 0
        ? { x: 0, y: 0, width: box.width, height: box.height }
        : null;
    const bounds = union(own, content);
    if (!bounds) return null;
    const matrix = transformOf(box, 0, 0);
    const { x, y } = relativeOffset(box);
    return moved(matrix ? transformRect(matrix, bounds) : bounds, box.x + x, box.y + y);
  }
}

export const startsAtRight = ({ writingMode, direction }: Box['style']): boolean =>
  writingMode === 'horizontal-tb' ? direction === 'rtl' : writingMode.endsWith('rl');

/** All that scrolling a box could show, from its border box. What lies before the start is out of reach. */
export function scrollableArea(box: Box, rightToLeft: boolean): Rect {
  const port = paddingBox(box);
  const { edges } = box;
  const all = union(port, new OverflowWalk().contentOf(box)) as Rect;
  let [right, bottom] = [all.x + all.width, all.y + all.height];
  if (box.isScrollContainer || !box.parent) {
    // The padding at the end, and the margins before it, can be scrolled to.
    bottom = Math.max(bottom, box.contentHeight + edges.vertical - edges.border.bottom);
    for (const child of box.children) {
      if (child instanceof TextBox || child.traits.outOfFlow || child.kind === 'inline') continue;
      const margins = box.kind === 'flow' ? 0 : 1;
      right = Math.max(
        right,
        child.x + child.width + margins * child.edges.marginRight + edges.right - edges.border.right,
      );
      bottom = Math.max(
        bottom,
        child.y + child.height + margins * child.edges.marginBottom + edges.bottom - edges.border.bottom,
      );
    }
  }
  const { flexDirection } = box.style;
  const backwards = rightToLeft !== (box.kind === 'flex' && flexDirection === 'row-reverse');
  const upwards = box.kind === 'flex' && flexDirection === 'column-reverse';
  const [x, y] = [backwards ? all.x : port.x, upwards ? all.y : port.y];
  return {
    x,
    y,
    width: (backwards ? port.x + port.width : right) - x,
    height: (upwards ? port.y + port.height : bottom) - y,
  };
}
