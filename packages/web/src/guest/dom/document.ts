import { Impl } from '../bindings/impl.js';
import { definitionOf } from '../bindings/registry.js';
import { host } from '../host.js';
import { createElementIn } from '../html/custom-elements/reactions.js';
import type { WindowImpl } from '../html/window.js';
import { windowOfNode } from '../script/scopes.js';
import { domException } from '../webidl/dom-exception.js';
import { AttrImpl } from './attr.js';
import { membersOf } from './collections.js';
import type { ElementImpl } from './element.js';
import { HTML_NS, SVG_NS } from './element-interfaces.js';
import { createEvent, distrust, type EventImpl } from './event.js';
import { CLICK_TYPES } from './event-target.js';
import { NodeImpl } from './node.js';
import { adoptNode, nameAt, nodeOf, nodeOrNull } from './node-table.js';

type CreationOptions = string | { is?: string };

const LEGACY_EVENTS = `BeforeUnloadEvent CompositionEvent CustomEvent DeviceMotionEvent DeviceOrientationEvent DragEvent
  Event FocusEvent HashChangeEvent KeyboardEvent MessageEvent MouseEvent StorageEvent TextEvent UIEvent AnimationEvent
  CloseEvent ErrorEvent PageTransitionEvent PopStateEvent TransitionEvent WheelEvent`.split(/\s+/);

export class DocumentImpl extends NodeImpl {
  static construct(): DocumentImpl {
    return adoptNode(host.createDocument('application/xml', 'about:blank'), definitionOf('Document'));
  }

  get nodeType(): number {
    return 9;
  }

  get nodeName(): string {
    return '#document';
  }

  override get ownerDocument(): null {
    return null;
  }

  protected override listenersChanged(type: string): void {
    if (CLICK_TYPES.includes(type)) host.setClickable(this.nodeId, true);
  }

  get defaultView(): WindowImpl | null {
    return windowOfNode(this.nodeId);
  }

  get implementation(): DOMImplementationImpl {
    return this.sameObject('implementation', () => new DOMImplementationImpl(this));
  }

  get URL(): string {
    return host.documentField(this.nodeId, 'url');
  }

  get documentURI(): string {
    return this.URL;
  }

  get compatMode(): string {
    return host.documentField(this.nodeId, 'mode') === 'quirks' ? 'BackCompat' : 'CSS1Compat';
  }

  get characterSet(): string {
    return host.documentField(this.nodeId, 'encoding');
  }

  get charset(): string {
    return this.characterSet;
  }

  get inputEncoding(): string {
    return this.characterSet;
  }

  get contentType(): string {
    return host.documentField(this.nodeId, 'contentType');
  }

  get doctype(): NodeImpl | null {
    return membersOf<NodeImpl>(this.childNodes.source).find((child) => child.nodeType === 10) ?? null;
  }

  get documentElement(): ElementImpl | null {
    return nodeOrNull(host.firstElementChild(this.nodeId));
  }

  createElement(local: string, options?: CreationOptions): ElementImpl {
    return createElementIn(this, nodeOf(host.createElement(this.nodeId, local)), (options as { is?: string })?.is);
  }

  createElementNS(namespace: string | null, name: string, options?: CreationOptions): ElementImpl {
    const element = nodeOf<ElementImpl>(host.createElementNS(this.nodeId, namespace, name));
    return createElementIn(this, element, (options as { is?: string })?.is);
  }

  createDocumentFragment(): NodeImpl {
    return nodeOf(host.createFragment(this.nodeId));
  }

  createTextNode(data: string): NodeImpl {
    return nodeOf(host.createText(this.nodeId, data));
  }

  createCDATASection(data: string): NodeImpl {
    return nodeOf(host.createCdataSection(this.nodeId, data));
  }

  createComment(data: string): NodeImpl {
    return nodeOf(host.createComment(this.nodeId, data));
  }

  createProcessingInstruction(target: string, data: string): NodeImpl {
    return nodeOf(host.createProcessingInstruction(this.nodeId, target, data));
  }

  createAttribute(local: string): AttrImpl {
    return new AttrImpl(nameAt(host.validateAttributeName(this.nodeId, local)), this);
  }

  createAttributeNS(namespace: string | null, qualified: string): AttrImpl {
    return new AttrImpl(nameAt(host.validateAttributeNameNS(namespace, qualified)), this);
  }

  importNode(node: NodeImpl, options: boolean | { selfOnly: boolean }): NodeImpl {
    if (node instanceof DocumentImpl) throw domException('NotSupportedError', 'A document cannot be imported.');
    return node.cloneInto(this, typeof options === 'boolean' ? options : !options.selfOnly);
  }

  adoptNode(node: NodeImpl): NodeImpl {
    if (node instanceof DocumentImpl) throw domException('NotSupportedError', 'A document cannot be adopted.');
    if (node instanceof AttrImpl) {
      node.ownerElement?.removeAttributeNode(node);
      node.looseDocument = this;
    } else if (host.shadowHost(node.nodeId))
      throw domException('HierarchyRequestError', 'A shadow root cannot be adopted.');
    else host.adopt(node.nodeId, this.nodeId);
    return node;
  }

  /** https://dom.spec.whatwg.org/#dom-document-createevent */
  createEvent(written: string): EventImpl {
    const wanted = written.replace(/^(html|svg)events$/i, 'Event').replace(/^(|mouse|ui|keyboard)events$/i, '$1Event');
    const name = LEGACY_EVENTS.find((each) => each.toLowerCase() === wanted.replace(/[A-Z]/g, (c) => c.toLowerCase()));
    if (!name) throw domException('NotSupportedError', `The event type '${written}' is not supported.`);
    const event = distrust(createEvent(name, ''));
    event.isInitialized = false;
    return event;
  }

  override cloneInto(_document: DocumentImpl, deep: boolean): NodeImpl {
    return adoptNode(host.clone(this.nodeId, this.nodeId, deep), this.definition);
  }

  protected override scrollsPassively(): boolean {
    return true;
  }
}

export class DOMImplementationImpl extends Impl {
  constructor(private readonly document: DocumentImpl) {
    super();
  }

  createDocumentType(name: string, publicId: string, systemId: string): NodeImpl {
    return nodeOf(host.createDoctype(this.document.nodeId, name, publicId, systemId));
  }

  createDocument(namespace: string | null, qualified: string, doctype: NodeImpl | null): DocumentImpl {
    const type =
      namespace === HTML_NS ? 'application/xhtml+xml' : namespace === SVG_NS ? 'image/svg+xml' : 'application/xml';
    const document = nodeOf<DocumentImpl>(host.createDocument(type, 'about:blank'));
    const root = qualified === '' ? null : document.createElementNS(namespace, qualified);
    for (const child of [doctype, root]) if (child) document.appendChild(child);
    return document;
  }

  createHTMLDocument(title: string | undefined): DocumentImpl {
    const markup = `<!doctype html>${title === undefined ? '' : '<title></title>'}`;
    const id = host.parseDocument(markup, 'text/html', 'about:blank', false);
    if (title !== undefined) host.appendText(host.titleElement(id), title);
    return nodeOf(id);
  }

  hasFeature(): boolean {
    return true;
  }
}
