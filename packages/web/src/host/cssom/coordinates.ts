// Between the coordinates of an element, of its frame's viewport, and of the tab's.
import type { NodeId } from '@lb/dom';
import { boundingOf, IDENTITY, invert, type Layout, type Matrix, multiply, transformPoint } from '@lb/layout';
import type { Page } from '../page.js';
import type { Frame } from '../scope.js';

type Point = [x: number, y: number];

/** From an element's border box to its padding or content box. */
export function insetOf(layout: Layout, element: NodeId, box: 'padding' | 'content'): Point {
  const length = (property: string) => Number.parseFloat(layout.resolvedValue(element, property)) || 0;
  const along = (side: string) => length(`border-${side}-width`) + (box === 'content' ? length(`padding-${side}`) : 0);
  return [along('left'), along('top')];
}

/** From an element's padding or content box to its viewport. */
function matrixOfBox(layout: Layout, element: NodeId, box: 'padding' | 'content'): Matrix {
  const { rects, matrix } = layout.untransformed?.(element) ?? { rects: layout.clientRects(element), matrix: IDENTITY };
  const { x = 0, y = 0 } = boundingOf(rects) ?? {};
  const [left, top] = insetOf(layout, element, box);
  return multiply(matrix, [1, 0, 0, 1, x + left, y + top]);
}

/** From a frame's viewport to that of its tab or popup. */
export function matrixOfFrame(page: Page, { parent, element }: Frame): Matrix {
  if (!parent) return IDENTITY;
  return multiply(matrixOfFrame(page, parent), matrixOfBox(page.layoutOf(parent.window), element, 'content'));
}

const backThrough = (matrix: Matrix, x: number, y: number) => transformPoint(invert(matrix) ?? IDENTITY, x, y);

/** A point of the tab's viewport, in that of a frame. */
export const pointInFrame = (page: Page, frame: Frame, x: number, y: number): Point =>
  backThrough(matrixOfFrame(page, frame), x, y);

/** A point of an element's viewport, from its padding edge. */
export const pointInElement = (layout: Layout, element: NodeId, x: number, y: number): Point =>
  backThrough(matrixOfBox(layout, element, 'padding'), x, y);
