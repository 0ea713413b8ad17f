import type { Name } from '@lb/dom';
import { Impl } from '../bindings/impl.js';
import { host, NO_NODE } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import type { DocumentImpl } from './document.js';
import type { ElementImpl } from './element.js';
import { HTML_NS } from './element-interfaces.js';
import { NodeImpl } from './node.js';
import { nameAt } from './node-table.js';

/** While it has an element, the value is that element's. */
export class AttrImpl extends NodeImpl {
  ownerElement: ElementImpl | null = null;

  constructor(
    readonly attributeName: Name,
    public looseDocument: DocumentImpl,
    public looseValue = '',
  ) {
    super();
    this.nodeId = NO_NODE;
  }

  get nodeType(): number {
    return 2;
  }

  get nodeName(): string {
    return this.name;
  }

  get name(): string {
    return this.attributeName.qualified;
  }

  get namespaceURI(): string | null {
    return this.attributeName.namespace;
  }

  get prefix(): string | null {
    return this.attributeName.prefix;
  }

  get localName(): string {
    return this.attributeName.local;
  }

  get specified(): boolean {
    return true;
  }

  get value(): string {
    return this.ownerElement?.getAttributeNS(this.namespaceURI, this.localName) ?? this.looseValue;
  }

  set value(value: string) {
    if (!this.ownerElement) this.looseValue = value;
    else host.setAttributeNS(this.ownerElement.nodeId, this.namespaceURI, this.prefix, this.localName, value);
  }

  override get nodeValue(): string {
    return this.value;
  }

  override set nodeValue(value: string | null) {
    this.value = value ?? '';
  }

  override get textContent(): string {
    return this.value;
  }

  override set textContent(value: string | null) {
    this.value = value ?? '';
  }

  override get nodeDocument(): DocumentImpl {
    return this.ownerElement?.nodeDocument ?? this.looseDocument;
  }

  override cloneInto(document: DocumentImpl): AttrImpl {
    return new AttrImpl(this.attributeName, document, this.value);
  }

  override isEqualNode(other: NodeImpl | null): boolean {
    return other instanceof AttrImpl && other.is(this.namespaceURI, this.localName) && other.value === this.value;
  }

  is(namespace: string | null, local: string): boolean {
    return this.namespaceURI === namespace && this.localName === local;
  }
}

export class NamedNodeMapImpl extends Impl {
  private made: AttrImpl[] = [];

  constructor(private readonly element: ElementImpl) {
    super();
    host.watchAttributes(element.nodeId);
  }

  get length(): number {
    return this.element.attributeNames().length;
  }

  item(index: number): AttrImpl | null {
    const name = this.element.attributeNames()[index];
    return name ? this.nodeFor(name) : null;
  }

  getNamedItem(qualified: string): AttrImpl | null {
    const index = host.attributeNameOf(this.element.nodeId, qualified);
    return index ? this.nodeFor(nameAt(index)) : null;
  }

  getNamedItemNS(namespace: string | null, local: string): AttrImpl | null {
    return this.all().find((attribute) => attribute.is(namespace || null, local)) ?? null;
  }

  /** https://dom.spec.whatwg.org/#concept-element-attributes-set */
  setNamedItem(attribute: AttrImpl): AttrImpl | null {
    const { namespaceURI, localName, value, ownerElement } = attribute;
    if (ownerElement === this.element) return attribute;
    if (ownerElement) throw domException('InUseAttributeError', 'The attribute belongs to another element.');
    const old = this.getNamedItemNS(namespaceURI, localName);
    if (old) this.detach(namespaceURI, localName, old.value);
    this.made.push(attribute);
    attribute.ownerElement = this.element;
    attribute.value = value;
    return old;
  }

  setNamedItemNS(attribute: AttrImpl): AttrImpl | null {
    return this.setNamedItem(attribute);
  }

  removeNamedItem(qualified: string): AttrImpl {
    return this.take(this.getNamedItem(qualified));
  }

  removeNamedItemNS(namespace: string | null, local: string): AttrImpl {
    return this.take(this.getNamedItemNS(namespace, local));
  }

  namedValue(name: string): AttrImpl | undefined {
    return (this.supportedNames().includes(name) && this.getNamedItem(name)) || undefined;
  }

  supportedNames(): string[] {
    const { element } = this;
    const foldsCase = element.namespaceURI === HTML_NS && host.documentFlag(element.nodeId, 'isHtml');
    return element.getAttributeNames().filter((name) => !foldsCase || !/[A-Z]/.test(name));
  }

  all(): AttrImpl[] {
    return this.element.attributeNames().map((name) => this.nodeFor(name));
  }

  take(attribute: AttrImpl | null): AttrImpl {
    if (!attribute) throw domException('NotFoundError', 'The element has no such attribute.');
    this.element.removeAttributeNS(attribute.namespaceURI, attribute.localName);
    return attribute;
  }

  /** The attribute has left the element, and its object keeps the last value. */
  detach(namespace: string | null, local: string, looseValue: string): void {
    const attribute = this.made.find((each) => each.is(namespace, local));
    if (!attribute) return;
    Object.assign(attribute, { looseValue, looseDocument: this.element.nodeDocument, ownerElement: null });
    this.made = this.made.filter((each) => each !== attribute);
  }

  private nodeFor(name: Name): AttrImpl {
    let attribute = this.made.find((each) => each.is(name.namespace, name.local));
    if (!attribute) {
      attribute = new AttrImpl(name, this.element.nodeDocument);
      attribute.ownerElement = this.element;
      this.made.push(attribute);
    }
    return attribute;
  }
}
