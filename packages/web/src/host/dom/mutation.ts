// The DOM standard's mutation algorithms: the arena's primitives with the checks and records that scripts expect.
import {
  children,
  DOCUMENT_FRAGMENT_NODE,
  DOCUMENT_NODE,
  DOCUMENT_TYPE_NODE,
  type Dom,
  ELEMENT_NODE,
  following,
  followingSubtree,
  isText,
  NONE,
  type NodeId,
  rootOf,
  TEXT_NODE,
} from '@lb/dom';
import { fail } from '../bridge/op.js';
import type { Page } from '../page.js';
import { indexOf, isCharacterData } from './live-ranges.js';

const refuse = (message: string) => fail('HierarchyRequestError', message);

function isHostIncludingAncestor(dom: Dom, ancestor: NodeId, node: NodeId): boolean {
  if (ancestor !== node && !dom.firstChild(ancestor) && !dom.hostedFragment(ancestor)) return false;
  for (let each = node; each; each = dom.parent(each) || dom.fragmentHost(each)) if (each === ancestor) return true;
  return false;
}

/** A document holds at most one doctype and, after it, at most one element. */
function checkDocumentChild(dom: Dom, document: NodeId, node: NodeId, child: NodeId, replaces: boolean): void {
  const added = dom.type(node) === DOCUMENT_FRAGMENT_NODE ? children(dom, node) : [node];
  if (added.some((each) => isText(dom, each))) refuse('A document cannot hold text.');
  const result = children(dom, document);
  result.splice(child ? result.indexOf(child) : result.length, replaces ? 1 : 0, ...added);
  const order = result.map((each) => ({ [ELEMENT_NODE]: 'e', [DOCUMENT_TYPE_NODE]: 'd' })[dom.type(each)] ?? '');
  if (!/^d?e?$/.test(order.join(''))) refuse('A document holds one doctype and one element, in that order.');
}

/** https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity */
export function ensureValidity(dom: Dom, parent: NodeId, node: NodeId, child: NodeId, replaces = false): void {
  const parentType = dom.type(parent);
  const type = dom.type(node);
  if (parentType !== ELEMENT_NODE && parentType !== DOCUMENT_NODE && parentType !== DOCUMENT_FRAGMENT_NODE) {
    refuse('This node cannot have children.');
  }
  if (isHostIncludingAncestor(dom, node, parent)) refuse('The new child contains the parent.');
  if (child && dom.parent(child) !== parent) fail('NotFoundError', 'The given child is not a child of this node.');
  if (type === DOCUMENT_NODE) refuse('A document cannot be a child.');
  if (parentType === DOCUMENT_NODE) checkDocumentChild(dom, parent, node, child, replaces);
  else if (type === DOCUMENT_TYPE_NODE) refuse('Only a document can hold a doctype.');
}

/** https://dom.spec.whatwg.org/#concept-node-adopt */
export function adopt(page: Page, node: NodeId, document: NodeId): void {
  const { dom } = page;
  const from = dom.owner(node);
  dom.remove(node);
  if (from === document) return;
  dom.adopt(node, document);
  page.customElements.adopted(node, from);
  page.steps.created(node);
}

/** Takes what is to be inserted from where it is: a fragment's children, or the node itself. */
function detach(page: Page, node: NodeId, document: NodeId): NodeId[] {
  const { dom, mutations } = page;
  const isFragment = dom.type(node) === DOCUMENT_FRAGMENT_NODE;
  const nodes = isFragment ? children(dom, node) : [node];
  if (isFragment) mutations.asOneRecord(node, [], nodes, NONE, NONE, () => removeAll(dom, nodes));
  for (const each of nodes) adopt(page, each, document);
  return nodes;
}

function removeAll(dom: Dom, nodes: readonly NodeId[]): void {
  for (const node of nodes) dom.remove(node);
}

function splice(page: Page, parent: NodeId, added: NodeId[], removed: NodeId[], before: NodeId): void {
  const { dom } = page;
  const first = removed[0] ?? before;
  const previous = first ? dom.previousSibling(first) : dom.lastChild(parent);
  page.mutations.asOneRecord(parent, added, removed, previous, before, () => {
    removeAll(dom, removed);
    for (const node of added) dom.insert(parent, node, before);
  });
}

/** https://dom.spec.whatwg.org/#concept-node-pre-insert */
export function preInsert(page: Page, parent: NodeId, node: NodeId, child: NodeId): void {
  const { dom } = page;
  ensureValidity(dom, parent, node, child);
  const before = child === node ? dom.nextSibling(node) : child;
  if (dom.type(node) !== DOCUMENT_FRAGMENT_NODE && dom.owner(node) === dom.owner(parent)) {
    dom.insert(parent, node, before);
  } else splice(page, parent, detach(page, node, dom.owner(parent)), [], before);
}

