import type { NodeId } from '@lb/dom';
import { Box, type Child, Flag, PSEUDO, TextBox } from '../boxes/box.js';
import { traitsOf } from '../boxes/traits.js';
import { type Effect, type Frames, splitIntoColumns } from '../geometry/frames.js';
import { startsAtRight } from '../geometry/overflow.js';
import { boundingOf, containsPoint, intersection, moved, transformRect } from '../geometry/rects.js';
import type { Rect } from '../layout.js';
import type { Scene, Step } from './sight.js';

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

function stepOf(frames: Frames, effect: Effect): Step {
  const { box } = effect;
  const element = box.node;
  if (effect.kind === 'fixed') return { kind: 'fixed', element };
  if (!('rect' in effect)) return { kind: 'move', element, displace: (rect) => displaced(rect, effect) };
  if (effect.kind === 'clip') return { kind: 'clip', element, port: effect.rect };
  const { overflowX, overflowY } = box.style;
  const scrollableArea = () => {
    const { innerX, innerY } = frames.of(box);
    return moved(frames.scrollableArea(box), innerX, innerY - box.shift);
  };
  return { kind: 'overflow', element, port: effect.rect, overflowX, overflowY, scrollableArea };
}

/** lb's own boxes, as the rule of visibility asks about them. */
export function sceneOf(frames: Frames, root: Box, partOf: (node: NodeId) => Child | undefined): Scene<Child> {
  const { innerX: x, innerY: y } = frames.of(root);
  const html = root.children[0] as Box;
  const { style } = html.children.find((child) => child instanceof Box && child.is(Flag.LendsOverflow)) ?? html;
  return {
    viewport: { width: root.width, height: root.height },
    page: { x, y, overflowX: style.overflowX, startsAtRight: startsAtRight(style) },
    partOf,
    moverOf,
    rectOf: (child) => boundingOf(frames.localRects(child)),
    stepsOn(child) {
      const steps: Step[] = [];
      for (let effect = frames.effectsOn(child); effect; effect = effect.outer) steps.push(stepOf(frames, effect));
      return steps;
    },
    pseudosOf: (box) =>
      box instanceof Box ? box.children.filter((each) => each instanceof Box && each.is(PSEUDO)) : [],
    isLeaf: (box) => box instanceof Box && (box.kind === 'replaced' || box.children.length === 0),
    isLineBreak: (box) => box instanceof Box && box.kind === 'break',
  };
}

/** A quick test that most of a page passes: its first fragment has a size, is on the page, and nothing clips it. */
export function isInTheOpen(frames: Frames, page: Rect, child: Child): boolean {
  const isText = child instanceof TextBox;
  const { style, rects } = child;
  const frame = frames.of(isText ? (child.parent as Box) : child);
  if ((isText ? frame.inner : frame.own) !== null || style.visibility !== 'visible' || traitsOf(style).faded)
    return false;
  if (rects)
    return rects[2] > 0 && rects[3] > 0 && containsPoint(page, frame.innerX + rects[0], frame.innerY + rects[1]);
  return !isText && child.width > 0 && child.height > 0 && containsPoint(page, frame.x, frame.y);
}

/** The nearest box that is likely to have moved something off the page. */
function moverOf(child: Child): NodeId | undefined {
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
