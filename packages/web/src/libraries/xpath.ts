import xpath from 'xpath';

/** The part of the library that its typings leave out. */
export interface XPathValue {
  numberValue(): number;
  stringValue(): string;
  booleanValue(): boolean;
  /** Only a node set has this. It is in document order. */
  toArray?(): object[];
  readonly num?: number;
  readonly str?: string;
}

export interface CompiledXPath {
  evaluate(options: { node: unknown; namespaces(prefix: string): unknown; isHtml: boolean }): XPathValue;
}

export default () => (xpath as unknown as { parse(source: string): CompiledXPath }).parse;
