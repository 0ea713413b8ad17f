import type { DocumentRecord, Dom, NodeId } from '@lb/dom';
import type { HtmlParser, ParseOptions, ParserHooks } from '../stage.js';
import { StreamParser } from '../stream-parser.js';
import { TreeBuilder } from './tree-builder.js';

class Parse5Parser extends StreamParser {
  private readonly builder: TreeBuilder;
  private paused = false;

  constructor(dom: Dom, document: NodeId, hooks: ParserHooks, shadowRoots: boolean) {
    super();
    const onScript = (script: NodeId) => {
      this.stopAt(script);
      this.paused = true;
      this.builder.tokenizer.pause();
    };
    this.builder = new TreeBuilder(dom, document, { hooks, shadowRoots, onScript });
  }

  protected feed(text: string): string {
    const { tokenizer } = this.builder;
    this.paused = false;
    tokenizer.write(text, false);
    if (this.paused) return tokenizer.takeUnread();
    tokenizer.flush();
    return '';
  }

  protected close(): void {
    this.builder.finish();
  }
}

/** The default parser stage, which follows the HTML standard. */
export const parse5Parser: HtmlParser = {
  createParser: (dom, document, hooks = {}, { shadowRoots = true } = {}) =>
    new Parse5Parser(dom, document, hooks, shadowRoots),
  parseFragment,
};

/** Parses a whole document, running no script. */
export function parseDocument(
  dom: Dom,
  text: string,
  init?: Partial<DocumentRecord>,
  options: ParseOptions = {},
): NodeId {
  const document = dom.createDocument(init);
  const parser = new Parse5Parser(dom, document, {}, options.shadowRoots ?? true);
  parser.append(text);
  parser.end();
  while (!parser.finished) parser.run();
  return document;
}

/** Parses markup as the content of `context`, into a fragment of its document. The scripts in it will never run. */
export function parseFragment(dom: Dom, context: NodeId, text: string, options: ParseOptions = {}): NodeId {
  const document = dom.owner(context);
  const fragment = dom.createFragment(document);
  new TreeBuilder(dom, document, { hooks: {}, shadowRoots: options.shadowRoots ?? false, context }).parseInto(
    fragment,
    text,
  );
  return fragment;
}
