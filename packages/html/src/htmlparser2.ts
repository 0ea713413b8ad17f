import { type Dom, HTML_NS, MATHML_NS, NONE, type NodeId, State, SVG_NS } from '@lb/dom';
import type { Parser } from 'htmlparser2';
import { contentOf, createElement, insertText, MAX_DEPTH } from './construction.js';
import { htmlparser2 } from './libraries.js';
import type { HtmlParser, ParserHooks } from './stage.js';
import { StreamParser } from './stream-parser.js';

const HEAD_CONTENT = new Set(['base', 'link', 'meta', 'noscript', 'script', 'style', 'template', 'title']);
const HTML_ISLANDS = new Set(['foreignObject', 'foreignobject', 'desc', 'title', 'mi', 'mo', 'mn', 'ms', 'mtext']);
const RAW_TEXT = /^(script|style|xmp|iframe|noembed|noframes|plaintext)$/;
const SCRIPT_END = /script\s*>|^[^<>]*>/i;

class Htmlparser2Parser extends StreamParser {
  private readonly parser: Parser;
  private readonly open: NodeId[] = [];
  private readonly frame = { html: NONE, head: NONE, body: NONE };

  constructor(
    private readonly dom: Dom,
    private readonly document: NodeId,
    private readonly hooks: ParserHooks,
    private readonly fragment?: { readonly root: NodeId; readonly context: NodeId },
  ) {
    super();
    if (!fragment) dom.document(document).mode = 'quirks';
    // Only inside `<html>` does a fragment get a head and a body.
    else if (dom.tag(fragment.context) === 'html') this.frame.html = fragment.root;
    else this.frame.html = this.frame.head = this.frame.body = fragment.root;
    this.parser = new (htmlparser2().Parser)({
      onopentag: (tag, attributes) => this.start(tag, attributes),
      onclosetag: (tag) => this.finish(tag),
      ontext: (text) => this.text(text.replace(/\r\n?/g, '\n')),
      oncomment: (data) => dom.insert(this.current() || this.frame.body || document, dom.createComment(document, data)),
      onprocessinginstruction: (name) => {
        if (name.toLowerCase() !== '!doctype' || this.frame.html) return;
        dom.document(document).mode = 'no-quirks';
        dom.insert(document, dom.createDoctype(document, { name: 'html', publicId: '', systemId: '' }));
      },
    });
  }

  /** htmlparser2 cannot give input back, so it gets none beyond what may end a script's end tag. */
  protected feed(text: string): string {
    const match = SCRIPT_END.exec(text);
    const end = match ? match.index + match[0].length : text.length;
    this.parser.write(text.slice(0, end));
    return text.slice(end);
  }

  protected close(): void {
    this.parser.end();
    this.part('body');
  }

  private current(): NodeId {
    return this.open.length > 0 ? contentOf(this.dom, this.open[Math.min(this.open.length, MAX_DEPTH - 2) - 1]) : NONE;
  }

  /** Every document has these three elements, whether or not the markup names them. */
  private part(tag: 'html' | 'head' | 'body'): NodeId {
    if (this.frame[tag]) return this.frame[tag];
    if (tag === 'body') this.part('head');
    const parent = tag === 'html' ? this.document : this.part('html');
    this.frame[tag] = createElement(this.dom, this.hooks, this.document, this.dom.names.get(tag, HTML_NS), []);
    this.dom.insert(parent, this.frame[tag]);
    return this.frame[tag];
  }

  private start(tag: string, given: Record<string, string>): void {
    const { dom } = this;
    if (tag === 'html' || tag === 'head' || tag === 'body') {
      const element = this.part(tag);
      if (element === this.fragment?.root) return;
      for (const [name, value] of Object.entries(given)) dom.setAttribute(element, name, value);
      return;
    }
    const parent = this.current() || this.part(HEAD_CONTENT.has(tag) && !this.frame.body ? 'head' : 'body');
    const outer = parent === this.fragment?.root ? this.fragment.context : parent;
    const isForeign = dom.isElement(outer) && !HTML_ISLANDS.has(dom.localName(outer));
    const inherited = (isForeign && dom.name(outer).namespace) || HTML_NS;
    const name = dom.names.get(tag, tag === 'svg' ? SVG_NS : tag === 'math' ? MATHML_NS : inherited);
    const attributes = Object.entries(given).map(([local, value]) => ({ name: dom.names.get(local, null), value }));
    const element = createElement(dom, this.hooks, dom.owner(parent), name, attributes);
    if (this.fragment && tag === 'script') dom.setState(element, State.AlreadyStarted, true);
    dom.insert(parent, element);
    this.open.push(element);
  }

  private finish(tag: string): void {
    if (tag === 'html' || tag === 'head' || tag === 'body') return;
    const element = this.open.pop();
    if (!element) return;
    this.hooks.finished?.(element);
    if (tag === 'script') this.stopAt(element);
  }

  private text(text: string): void {
    const parent = this.current() || (text.trim() ? this.part('body') : this.frame.body);
    if (parent) insertText(this.dom, parent, text);
  }
}

function parseFragment(dom: Dom, context: NodeId, text: string): NodeId {
  const [document, tag] = [dom.owner(context), dom.tag(context)];
  const root = dom.createFragment(document);
  if (RAW_TEXT.test(tag)) {
    if (text) insertText(dom, root, text);
    return root;
  }
  const parser = new Htmlparser2Parser(dom, document, {}, { root, context });
  parser.append(tag === 'textarea' || tag === 'title' ? text.replaceAll('<', '&lt;') : text);
  parser.end();
  while (!parser.finished) parser.run();
  return root;
}

/** The second parser stage. It is forgiving, but does not repair tables or misnested tags as browsers do. */
export const htmlparser2Parser: HtmlParser = {
  createParser: (dom, document, hooks = {}) => new Htmlparser2Parser(dom, document, hooks),
  parseFragment,
};
