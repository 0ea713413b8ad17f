import { type Dom, firstElementChild, HTML_NS, NONE, type NodeId, State, SVG_NS, XMLNS_NS } from '@lb/dom';
import { decodeHTMLStrict, decodeXML } from 'entities/decode';
import type { SaxesParser, SaxesTagNS } from 'saxes';
import { contentOf, createElement, insertText } from '../construction.js';
import { saxes } from '../libraries.js';
import type { DocumentParser, ParserHooks } from '../stage.js';
import { StreamParser } from '../stream-parser.js';

/** Chromium's limit. */
const MAX_DEPTH = 5000;
const MAX_ENTITY_LENGTH = 4096;
const SCRIPT_END = /script(?:\s[^<>]*|\/)?>|^[^<>]*>/;
const DOCTYPE = /^\s*([^\s[]+)(?:\s+(?:PUBLIC\s+(["'])(.*?)\2|SYSTEM)\s+(["'])(.*?)\4)?/s;

class IllFormed extends Error {}

class XmlParser extends StreamParser {
  /** Why the input is not XML, once that is known. */
  fault: string | undefined;
  private readonly parser: SaxesParser<{ xmlns: true }>;
  private readonly open: NodeId[] = [];
  private readonly document: NodeId;

  /** `namespaces` are those in scope when `root` is a fragment. */
  constructor(
    private readonly dom: Dom,
    private readonly root: NodeId,
    private readonly hooks: ParserHooks,
    namespaces?: Record<string, string>,
  ) {
    super();
    const document = dom.owner(root);
    const append = (node: NodeId) => dom.insert(this.parent(), node);
    const parser = new (saxes().SaxesParser)({ xmlns: true, fragment: !!namespaces, additionalNamespaces: namespaces });
    this.document = document;
    this.parser = parser;
    parser.on('error', (error) => this.fail(error.message.replace(/^\d+:\d+: /, '')));
    parser.on('doctype', (text) => this.doctype(text));
    parser.on('opentag', (tag) => this.start(tag));
    parser.on('closetag', () => this.finish());
    parser.on('text', (text) => this.parent() !== document && insertText(dom, this.parent(), text));
    parser.on('cdata', (text) => append(dom.createCdataSection(document, text)));
    parser.on('comment', (text) => append(dom.createComment(document, text)));
    parser.on('processinginstruction', ({ target, body }) => {
      append(dom.createProcessingInstruction(document, target, body));
    });
  }

  /** saxes cannot pause, so it gets no input beyond what may end a script. */
  protected feed(text: string): string {
    const match = SCRIPT_END.exec(text);
    const end = match ? match.index + match[0].length : text.length;
    this.guard(() => this.parser.write(text.slice(0, end)));
    return text.slice(end);
  }

  protected close(): void {
    this.guard(() => this.parser.close());
  }

  private guard(parse: () => void): void {
    try {
      parse();
    } catch (error) {
      if (!(error instanceof IllFormed)) throw error;
      this.fault = error.message;
      this.finished = true;
      if (this.root === this.document) showFault(this.dom, this.document, error.message);
    }
  }

  private fail(reason: string): never {
    throw new IllFormed(`error on line ${this.parser.line} at column ${this.parser.column}: ${reason}`);
  }

  private parent(): NodeId {
    return contentOf(this.dom, this.open.at(-1) ?? this.root);
  }

  private doctype(text: string): void {
    const [, name = '', , publicId = '', , systemId = ''] = DOCTYPE.exec(text) ?? [];
    this.dom.insert(this.document, this.dom.createDoctype(this.document, { name, publicId, systemId }));
    // Entities stand for text alone and never expand one another, which rules out entity bombs.
    for (const [, entity, , value] of text.matchAll(/<!ENTITY\s+([^\s%]+)\s+(["'])(.*?)\2/gs)) {
      if (value.length <= MAX_ENTITY_LENGTH) this.parser.ENTITIES[entity] = decodeXML(value);
    }
    if (!/\/\/DTD (XHTML|MathML)/.test(publicId)) return;
    this.parser.ENTITIES = new Proxy(this.parser.ENTITIES, {
      get(declared, entity: string) {
        const decoded = decodeHTMLStrict(`&${entity};`);
        return declared[entity] ?? (decoded === `&${entity};` ? undefined : decoded);
      },
    });
  }

  private start(tag: SaxesTagNS): void {
    const { dom } = this;
    if (this.open.length >= MAX_DEPTH) this.fail('Excessive node nesting.');
    const nameOf = (of: { local: string; uri: string; prefix: string }) =>
      dom.names.get(of.local, of.uri || null, of.prefix || null);
    const attributes = Object.values(tag.attributes).map((given) => ({ name: nameOf(given), value: given.value }));
    const element = createElement(dom, this.hooks, dom.owner(this.parent()), nameOf(tag), attributes);
    if (tag.local === 'script' && this.root !== this.document) dom.setState(element, State.AlreadyStarted, true);
    dom.insert(this.parent(), element);
    this.open.push(element);
  }

  private finish(): void {
    const element = this.open.pop() as NodeId;
    this.hooks.finished?.(element);
    const { local, namespace } = this.dom.name(element);
    if (local === 'script' && (namespace === HTML_NS || namespace === SVG_NS)) this.stopAt(element);
  }
}

/** Puts Chromium's `<parsererror>` in front of what was parsed. */
function showFault(dom: Dom, document: NodeId, message: string): void {
  const add = (parent: NodeId, tag: string, text = '', before = NONE) => {
    const element = dom.createElement(document, tag);
    if (text) insertText(dom, element, text);
    dom.insert(parent, element, before);
    return element;
  };
  let parent = firstElementChild(dom, document);
  if (!parent || dom.name(parent).namespace === SVG_NS) {
    const image = parent;
    dom.remove(image);
    parent = add(add(document, 'html'), 'body');
    if (image) dom.insert(parent, image);
  }
  const report = add(parent, 'parsererror', '', dom.firstChild(parent));
  dom.setAttribute(report, 'style', 'display: block; white-space: pre');
  add(report, 'h3', 'This page contains the following errors:');
  add(report, 'div', `${message}\n`);
  add(report, 'h3', 'Below is a rendering of the page up to the first error.');
}

/** https://html.spec.whatwg.org/#parsing-xhtml-documents */
export function createXmlParser(dom: Dom, document: NodeId, hooks: ParserHooks = {}): DocumentParser {
  return new XmlParser(dom, document, hooks);
}

/** https://html.spec.whatwg.org/#xml-fragment-parsing-algorithm; `NONE` if the markup is ill-formed. */
export function parseXmlFragment(dom: Dom, context: NodeId, text: string): NodeId {
  const namespaces: Record<string, string> = Object.create(null);
  for (let element = context; dom.isElement(element); element = dom.parent(element)) {
    const { prefix, namespace } = dom.name(element);
    if (prefix !== 'xml' && prefix !== 'xmlns') namespaces[prefix ?? ''] ??= namespace ?? '';
    for (const { name, value } of dom.attributes(element)) {
      if (name.namespace === XMLNS_NS) namespaces[name.prefix ? name.local : ''] ??= value;
    }
  }
  const fragment = dom.createFragment(dom.owner(context));
  const parser = new XmlParser(dom, fragment, {}, namespaces);
  parser.append(text);
  parser.end();
  while (!parser.finished) parser.run();
  if (parser.fault === undefined) return fragment;
  dom.free([fragment]);
  return NONE;
}
