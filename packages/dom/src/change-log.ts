import type { Dom } from './dom.js';
import type { Name } from './names.js';
import type { DomObserver, NodeId } from './node.js';

export type Change =
  | { readonly kind: 'inserted'; readonly node: NodeId; readonly parent: NodeId }
  | {
      readonly kind: 'removed';
      readonly node: NodeId;
      readonly parent: NodeId;
      readonly previous: NodeId;
      readonly next: NodeId;
    }
  | { readonly kind: 'attribute'; readonly node: NodeId; readonly name: Name; readonly oldValue: string | null }
  | { readonly kind: 'data'; readonly node: NodeId }
  | { readonly kind: 'state'; readonly node: NodeId; readonly bits: number }
  /** The host's flat children are other nodes now. */
  | { readonly kind: 'shadow'; readonly node: NodeId };

/** Past this many changes, starting afresh is cheaper for a reader than catching up. */
const CAPACITY = 20_000;

/** Collects the changes to one document's connected nodes, for a cache that catches up only when it is asked. */
export class ChangeLog implements DomObserver {
  private changes: Change[] | 'everything' = [];

  constructor(
    private readonly dom: Dom,
    private readonly document: NodeId,
  ) {
    dom.observe(this);
  }

  get isEmpty(): boolean {
    return this.changes.length === 0;
  }

  /** The changes since the last call, oldest first. After `'everything'`, nothing kept under a node's id is valid. */
  take(): readonly Change[] | 'everything' {
    const { changes } = this;
    this.changes = [];
    return changes;
  }

  close(): void {
    this.dom.unobserve(this);
  }

  inserted(node: NodeId, parent: NodeId): void {
    if (this.wants(parent)) this.add({ kind: 'inserted', node, parent });
  }

  removed(node: NodeId, parent: NodeId, previous: NodeId, next: NodeId): void {
    if (this.wants(parent)) this.add({ kind: 'removed', node, parent, previous, next });
  }

  attributeChanged(node: NodeId, name: Name, oldValue: string | null, value: string | null): void {
    if (oldValue !== value && this.wants(node)) this.add({ kind: 'attribute', node, name, oldValue });
  }

  dataChanged(node: NodeId): void {
    if (this.wants(node)) this.add({ kind: 'data', node });
  }

  stateChanged(node: NodeId, bits: number): void {
    if (this.wants(node)) this.add({ kind: 'state', node, bits });
  }

  shadowAttached(host: NodeId): void {
    if (this.wants(host)) this.add({ kind: 'shadow', node: host });
  }

  slotsAssigned(root: NodeId): void {
    this.shadowAttached(this.dom.shadowHost(root));
  }

  freed(): void {
    this.changes = 'everything';
  }

  private wants(node: NodeId): boolean {
    return this.changes !== 'everything' && this.dom.isConnected(node) && this.dom.owner(node) === this.document;
  }

  private add(change: Change): void {
    if ((this.changes as Change[]).push(change) > CAPACITY) this.changes = 'everything';
  }
}
