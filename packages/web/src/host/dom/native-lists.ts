// `classList` and `childNodes`, as the host answers for their items.
import { children, type Dom, type NodeId } from '@lb/dom';
import { Handle } from '@lb/js';
import { Facet, NODE_BITS } from '../../bridge/handles.js';

/** Up to this index a walk is quicker than making the list, which each change to the tree undoes. */
const NEAR = 8;

const childLists = new WeakMap<Dom, { version: number; readonly lists: Map<NodeId, NodeId[]> }>();

export function childList(dom: Dom, parent: NodeId): readonly NodeId[] {
  const cache = childLists.get(dom) ?? { version: -1, lists: new Map<NodeId, NodeId[]>() };
  if (cache.version !== dom.treeVersion) {
    cache.lists.clear();
    cache.version = dom.treeVersion;
    childLists.set(dom, cache);
  }
  const list = cache.lists.get(parent) ?? children(dom, parent);
  cache.lists.set(parent, list);
  return list;
}

export const classList = (dom: Dom, element: NodeId): readonly string[] => [...new Set(dom.classes(element))];

export function lengthOf(dom: Dom, list: number): number {
  const id = (list & NODE_BITS) as NodeId;
  if (list - id === Facet.ClassList) return dom.isElement(id) ? classList(dom, id).length : 0;
  return dom.has(id) ? childList(dom, id).length : 0;
}

export function itemOf(dom: Dom, list: number, index: number): string | Handle | undefined {
  const id = (list & NODE_BITS) as NodeId;
  if (list - id === Facet.ClassList) return dom.isElement(id) ? classList(dom, id)[index] : undefined;
  if (!dom.has(id)) return undefined;
  let child = index < NEAR ? dom.firstChild(id) : childList(dom, id)[index];
  if (index < NEAR) for (let i = 0; i < index && child; i++) child = dom.nextSibling(child);
  return child ? new Handle(child) : undefined;
}
