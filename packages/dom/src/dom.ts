import { Arena, CONNECTED, HAS_SHADOW_ROOT } from './arena.js';
import { HTML_NS, type Name, splitOnWhitespace } from './names.js';
import {
  type Attribute,
  CDATA_SECTION_NODE,
  COMMENT_NODE,
  type ControlRecord,
  DOCUMENT_FRAGMENT_NODE,
  DOCUMENT_NODE,
  DOCUMENT_TYPE_NODE,
  type DoctypeRecord,
  type DocumentRecord,
  type DomObserver,
  ELEMENT_NODE,
  NONE,
  type NodeId,
  PROCESSING_INSTRUCTION_NODE,
  type ShadowRootInit,
  TEXT_NODE,
} from './node.js';
import { following, followingHosted, followingShadowIncluding } from './traversal.js';

const NO_CLASSES: readonly string[] = [];
const CLASS_LISTS_KEPT = 20_000;

/**
 * Every document of a group of windows, and their loose nodes. The changes here are primitives that trust the
 * caller: the checks that the DOM standard makes for scripts belong to `@lb/web`.
 */
export class Dom extends Arena {
  /** Goes up with every change. */
  version = 0;
  /** Goes up when a node is inserted or removed, or slots are reassigned. */
  treeVersion = 0;
  private observers: readonly DomObserver[] = [];
  private readonly classLists = new Map<string, readonly string[]>();

  /** What a copy holds for a field's value. */
  inCopy(value: object, isData: (observer: object) => boolean): unknown {
    if (value === this.observers) return this.observers.filter(isData);
    return value === this.classLists ? new Map() : value;
  }

  observe(observer: DomObserver): void {
    this.observers = [...this.observers, observer];
  }

  unobserve(observer: DomObserver): void {
    this.observers = this.observers.filter((other) => other !== observer);
  }

  /** The tokens of an element's `class` attribute. Elements with the same attribute share the array. */
  classes(element: NodeId): readonly string[] {
    const tokens = this.classTokens[element] ?? this.readClasses(element);
    this.classTokens[element] = tokens;
    return tokens;
  }

  private readClasses(element: NodeId): readonly string[] {
    const value = this.attribute(element, 'class');
    if (!value) return NO_CLASSES;
    let tokens = this.classLists.get(value);
    if (tokens === undefined) {
      if (this.classLists.size >= CLASS_LISTS_KEPT) this.classLists.clear();
      tokens = splitOnWhitespace(value);
      this.classLists.set(value, tokens);
    }
    return tokens;
  }

  createDocument(init: Partial<DocumentRecord> = {}): NodeId {
    const document = this.allocate(DOCUMENT_NODE | CONNECTED, NONE, 0);
    this.owners[document] = document;
    this.documents.set(document, {
      url: 'about:blank',
      isHtml: true,
      contentType: 'text/html',
      encoding: 'UTF-8',
      mode: 'no-quirks',
      scripting: false,
      designMode: false,
      aboutBaseUrl: null,
      templateOwner: NONE,
      topLayer: [],
      ...init,
    });
    return document;
  }

  /** A string names an HTML element. The element keeps the `attributes` array as its own. */
  createElement(document: NodeId, name: Name | string, attributes?: Attribute[]): NodeId {
    const { index } = typeof name === 'string' ? this.names.get(name, HTML_NS) : name;
    return this.allocate(ELEMENT_NODE, document, index, attributes);
  }

  createText(document: NodeId, data: string): NodeId {
    return this.allocate(TEXT_NODE, document, 0, data);
  }

  createCdataSection(document: NodeId, data: string): NodeId {
    return this.allocate(CDATA_SECTION_NODE, document, 0, data);
  }

  createComment(document: NodeId, data: string): NodeId {
    return this.allocate(COMMENT_NODE, document, 0, data);
  }

  createProcessingInstruction(document: NodeId, target: string, data: string): NodeId {
    return this.allocate(PROCESSING_INSTRUCTION_NODE, document, this.names.get(target, null).index, data);
  }

  createDoctype(document: NodeId, record: DoctypeRecord): NodeId {
    const node = this.allocate(DOCUMENT_TYPE_NODE, document, 0);
    this.doctypes.set(node, record);
    return node;
  }