/** https://dom.spec.whatwg.org/#move */
export function move(page: Page, parent: NodeId, node: NodeId, child: NodeId): void {
  const { dom, steps } = page;
  const outermost = (start: NodeId): NodeId =>
    dom.shadowHost(rootOf(dom, start)) ? outermost(dom.shadowHost(rootOf(dom, start))) : rootOf(dom, start);
  if (outermost(parent) !== outermost(node)) refuse('A node can be moved only within its tree.');
  if (!dom.isElement(node) && !isCharacterData(dom, node)) refuse('Only an element or character data can be moved.');
  ensureValidity(dom, parent, node, child);
  steps.moving = node;
  dom.insert(parent, node, child === node ? dom.nextSibling(node) : child);
  steps.moving = NONE;
}

/** https://dom.spec.whatwg.org/#concept-node-replace */
export function replaceChild(page: Page, parent: NodeId, node: NodeId, child: NodeId): void {
  const { dom } = page;
  ensureValidity(dom, parent, node, child, true);
  const next = dom.nextSibling(child);
  const before = next === node ? dom.nextSibling(node) : next;
  const added = detach(page, node, dom.owner(parent));
  splice(page, parent, added, child === node ? [] : [child], before);
}

/** https://dom.spec.whatwg.org/#concept-node-replace-all */
export function replaceAll(page: Page, parent: NodeId, node: NodeId): void {
  const { dom } = page;
  const added = node ? detach(page, node, dom.owner(parent)) : [];
  splice(page, parent, added, children(dom, parent), NONE);
}

/** https://dom.spec.whatwg.org/#string-replace-all */
export function replaceAllWithText(page: Page, parent: NodeId, text: string): void {
  const { dom } = page;
  const node = text === '' ? NONE : dom.createText(dom.owner(parent), text);
  if (node && !dom.firstChild(parent)) dom.insert(parent, node);
  else replaceAll(page, parent, node);
}

export function checkOffset(length: number, offset: number): void {
  if (!(offset <= length)) fail('IndexSizeError', `The offset ${offset} is larger than the length, ${length}.`);
}

/** https://dom.spec.whatwg.org/#concept-cd-replace */
export function replaceData(page: Page, node: NodeId, offset: number, wanted: number, text: string): void {
  const data = page.dom.data(node);
  checkOffset(data.length, offset);
  const count = Math.min(wanted, data.length - offset);
  page.dom.setData(node, data.slice(0, offset) + text + data.slice(offset + count));
  page.ranges.dataReplaced(node, offset, count, text.length);
}

/** https://dom.spec.whatwg.org/#concept-text-split */
export function splitText(page: Page, node: NodeId, offset: number): NodeId {
  const { dom } = page;
  const data = dom.data(node);
  checkOffset(data.length, offset);
  const rest = dom.createText(dom.owner(node), data.slice(offset));
  const parent = dom.parent(node);
  if (parent) {
    dom.insert(parent, rest, dom.nextSibling(node));
    for (const point of page.ranges.points()) {
      if (point.node === node && point.offset > offset)
        Object.assign(point, { node: rest, offset: point.offset - offset });
      else if (point.node === parent && point.offset === indexOf(dom, rest)) point.offset++;
    }
  }
  replaceData(page, node, offset, data.length, '');
  return rest;
}

/** https://dom.spec.whatwg.org/#dom-node-normalize */
export function normalize(page: Page, root: NodeId): void {
  const { dom } = page;
  for (let node = dom.firstChild(root); node; ) {
    if (dom.type(node) !== TEXT_NODE) node = following(dom, node, root);
    else if (dom.data(node) === '') {
      const empty = node;
      node = followingSubtree(dom, node, root);
      dom.remove(empty);
    } else {
      while (dom.type(dom.nextSibling(node)) === TEXT_NODE) mergeNext(page, node);
      node = following(dom, node, root);
    }
  }
}

function mergeNext(page: Page, node: NodeId): void {
  const { dom } = page;
  const next = dom.nextSibling(node);
  const { length } = dom.data(node);
  if (dom.data(next) !== '') replaceData(page, node, length, 0, dom.data(next));
  for (const point of page.ranges.points()) {
    if (point.node === next) Object.assign(point, { node, offset: point.offset + length });
    else if (point.node === dom.parent(node) && point.offset === indexOf(dom, next)) {
      Object.assign(point, { node, offset: length });
    }
  }
  dom.remove(next);
}
