import type { NodeId } from '@lb/dom';
import type { Columns } from '../block/columns.js';
import { Box, type Child, Flag, TextBox } from '../boxes/box.js';
import type { Rect, Untransformed } from '../layout.js';
import { blockAround, ORIGIN, type Point, relativeOffset, stickyOffset } from '../positioned/offsets.js';
import { geometryParent, paddingBox } from '../positioned/out-of-flow.js';
import { clamp } from '../sizing/sizes.js';
import { overflowClipOf, ownClipOf, transformOf } from './effects.js';
import { scrollableArea, startsAtRight } from './overflow.js';
import { IDENTITY, type Matrix, moved, multiply, transformRect } from './rects.js';

/**
 * Something that an ancestor does to all that it holds. A chain of these leads from a box out to the viewport.
 * Coordinates are those of the viewport as they would be with no transforms or columns.
 */
export type Effect = { readonly outer: Effect | null; readonly box: Box } & (
  | { readonly kind: 'transform'; readonly matrix: Matrix }
  | { readonly kind: 'clip' | 'overflow'; readonly rect: Rect }
  | { readonly kind: 'columns'; readonly columns: Columns; readonly top: number }
  /** It stays put while the viewport scrolls. */
  | { readonly kind: 'fixed' }
);

/** Where a box is. */
export interface Frame {
  readonly generation: number;
  readonly x: number;
  readonly y: number;
  /** The effects on the box itself, and those on its content. */
  readonly own: Effect | null;
  readonly inner: Effect | null;
  /** What the positions of its children count from. */
  readonly innerX: number;
  readonly innerY: number;
}

/** Cuts a rectangle of the tall column into its parts in the columns that are shown. */
export function splitIntoColumns(rect: Rect, { starts, stride, offset }: Columns, top: number): Rect[] {
  const [from, to] = [rect.y - top, rect.y + rect.height - top];
  const parts: Rect[] = [];
  // Text may poke a little out of its line, and must not be cut for that.
  const slack = Math.min(rect.height / 2, 4);
  const first = Math.max(
    0,
    starts.findLastIndex((start) => start <= from + slack),
  );
  for (let column = first; column === first || starts[column] < to - slack; column++) {
    const start = column === first ? from : starts[column];
    const end = starts[column + 1] < to - slack ? starts[column + 1] : to;
    parts.push({
      x: rect.x + offset + column * stride,
      y: top + starts[0] + start - starts[column],
      width: rect.width,
      height: end - start,
    });
  }
  return parts;
}

/** Places boxes in the viewport, each when it is first asked for, until a layout or a scroll moves things. */
export class Frames {
  generation = 0;
  private readonly areas = new Map<Box, Rect>();

  /** `positions` are the scroll offsets by element, and the viewport's under the document. */
  constructor(private readonly positions: Map<NodeId, Point>) {}

  scrolled(): void {
    this.generation++;
  }

  laidOut(): void {
    this.generation++;
    this.areas.clear();
  }

  /** From the box's border box. */
  scrollableArea(box: Box): Rect {
    let area = this.areas.get(box);
    if (!area) {
      area = scrollableArea(box, startsAtRight(principalStyle(box)));
      this.areas.set(box, area);
    }
    return area;
  }

  clampScroll(box: Box, { x, y }: Point): Point {
    if (x === 0 && y === 0) return ORIGIN;
    const area = this.scrollableArea(box);
    const port = paddingBox(box);
    const along = (value: number, start: number, excess: number) => Math.round(clamp(value, start, start + excess)) + 0;
    return {
      x: along(x, area.x - port.x, area.width - port.width),
      y: along(y, area.y - port.y, area.height - port.height),
    };
  }

  scrollOf(box: Box): Point {
    const wanted =
      this.positions.size > 0 && !box.is(Flag.Anonymous | Flag.Before | Flag.After)
        ? this.positions.get(box.node)
        : undefined;
    if (!wanted || (box.parent && !box.isScrollContainer)) return ORIGIN;
    const position = this.clampScroll(box, wanted);
    this.positions.set(box.node, position);
    return position;
  }

