import type { Name, ShadowRootInit } from '@lb/dom';
import { host, unpackIds } from '../host.js';
import type { CustomState } from '../html/custom-elements/reactions.js';
import { compileHandlerAttribute, handlerAttributeChanged } from '../html/event-handlers.js';
import { domException } from '../webidl/dom-exception.js';
import { type AttrImpl, NamedNodeMapImpl } from './attr.js';
import { HTML_NS } from './element-interfaces.js';
import { CLICK_TYPES } from './event-target.js';
import type { ShadowRootImpl } from './fragment.js';
import { NodeImpl } from './node.js';
import { nameAt, nodeOf, nodeOrNull } from './node-table.js';
import { DOMTokenListImpl } from './token-list.js';

export class ElementImpl extends NodeImpl {
  declare elementName: Name & { upperCase?: string };
  declare custom: CustomState | undefined;
  declare private attributeMap: NamedNodeMapImpl | undefined;
  declare private references: Map<string, ElementImpl[]> | undefined;

  get nodeType(): number {
    return 1;
  }

  get nodeName(): string {
    return this.tagName;
  }

  get namespaceURI(): string | null {
    return this.elementName.namespace;
  }

  get prefix(): string | null {
    return this.elementName.prefix;
  }

  get localName(): string {
    return this.elementName.local;
  }

  get tagName(): string {
    const name = this.elementName;
    if (name.namespace !== HTML_NS || !host.documentFlag(this.nodeId, 'isHtml')) return name.qualified;
    name.upperCase ??= name.qualified.replace(/[a-z]+/g, (run) => run.toUpperCase());
    return name.upperCase;
  }

  get classList(): DOMTokenListImpl {
    return this.tokenList('class');
  }

  get part(): DOMTokenListImpl {
    return this.tokenList('part');
  }

  get attributes(): NamedNodeMapImpl {
    this.attributeMap ??= new NamedNodeMapImpl(this);
    return this.attributeMap;
  }

  get shadowRoot(): ShadowRootImpl | null {
    const root = nodeOrNull<ShadowRootImpl>(host.shadowRoot(this.nodeId));
    return root?.mode === 'open' ? root : null;
  }

  hasAttributes(): boolean {
    return this.attributeNames().length > 0;
  }

  getAttributeNames(): string[] {
    return this.attributeNames().map(({ qualified }) => qualified);
  }

  getAttribute(name: string): string | null {
    return host.getAttribute(this.nodeId, name);
  }

  getAttributeNS(namespace: string | null, local: string): string | null {
    return host.getAttributeNS(this.nodeId, namespace, local);
  }

  setAttribute(name: string, value: string): void {
    host.setAttribute(this.nodeId, name, value);
  }

  setAttributeNS(written: string | null, qualified: string, value: string): void {
    const { namespace, prefix, local } = nameAt(host.validateAttributeNameNS(written, qualified));
    host.setAttributeNS(this.nodeId, namespace, prefix, local, value);
  }

  removeAttribute(name: string): void {
    host.removeAttribute(this.nodeId, name);
  }

  removeAttributeNS(namespace: string | null, local: string): void {
    host.removeAttributeNS(this.nodeId, namespace, local);
  }

  toggleAttribute(name: string, force: boolean | undefined): boolean {
    host.validateAttributeName(this.nodeId, name);
    const has = this.hasAttribute(name);
    if (has && !force) this.removeAttribute(name);
    else if (!has && force !== false) this.setAttribute(name, '');
    return force ?? !has;
  }

  hasAttribute(name: string): boolean {
    return host.getAttribute(this.nodeId, name) !== null;
  }

  hasAttributeNS(namespace: string | null, local: string): boolean {
    return this.getAttributeNS(namespace, local) !== null;
  }

  getAttributeNode(name: string): AttrImpl | null {
    return this.attributes.getNamedItem(name);
  }

  getAttributeNodeNS(namespace: string | null, local: string): AttrImpl | null {
    return this.attributes.getNamedItemNS(namespace, local);
  }

  setAttributeNode(attribute: AttrImpl): AttrImpl | null {
    return this.attributes.setNamedItem(attribute);
  }