  createFragment(document: NodeId): NodeId {
    return this.allocate(DOCUMENT_FRAGMENT_NODE, document, 0);
  }

  /** A template's contents, made on first use. */
  templateContent(template: NodeId): NodeId {
    return this.hostedFragment(template) || this.host(template, this.templateOwner(this.owner(template)));
  }

  attachShadow(host: NodeId, init: ShadowRootInit): NodeId {
    const root = this.host(host, this.owner(host));
    this.shadowInits.set(root, init);
    this.hasShadowTrees = true;
    this.kinds[host] |= HAS_SHADOW_ROOT;
    this.kinds[root] |= this.kinds[host] & CONNECTED;
    this.treeVersion = ++this.version;
    for (const observer of this.observers) observer.shadowAttached?.(host, root);
    return root;
  }

  /** https://html.spec.whatwg.org/#dom-slot-assign */
  assignSlot(slot: NodeId, nodes: readonly NodeId[], root: NodeId): void {
    const unique = new Set(nodes);
    this.unassign(unique);
    this.manualSlots.set(slot, [...unique]);
    this.treeVersion = ++this.version;
    for (const observer of this.observers) observer.slotsAssigned?.(root);
  }

  /** Puts a node that is no fragment before `before`, or last. It leaves its old parent and document first. */
  insert(parent: NodeId, node: NodeId, before: NodeId = NONE): void {
    if (this.parents[node] !== NONE) this.remove(node);
    if (this.owners[node] !== this.owners[parent]) this.adopt(node, this.owner(parent));
    const previous = before === NONE ? this.lastChildren[parent] : this.previousSiblings[before];
    this.parents[node] = parent;
    this.previousSiblings[node] = previous;
    this.nextSiblings[node] = before;
    if (previous === NONE) this.firstChildren[parent] = node;
    else this.nextSiblings[previous] = node;
    if (before === NONE) this.lastChildren[parent] = node;
    else this.previousSiblings[before] = node;
    if (this.kinds[parent] & CONNECTED) this.flipConnected(node);
    this.treeVersion = ++this.version;
    const { observers } = this;
    for (let i = 0; i < observers.length; i++) observers[i].inserted?.(node, parent);
  }

  /** Takes a node from its parent, if it has one. */
  remove(node: NodeId): void {
    const parent = this.parent(node);
    if (parent === NONE) return;
    for (const observer of this.observers) observer.removing?.(node, parent);
    const previous = this.previousSibling(node);
    const next = this.nextSibling(node);
    if (previous === NONE) this.firstChildren[parent] = next;
    else this.nextSiblings[previous] = next;
    if (next === NONE) this.lastChildren[parent] = previous;
    else this.previousSiblings[next] = previous;
    this.parents[node] = this.previousSiblings[node] = this.nextSiblings[node] = NONE;
    if (this.kinds[node] & CONNECTED) this.flipConnected(node);
    this.treeVersion = ++this.version;
    for (const observer of this.observers) observer.removed?.(node, parent, previous, next);
  }

  /** Moves a parentless subtree, its shadow trees and its templates' contents to another document. */
  adopt(root: NodeId, document: NodeId): void {
    const pending = [root, document];
    while (pending.length > 0) {
      const owner = pending.pop() as NodeId;
      const top = pending.pop() as NodeId;
      for (let node = top; node; node = following(this, node, top)) {
        this.owners[node] = owner;
        const fragment = this.fragments.size > 0 ? this.hostedFragment(node) : NONE;
        if (fragment) pending.push(fragment, this.shadowRoot(node) ? owner : this.templateOwner(owner));
      }
    }
  }

  setData(node: NodeId, data: string): void {
    const oldData = this.data(node);
    this.charge(data.length - oldData.length);
    this.contents[node] = data;
    this.version++;
    for (const observer of this.observers) observer.dataChanged?.(node, oldData);
  }

