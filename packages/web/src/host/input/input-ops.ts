import { labeledControl, NONE, type NodeId, State } from '@lb/dom';
import {
  activeWindow,
  boolean,
  element,
  node,
  nodeOrNone,
  number,
  oneOf,
  op,
  packNodes,
  string,
} from '../bridge/op.js';
import { pointInFrame } from '../cssom/coordinates.js';
import type { Page } from '../page.js';
import { topOf } from '../scope.js';
import { hitTest } from './hit-testing.js';
import { parentAcrossFrames, reveal, scrollChain } from './scrolling.js';
import { nextTabStop } from './tab-order.js';

function ancestry(page: Page, start: NodeId): NodeId[] {
  const elements: NodeId[] = [];
  for (let each = start; each; each = parentAcrossFrames(page, each)) if (page.dom.isElement(each)) elements.push(each);
  return elements;
}

/** Moves `:hover` or `:active` to an element, its ancestors, and the controls that they label. */
function movePointerState(page: Page, state: 'Hover' | 'Active', target: NodeId): void {
  const { dom, pointedAt } = page;
  const marked = ancestry(page, target).flatMap((each) =>
    [each, dom.tag(each) === 'label' ? labeledControl(dom, each) : NONE].filter(Boolean),
  );
  for (const old of pointedAt[state])
    if (dom.isElement(old) && !marked.includes(old)) dom.setState(old, State[state], false);
  for (const each of marked) dom.setState(each, State[state], true);
  pointedAt[state] = marked;
}

export const inputOps = {
  hitTest: op([activeWindow, number, number], (page, top, x, y) => hitTest(page, top.frame, x, y)),
  /** A point of the top viewport in a window's own, on the axis 0 or 1. */
  pointInWindow: op(
    [activeWindow, number, number, number],
    (page, { frame }, x, y, axis) => pointInFrame(page, frame, x, y)[axis],
  ),
  topWindowOf: op([activeWindow], (_page, { frame }) => topOf(frame).window.id),
  /** An element and those around it, through shadow trees and frames. */
  ancestry: op([node], (page, start) => packNodes(ancestry(page, start))),
  movePointerState: op([oneOf('Hover', 'Active'), nodeOrNone], movePointerState),
  nextTabStop: op([activeWindow, nodeOrNone, boolean], (page, top, from, isBackward) =>
    nextTabStop(page, top.document, from, isBackward),
  ),
  scrollChain: op([node, number, number], scrollChain),
  reveal: op([element], (page, target) => reveal(page, target, 'nearest')),
  chooseFiles: op([element], (page, input) => {
    const owner = page.windowOf(input);
    if (owner) page.tab.tell({ kind: 'fileChooser', frame: owner.frame.id, input });
  }),
  dragStarted: op([activeWindow, string], ({ tab }, top, data) =>
    tab.tell({ kind: 'dragStarted', frame: top.frame.id, data }),
  ),
  /** A paste is the user's own doing, so it reads what any origin wrote. */
  pastedContents: op([], ({ tab }) => tab.clipboard?.contents ?? '[]'),
};