  of(box: Box): Frame {
    if (box.frame?.generation === this.generation) return box.frame;
    const parent = geometryParent(box);
    const outer = parent && this.of(parent);
    if (outer && box.traits.undisturbed && !box.details.columns && !box.details.drawing) {
      const { inner } = outer;
      const x = outer.innerX + box.x;
      const y = outer.innerY + box.y;
      box.frame = { generation: this.generation, x, y, own: inner, inner, innerX: x, innerY: y + box.shift };
      return box.frame;
    }
    const isFixed = box.style.position === 'fixed' && parent?.parent === null;
    let own: Effect | null = isFixed ? { kind: 'fixed', outer: null, box } : (outer?.inner ?? null);
    const offset = relativeOffset(box);
    let x = box.x + offset.x + (outer && !isFixed ? outer.innerX : 0);
    let y = box.y + offset.y + (outer && !isFixed ? outer.innerY : 0);
    if (box.style.position === 'sticky' && box.kind !== 'inline') {
      const stuck = this.stickyOffset(box, { x, y, width: box.width, height: box.height });
      x += stuck.x;
      y += stuck.y;
    }
    const matrix = transformOf(box, x, y);
    if (matrix) own = { kind: 'transform', outer: own, box, matrix };
    const clip = ownClipOf(box);
    if (clip) own = { kind: 'clip', outer: own, box, rect: moved(clip, x, y) };
    let inner = own;
    const overflow = overflowClipOf(box);
    if (overflow) inner = { kind: 'overflow', outer: inner, box, rect: moved(overflow, x, y) };
    const scroll = this.scrollOf(box);
    const [innerX, innerY] = [x - scroll.x, y - scroll.y + box.shift];
    const { columns } = box.details;
    if (columns) inner = { kind: 'columns', outer: inner, box, columns, top: innerY };
    box.frame = { generation: this.generation, x, y, own, inner, innerX, innerY };
    return box.frame;
  }

  effectsOn(child: Child): Effect | null {
    return child instanceof TextBox ? this.of(child.parent as Box).inner : this.of(child).own;
  }

  /** The fragments of a box or text, before the effects on it. */
  localRects(child: Child, withBlocksInside = true): Rect[] {
    const isText = child instanceof TextBox;
    const frame = this.of(isText ? (child.parent as Box) : child);
    if (!isText && child.kind !== 'inline' && child.kind !== 'break')
      return [{ x: frame.x, y: frame.y, width: child.width, height: child.height }];
    const rects: Rect[] = [];
    const own = child.rects ?? [];
    for (let i = 0; i < own.length; i += 4) {
      rects.push({ x: frame.innerX + own[i], y: frame.innerY + own[i + 1], width: own[i + 2], height: own[i + 3] });
    }
    if (!isText && withBlocksInside && child.children.length > 0 && own.length > 4)
      this.addBlocksInside(child, child, rects);
    return rects;
  }

  /** In the viewport. */
  rects(child: Child): Rect[] {
    let rects = this.localRects(child);
    for (let effect = this.effectsOn(child); effect; effect = effect.outer) {
      const current = effect;
      if (current.kind === 'transform') rects = rects.map((rect) => transformRect(current.matrix, rect));
      else if (current.kind === 'columns')
        rects = rects.flatMap((rect) => splitIntoColumns(rect, current.columns, current.top));
    }
    return rects;
  }

  /** Nothing if it is in columns, which no one matrix describes. */
  untransformed(child: Child): Untransformed | undefined {
    let matrix = IDENTITY;
    for (let effect = this.effectsOn(child); effect; effect = effect.outer) {
      if (effect.kind === 'columns') return undefined;
      if (effect.kind === 'transform') matrix = multiply(effect.matrix, matrix);
    }
    return { rects: this.localRects(child), matrix };
  }

  /** The transforms on a box, as one. */
  matrixOn(box: Box): Matrix {
    let matrix = IDENTITY;
    for (let effect = this.of(box).own; effect; effect = effect.outer)
      if (effect.kind === 'transform') matrix = multiply(effect.matrix, matrix);
    return matrix;
  }

  /** An inline box takes in the whole width of the lines that blocks inside it stand on. */
  private addBlocksInside(inline: Box, parent: Box, rects: Rect[]): void {
    for (const child of parent.children) {
      if (!(child instanceof Box) || child.traits.outOfFlow || child.traits.floating) continue;
      if (child.kind === 'inline') this.addBlocksInside(inline, child, rects);
      else if (!child.is(Flag.InlineLevel)) {
        const { width, edges } = blockAround(inline);
        const { x, y } = this.of(inline);
        rects.splice(-1, 0, {
          x: x + edges.left,
          y: y + child.y,
          width: width - edges.horizontal,
          height: child.height,
        });
      }
    }
  }

  private stickyOffset(box: Box, own: Rect): Point {
    let block = blockAround(box);
    while (block.kind === 'row' || block.kind === 'section') block = blockAround(block);
    let scroller = block;
    while (scroller.parent && !scroller.isScrollContainer) scroller = geometryParent(scroller) as Box;
    const contentBox = ({ width, height, edges }: Box, x: number, y: number) =>
      ({
        x: x + edges.left,
        y: y + edges.top,
        width: width - edges.horizontal,
        height: height - edges.vertical,
      }) as Rect;
    const [around, port] = [this.of(block), this.of(scroller)];
    const limits = block === scroller ? this.scrollableArea(block) : contentBox(block, 0, 0);
    return stickyOffset(box, own, moved(limits, around.innerX, around.innerY), contentBox(scroller, port.x, port.y));
  }
}

/** The viewport takes its direction from the body, or else from the root element. */
function principalStyle(box: Box): Box['style'] {
  if (box.parent) return box.style;
  const root = box.children[0] as Box | undefined;
  return (root?.children.find((child) => box.environment.dom.tag(child.node) === 'body') ?? root ?? box).style;
}
