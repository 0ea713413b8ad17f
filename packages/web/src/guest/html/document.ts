import { computedSource, HTMLCollectionImpl, LiveIds, liveCollection, NodeListImpl } from '../dom/collections.js';
import { DocumentImpl } from '../dom/document.js';
import type { ElementImpl } from '../dom/element.js';
import { HTML_NS, SVG_NS } from '../dom/element-interfaces.js';
import type { NodeImpl } from '../dom/node.js';
import { existingNode, nodeOf, nodeOrNull } from '../dom/node-table.js';
import { host } from '../host.js';
import { currentScriptOf } from '../script/run.js';
import { currentWindow } from '../script/scopes.js';
import { incumbent } from '../script/stack.js';
import { domException } from '../webidl/dom-exception.js';
import { type LocationImpl, locationOf } from './location.js';

function tagged(document: DocumentImpl, tags: string, attribute: string | null = null): HTMLCollectionImpl {
  return document.sameObject(tags, () => liveCollection('tags', document, tags, attribute));
}

/** @idl Document */
export class HtmlDocumentAccessors extends DocumentImpl {
  static parseHTMLUnsafe(markup: string): NodeImpl {
    return nodeOf(host.parseDocument(markup, 'text/html', 'about:blank', true));
  }

  get location(): LocationImpl | null {
    return this.defaultView && locationOf(this.defaultView);
  }

  get domain(): string {
    const origin = host.origin((this.defaultView ?? currentWindow()).id);
    return origin === 'null' ? '' : host.urlPart(origin, 'hostname');
  }

  set domain(domain: string) {
    // Chromium checks the value and, since pages are keyed by origin, otherwise ignores it.
    if (!`.${this.domain}`.endsWith(`.${domain}`))
      throw domException('SecurityError', `'${domain}' is not a suffix of the domain.`);
  }

  get referrer(): string {
    return host.referrer(this.nodeId);
  }

  get cookie(): string {
    return host.cookie(this.nodeId);
  }

  set cookie(cookie: string) {
    host.setCookie(this.nodeId, cookie);
  }

  get lastModified(): string {
    const date = new Date(Date.parse(host.responseHeader(this.nodeId, 'last-modified') ?? '') || Date.now());
    const parts = [date.getMonth() + 1, date.getDate(), date.getHours(), date.getMinutes(), date.getSeconds()];
    const [month, day, ...time] = parts.map((part) => `${part}`.padStart(2, '0'));
    return `${month}/${day}/${date.getFullYear()} ${time.join(':')}`;
  }

  get readyState(): string {
    return host.readyState(this.nodeId);
  }

  get title(): string {
    return host.title(this.nodeId);
  }

  set title(text: string) {
    const root = this.documentElement;
    const isSvg = root?.namespaceURI === SVG_NS && root.localName === 'svg';
    if (!isSvg && root?.namespaceURI !== HTML_NS) return;
    let element = nodeOrNull(host.titleElement(this.nodeId));
    if (isSvg) element ??= root.insertBefore(this.createElementNS(SVG_NS, 'title'), root.firstChild);
    else element ??= this.head?.appendChild(this.createElementNS(HTML_NS, 'title')) ?? null;
    if (element) element.textContent = text;
  }

  get dir(): string {
    return /^(ltr|rtl|auto)$/.exec(this.htmlElement?.attribute('dir')?.toLowerCase() ?? '')?.[0] ?? '';
  }

  set dir(value: string) {
    this.htmlElement?.setOrRemove('dir', value);
  }

  get head(): ElementImpl | null {
    return nodeOrNull(host.head(this.nodeId));
  }

  get body(): ElementImpl | null {
    return nodeOrNull(host.body(this.nodeId));
  }

  set body(body: ElementImpl | null) {
    const root = this.documentElement;
    if (!root || !body || !['body', 'frameset'].includes(body.elementName.html)) {
      throw domException('HierarchyRequestError', 'The body must be a body or frameset, in a document with a root.');
    }
    if (!this.body) root.appendChild(body);
    else if (this.body !== body) root.replaceChild(body, this.body);
  }

  get images(): HTMLCollectionImpl {
    return tagged(this, 'img');
  }

  get embeds(): HTMLCollectionImpl {
    return tagged(this, 'embed');
  }

