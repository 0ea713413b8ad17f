import {
  COMMENT_NODE,
  children,
  contains,
  DOCUMENT_FRAGMENT_NODE,
  DOCUMENT_TYPE_NODE,
  type Dom,
  following,
  followingSubtree,
  isText,
  NONE,
  type NodeId,
  PROCESSING_INSTRUCTION_NODE,
} from '@lb/dom';
import { fail } from '../bridge/op.js';
import type { Page } from '../page.js';
import { cloneNode } from './clone.js';
import { childAt, indexOf, isCharacterData, lengthOf, type Point, type Range } from './live-ranges.js';
import { ensureValidity, preInsert, replaceData, splitText } from './mutation.js';

export function commonAncestor(dom: Dom, { start, end }: Range): NodeId {
  let ancestor = start.node;
  while (!contains(dom, ancestor, end.node)) ancestor = dom.parent(ancestor);
  return ancestor;
}

function childToward(dom: Dom, ancestor: NodeId, node: NodeId): NodeId {
  let child = node === ancestor ? NONE : node;
  while (child && dom.parent(child) !== ancestor) child = dom.parent(child);
  return child;
}

type Mode = 'clone' | 'extract' | 'delete';

/** Clones, extracts or deletes what lies between two points, putting any result into `into`. */
function processBetween(page: Page, start: Point, end: Point, mode: Mode, into: NodeId): void {
  const { dom } = page;
  const copyOf = (node: NodeId, deep: boolean) => cloneNode(page, node, dom.owner(node), deep);
  if (start.node === end.node && isCharacterData(dom, start.node)) {
    if (mode !== 'delete') {
      const copy = copyOf(start.node, false);
      dom.setData(copy, dom.data(copy).slice(start.offset, end.offset));
      dom.insert(into, copy);
    }
    if (mode !== 'clone') replaceData(page, start.node, start.offset, end.offset - start.offset, '');
    return;
  }
  const ancestor = commonAncestor(dom, { start, end });
  const first = childToward(dom, ancestor, start.node);
  const last = childToward(dom, ancestor, end.node);
  const contained = children(dom, ancestor).slice(
    first ? indexOf(dom, first) + 1 : start.offset,
    last ? indexOf(dom, last) : end.offset,
  );
  if (mode !== 'delete' && contained.some((node) => dom.type(node) === DOCUMENT_TYPE_NODE)) {
    fail('HierarchyRequestError', 'The range contains a doctype.');
  }
  const processPartly = (node: NodeId, from: Point, to: Point) => {
    const shell = mode === 'delete' || isCharacterData(dom, node) ? NONE : copyOf(node, false);
    if (shell) dom.insert(into, shell);
    processBetween(page, from, to, mode, shell || into);
  };
  if (first) processPartly(first, start, { node: first, offset: lengthOf(dom, first) });
  for (const node of contained) {
    if (mode === 'delete') dom.remove(node);
    else dom.insert(into, mode === 'clone' ? copyOf(node, true) : node);
  }
  if (last) processPartly(last, { node: last, offset: 0 }, end);
}

/** https://dom.spec.whatwg.org/#concept-range-extract, and cloning and deleting, which take the same steps. */
export function processContents(page: Page, range: Range, mode: Mode): NodeId {
  const { dom } = page;
  const [start, end] = [{ ...range.start }, { ...range.end }];
  const fragment = mode === 'delete' ? NONE : dom.createFragment(dom.owner(start.node));
  if (start.node === end.node && start.offset === end.offset) return fragment;
  const ancestor = commonAncestor(dom, range);
  const first = childToward(dom, ancestor, start.node);
  const collapsed = first ? { node: ancestor, offset: indexOf(dom, first) + 1 } : start;
  processBetween(page, start, end, mode, fragment);
  if (mode !== 'clone') Object.assign(range, { start: { ...collapsed }, end: { ...collapsed } });
  return fragment;
}

/** https://dom.spec.whatwg.org/#concept-range-insert */
export function insertIntoRange(page: Page, range: Range, node: NodeId): void {
  const { dom } = page;
  const { node: container, offset } = range.start;
  const type = dom.type(container);
  const inText = isText(dom, container);
  if (
    type === PROCESSING_INSTRUCTION_NODE ||
    type === COMMENT_NODE ||
    container === node ||
    (inText && !dom.parent(container))
  ) {
    fail('HierarchyRequestError', 'A node cannot be inserted at the start of this range.');
  }
  let reference = inText ? container : childAt(dom, container, offset);
  const parent = reference ? dom.parent(reference) : container;
  ensureValidity(dom, parent, node, reference);
  if (inText) reference = splitText(page, container, offset);
  if (reference === node) reference = dom.nextSibling(node);
  dom.remove(node);
  const added = dom.type(node) === DOCUMENT_FRAGMENT_NODE ? lengthOf(dom, node) : 1;
  const after = (reference ? indexOf(dom, reference) : lengthOf(dom, parent)) + added;
  preInsert(page, parent, node, reference);
  if (range.start.node === range.end.node && range.start.offset === range.end.offset) {
    range.end = { node: parent, offset: after };
  }
}

/** The nodes that begin inside a range, and the character data that it starts in, in tree order. */
export function nodesInRange(dom: Dom, { start, end }: Range): NodeId[] {
  const after = ({ node, offset }: Point) => childAt(dom, node, offset) || followingSubtree(dom, node, NONE);
  const stop = after(end);
  const nodes: NodeId[] = [];
  let node = isCharacterData(dom, start.node) ? start.node : after(start);
  for (; node && node !== stop; node = following(dom, node, NONE)) nodes.push(node);
  return nodes;
}

export function rangeText(dom: Dom, range: Range): string {
  const { start, end } = range;
  const part = (node: NodeId) =>
    dom.data(node).slice(node === start.node ? start.offset : 0, node === end.node ? end.offset : undefined);
  return nodesInRange(dom, range).reduce((text, node) => (isText(dom, node) ? text + part(node) : text), '');
}
