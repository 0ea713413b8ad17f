import type { NodeId } from '@lb/dom';
import { host, NO_NODE } from '../host.js';
import { type HTMLCollectionImpl, liveCollection, type NodeListImpl, staticNodeList } from './collections.js';
import type { ElementImpl } from './element.js';
import { NodeImpl } from './node.js';
import { nodeOf, nodeOrNull } from './node-table.js';

type Nodes = (NodeImpl | string)[];

/** https://dom.spec.whatwg.org/#convert-nodes-into-a-node */
function combine(context: NodeImpl, nodes: Nodes): NodeId {
  const only = nodes[0];
  if (nodes.length === 1 && typeof only !== 'string') return only.nodeId;
  const document = host.owner(context.nodeId);
  if (nodes.length === 1) return host.createText(document, only as string);
  const fragment = host.createFragment(document);
  for (const node of nodes) {
    if (typeof node === 'string') host.appendText(fragment, node);
    else host.insert(fragment, node.nodeId, NO_NODE);
  }
  return fragment;
}

/** The nearest sibling that is not among the nodes about to be moved. */
function viableSibling(node: NodeImpl, nodes: Nodes, side: 'previousSibling' | 'nextSibling'): NodeId {
  let sibling = node[side];
  while (sibling && nodes.includes(sibling)) sibling = sibling[side];
  return sibling?.nodeId ?? NO_NODE;
}

/** @idl Document DocumentFragment Element */
export abstract class ParentNode extends NodeImpl {
  get children(): HTMLCollectionImpl {
    return this.sameObject('children', () => liveCollection('children', this));
  }

  get firstElementChild(): NodeImpl | null {
    return nodeOrNull(host.firstElementChild(this.nodeId));
  }

  get lastElementChild(): NodeImpl | null {
    return nodeOrNull(host.lastElementChild(this.nodeId));
  }

  get childElementCount(): number {
    return this.children.length;
  }

  prepend(...nodes: Nodes): void {
    host.insert(this.nodeId, combine(this, nodes), host.firstChild(this.nodeId));
  }

  append(...nodes: Nodes): void {
    if (nodes.length === 1 && typeof nodes[0] === 'string') host.appendText(this.nodeId, nodes[0]);
    else host.insert(this.nodeId, combine(this, nodes), NO_NODE);
  }

  replaceChildren(...nodes: Nodes): void {
    host.replaceChildren(this.nodeId, combine(this, nodes));
  }

  moveBefore(node: NodeImpl, child: NodeImpl | null): void {
    host.move(this.nodeId, node.nodeId, child ? child.nodeId : NO_NODE);
  }

  querySelector(selector: string): NodeImpl | null {
    return nodeOrNull(host.querySelector(this.nodeId, selector));
  }

  querySelectorAll(selector: string): NodeListImpl {
    return staticNodeList(host.querySelectorAll(this.nodeId, selector));
  }
}

/** @idl Document DocumentFragment */
export abstract class NonElementParentNode extends NodeImpl {
  getElementById(id: string): NodeImpl | null {
    return nodeOrNull(host.elementById(this.nodeId, id));
  }
}

/** @idl Document Element */
export abstract class ElementLookup extends NodeImpl {
  getElementsByTagName(name: string): HTMLCollectionImpl {
    return this.sameObject(`tag ${host.documentFlag(this.nodeId, 'isHtml')} ${name}`, () =>
      liveCollection('tagName', this, name),
    );
  }

  getElementsByTagNameNS(namespace: string | null, local: string): HTMLCollectionImpl {
    return liveCollection('tagNameNS', this, local, namespace);
  }

  getElementsByClassName(names: string): HTMLCollectionImpl {
    return liveCollection('className', this, names);
  }
}

/** @idl DocumentType Element CharacterData */
export abstract class ChildNode extends NodeImpl {
  get previousElementSibling(): NodeImpl | null {
    return nodeOrNull(host.previousElementSibling(this.nodeId));
  }

  get nextElementSibling(): NodeImpl | null {
    return nodeOrNull(host.nextElementSibling(this.nodeId));
  }

  before(...nodes: Nodes): void {
    const parent = host.parent(this.nodeId);
    if (!parent) return;
    const previous = viableSibling(this, nodes, 'previousSibling');
    host.insert(parent, combine(this, nodes), previous ? host.nextSibling(previous) : host.firstChild(parent));
  }

  after(...nodes: Nodes): void {
    const parent = host.parent(this.nodeId);
    const next = viableSibling(this, nodes, 'nextSibling');
    if (parent) host.insert(parent, combine(this, nodes), next);
  }

  replaceWith(...nodes: Nodes): void {
    const parent = host.parent(this.nodeId);
    if (!parent) return;
    const next = viableSibling(this, nodes, 'nextSibling');
    const node = combine(this, nodes);
    if (host.parent(this.nodeId) === parent) host.replaceChild(parent, node, this.nodeId);
    else host.insert(parent, node, next);
  }

  remove(): void {
    host.remove(this.nodeId);
  }
}

/** @idl Element Text */
export abstract class Slottable extends NodeImpl {
  get assignedSlot(): ElementImpl | null {
    const slot = host.assignedSlot(this.nodeId);
    return slot && JSON.parse(host.shadowInit(host.root(slot))).mode === 'open' ? nodeOf(slot) : null;
  }
}