  setAttributeNodeNS(attribute: AttrImpl): AttrImpl | null {
    return this.attributes.setNamedItem(attribute);
  }

  removeAttributeNode(attribute: AttrImpl): AttrImpl {
    return this.attributes.take(attribute.ownerElement === this ? attribute : null);
  }

  attachShadow({ mode, delegatesFocus, slotAssignment, clonable, serializable }: ShadowRootInit): ShadowRootImpl {
    const definition = this.custom?.definition ?? this.nodeDocument.defaultView?.customElements.definitionFor(this);
    if (definition?.disabledFeatures.includes('shadow')) {
      throw domException('NotSupportedError', 'The definition of this element disables shadow roots.');
    }
    const init = JSON.stringify({ mode, delegatesFocus, slotAssignment, clonable, serializable });
    const root = nodeOf<ShadowRootImpl>(host.attachShadow(this.nodeId, init));
    root.isAvailableToInternals = !!this.custom?.definition;
    return root;
  }

  closest(selector: string): ElementImpl | null {
    return nodeOrNull(host.closest(this.nodeId, selector));
  }

  matches(selector: string): boolean {
    return host.matches(this.nodeId, selector);
  }

  webkitMatchesSelector(selector: string): boolean {
    return this.matches(selector);
  }

  /** An attribute in no namespace, by its exact name. */
  attribute(local: string): string | null {
    return host.attribute(this.nodeId, local);
  }

  setOrRemove(local: string, value: string | null): void {
    host.setPlainAttribute(this.nodeId, local, value);
  }

  attributeNames(): Name[] {
    return Array.from(unpackIds(host.attributeNames(this.nodeId)), nameAt);
  }

  tokenList(attribute: string): DOMTokenListImpl {
    return this.sameObject(attribute, () => new DOMTokenListImpl(this, attribute));
  }

  /** https://html.spec.whatwg.org/#attr-associated-element */
  referencedElement(attribute: string): ElementImpl | null {
    const id = this.attribute(attribute);
    return id ? nodeOrNull(host.elementById(this.nodeId, id)) : (this.referencedElements(attribute)?.[0] ?? null);
  }

  referencedElements(attribute: string): readonly ElementImpl[] | null {
    const ids = this.attribute(attribute)?.split(/[\t\n\f\r ]+/);
    if (!ids) return null;
    const isInScope = ({ nodeId }: ElementImpl) => {
      let scope = this.nodeId;
      while (scope && host.root(scope) !== host.root(nodeId)) scope = host.shadowHost(host.root(scope));
      return scope !== 0;
    };
    const given = ids.join('') === '' && this.references?.get(attribute)?.filter(isInScope);
    const found = given || ids.flatMap((id) => nodeOrNull<ElementImpl>(host.elementById(this.nodeId, id)) ?? []);
    // The same elements give the same array.
    return this.sameObject(`${attribute} ${found.map(({ nodeId }) => nodeId)}`, () => Object.freeze(found));
  }

  referTo(attribute: string, elements: ElementImpl[] | null): void {
    this.references ??= new Map();
    this.references.set(attribute, elements ?? []);
    this.setOrRemove(attribute, elements && '');
  }

  readHandlerAttributes(): void {
    for (const { plain } of this.attributeNames()) {
      if (plain.startsWith('on')) handlerAttributeChanged(this, plain, this.attribute(plain));
    }
  }

  attributeChanged(namespace: string | null, local: string, oldValue: string | null, value: string | null): void {
    if (namespace === null && local.startsWith('on')) handlerAttributeChanged(this, local, value);
    if (value === null) this.attributeMap?.detach(namespace, local, oldValue ?? '');
  }

  override compileHandler(type: string, source: string): object | null {
    return compileHandlerAttribute(this, type, source);
  }

  protected override listenersChanged(type: string): void {
    if (!CLICK_TYPES.includes(type)) return;
    host.setClickable(this.nodeId, this.hasListeners(type) || CLICK_TYPES.some((each) => this.hasListeners(each)));
  }

  protected override scrollsPassively(): boolean {
    const document = host.owner(this.nodeId);
    return host.parent(this.nodeId) === document || host.body(document) === this.nodeId;
  }
}
