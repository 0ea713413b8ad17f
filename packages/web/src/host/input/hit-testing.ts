import { documentElement, followingShadowIncluding, NONE, type NodeId } from '@lb/dom';
import { type Rect, transformRect } from '@lb/layout';
import { matrixOfFrame, pointInFrame } from '../cssom/coordinates.js';
import type { Page } from '../page.js';
import { type Frame, topOf } from '../scope.js';
import { parentAcrossFrames } from './scrolling.js';

/** The element at a point of the top viewport, looking into frames of any origin. */
export function hitTest(page: Page, frame: Frame, x: number, y: number): NodeId {
  const [hit = NONE] = page.layoutOf(frame.window).elementsFromPoint(...pointInFrame(page, frame, x, y));
  const inner = page.frameOf(hit);
  return (
    (inner && hitTest(page, inner, x, y)) ||
    hit ||
    (frame.parent ? NONE : documentElement(page.dom, frame.window.document))
  );
}

export function boxInTop(page: Page, element: NodeId): Rect | null {
  const window = page.windowOf(element);
  const box = window && page.layoutOf(window).boundingRect(element);
  return box ? transformRect(matrixOfFrame(page, window.frame), box) : null;
}

export interface Aim {
  readonly x: number;
  readonly y: number;
  readonly hit: NodeId;
  /** What is hit is the element or lies in it. */
  readonly isOnTarget: boolean;
}

/** How many boxes of an element and its content are tried. */
const TRIED = 20;

/** The middle of the first of an element's boxes, as far as it is in view, where a click gets to it. */
export function aim(page: Page, element: NodeId): Aim | null {
  const window = page.dom.isConnected(element) ? page.windowOf(element) : undefined;
  if (!window) return null;
  const layout = page.layoutOf(window);
  const matrix = matrixOfFrame(page, window.frame);
  const { width, height } = page.tab.options.viewport;
  const aims: Aim[] = [];
  for (let node = element; node && aims.length < TRIED; node = followingShadowIncluding(page.dom, node, element)) {
    const clip = layout.visibleRect(node);
    for (const box of clip ? layout.clientRects(node) : []) {
      const middle = (axis: 'x' | 'y', size: 'width' | 'height', limit: number) => {
        const edges = [box, clip as Rect]
          .map((rect) => transformRect(matrix, rect))
          .map((rect) => [rect[axis], rect[axis] + rect[size]]);
        const [from, to] = [Math.max(0, edges[0][0], edges[1][0]), Math.min(limit, edges[0][1], edges[1][1])];
        return to > from ? (from + to) / 2 : Number.NaN;
      };
      const [x, y] = [middle('x', 'width', width), middle('y', 'height', height)];
      if (Number.isNaN(x + y)) continue;
      const hit = hitTest(page, topOf(window.frame), x, y);
      let around = hit;
      while (around && around !== element) around = parentAcrossFrames(page, around);
      if (around) return { x, y, hit, isOnTarget: true };
      aims.push({ x, y, hit, isOnTarget: false });
    }
  }
  return aims[0] ?? null;
}
