import { DEFAULT_DOM_LIMITS, DomLimitError, type DomLimits } from './limits.js';
import { type Name, NameTable } from './names.js';
import {
  type Attribute,
  type ControlRecord,
  type DoctypeRecord,
  type DocumentRecord,
  ELEMENT_NODE,
  NONE,
  type NodeId,
  type ShadowRootInit,
} from './node.js';

const FIRST_CAPACITY = 32;
const COLUMNS = 9;
const TYPE_MASK = 0xf;
export const CONNECTED = 0x10;
export const HAS_SHADOW_ROOT = 0x20;
const NO_ATTRIBUTES: readonly Attribute[] = [];

/** The storage of nodes, a column per field, and every read of it. `Dom` adds the changes. */
export class Arena {
  readonly names = new NameTable();
  /** One past the highest id in use: the length for a table indexed by node. */
  size = 1;
  /** Nodes alive. */
  count = 0;
  /** Until a shadow root has been attached, the flat tree is the tree. */
  hasShadowTrees = false;

  protected kinds!: Int32Array;
  protected parents!: Int32Array;
  protected firstChildren!: Int32Array;
  protected lastChildren!: Int32Array;
  protected previousSiblings!: Int32Array;
  protected nextSiblings!: Int32Array;
  protected nameIndices!: Int32Array;
  protected owners!: Int32Array;
  protected states!: Int32Array;
  /** An element's attributes, or the data of any other node. */
  protected readonly contents: (Attribute[] | string | undefined)[] = [undefined];

  /** The tokens of an element's `class`, once they have been asked for. */
  protected readonly classTokens: (readonly string[] | undefined)[] = [undefined];

  protected readonly documents = new Map<NodeId, DocumentRecord>();
  protected readonly doctypes = new Map<NodeId, DoctypeRecord>();
  protected readonly controls = new Map<NodeId, ControlRecord>();
  protected readonly shadowInits = new Map<NodeId, ShadowRootInit>();
  /** From a shadow host or template to its fragment, and back. */
  protected readonly fragments = new Map<NodeId, NodeId>();
  protected readonly hosts = new Map<NodeId, NodeId>();
  /** The `is` value of customized built-in elements. */
  readonly isValues = new Map<NodeId, string>();
  /** The form that the parser gave a control outside it, as in `<table><form><tr><td><input>`. */
  readonly parserForms = new Map<NodeId, NodeId>();
  /** The `:state()` names of custom elements. */
  protected readonly customStateSets = new Map<NodeId, readonly string[]>();
  /** The role and ARIA attributes that custom elements have been given through their `ElementInternals`. */
  protected readonly ariaDefaultSets = new Map<NodeId, Readonly<Record<string, string>>>();
  /** The declarations that scripted animations have left an element with. */
  protected readonly animatedStyles = new Map<NodeId, string>();
  /** What `slot.assign()` gave each slot. */
  protected readonly manualSlots = new Map<NodeId, NodeId[]>();

  /** The numbers by which agents name elements. Ids are given out again once freed, and these never are. */
  readonly refs = { count: 0, ofNode: new Map<NodeId, number>(), nodes: new Map<number, NodeId>() };

  private readonly freeIds: NodeId[] = [];
  private characters = 0;

  constructor(readonly limits: DomLimits = DEFAULT_DOM_LIMITS) {
    this.grow(FIRST_CAPACITY);
  }

  /** Whether a number from an untrusted source names a living node. */
  has(node: number): node is NodeId {
    return this.kinds[node] > 0;
  }

  /** The DOM's `nodeType`; 0 for `NONE`. */
  type(node: NodeId): number {
    return this.kinds[node] & TYPE_MASK;
  }

  isElement(node: NodeId): boolean {
    return (this.kinds[node] & TYPE_MASK) === ELEMENT_NODE;
  }

  /** Whether the node's shadow-including root is a document. */
  isConnected(node: NodeId): boolean {
    return (this.kinds[node] & CONNECTED) !== 0;
  }

  parent(node: NodeId): NodeId {
    return this.parents[node] as NodeId;
  }

  firstChild(node: NodeId): NodeId {
    return this.firstChildren[node] as NodeId;
  }

  lastChild(node: NodeId): NodeId {
    return this.lastChildren[node] as NodeId;
  }

  previousSibling(node: NodeId): NodeId {
    return this.previousSiblings[node] as NodeId;
  }

  nextSibling(node: NodeId): NodeId {
    return this.nextSiblings[node] as NodeId;
  }

  /** The node document; a document is its own. */
  owner(node: NodeId): NodeId {
    return this.owners[node] as NodeId;
  }

  /** An element's name, or a processing instruction's target. */
  name(node: NodeId): Name {
    return this.names.all[this.nameIndices[node]];
  }

  localName(node: NodeId): string {
    return this.names.all[this.nameIndices[node]].local;
  }

  /** The local name of an HTML element; empty for every other node. */
  tag(node: NodeId): string {
    return this.names.all[this.nameIndices[node]].html;
  }

  /** The data of a text node, comment or processing instruction. */
  data(node: NodeId): string {
    return this.contents[node] as string;
  }

  attributes(element: NodeId): readonly Attribute[] {
    return (this.contents[element] as Attribute[] | undefined) ?? NO_ATTRIBUTES;
  }

  /** The value of an element's attribute in no namespace. */
  attribute(element: NodeId, local: string): string | null {
    const list = this.contents[element] as Attribute[] | undefined;
    if (list === undefined) return null;
    for (let i = 0; i < list.length; i++) if (list[i].name.plain === local) return list[i].value;
    return null;
  }