  get plugins(): HTMLCollectionImpl {
    return this.embeds;
  }

  get links(): HTMLCollectionImpl {
    return tagged(this, 'a area', 'href');
  }

  get anchors(): HTMLCollectionImpl {
    return tagged(this, 'a', 'name');
  }

  get forms(): HTMLCollectionImpl {
    return tagged(this, 'form');
  }

  get scripts(): HTMLCollectionImpl {
    return tagged(this, 'script');
  }

  get applets(): HTMLCollectionImpl {
    return this.sameObject('applets', () => new HTMLCollectionImpl(computedSource(() => [])));
  }

  get currentScript(): unknown {
    return this.defaultView && currentScriptOf(this.defaultView);
  }

  get designMode(): string {
    return host.documentFlag(this.nodeId, 'designMode') ? 'on' : 'off';
  }

  set designMode(value: string) {
    if (/^(on|off)$/i.test(value)) host.setDesignMode(this.nodeId, value.toLowerCase() === 'on');
  }

  get hidden(): boolean {
    return !this.defaultView;
  }

  get visibilityState(): string {
    return this.hidden ? 'hidden' : 'visible';
  }

  get fullscreenEnabled(): boolean {
    return false;
  }

  get fullscreenElement(): null {
    return null;
  }

  getElementsByName(name: string): NodeListImpl {
    return new NodeListImpl(new LiveIds('name', this, name));
  }

  clear(): void {
    // The standard keeps this method, and the next two, and gives them nothing to do.
  }

  captureEvents(): void {
    this.clear();
  }

  releaseEvents(): void {
    this.clear();
  }

  hasFocus(): boolean {
    const window = this.defaultView;
    const container = window?.frameElement;
    return !!window && (!container || host.hasState(container.nodeId, 'Focus'));
  }

  private get htmlElement(): ElementImpl | null {
    return this.documentElement?.elementName.html === 'html' ? this.documentElement : null;
  }
}

/** https://html.spec.whatwg.org/#document-open-steps */
function reopen(document: DocumentImpl): void {
  const { nodeId, defaultView } = document;
  for (let id = nodeId; id; id = host.following(id, nodeId)) existingNode(id)?.removeAllListeners();
  defaultView?.removeAllListeners();
  const caller = incumbent(currentWindow());
  host.openDocument(nodeId, defaultView && host.isSameOrigin(caller.id, defaultView.id) ? caller.id : 0);
}

/** @idl Document */
export class DynamicMarkup extends DocumentImpl {
  open(url?: string, name?: string, features?: string): unknown {
    if (features !== undefined) return this.defaultView?.open(url as string, name as string, features) ?? null;
    if (host.wouldReopen(this.nodeId, 'open')) reopen(this);
    return this;
  }

  close(): void {
    host.closeDocument(this.nodeId);
  }

  write(...text: string[]): void {
    if (host.wouldReopen(this.nodeId, 'write')) reopen(this);
    host.writeDocument(this.nodeId, text.join(''));
  }

  writeln(...text: string[]): void {
    this.write(...text, '\n');
  }
}

function bodyAttribute(document: DocumentImpl, name: string, value?: string): string {
  const body = nodeOrNull<ElementImpl>(host.body(document.nodeId));
  if (body?.localName !== 'body') return '';
  if (value !== undefined) body.setOrRemove(name, value);
  return body.attribute(name) ?? '';
}

/** @idl Document */
export class DocumentColors extends DocumentImpl {
  get fgColor(): string {
    return bodyAttribute(this, 'text');
  }

  set fgColor(value: string) {
    bodyAttribute(this, 'text', value);
  }

  get linkColor(): string {
    return bodyAttribute(this, 'link');
  }

  set linkColor(value: string) {
    bodyAttribute(this, 'link', value);
  }

  get vlinkColor(): string {
    return bodyAttribute(this, 'vlink');
  }

  set vlinkColor(value: string) {
    bodyAttribute(this, 'vlink', value);
  }

  get alinkColor(): string {
    return bodyAttribute(this, 'alink');
  }

  set alinkColor(value: string) {
    bodyAttribute(this, 'alink', value);
  }

  get bgColor(): string {
    return bodyAttribute(this, 'bgcolor');
  }

  set bgColor(value: string) {
    bodyAttribute(this, 'bgcolor', value);
  }
}
