import { Box, type Child, Flag, TextBox } from '../boxes/box.js';
import { traitsOf } from '../boxes/traits.js';
import { FAR } from '../geometry/effects.js';
import { type Effect, type Frames, splitIntoColumns } from '../geometry/frames.js';
import { startsAtRight } from '../geometry/overflow.js';
import { boundingOf, containsPoint, intersection, moved, transformRect } from '../geometry/rects.js';
import type { Hidden, Rect } from '../layout.js';

/** What a clip leaves must be larger than this both ways. Pages hide things from sight in boxes of one pixel. */
const SLIVER = 1;

const scrolls = (overflow: string) => overflow === 'auto' || overflow === 'scroll';

/** Takes a rectangle through a transform or into columns. */
function displaced(rect: Rect, effect: Effect): Rect {
  if (effect.kind === 'transform') return transformRect(effect.matrix, rect);
  return effect.kind === 'columns' ? (boundingOf(splitIntoColumns(rect, effect.columns, effect.top)) as Rect) : rect;
}

/** What the clips on a box leave of it as things are scrolled now, in the viewport's coordinates. */
export function clippedRect(frames: Frames, child: Child): Rect | null {
  let rect = boundingOf(frames.localRects(child));
  for (let effect = frames.effectsOn(child); effect && rect; effect = effect.outer) {
    rect = 'rect' in effect ? intersection(rect, effect.rect) : displaced(rect, effect);
  }
  return rect;
}

/** What scrolling can show of a rectangle inside a box. Along an axis that scrolls, it can be anywhere in the port. */
function throughOverflow(frames: Frames, rect: Rect, box: Box, port: Rect): Rect | null {
  const { overflowX, overflowY } = box.style;
  const [across, down] = [scrolls(overflowX), scrolls(overflowY)];
  const visible = intersection(rect, port);
  if (
    (!across && !down) ||
    (visible &&
      visible.width > SLIVER &&
      visible.height > SLIVER &&
      visible.width === rect.width &&
      visible.height === rect.height)
  )
    return visible;
  const { innerX, innerY } = frames.of(box);
  const area = moved(frames.scrollableArea(box), innerX, innerY - box.shift);
  const [xs, ys] = [across ? area : port, down ? area : port];
  const reachable = intersection(rect, { x: xs.x, y: ys.y, width: xs.width, height: ys.height });
  if (!reachable || reachable.width === 0 || reachable.height === 0) return null;
  return {
    x: across ? port.x : reachable.x,
    y: down ? port.y : reachable.y,
    width: (across ? port : reachable).width,
    height: (down ? port : reachable).height,
  };
}

/** The part of the page that scrolling the viewport can show. A page that locks its scrolling is still read to its end. */
function pageArea(frames: Frames, root: Box): Rect {
  const { innerX, innerY } = frames.of(root);
  const html = root.children[0] as Box;
  const body = html.children.find((child) => child instanceof Box && child.is(Flag.LendsOverflow));
  const { style } = body ?? html;
  const { overflowX } = style;
  const locked = overflowX === 'hidden' || overflowX === 'clip';
  const x = locked ? 0 : startsAtRight(style) ? innerX + root.width - FAR : innerX;
  return { x, y: innerY, width: locked ? root.width : FAR, height: FAR };
}

/** Tells why geometry keeps boxes from sight, for as long as nothing moves. */
export class Reach {
  private readonly page: Rect;

  constructor(
    private readonly frames: Frames,
    private readonly root: Box,
  ) {
    this.page = pageArea(frames, root);
  }

  /** A quick test that most of a page passes: its first fragment has a size, is on the page, and nothing clips it. */
  isInTheOpen(child: Child): boolean {
    const isText = child instanceof TextBox;
    const { style, rects } = child;
    const frame = this.frames.of(isText ? (child.parent as Box) : child);
    if ((isText ? frame.inner : frame.own) !== null || style.visibility !== 'visible' || traitsOf(style).faded)
      return false;
    if (rects)
      return rects[2] > 0 && rects[3] > 0 && containsPoint(this.page, frame.innerX + rects[0], frame.innerY + rects[1]);
    return !isText && child.width > 0 && child.height > 0 && containsPoint(this.page, frame.x, frame.y);
  }

  /** Looks at the box's own fragments only, not at what overflows it. */
  hiddenBy(child: Child, element: Hidden['element']): Hidden | null {
    const { frames, root } = this;
    let rect = boundingOf(frames.localRects(child));
    let area = this.page;
    let mover = element;
    if (!rect || rect.width === 0 || rect.height === 0) return { reason: 'zero-size', element };
    for (let effect = frames.effectsOn(child); effect; effect = effect.outer) {
      if ('rect' in effect) {
        const before: Rect = rect;
        rect =
          effect.kind === 'overflow'
            ? throughOverflow(frames, before, effect.box, effect.rect)
            : intersection(before, effect.rect);
        const isSliver = (size: 'width' | 'height') =>
          !rect || (rect[size] <= SLIVER && (rect[size] < before[size] || effect?.kind === 'clip'));
        if (!rect || isSliver('width') || isSliver('height')) return { reason: 'clipped', element: effect.box.node };
      } else {
        rect = displaced(rect, effect);
        if (rect.width < 0.01 || rect.height < 0.01) return { reason: 'zero-size', element: effect.box.node };
        if (effect.kind === 'fixed') area = { x: 0, y: 0, width: root.width, height: root.height };
        if (mover === element && effect.kind !== 'columns') mover = effect.box.node;
      }
    }
    const shown = intersection(rect, area);
    return shown && shown.width > 0 && shown.height > 0
      ? null
      : { reason: 'off-page', element: moverOf(child) ?? mover };
  }
}

/** The nearest box that is likely to have moved something off the page. */
function moverOf(child: Child): Hidden['element'] | undefined {
  for (let box = child instanceof Box ? child : child.parent; box; box = box.parent) {
    const { position, textIndent, left, top, right } = box.style;
    const isOffset = position !== 'static' && [left, top, right].some((inset) => inset !== 'auto' && inset !== 0);
    if (
      isOffset ||
      box.traits.transformed ||
      box.edges.marginLeft < -box.width / 2 ||
      (textIndent !== 0 && box.kind === 'flow')
    )
      return box.node;
  }
  return undefined;
}
