import { type Callback, Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { currentScope } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { DocumentImpl } from './document.js';
import type { NodeImpl } from './node.js';
import { nodeOf, nodeOrNull } from './node-table.js';
import { liveObjects } from './range.js';

const [ACCEPT, REJECT, SKIP] = [1, 2, 3];

class Traverser extends Impl {
  private readonly scope = currentScope();
  private isActive = false;

  constructor(
    readonly root: NodeImpl,
    readonly whatToShow: number,
    readonly filter: object | null,
  ) {
    super();
  }

  /** https://dom.spec.whatwg.org/#concept-node-filter */
  protected judge(node: NodeImpl): number {
    const { filter } = this;
    if (this.isActive) throw domException('InvalidStateError', 'The filter is already running.');
    if (!(this.whatToShow & (1 << (node.nodeType - 1)))) return SKIP;
    if (!filter) return ACCEPT;
    this.isActive = true;
    try {
      const isFunction = typeof filter === 'function';
      const method = isFunction ? (filter as Callback) : (filter as { acceptNode: Callback }).acceptNode;
      return Number(this.scope.call(method, isFunction ? undefined : filter, node)) & 0xffff;
    } finally {
      this.isActive = false;
    }
  }
}

export class NodeIteratorImpl extends Traverser {
  private readonly position = host.createIterator(this.root.nodeId);

  constructor(root: NodeImpl, whatToShow: number, filter: object | null) {
    super(root, whatToShow, filter);
    liveObjects.register(this, this.position);
  }

  get referenceNode(): NodeImpl {
    return nodeOrNull(host.iteratorReference(this.position)) ?? this.root;
  }

  get pointerBeforeReferenceNode(): boolean {
    return host.iteratorIsBefore(this.position);
  }

  nextNode(): NodeImpl | null {
    return this.traverse(true);
  }

  previousNode(): NodeImpl | null {
    return this.traverse(false);
  }

  detach(): void {
    // The standard keeps this method and gives it nothing to do.
  }

  /** https://dom.spec.whatwg.org/#concept-nodeiterator-traverse */
  private traverse(forward: boolean): NodeImpl | null {
    const step = forward ? host.following : host.preceding;
    let id = host.iteratorReference(this.position);
    if (this.pointerBeforeReferenceNode !== forward) id = step(id, this.root.nodeId);
    while (id && this.judge(nodeOf(id)) !== ACCEPT) id = step(id, this.root.nodeId);
    if (id) host.moveIterator(this.position, id, !forward);
    return nodeOrNull(id);
  }
}

type Down = 'firstChild' | 'lastChild';
type Across = 'nextSibling' | 'previousSibling';

export class TreeWalkerImpl extends Traverser {
  currentNode = this.root;

  parentNode(): NodeImpl | null {
    for (let node: NodeImpl | null = this.currentNode; node && node !== this.root; ) {
      node = node.parentNode;
      if (node && this.judge(node) === ACCEPT) return this.moveTo(node);
    }
    return null;
  }

  firstChild(): NodeImpl | null {
    return this.traverseChildren('firstChild', 'nextSibling');
  }

  lastChild(): NodeImpl | null {
    return this.traverseChildren('lastChild', 'previousSibling');
  }

  previousSibling(): NodeImpl | null {
    return this.traverseSiblings('lastChild', 'previousSibling');
  }

  nextSibling(): NodeImpl | null {
    return this.traverseSiblings('firstChild', 'nextSibling');
  }

  previousNode(): NodeImpl | null {
    for (let node = this.currentNode; node !== this.root; ) {
      const { previousSibling, parentNode } = node;
      if (!previousSibling && !parentNode) break;
      node = (previousSibling ?? parentNode) as NodeImpl;
      let verdict = this.judge(node);
      while (previousSibling && verdict !== REJECT && node.lastChild) {
        node = node.lastChild;
        verdict = this.judge(node);
      }
      if (verdict === ACCEPT) return this.moveTo(node);
    }
    return null;
  }

  nextNode(): NodeImpl | null {
    let node: NodeImpl | null = this.currentNode;
    for (let verdict = SKIP; verdict !== ACCEPT; verdict = this.judge(node)) {
      const from: NodeImpl = verdict === REJECT ? lastInside(node) : node;
      node = nodeOrNull(host.following(from.nodeId, this.root.nodeId));
      if (!node) return null;
    }
    return this.moveTo(node);
  }

  private moveTo(node: NodeImpl): NodeImpl {
    this.currentNode = node;
    return node;
  }

  /** https://dom.spec.whatwg.org/#concept-traverse-children */
  private traverseChildren(down: Down, across: Across): NodeImpl | null {
    for (let node = this.currentNode[down]; node; ) {
      const verdict = this.judge(node);
      if (verdict === ACCEPT) return this.moveTo(node);
      let next: NodeImpl | null = (verdict === SKIP && node[down]) || node[across];
      for (let parent = node.parentNode; !next; parent = parent.parentNode) {
        if (!parent || parent === this.root || parent === this.currentNode) return null;
        next = parent[across];
      }
      node = next;
    }
    return null;
  }

  /** https://dom.spec.whatwg.org/#concept-traverse-siblings */
  private traverseSiblings(down: Down, across: Across): NodeImpl | null {
    for (let node: NodeImpl | null = this.currentNode; node !== this.root; ) {
      for (let next: NodeImpl | null = node[across]; next; ) {
        node = next;
        const verdict = this.judge(node);
        if (verdict === ACCEPT) return this.moveTo(node);
        next = (verdict !== REJECT && node[down]) || node[across];
      }
      node = node.parentNode;
      if (!node || node === this.root || this.judge(node) === ACCEPT) break;
    }
    return null;
  }
}

function lastInside(node: NodeImpl): NodeImpl {
  let last = node;
  while (last.lastChild) last = last.lastChild;
  return last;
}

/** @idl Document */
export class TraversalFactory extends DocumentImpl {
  createNodeIterator(root: NodeImpl, whatToShow: number, filter: object | null): NodeIteratorImpl {
    return new NodeIteratorImpl(root, whatToShow, filter);
  }

  createTreeWalker(root: NodeImpl, whatToShow: number, filter: object | null): TreeWalkerImpl {
    return new TreeWalkerImpl(root, whatToShow, filter);
  }
}