  hasAttribute(element: NodeId, local: string): boolean {
    return this.attribute(element, local) !== null;
  }

  findAttribute(element: NodeId, namespace: string | null, local: string): Attribute | undefined {
    for (const attribute of this.attributes(element)) {
      if (attribute.name.local === local && attribute.name.namespace === namespace) return attribute;
    }
    return undefined;
  }

  /** Whether any of these `State` bits is set. */
  hasState(element: NodeId, bits: number): boolean {
    return (this.states[element] & bits) !== 0;
  }

  /** The record of a node's document. */
  document(node: NodeId): DocumentRecord {
    return this.documents.get(this.owner(node)) as DocumentRecord;
  }

  doctype(node: NodeId): DoctypeRecord {
    return this.doctypes.get(node) as DoctypeRecord;
  }

  control(element: NodeId): Readonly<ControlRecord> | undefined {
    return this.controls.get(element);
  }

  /** An element's shadow root, open or closed. */
  shadowRoot(element: NodeId): NodeId {
    return this.kinds[element] & HAS_SHADOW_ROOT ? (this.fragments.get(element) as NodeId) : NONE;
  }

  /** How a shadow root was attached; undefined for every other node. */
  shadowInit(node: NodeId): ShadowRootInit | undefined {
    return this.shadowInits.get(node);
  }

  /** The host of a shadow root; `NONE` for every other node. */
  shadowHost(node: NodeId): NodeId {
    return this.shadowInits.has(node) ? (this.hosts.get(node) as NodeId) : NONE;
  }

  /** The element that holds a shadow root or a template's contents. */
  fragmentHost(node: NodeId): NodeId {
    return this.hosts.get(node) ?? NONE;
  }

  /** An element's shadow root, or a template's contents if they exist yet. */
  hostedFragment(element: NodeId): NodeId {
    return this.fragments.get(element) ?? NONE;
  }

  customStates(element: NodeId): readonly string[] {
    return this.customStateSets.get(element) ?? [];
  }

  ariaDefaults(element: NodeId): Readonly<Record<string, string>> | undefined {
    return this.ariaDefaultSets.size > 0 ? this.ariaDefaultSets.get(element) : undefined;
  }

  animatedStyle(element: NodeId): string | undefined {
    return this.animatedStyles.size > 0 ? this.animatedStyles.get(element) : undefined;
  }

  manuallyAssignedNodes(slot: NodeId): readonly NodeId[] {
    return this.manualSlots.get(slot) ?? [];
  }

  protected allocate(type: number, owner: NodeId, name: number, content?: Attribute[] | string): NodeId {
    if (this.count >= this.limits.nodes) throw new DomLimitError('NODE_LIMIT', this.limits.nodes);
    this.charge(lengthOf(content));
    const node = this.freeIds.pop() ?? (this.size++ as NodeId);
    if (node === this.kinds.length) this.grow(node * 2);
    this.count++;
    this.kinds[node] = type;
    this.owners[node] = owner;
    this.nameIndices[node] = name;
    this.contents[node] = content;
    this.classTokens[node] = undefined;
    return node;
  }

  protected release(node: NodeId): void {
    this.characters -= lengthOf(this.contents[node]);
    this.contents[node] = undefined;
    this.kinds[node] = this.states[node] = this.nameIndices[node] = this.parents[node] = 0;
    this.firstChildren[node] = this.lastChildren[node] = this.previousSiblings[node] = this.nextSiblings[node] = 0;
    this.documents.delete(node);
    this.doctypes.delete(node);
    this.controls.delete(node);
    this.shadowInits.delete(node);
    this.fragments.delete(node);
    this.hosts.delete(node);
    this.isValues.delete(node);
    this.parserForms.delete(node);
    this.customStateSets.delete(node);
    this.ariaDefaultSets.delete(node);
    this.animatedStyles.delete(node);
    this.manualSlots.delete(node);
    this.refs.nodes.delete(this.refs.ofNode.get(node) ?? 0);
    this.refs.ofNode.delete(node);
    this.freeIds.push(node);
    this.count--;
  }

  /** The share of the nearer limit that is used up, from 0 to 1. */
  get fullness(): number {
    return Math.max(this.count / this.limits.nodes, this.characters / this.limits.characters);
  }

  /** Accounts for text before it is stored, so that a refusal changes nothing. */
  protected charge(characters: number): void {
    if (characters > 0 && this.characters + characters > this.limits.characters) {
      throw new DomLimitError('TEXT_LIMIT', this.limits.characters);
    }
    this.characters += characters;
  }

  private grow(capacity: number): void {
    const buffer = new ArrayBuffer(capacity * COLUMNS * 4);
    let columns = 0;
    const column = (old: Int32Array | undefined) => {
      const wider = new Int32Array(buffer, columns++ * capacity * 4, capacity);
      if (old) wider.set(old);
      return wider;
    };
    this.kinds = column(this.kinds);
    this.parents = column(this.parents);
    this.firstChildren = column(this.firstChildren);
    this.lastChildren = column(this.lastChildren);
    this.previousSiblings = column(this.previousSiblings);
    this.nextSiblings = column(this.nextSiblings);
    this.nameIndices = column(this.nameIndices);
    this.owners = column(this.owners);
    this.states = column(this.states);
  }
}

function lengthOf(content: Attribute[] | string | undefined): number {
  if (content === undefined) return 0;
  if (typeof content === 'string') return content.length;
  let length = 0;
  for (const { value } of content) length += value.length;
  return length;
}