  /** A string names an attribute in no namespace. An attribute that exists keeps its prefix and place. */
  setAttribute(element: NodeId, nameOrLocal: Name | string, value: string): void {
    const name = typeof nameOrLocal === 'string' ? this.names.get(nameOrLocal, null) : nameOrLocal;
    const existing = this.findAttribute(element, name.namespace, name.local);
    const oldValue = existing === undefined ? null : existing.value;
    this.charge(value.length - (oldValue?.length ?? 0));
    this.classTokens[element] = undefined;
    if (existing) existing.value = value;
    else if (this.contents[element] === undefined) this.contents[element] = [{ name, value }];
    else (this.contents[element] as Attribute[]).push({ name, value });
    this.version++;
    for (const observer of this.observers)
      observer.attributeChanged?.(element, existing?.name ?? name, oldValue, value);
  }

  removeAttribute(element: NodeId, local: string, namespace: string | null = null): void {
    const existing = this.findAttribute(element, namespace, local);
    if (existing === undefined) return;
    const list = this.contents[element] as Attribute[];
    list.splice(list.indexOf(existing), 1);
    this.classTokens[element] = undefined;
    this.charge(-existing.value.length);
    this.version++;
    for (const observer of this.observers) observer.attributeChanged?.(element, existing.name, existing.value, null);
  }

  /** Sets or clears `State` bits. */
  setState(element: NodeId, bits: number, on: boolean): void {
    const flipped = bits & (on ? ~this.states[element] : this.states[element]);
    if (flipped === 0) return;
    this.states[element] ^= flipped;
    this.stateChanged(element, flipped);
  }

  setCustomStates(element: NodeId, names: readonly string[]): void {
    this.customStateSets.set(element, names);
    this.stateChanged(element, 0);
  }

  setAriaDefault(element: NodeId, name: string, value: string | null): void {
    const { [name]: _, ...others } = this.ariaDefaults(element) ?? {};
    this.ariaDefaultSets.set(element, value === null ? others : { ...others, [name]: value });
    this.version++;
  }

  setAnimatedStyle(element: NodeId, declarations: string | null): void {
    if (declarations === (this.animatedStyle(element) ?? null)) return;
    if (declarations === null) this.animatedStyles.delete(element);
    else this.animatedStyles.set(element, declarations);
    this.stateChanged(element, 0);
  }

  updateControl(element: NodeId, change: Partial<ControlRecord>): void {
    const old = this.controls.get(element) ?? { value: null, customValidity: '', fileNames: [], customFaults: 0 };
    this.controls.set(element, { ...old, ...change });
    this.stateChanged(element, 0);
  }

  /** Gives up whole parentless trees, with their shadow trees and templates' contents. Their ids will be reused. */
  free(roots: readonly NodeId[]): void {
    const nodes: NodeId[] = [];
    for (const root of roots) for (let node = root; node; node = followingHosted(this, node, root)) nodes.push(node);
    for (const observer of this.observers) observer.freed?.(nodes);
    if (this.manualSlots.size > 0) this.unassign(new Set(nodes));
    for (const node of nodes) this.release(node);
    this.treeVersion = ++this.version;
  }

  /** https://html.spec.whatwg.org/#appropriate-template-contents-owner-document */
  private templateOwner(document: NodeId): NodeId {
    const record = this.document(document);
    if (!record.templateOwner) {
      const { isHtml } = record;
      record.templateOwner = this.createDocument({ isHtml, contentType: isHtml ? 'text/html' : 'application/xml' });
      this.document(record.templateOwner).templateOwner = record.templateOwner;
    }
    return record.templateOwner;
  }

  private host(element: NodeId, document: NodeId): NodeId {
    const fragment = this.createFragment(document);
    this.fragments.set(element, fragment);
    this.hosts.set(fragment, element);
    return fragment;
  }

  private unassign(nodes: ReadonlySet<NodeId>): void {
    for (const [slot, assigned] of this.manualSlots) {
      this.manualSlots.set(
        slot,
        assigned.filter((node) => !nodes.has(node)),
      );
    }
  }

  private flipConnected(root: NodeId): void {
    const isLeaf = this.firstChildren[root] === NONE && !(this.kinds[root] & HAS_SHADOW_ROOT);
    if (isLeaf) this.kinds[root] ^= CONNECTED;
    else for (let node = root; node; node = followingShadowIncluding(this, node, root)) this.kinds[node] ^= CONNECTED;
  }

  private stateChanged(element: NodeId, bits: number): void {
    this.version++;
    for (const observer of this.observers) observer.stateChanged?.(element, bits);
  }
}
