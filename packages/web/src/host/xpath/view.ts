// The XPath library walks nodes of the DOM's own shape. These stand for those of an arena, for one evaluation.
import {
  type Attribute,
  type Dom,
  elementById,
  firstElementChild,
  following,
  isText,
  type NodeId,
  rootOf,
} from '@lb/dom';

const ATTRIBUTE_NODE = 2;
const [PRECEDING, FOLLOWING] = [2, 4];

export class Views {
  private readonly made = new Map<NodeId, View>();
  private readonly ranks = new Map<NodeId, number>();

  constructor(readonly dom: Dom) {}

  of(node: NodeId): View | null {
    if (!node) return null;
    let view = this.made.get(node);
    if (!view) {
      view = new View(this, node);
      this.made.set(node, view);
    }
    return view;
  }

  /** In tree order. */
  rankOf(node: NodeId): number {
    const { dom, ranks } = this;
    if (!ranks.has(node)) {
      const root = rootOf(dom, node);
      for (let each = root; each; each = following(dom, each, root)) ranks.set(each, ranks.size);
    }
    return ranks.get(node) as number;
  }
}

/** Of a node, or with an index, of one of its attributes. */
export class View {
  readonly nodeType: number;
  private readonly attribute: Attribute | undefined;
  private ownAttributes: View[] | undefined;

  constructor(
    private readonly views: Views,
    readonly node: NodeId,
    readonly index = -1,
  ) {
    this.attribute = index < 0 ? undefined : views.dom.attributes(node)[index];
    this.nodeType = this.attribute ? ATTRIBUTE_NODE : views.dom.type(node);
  }

  get nodeName(): string {
    return this.fullName?.qualified ?? this.target ?? '';
  }

  get name(): string {
    return this.nodeName;
  }

  get localName(): string | undefined {
    return this.fullName?.local;
  }

  get prefix(): string | null {
    return this.fullName?.prefix ?? null;
  }

  get namespaceURI(): string | null {
    return this.fullName?.namespace ?? null;
  }

  get target(): string | undefined {
    return this.nodeType === 7 ? this.views.dom.localName(this.node) : undefined;
  }

  get nodeValue(): string | null {
    const { dom } = this.views;
    const hasData = this.nodeType === 7 || this.nodeType === 8 || isText(dom, this.node);
    return this.attribute?.value ?? (hasData ? dom.data(this.node) : null);
  }

  get value(): string | null {
    return this.nodeValue;
  }

  get parentNode(): View | null {
    return this.attribute ? null : this.views.of(this.views.dom.parent(this.node));
  }

  get firstChild(): View | null {
    return this.attribute ? null : this.views.of(this.views.dom.firstChild(this.node));
  }

  get nextSibling(): View | null {
    return this.attribute ? null : this.views.of(this.views.dom.nextSibling(this.node));
  }

  get previousSibling(): View | null {
    return this.attribute ? null : this.views.of(this.views.dom.previousSibling(this.node));
  }

  get ownerElement(): View | null {
    return this.attribute ? this.views.of(this.node) : null;
  }

  get ownerDocument(): View | null {
    return this.nodeType === 9 ? null : this.views.of(this.views.dom.owner(this.node));
  }

  get documentElement(): View | null {
    return this.views.of(firstElementChild(this.views.dom, this.node));
  }

  get attributes(): { readonly length: number; item(index: number): View } | null {
    const { views, node } = this;
    if (this.nodeType !== 1) return null;
    this.ownAttributes ??= views.dom.attributes(node).map((_, index) => new View(views, node, index));
    const all = this.ownAttributes;
    return { length: all.length, item: (index) => all[index] };
  }

  getAttributeNodeNS(namespace: string | null, local: string): { readonly value: string } | null {
    return this.views.dom.findAttribute(this.node, namespace, local) ?? null;
  }

  getElementById(id: string): View | null {
    return this.views.of(elementById(this.views.dom, this.node, id));
  }

  compareDocumentPosition(other: View): number {
    const { views } = this;
    const order = views.rankOf(this.node) - views.rankOf(other.node) || this.index - other.index;
    return order > 0 ? PRECEDING : FOLLOWING;
  }

  private get fullName() {
    return this.attribute?.name ?? (this.nodeType === 1 ? this.views.dom.name(this.node) : undefined);
  }
}
