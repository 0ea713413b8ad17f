import type { NodeId } from '@lb/dom';
import { Facet } from '../../bridge/handles.js';
import { wrapAsHandle } from '../bindings/handles.js';
import type { World } from '../bindings/world.js';
import { host, NO_NODE } from '../host.js';
import { scopeCount, windowOfNode } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import type { AttrImpl } from './attr.js';
import { LiveIds, NodeListImpl } from './collections.js';
import type { DocumentImpl } from './document.js';
import type { EventImpl } from './event.js';
import { EventTargetImpl } from './event-target.js';
import { locateNamespace, locatePrefix } from './namespaces.js';
import { nodeOf, nodeOrNull, nodesOf } from './node-table.js';

const Position = { Disconnected: 1, Preceding: 2, Following: 4, Contains: 8, ContainedBy: 16, Specific: 32 };

/** What the guest keeps in a list of its own for a node's sake, such as an observer. It must not keep that node alive. */
export interface NodeWatcher {
  /** Forgets the node for a sweep, and gives the step that takes it back if it is still in use. */
  suspend(node: NodeImpl): () => void;
}

/** Nodes are made without their constructors, so no field of these classes may have an initializer. */
export abstract class NodeImpl extends EventTargetImpl {
  /** 0 for an `Attr`, which is no node to the host. */
  declare nodeId: NodeId;
  /** Set only during a sweep. */
  declare knot: object | undefined;
  declare watchers: Set<NodeWatcher> | undefined;
  declare private kept: Record<string, unknown> | undefined;

  abstract get nodeType(): number;
  abstract get nodeName(): string;

  get baseURI(): string {
    return host.baseUrl(this.nodeDocument.nodeId);
  }

  get isConnected(): boolean {
    return host.isConnected(this.nodeId);
  }

  get nodeDocument(): DocumentImpl {
    return nodeOf(host.owner(this.nodeId));
  }

  get ownerDocument(): DocumentImpl | null {
    return this.nodeDocument;
  }

  get parentNode(): NodeImpl | null {
    return nodeOrNull(host.parent(this.nodeId));
  }

  get parentElement(): NodeImpl | null {
    return nodeOrNull(host.parentElement(this.nodeId));
  }

  get childNodes(): NodeListImpl {
    return this.sameObject(
      'childNodes',
      () => new NodeListImpl(new LiveIds('childNodes', this), this.nodeId | Facet.ChildNodes),
    );
  }

  get firstChild(): NodeImpl | null {
    return nodeOrNull(host.firstChild(this.nodeId));
  }

  get lastChild(): NodeImpl | null {
    return nodeOrNull(host.lastChild(this.nodeId));
  }

  get previousSibling(): NodeImpl | null {
    return nodeOrNull(host.previousSibling(this.nodeId));
  }

  get nextSibling(): NodeImpl | null {
    return nodeOrNull(host.nextSibling(this.nodeId));
  }

  get nodeValue(): string | null {
    return null;
  }

  set nodeValue(_value: string | null) {
    // Only attributes and character data have one.
  }

  get textContent(): string | null {
    return this.nodeType === 9 || this.nodeType === 10 ? null : host.textContent(this.nodeId);
  }

  set textContent(value: string | null) {
    host.setTextContent(this.nodeId, value ?? '');
  }

  getRootNode({ composed }: { composed: boolean }): NodeImpl {
    if (!this.nodeId) return this;
    let root = host.root(this.nodeId);
    while (composed && host.shadowHost(root)) root = host.root(host.shadowHost(root));
    return nodeOf(root);
  }

  hasChildNodes(): boolean {
    return host.firstChild(this.nodeId) !== 0;
  }

  normalize(): void {
    host.normalize(this.nodeId);
  }

  cloneNode(deep: boolean): NodeImpl {
    return this.cloneInto(this.nodeDocument, deep);
  }

  cloneInto(document: DocumentImpl, deep: boolean): NodeImpl {
    if (host.shadowHost(this.nodeId)) throw domException('NotSupportedError', 'A shadow root cannot be cloned.');
    return nodeOf(host.clone(this.nodeId, document.nodeId, deep));
  }

