import type { Arena } from './arena.js';
import { CDATA_SECTION_NODE, NONE, type NodeId, TEXT_NODE } from './node.js';

/** The next node in tree order that is inside `root`. Loop with `for (n = root; n; n = following(dom, n, root))`. */
export function following(dom: Arena, node: NodeId, root: NodeId): NodeId {
  return dom.firstChild(node) || followingSubtree(dom, node, root);
}

/** The next node in tree order that is inside `root` and not inside `node`. */
export function followingSubtree(dom: Arena, node: NodeId, root: NodeId): NodeId {
  for (let current = node; current !== root && current; current = dom.parent(current)) {
    const next = dom.nextSibling(current);
    if (next) return next;
  }
  return NONE;
}

/** The previous node in tree order that is inside `root`. */
export function preceding(dom: Arena, node: NodeId, root: NodeId): NodeId {
  if (node === root) return NONE;
  const sibling = dom.previousSibling(node);
  return sibling ? lastDescendant(dom, sibling) : dom.parent(node);
}

export function lastDescendant(dom: Arena, node: NodeId): NodeId {
  let last = node;
  while (dom.lastChild(last)) last = dom.lastChild(last);
  return last;
}

/** https://dom.spec.whatwg.org/#concept-shadow-including-tree-order */
export function followingShadowIncluding(dom: Arena, node: NodeId, root: NodeId): NodeId {
  return dom.shadowRoot(node) || dom.firstChild(node) || leaveSubtree(dom, node, root);
}

/** Like `followingShadowIncluding`, but through templates' contents too. */
export function followingHosted(dom: Arena, node: NodeId, root: NodeId): NodeId {
  const fragment = dom.tag(node) === 'template' ? dom.hostedFragment(node) : dom.shadowRoot(node);
  return fragment || dom.firstChild(node) || leaveSubtree(dom, node, root);
}

function leaveSubtree(dom: Arena, node: NodeId, root: NodeId): NodeId {
  for (let current = node; current !== root; ) {
    const next = dom.nextSibling(current);
    if (next) return next;
    const parent = dom.parent(current);
    current = parent || dom.fragmentHost(current);
    if (!current) break;
    if (!parent && dom.firstChild(current)) return dom.firstChild(current);
  }
  return NONE;
}

/** The document, shadow root, fragment or loose node at the top of a node's tree. */
export function rootOf(dom: Arena, node: NodeId): NodeId {
  let root = node;
  while (dom.parent(root)) root = dom.parent(root);
  return root;
}

/** The parent, or the host of a shadow root. */
export function shadowIncludingParent(dom: Arena, node: NodeId): NodeId {
  return dom.parent(node) || dom.shadowHost(node);
}

/** Whether `node` is `ancestor` or inside it, in one tree. */
export function contains(dom: Arena, ancestor: NodeId, node: NodeId): boolean {
  for (let current = node; current; current = dom.parent(current)) if (current === ancestor) return true;
  return false;
}

export function containsShadowIncluding(dom: Arena, ancestor: NodeId, node: NodeId): boolean {
  for (let current = node; current; current = shadowIncludingParent(dom, current)) {
    if (current === ancestor) return true;
  }
  return false;
}

/** The nearest inclusive ancestor that is this HTML element. */
export function closestTag(dom: Arena, node: NodeId, tag: string): NodeId {
  let current = node;
  while (current && dom.tag(current) !== tag) current = dom.parent(current);
  return current;
}

export function parentElement(dom: Arena, node: NodeId): NodeId {
  const parent = dom.parent(node);
  return dom.isElement(parent) ? parent : NONE;
}

export function firstElementChild(dom: Arena, node: NodeId): NodeId {
  const child = dom.firstChild(node);
  return !child || dom.isElement(child) ? child : nextElementSibling(dom, child);
}

export function lastElementChild(dom: Arena, node: NodeId): NodeId {
  const child = dom.lastChild(node);
  return !child || dom.isElement(child) ? child : previousElementSibling(dom, child);
}

export function nextElementSibling(dom: Arena, node: NodeId): NodeId {
  let sibling = dom.nextSibling(node);
  while (sibling && !dom.isElement(sibling)) sibling = dom.nextSibling(sibling);
  return sibling;
}

export function previousElementSibling(dom: Arena, node: NodeId): NodeId {
  let sibling = dom.previousSibling(node);
  while (sibling && !dom.isElement(sibling)) sibling = dom.previousSibling(sibling);
  return sibling;
}

/** The first child that is this HTML element. */
export function childWithTag(dom: Arena, parent: NodeId, tag: string): NodeId {
  let child = dom.firstChild(parent);
  while (child && dom.tag(child) !== tag) child = dom.nextSibling(child);
  return child;
}

export function children(dom: Arena, parent: NodeId): NodeId[] {
  const list: NodeId[] = [];
  for (let child = dom.firstChild(parent); child; child = dom.nextSibling(child)) list.push(child);
  return list;
}

/** The first element below `root`, in tree order, that passes a test. */
export function findElement(dom: Arena, root: NodeId, test: (element: NodeId) => boolean): NodeId {
  let node = dom.firstChild(root);
  while (node && !(dom.isElement(node) && test(node))) node = following(dom, node, root);
  return node;
}

/** The elements below `root`, in tree order, that pass a test. */
export function filterElements(dom: Arena, root: NodeId, test: (element: NodeId) => boolean): NodeId[] {
  const found: NodeId[] = [];
  for (let node = dom.firstChild(root); node; node = following(dom, node, root)) {
    if (dom.isElement(node) && test(node)) found.push(node);
  }
  return found;
}

/** Whether `a` comes before `b` in tree order. Both must be in one tree. */
export function precedes(dom: Arena, a: NodeId, b: NodeId): boolean {
  const [pathA, pathB] = [a, b].map((node) => {
    const path: NodeId[] = [];
    for (let current = node; current; current = dom.parent(current)) path.push(current);
    return path;
  });
  while (pathA.length > 0 && pathA.at(-1) === pathB.at(-1)) {
    pathA.pop();
    pathB.pop();
  }
  if (pathA.length === 0 || pathB.length === 0) return pathB.length > 0;
  // Stepping from both at once ends after the distance between them, however long the list of siblings is.
  const [branchA, branchB] = [pathA[pathA.length - 1], pathB[pathB.length - 1]];
  for (let fromA = branchA, fromB = branchB; ; ) {
    fromA = dom.nextSibling(fromA);
    fromB = dom.nextSibling(fromB);
    if (fromA === branchB || !fromB) return true;
    if (fromB === branchA || !fromA) return false;
  }
}

export function isText(dom: Arena, node: NodeId): boolean {
  const type = dom.type(node);
  return type === TEXT_NODE || type === CDATA_SECTION_NODE;
}

/** https://dom.spec.whatwg.org/#concept-descendant-text-content */
export function descendantText(dom: Arena, root: NodeId): string {
  let text = '';
  for (let node = root; node; node = following(dom, node, root)) if (isText(dom, node)) text += dom.data(node);
  return text;
}

/** https://dom.spec.whatwg.org/#concept-child-text-content */
export function childText(dom: Arena, parent: NodeId): string {
  let text = '';
  for (let node = dom.firstChild(parent); node; node = dom.nextSibling(node)) {
    if (isText(dom, node)) text += dom.data(node);
  }
  return text;
}
