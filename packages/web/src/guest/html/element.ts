import { Impl } from '../bindings/impl.js';
import { parseInteger } from '../bindings/reflection.js';
import type { Definition } from '../bindings/registry.js';
import { ElementImpl } from '../dom/element.js';
import { createEvent, distrust } from '../dom/event.js';
import type { NodeImpl } from '../dom/node.js';
import { host, NO_NODE } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { constructHtmlElement } from './custom-elements/reactions.js';
import { focusElement, focusedIn, moveFocus } from './focus.js';

const toAttributeName = (key: string) =>
  `data-${key === key.toLowerCase() ? key : key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
const isDashed = (key: string) => key.includes('-') && /-[a-z]/.test(key);

export class DOMStringMapImpl extends Impl {
  constructor(private readonly element: ElementImpl) {
    super();
  }

  namedValue(key: string): string | undefined {
    return isDashed(key) ? undefined : (this.element.attribute(toAttributeName(key)) ?? undefined);
  }

  supportedNames(): string[] {
    const names = this.element.getAttributeNames().filter((name) => /^data-[^A-Z]*$/.test(name));
    return names.map((name) => name.slice(5).replace(/-([a-z])/g, (_, letter) => letter.toUpperCase()));
  }

  setNamed(key: string, value: unknown): boolean {
    if (isDashed(key)) throw domException('SyntaxError', `'${key}' is not a valid property name.`);
    this.element.setAttribute(toAttributeName(key), `${value}`);
    return true;
  }

  deleteNamed(key: string): void {
    this.element.setOrRemove(toAttributeName(key), null);
  }
}

/** @idl HTMLElement SVGElement MathMLElement */
export class HtmlOrSvgElement extends ElementImpl {
  declare private ownNonce: string | undefined;

  get dataset(): DOMStringMapImpl {
    return this.sameObject('dataset', () => new DOMStringMapImpl(this));
  }

  get nonce(): string {
    return this.ownNonce ?? this.attribute('nonce') ?? '';
  }

  set nonce(nonce: string) {
    this.ownNonce = nonce;
    host.setNonce(this.nodeId, nonce);
  }

  get tabIndex(): number {
    const given = parseInteger(this.attribute('tabindex'));
    if ((given | 0) === given) return given;
    return /^(a|area|object)$/.test(this.localName) || host.isFocusableByDefault(this.nodeId) ? 0 : -1;
  }

  set tabIndex(index: number) {
    this.setOrRemove('tabindex', `${index}`);
  }

  focus({ preventScroll }: { preventScroll: boolean }): void {
    if (focusElement(this) && !preventScroll && host.hasGeometry(this.nodeId))
      host.scrollIntoView(this.nodeId, 'nearest', 'nearest');
  }

  blur(): void {
    const window = this.nodeDocument.defaultView;
    if (window && focusedIn(window) && host.hasState(this.nodeId, 'Focus')) moveFocus(window, NO_NODE);
  }
}

/** The nearest answer to a yes-or-no attribute that descendants inherit. */
function inherited(start: ElementImpl, attribute: string, yes: string, no: string): boolean {
  for (let element: NodeImpl | null = start; element; element = element.parentElement) {
    const value = (element as ElementImpl).attribute(attribute)?.toLowerCase();
    if (value === '' || value === yes || value === no) return value !== no;
  }
  return true;
}

const renderedText = ({ nodeId }: ElementImpl) => host.renderedText(nodeId) ?? host.textContent(nodeId);

export class HTMLElementImpl extends ElementImpl {
  declare private isBeingClicked: boolean | undefined;

  static constructCustom(newTarget: object, definition: Definition): object {
    return constructHtmlElement(newTarget, definition);
  }

  get hidden(): boolean | string {
    const value = this.attribute('hidden');
    return value?.toLowerCase() === 'until-found' ? 'until-found' : value !== null;
  }

  set hidden(value: boolean | number | string | null) {
    this.setOrRemove('hidden', `${value}`.toLowerCase() === 'until-found' ? 'until-found' : value ? '' : null);
  }

  get translate(): boolean {
    return inherited(this, 'translate', 'yes', 'no');
  }

  set translate(value: boolean) {
    this.setOrRemove('translate', value ? 'yes' : 'no');
  }

  get spellcheck(): boolean {
    return inherited(this, 'spellcheck', 'true', 'false');
  }

  set spellcheck(value: boolean) {
    this.setOrRemove('spellcheck', `${value}`);
  }

  get draggable(): boolean {
    const value = this.attribute('draggable')?.toLowerCase();
    if (value === 'true' || value === 'false') return value === 'true';
    return this.localName === 'img' || (this.localName === 'a' && this.attribute('href') !== null);
  }

  set draggable(value: boolean) {
    this.setOrRemove('draggable', `${value}`);
  }

  get contentEditable(): string {
    const value = this.attribute('contenteditable')?.toLowerCase();
    return value === ''
      ? 'true'
      : value === 'true' || value === 'false' || value === 'plaintext-only'
        ? value
        : 'inherit';
  }

  set contentEditable(given: string) {
    const value = given.toLowerCase();
    if (!/^(true|false|plaintext-only|inherit)$/.test(value))
      throw domException('SyntaxError', `'${given}' is not allowed.`);
    this.setOrRemove('contenteditable', value === 'inherit' ? null : value);
  }

  get isContentEditable(): boolean {
    return host.isContentEditable(this.nodeId);
  }

  get innerText(): string {
    return renderedText(this);
  }

  set innerText(text: string) {
    host.replaceChildren(this.nodeId, this.linesOf(text).nodeId);
  }

  get outerText(): string {
    return renderedText(this);
  }

  set outerText(text: string) {
    const { parentNode, previousSibling, nextSibling } = this;
    if (!parentNode) throw domException('NoModificationAllowedError', 'The element has no parent.');
    parentNode.replaceChild(text === '' ? this.nodeDocument.createTextNode('') : this.linesOf(text), this);
    for (const first of [nextSibling?.previousSibling, previousSibling]) {
      const second = first?.nextSibling;
      if (first?.nodeType !== 3 || second?.nodeType !== 3) continue;
      first.nodeValue = `${first.nodeValue}${second.nodeValue}`;
      parentNode.removeChild(second);
    }
  }

  click(): void {
    if (this.isBeingClicked || (host.isDisabled(this.nodeId) && this.localName !== 'fieldset')) return;
    const init = {
      bubbles: true,
      cancelable: true,
      composed: true,
      view: this.nodeDocument.defaultView,
      pointerId: -1,
    };
    this.isBeingClicked = true;
    this.dispatch(distrust(createEvent('PointerEvent', 'click', init)));
    this.isBeingClicked = false;
  }

  /** https://html.spec.whatwg.org/#rendered-text-fragment */
  private linesOf(text: string): NodeImpl {
    const document = this.nodeDocument;
    const fragment = document.createDocumentFragment();
    for (const [index, line] of text.split(/\r\n|\r|\n/).entries()) {
      if (index > 0) fragment.appendChild(document.createElement('br'));
      if (line !== '') host.appendText(fragment.nodeId, line);
    }
    return fragment;
  }
}
