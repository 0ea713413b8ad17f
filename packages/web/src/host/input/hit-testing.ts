import { documentElement, NONE, type NodeId } from '@lb/dom';
import type { Page } from '../page.js';
import type { Frame } from '../scope.js';

/** Where a frame's viewport starts in that of its tab or popup. */
export function originOfFrame(page: Page, { parent, element }: Frame): [x: number, y: number] {
  if (!parent) return [0, 0];
  const [x, y] = originOfFrame(page, parent);
  const layout = page.layoutOf(parent.window);
  const box = layout.boundingRect(element);
  const edge = (side: string) =>
    [`border-${side}-width`, `padding-${side}`].reduce(
      (sum, property) => sum + (Number.parseFloat(layout.resolvedValue(element, property)) || 0),
      0,
    );
  return [x + (box?.x ?? 0) + edge('left'), y + (box?.y ?? 0) + edge('top')];
}

/** The element at a point of the top viewport, looking into frames of any origin. */
export function hitTest(page: Page, frame: Frame, x: number, y: number): NodeId {
  const [left, top] = originOfFrame(page, frame);
  const [hit = NONE] = page.layoutOf(frame.window).elementsFromPoint(x - left, y - top);
  const inner = page.frameOf(hit);
  return (
    (inner && hitTest(page, inner, x, y)) ||
    hit ||
    (frame.parent ? NONE : documentElement(page.dom, frame.window.document))
  );
}
