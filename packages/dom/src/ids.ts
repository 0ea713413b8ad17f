import { perDom } from './caches.js';
import type { Dom } from './dom.js';
import type { Name } from './names.js';
import { type DomObserver, NONE, type NodeId } from './node.js';
import { findElement, followingShadowIncluding, precedes, rootOf } from './traversal.js';

/** With more holders of one id than this, walking the tree is quicker than comparing their places. */
const FEW = 8;

/** The connected elements of an arena by their `id`. */
class IdIndex implements DomObserver {
  private readonly holders = new Map<string, Set<NodeId>>();

  constructor(private readonly dom: Dom) {
    for (let node = 1 as NodeId; node < dom.size; node++) if (dom.isConnected(node)) this.track(node, true);
    dom.observe(this);
  }

  find(root: NodeId, id: string): NodeId {
    const { dom } = this;
    const holders = this.holders.get(id);
    if (holders === undefined) return NONE;
    if (holders.size > FEW) return scan(dom, root, id);
    let first = NONE;
    for (const element of holders) {
      if (rootOf(dom, element) === root && (!first || precedes(dom, element, first))) first = element;
    }
    return first;
  }

  inserted(root: NodeId): void {
    if (this.dom.isConnected(root)) this.trackTree(root, true);
  }

  removing(root: NodeId): void {
    if (this.dom.isConnected(root)) this.trackTree(root, false);
  }

  attributeChanged(element: NodeId, name: Name, oldValue: string | null, value: string | null): void {
    if (name.plain !== 'id' || !this.dom.isConnected(element)) return;
    if (oldValue) this.set(element, oldValue, false);
    if (value) this.set(element, value, true);
  }

  freed(nodes: readonly NodeId[]): void {
    for (const node of nodes) this.track(node, false);
  }

  private trackTree(root: NodeId, present: boolean): void {
    for (let node = root; node; node = followingShadowIncluding(this.dom, node, root)) this.track(node, present);
  }

  private track(node: NodeId, present: boolean): void {
    const id = this.dom.isElement(node) && this.dom.attribute(node, 'id');
    if (id) this.set(node, id, present);
  }

  private set(element: NodeId, id: string, present: boolean): void {
    const holders = this.holders.get(id);
    if (present) this.holders.set(id, (holders ?? new Set<NodeId>()).add(element));
    else if (holders?.delete(element) && holders.size === 0) this.holders.delete(id);
  }
}

const indexOf = perDom((dom) => new IdIndex(dom));

function scan(dom: Dom, root: NodeId, id: string): NodeId {
  return findElement(dom, root, (element) => dom.attribute(element, 'id') === id);
}

/** The first element with this id below the root of a tree. */
export function elementById(dom: Dom, root: NodeId, id: string): NodeId {
  if (id === '') return NONE;
  return dom.isConnected(root) ? indexOf(dom).find(root, id) : scan(dom, root, id);
}
