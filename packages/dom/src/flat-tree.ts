import { perDom } from './caches.js';
import type { Dom } from './dom.js';
import type { Name } from './names.js';
import { type DomObserver, NONE, type NodeId } from './node.js';
import { children, filterElements, isText, rootOf } from './traversal.js';

interface Assignment {
  readonly nodesOfSlot: Map<NodeId, NodeId[]>;
  readonly slotOfNode: Map<NodeId, NodeId>;
}

/** Slot assignments by shadow root, worked out when asked for and dropped when a change may move them. */
class Assignments implements DomObserver {
  private readonly byRoot = new Map<NodeId, Assignment>();

  constructor(private readonly dom: Dom) {
    dom.observe(this);
  }

  of(root: NodeId): Assignment {
    let assignment = this.byRoot.get(root);
    if (assignment === undefined) {
      assignment = assignSlottables(this.dom, root);
      this.byRoot.set(root, assignment);
    }
    return assignment;
  }

  inserted(_node: NodeId, parent: NodeId): void {
    if (this.byRoot.size === 0) return;
    this.byRoot.delete(this.dom.shadowRoot(parent));
    this.byRoot.delete(rootOf(this.dom, parent));
  }

  removed(node: NodeId, parent: NodeId): void {
    this.inserted(node, parent);
  }

  attributeChanged(element: NodeId, name: Name): void {
    if (name.plain === 'slot' || name.plain === 'name') this.inserted(element, this.dom.parent(element));
  }

  slotsAssigned(): void {
    this.byRoot.clear();
  }

  freed(): void {
    this.byRoot.clear();
  }
}

const assignmentsOf = perDom((dom) => new Assignments(dom));

/** https://dom.spec.whatwg.org/#assign-slotables-for-a-tree */
function assignSlottables(dom: Dom, root: NodeId): Assignment {
  const host = dom.shadowHost(root);
  const slots = filterElements(dom, root, (element) => dom.tag(element) === 'slot');
  const nodesOfSlot = new Map(slots.map((slot): [NodeId, NodeId[]] => [slot, []]));
  const slotOfNode = new Map<NodeId, NodeId>();
  const assign = (node: NodeId, slot: NodeId | undefined) => {
    if (slot === undefined) return;
    nodesOfSlot.get(slot)?.push(node);
    slotOfNode.set(node, slot);
  };
  if (dom.shadowInit(root)?.slotAssignment === 'manual') {
    for (const slot of slots) {
      for (const node of dom.manuallyAssignedNodes(slot)) if (dom.parent(node) === host) assign(node, slot);
    }
  } else {
    const named = new Map(slots.toReversed().map((slot) => [dom.attribute(slot, 'name') ?? '', slot]));
    for (const node of children(dom, host)) {
      if (dom.isElement(node)) assign(node, named.get(dom.attribute(node, 'slot') ?? ''));
      else if (isText(dom, node)) assign(node, named.get(''));
    }
  }
  return { nodesOfSlot, slotOfNode };
}

/** The slot that shows a shadow host's child. */
export function assignedSlot(dom: Dom, node: NodeId): NodeId {
  const root = dom.shadowRoot(dom.parent(node));
  return root ? (assignmentsOf(dom).of(root).slotOfNode.get(node) ?? NONE) : NONE;
}

export function assignedNodes(dom: Dom, slot: NodeId): readonly NodeId[] {
  const root = rootOf(dom, slot);
  return dom.shadowHost(root) ? (assignmentsOf(dom).of(root).nodesOfSlot.get(slot) ?? []) : [];
}

/**
 * The parent in the flat tree, which is what inherits and is laid out: https://drafts.csswg.org/css-scoping/#flattening.
 * `NONE` for a node that is left out: a host's unslotted child, or the fallback content of a filled slot.
 */
export function flatParent(dom: Dom, node: NodeId): NodeId {
  const parent = dom.parent(node);
  if (!dom.hasShadowTrees) return parent;
  if (!dom.isElement(parent)) return dom.shadowHost(parent) || parent;
  if (dom.shadowRoot(parent)) return assignedSlot(dom, node);
  return dom.tag(parent) === 'slot' && assignedNodes(dom, parent).length > 0 ? NONE : parent;
}

export function firstFlatChild(dom: Dom, node: NodeId): NodeId {
  if (!dom.hasShadowTrees) return dom.firstChild(node);
  if (dom.tag(node) === 'slot') return assignedNodes(dom, node)[0] ?? dom.firstChild(node);
  return dom.firstChild(dom.shadowRoot(node) || node);
}

/** The next sibling in the flat tree of a node that is in it. */
export function nextFlatSibling(dom: Dom, node: NodeId): NodeId {
  const root = dom.hasShadowTrees && dom.shadowRoot(dom.parent(node));
  if (!root) return dom.nextSibling(node);
  const { nodesOfSlot, slotOfNode } = assignmentsOf(dom).of(root);
  const slot = slotOfNode.get(node);
  if (slot === undefined) return NONE;
  if (dom.shadowInit(root)?.slotAssignment === 'manual') {
    const siblings = nodesOfSlot.get(slot) as NodeId[];
    return siblings[siblings.indexOf(node) + 1] ?? NONE;
  }
  let next = dom.nextSibling(node);
  while (next && slotOfNode.get(next) !== slot) next = dom.nextSibling(next);
  return next;
}
