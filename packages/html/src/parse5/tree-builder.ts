import { asciiLowerCase, canHostShadow, type Dom, isListed, NONE, type NodeId, State, SVG_NS } from '@lb/dom';
import { html, InsertionMode, Parser, type Token } from 'parse5';
import { createElement, MAX_DEPTH } from '../construction.js';
import type { ParserHooks } from '../stage.js';
import { ArenaAdapter, type ArenaTypes, toAttributes } from './adapter.js';
import { RunTokenizer } from './tokenizer.js';

/** The modes that keep spaces and drop other characters. */
const SIFTING_MODES =
  (1 << InsertionMode.IN_COLUMN_GROUP) |
  (1 << InsertionMode.IN_FRAMESET) |
  (1 << InsertionMode.AFTER_FRAMESET) |
  (1 << InsertionMode.AFTER_AFTER_FRAMESET);

interface Settings {
  hooks: ParserHooks;
  shadowRoots: boolean;
  /** The context element, when parsing a fragment. */
  context?: NodeId;
  /** Hears a script's end tag. */
  onScript?: (script: NodeId) => void;
}

/** parse5's tree construction, with the parts of the standard that concern a live document. */
export class TreeBuilder extends Parser<ArenaTypes> {
  declare tokenizer: RunTokenizer;
  declare treeAdapter: ArenaAdapter;
  private atEnd = false;

  constructor(
    private readonly dom: Dom,
    document: NodeId,
    private readonly settings: Settings,
  ) {
    const treeAdapter = new ArenaAdapter(dom, document);
    super({ treeAdapter, scriptingEnabled: dom.document(document).scripting }, document, settings.context);
    const { inForeignNode } = this.tokenizer;
    this.tokenizer = new RunTokenizer(this.options, this);
    this.tokenizer.inForeignNode = inForeignNode;
    this.tokenizer.joinsSpaces = () => ((1 << this.insertionMode) & SIFTING_MODES) === 0;
  }

  /** https://html.spec.whatwg.org/#html-fragment-parsing-algorithm */
  parseInto(fragment: NodeId, text: string): void {
    const tag = this.dom.tag(this.fragmentContext as NodeId);
    if (tag === 'template') this.tmplInsertionModeStack.push(InsertionMode.IN_TEMPLATE);
    if (tag !== 'noscript' || this.options.scriptingEnabled) this._initTokenizerForFragmentParsing();
    this.openElements.push(fragment, html.TAG_ID.HTML);
    this._resetInsertionMode();
    this._findFormInFragmentContext();
    this.tokenizer.write(text, true);
  }

  /** https://html.spec.whatwg.org/#stop-parsing */
  finish(): void {
    this.atEnd = true;
    this.tokenizer.write('', true);
    while (this.openElements.stackTop >= 0) this.openElements.pop();
  }

  /** https://html.spec.whatwg.org/#create-an-element-for-the-token */
  override _createElement(tag: string, namespace: html.NS, attributes: Token.Attribute[], parent: NodeId): NodeId {
    const { dom, formElement } = this;
    const name = dom.names.get(tag, namespace);
    const element = createElement(dom, this.settings.hooks, dom.owner(parent), name, toAttributes(dom, attributes));
    if (this.fragmentContext) {
      if (name.local === 'script') dom.setState(element, State.AlreadyStarted, true);
    } else if (formElement && this.openElements.tmplCount === 0 && isListed(dom, element)) {
      if (!dom.hasAttribute(element, 'form') && !this.openElements.contains(formElement)) {
        dom.parserForms.set(element, formElement);
      }
    }
    return element;
  }

  override _getInsertionLocation(): { parent: NodeId; beforeElement: NodeId | null } {
    const location = super._getInsertionLocation();
    if (this.openElements.depth > MAX_DEPTH && !location.beforeElement) {
      location.parent = this.dom.parent(location.parent) || location.parent;
    }
    return location;
  }

  override _attachElementToTree(...args: Parameters<Parser<ArenaTypes>['_attachElementToTree']>): void {
    super._attachElementToTree(...args);
    this.settings.hooks.inserted?.(args[0]);
  }

  override _appendElement(token: Token.TagToken, namespace: html.NS): void {
    const location = this._getInsertionLocation();
    const element = this._createElement(token.tagName, namespace, token.attrs, location.parent);
    this._attachElementToTree(element, null, location);
    this.finished(element);
  }

  override _insertTemplate(token: Token.TagToken): void {
    const root = this.settings.shadowRoots ? this.attachDeclaredShadow(token) : NONE;
    const template = root && this.treeAdapter.createElement('template', html.NS.HTML, []);
    if (!template) {
      this._insertElement(token, html.NS.HTML);
      return;
    }
    this.treeAdapter.setTemplateContent(template, root);
    this.openElements.push(template, token.tagID);
  }

  override onItemPop(element: NodeId, isTop: boolean): void {
    super.onItemPop(element, isTop);
    this.finished(element);
  }

  private finished(element: NodeId): void {
    const { dom, settings } = this;
    settings.hooks.finished?.(element);
    const name = dom.name(element);
    if (name.local !== 'script' || !(name.html || name.namespace === SVG_NS)) return;
    if (this.atEnd) dom.setState(element, State.AlreadyStarted, true);
    else settings.onScript?.(element);
  }

  /** https://html.spec.whatwg.org/#parsing-main-inhead:attr-template-shadowrootmode */
  private attachDeclaredShadow(token: Token.TagToken): NodeId {
    const attribute = (name: string) => token.attrs.find((candidate) => candidate.name === name)?.value;
    const mode = asciiLowerCase(attribute('shadowrootmode') ?? '');
    if ((mode !== 'open' && mode !== 'closed') || this.openElements.stackTop < 1) return NONE;
    const host = this.openElements.current as NodeId;
    if (this.openElements.depth > MAX_DEPTH || !canHostShadow(this.dom, host) || this.dom.shadowRoot(host)) return NONE;
    return this.dom.attachShadow(host, {
      mode,
      delegatesFocus: attribute('shadowrootdelegatesfocus') !== undefined,
      slotAssignment: asciiLowerCase(attribute('shadowrootslotassignment') ?? '') === 'manual' ? 'manual' : 'named',
      clonable: attribute('shadowrootclonable') !== undefined,
      serializable: attribute('shadowrootserializable') !== undefined,
      declarative: true,
    });
  }
}
