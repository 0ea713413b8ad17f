import type { Attribute, Dom, Name, NodeId } from '@lb/dom';

export interface ParserHooks {
  /** Stands in for `dom.createElement`, so that a custom element can be constructed. */
  createElement?(document: NodeId, name: Name, attributes: Attribute[]): NodeId;
  /** The element is in the tree, and has no children yet. */
  inserted?(element: NodeId): void;
  /** The element has all the children that the parser will give it. */
  finished?(element: NodeId): void;
}

export interface DocumentParser {
  /** Adds input from the network, without parsing it. */
  append(text: string): void;
  /** Says that no more input will be appended, without parsing. */
  end(): void;
  /**
   * Parses until a script's end tag and returns that script; `NONE` once the input, or the innermost insertion point,
   * is reached. A `DomLimitError` that it throws finishes the parser.
   */
  run(): NodeId;
  readonly finished: boolean;
  /** Sets an insertion point just before the next input character. They nest. */
  pushInsertionPoint(): void;
  popInsertionPoint(): void;
  /** Adds input before the innermost insertion point, as `document.write` does. */
  insert(text: string): void;
}

export interface ParseOptions {
  /** Whether `<template shadowrootmode>` makes a shadow root. By default it does in a document, and not in a fragment. */
  shadowRoots?: boolean;
}

/** The parser stage. */
export interface HtmlParser {
  /**
   * Parses markup as the content of `context`, into a new fragment of its document, as `innerHTML` does. Without this,
   * the default stage parses fragments.
   */
  parseFragment?(dom: Dom, context: NodeId, text: string, options?: ParseOptions): NodeId;
  createParser(dom: Dom, document: NodeId, hooks?: ParserHooks, options?: ParseOptions): DocumentParser;
}