  isEqualNode(other: NodeImpl | null): boolean {
    return !!other?.nodeId && host.areEqual(this.nodeId, other.nodeId);
  }

  isSameNode(other: NodeImpl | null): boolean {
    return other === this;
  }

  /** https://dom.spec.whatwg.org/#dom-node-comparedocumentposition */
  compareDocumentPosition(other: NodeImpl): number {
    if (other === this) return 0;
    const [mine, theirs] = [this, other].map(
      (node) => node.nodeId || ((node as AttrImpl).ownerElement?.nodeId ?? NO_NODE),
    );
    if (!mine || !theirs || host.root(mine) !== host.root(theirs)) {
      const side = host.root(mine) < host.root(theirs) ? Position.Following : Position.Preceding;
      return Position.Disconnected | Position.Specific | side;
    }
    if (mine === theirs && !this.nodeId && !other.nodeId) {
      const order: NodeImpl[] = (other as AttrImpl).ownerElement?.attributes.all() ?? [];
      return Position.Specific | (order.indexOf(other) < order.indexOf(this) ? Position.Preceding : Position.Following);
    }
    if (other.nodeId && host.contains(theirs, mine)) return Position.Contains | Position.Preceding;
    if (this.nodeId && host.contains(mine, theirs)) return Position.ContainedBy | Position.Following;
    return host.precedes(theirs, mine) ? Position.Preceding : Position.Following;
  }

  contains(other: NodeImpl | null): boolean {
    return other === this || (!!other && host.contains(this.nodeId, other.nodeId));
  }

  lookupPrefix(namespace: string | null): string | null {
    return namespace ? locatePrefix(this, namespace) : null;
  }

  lookupNamespaceURI(prefix: string | null): string | null {
    return locateNamespace(this, prefix || null);
  }

  isDefaultNamespace(namespace: string | null): boolean {
    return locateNamespace(this, null) === (namespace || null);
  }

  insertBefore(node: NodeImpl, child: NodeImpl | null): NodeImpl {
    if (child && !child.nodeId) throw domException('NotFoundError', 'An attribute is not a child.');
    host.insert(this.nodeId, node.nodeId, child ? child.nodeId : NO_NODE);
    return node;
  }

  appendChild(node: NodeImpl): NodeImpl {
    host.insert(this.nodeId, node.nodeId, NO_NODE);
    return node;
  }

  replaceChild(node: NodeImpl, child: NodeImpl): NodeImpl {
    host.replaceChild(this.nodeId, node.nodeId, child.nodeId);
    return child;
  }

  removeChild(child: NodeImpl): NodeImpl {
    host.removeChild(this.nodeId, child.nodeId);
    return child;
  }

  watchedBy(watcher: NodeWatcher): void {
    this.watchers ??= new Set();
    this.watchers.add(watcher);
  }

  /** For an attribute that always gives the same object. */
  sameObject<T>(key: string, create: () => T): T {
    this.kept ??= Object.create(null) as Record<string, unknown>;
    this.kept[key] ??= create();
    return this.kept[key] as T;
  }

  override eventTargets(event: EventImpl): EventTargetImpl[] {
    if (!this.nodeId) return [this];
    const path: EventTargetImpl[] = nodesOf(host.eventPath(this.nodeId, event.composed));
    const root = path[path.length - 1] as NodeImpl;
    const window = root.nodeType === 9 && event.type !== 'load' && windowOfNode(root.nodeId);
    if (window) path.push(window);
    return path;
  }

  /**
   * A node's object belongs to the window of its document, whichever window first asks for it. A frame's
   * document is the first of its nodes that anyone sees, so with one window only documents need looking up.
   */
  override wrapIn(world: World): object {
    const isAlone = scopeCount.made === 1 && this.nodeType !== 9;
    return wrapAsHandle(isAlone ? world : (windowOfNode(this.nodeDocument.nodeId)?.world ?? world), this, this.nodeId);
  }
}
