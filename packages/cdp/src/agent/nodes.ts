import type { Dom, DomObserver, NodeId } from '@lb/dom';
import type { Layout } from '@lb/layout';
import { fail, invalid } from '../protocol/types.js';
import type { GroupAgent } from './agent.js';
import type { Session } from './session.js';

export interface NodeAddress {
  readonly nodeId?: number;
  readonly backendNodeId?: number;
  readonly objectId?: string;
}

/** Numbers nodes for clients. The arena gives its own ids out again, and each top document has a new arena. */
export class Nodes implements DomObserver {
  private readonly ids = new Map<NodeId, number>();
  private readonly byId = new Map<number, NodeId>();
  private numbered: Dom | undefined;
  private lastId = 0;

  constructor(private readonly agent: GroupAgent) {}

  get dom(): Dom {
    const { dom } = this.agent.host.group;
    if (dom !== this.numbered) {
      this.numbered = dom;
      this.ids.clear();
      this.byId.clear();
      dom.observe(this);
    }
    return dom;
  }

  freed(nodes: readonly NodeId[]): void {
    for (const node of nodes) {
      this.byId.delete(this.ids.get(node) ?? 0);
      this.ids.delete(node);
    }
  }

  /** This is a node's `backendNodeId`, and its `nodeId` for every session that has been sent it. */
  idOf(node: NodeId): number {
    let id = this.dom && this.ids.get(node);
    if (id === undefined) {
      id = ++this.lastId;
      this.ids.set(node, id);
      this.byId.set(id, node);
    }
    return id;
  }

  find(session: Session, { nodeId, backendNodeId, objectId }: NodeAddress): NodeId {
    const { dom, agent } = this;
    if (nodeId) {
      const node = this.byId.get(nodeId);
      return node && (dom.isConnected(node) || session.view?.knows(node))
        ? node
        : fail('Could not find node with given id');
    }
    if (backendNodeId) return this.byId.get(backendNodeId) ?? fail('No node found for given backend id');
    if (objectId === undefined) invalid('Either nodeId, backendNodeId or objectId must be specified');
    const context = agent.scripts.ofHandle(session.target, objectId);
    return (
      agent.scripts.ask(session, context, { kind: 'nodeOf', handle: objectId }).node ||
      fail("Object id doesn't reference a Node")
    );
  }

  findElement(session: Session, address: NodeAddress): NodeId {
    const node = this.find(session, address);
    return this.dom.isElement(node) ? node : fail('Node is not an Element');
  }

  /** The layout that a node takes part in, if it is in a frame's document. */
  layoutOf(node: NodeId): Layout | undefined {
    const { dom } = this;
    return dom.isConnected(node) ? this.agent.host.group.layoutOf(dom.owner(node)) : undefined;
  }
}
