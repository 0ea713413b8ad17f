import { assignedNodes, type DomObserver, filterElements, type Name, type NodeId, rootOf } from '@lb/dom';
import type { Page } from '../page.js';

/** Finds https://dom.spec.whatwg.org/#signal-a-slot-change by comparing assignments with those last seen. */
export class SlotChanges implements DomObserver {
  private readonly lastSeen = new Map<NodeId, readonly NodeId[]>();
  private suspects = new Set<NodeId>();
  private hasShadowRoots = false;

  constructor(private readonly page: Page) {}

  shadowAttached(): void {
    this.hasShadowRoots = true;
  }

  inserted(node: NodeId, parent: NodeId): void {
    if (!this.hasShadowRoots) return;
    const { dom } = this.page;
    this.slotsAssigned(dom.shadowRoot(parent));
    const root = rootOf(dom, parent);
    if (!dom.shadowHost(root)) return;
    if (dom.tag(parent) === 'slot' && assignedNodes(dom, parent).length === 0) this.page.notify(['slotchange', parent]);
    const slots = dom.tag(node) === 'slot' ? [node, ...this.slotsIn(node)] : this.slotsIn(node);
    if (slots.length > 0) this.slotsAssigned(root);
    for (const slot of slots) this.suspects.add(slot);
  }

  removed(node: NodeId, parent: NodeId): void {
    this.inserted(node, parent);
  }

  attributeChanged(element: NodeId, { plain }: Name): void {
    const { dom } = this.page;
    if (plain === 'slot') this.slotsAssigned(dom.shadowRoot(dom.parent(element)));
    else if (plain === 'name' && dom.tag(element) === 'slot') this.slotsAssigned(rootOf(dom, element));
  }

  slotsAssigned(root: NodeId): void {
    if (!root) return;
    for (const slot of this.slotsIn(root)) this.suspects.add(slot);
    this.page.isDirty = true;
  }

  freed(nodes: readonly NodeId[]): void {
    for (const node of nodes) this.lastSeen.delete(node);
  }

  publish(): void {
    if (this.suspects.size === 0) return;
    for (const slot of this.suspects) {
      const [before, now] = [this.lastSeen.get(slot) ?? [], assignedNodes(this.page.dom, slot)];
      if (before.length !== now.length || before.some((node, i) => node !== now[i])) {
        this.page.notify(['slotchange', slot]);
      }
      this.lastSeen.set(slot, now);
    }
    this.suspects = new Set();
  }

  private slotsIn(root: NodeId): NodeId[] {
    const { dom } = this.page;
    return filterElements(dom, root, (element) => dom.tag(element) === 'slot');
  }
}
