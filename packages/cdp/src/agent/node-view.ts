import { type Dom, type DomObserver, followingHosted, type Name, NONE, type NodeId } from '@lb/dom';
import type { Protocol } from '../protocol/types.js';
import { describeNode, isListed, type Ledger, listedChildren } from './describe-node.js';
import type { Session } from './session.js';

/** The part of the tree that one session has been sent, which events then keep up to date. */
export class NodeView implements DomObserver, Ledger {
  readonly searches = new Map<string, number[]>();
  private readonly known = new Set<NodeId>();
  /** Those whose children it has too. */
  private readonly expanded = new Set<NodeId>();
  private watched: Dom | undefined;

  constructor(private readonly session: Session) {}

  private get nodes() {
    return this.session.agent.nodes;
  }

  knows(node: NodeId): boolean {
    return this.known.has(node);
  }

  sent(node: NodeId, hasChildren: boolean): void {
    const { dom } = this.nodes;
    if (this.watched !== dom) {
      this.dispose();
      this.watched = dom;
      dom.observe(this);
    }
    this.known.add(node);
    if (hasChildren) this.expanded.add(node);
  }

  describe(node: NodeId, depth: number, pierce = false): Protocol.DOM.Node {
    return describeNode(this.session.agent, node, depth, pierce, this);
  }

  sendChildren(parent: NodeId, depth = 1, pierce = false): void {
    const { dom } = this.nodes;
    const listed = listedChildren(dom, parent);
    const below = depth < 0 ? depth : depth - 1;
    if (!this.expanded.has(parent)) {
      this.sent(parent, true);
      this.session.emit('DOM.setChildNodes', {
        parentId: this.nodes.idOf(parent),
        nodes: listed.map((child) => this.describe(child, below, pierce)),
      });
    } else if (below !== 0)
      for (const child of listed) if (dom.firstChild(child)) this.sendChildren(child, below, pierce);
  }

  /** Sends the way down to a node, and gives its id. */
  push(node: NodeId): number {
    const { dom } = this.nodes;
    const { inspector } = this.session.agent;
    const path: NodeId[] = [];
    for (let each = node; each && !this.known.has(each); ) {
      each =
        dom.parent(each) || dom.fragmentHost(each) || (inspector.frame(inspector.frameOfNode(each))?.element ?? NONE);
      if (each) path.unshift(each);
    }
    if (path.length > 0 && this.known.has(path[0])) for (const ancestor of path) this.sendChildren(ancestor);
    this.sent(node, false);
    return this.nodes.idOf(node);
  }

  documentUpdated(): void {
    this.dispose();
    this.session.emit('DOM.documentUpdated');
  }

  /** Forgets all that was sent. */
  dispose(): void {
    this.watched?.unobserve(this);
    this.watched = undefined;
    this.known.clear();
    this.expanded.clear();
  }

  inserted(node: NodeId, parent: NodeId): void {
    const { dom } = this.nodes;
    if (!this.isFollowed(node, parent)) return;
    let previous = dom.previousSibling(node);
    while (previous && !isListed(dom, previous)) previous = dom.previousSibling(previous);
    const previousNodeId = previous && this.nodes.idOf(previous);
    this.session.emit('DOM.childNodeInserted', {
      parentNodeId: this.nodes.idOf(parent),
      previousNodeId,
      node: this.describe(node, 0),
    });
  }

  removed(node: NodeId, parent: NodeId): void {
    if (this.isFollowed(node, parent))
      this.session.emit('DOM.childNodeRemoved', {
        parentNodeId: this.nodes.idOf(parent),
        nodeId: this.nodes.idOf(node),
      });
    if (this.known.has(node))
      for (let each = node; each; each = followingHosted(this.nodes.dom, each, node)) this.freed([each]);
  }

  attributeChanged(element: NodeId, { qualified: name }: Name, _old: string | null, value: string | null): void {
    if (!this.known.has(element)) return;
    const nodeId = this.nodes.idOf(element);
    if (value === null) this.session.emit('DOM.attributeRemoved', { nodeId, name });
    else this.session.emit('DOM.attributeModified', { nodeId, name, value });
  }

  dataChanged(node: NodeId): void {
    const { nodes } = this;
    if (this.known.has(node))
      this.session.emit('DOM.characterDataModified', { nodeId: nodes.idOf(node), characterData: nodes.dom.data(node) });
  }

  shadowAttached(host: NodeId, root: NodeId): void {
    if (this.known.has(host))
      this.session.emit('DOM.shadowRootPushed', { hostId: this.nodes.idOf(host), root: this.describe(root, 0) });
  }

  freed(nodes: readonly NodeId[]): void {
    for (const node of nodes) {
      this.known.delete(node);
      this.expanded.delete(node);
    }
  }

  /** Whether the session is owed an event for a child that has come or gone. If it knows only the count, it gets that. */
  private isFollowed(child: NodeId, parent: NodeId): boolean {
    const { nodes } = this;
    if (!this.known.has(parent) || !isListed(nodes.dom, child)) return false;
    if (this.expanded.has(parent)) return true;
    this.session.emit('DOM.childNodeCountUpdated', {
      nodeId: nodes.idOf(parent),
      childNodeCount: listedChildren(nodes.dom, parent).length,
    });
    return false;
  }
}

/** Asking about the tree enables the DOM domain, as in Chrome. */
export function viewOf(session: Session): NodeView {
  session.view ??= new NodeView(session);
  return session.view;
}
