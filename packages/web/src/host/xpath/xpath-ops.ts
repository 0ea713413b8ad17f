// XPath runs on the host, where it is compiled code. htmx asks for it on each piece of markup, and drivers for each locator.
import { createRequire } from 'node:module';
import { fail, node, number, oneOf, op, string } from '../bridge/op.js';
import { type View, Views } from './view.js';

/** The part of the library that its typings leave out. */
interface XPathValue {
  numberValue(): number;
  stringValue(): string;
  booleanValue(): boolean;
  /** Only a node set has this. It is in document order. */
  toArray?(): View[];
  readonly num?: number;
  readonly str?: string;
}

interface Compiled {
  evaluate(options: { node: View | null; namespaces(prefix: string): string | undefined; isHtml: boolean }): XPathValue;
}

const requireLazily = createRequire(import.meta.url);
/** A script tends to ask for one expression many times in a row. */
let last: { readonly source: string; readonly compiled: Compiled } | undefined;

function compile(source: string): Compiled {
  const { parse }: { parse(source: string): Compiled } = requireLazily('xpath');
  try {
    if (last?.source !== source) last = { source, compiled: parse(source) };
    return last.compiled;
  } catch (error) {
    return fail('SyntaxError', `'${source}' is not a valid XPath expression: ${(error as Error).message}`);
  }
}

function describe(value: XPathValue, wanted: string): unknown {
  const kind =
    wanted === 'any'
      ? value.toArray
        ? 'nodes'
        : value.num !== undefined
          ? 'number'
          : value.str !== undefined
            ? 'string'
            : 'boolean'
      : wanted;
  if (kind === 'nodes') return value.toArray?.().flatMap(({ node, index }) => (node ? [node, index] : [])) ?? null;
  if (kind === 'number') return { number: `${value.numberValue()}` };
  return kind === 'string' ? value.stringValue() : value.booleanValue();
}

export const xpathOps = {
  checkXPath: op([string], (_page, source) => void compile(source)),
  /**
   * The context is a node, or the attribute that it has at an index; so is each node that is found. Gives JSON, which is
   * null if nodes were wanted of something else. `namespaces` has a line for each prefix, with a space before its URI.
   */
  evaluateXPath: op(
    [string, node, number, string, oneOf('any', 'number', 'string', 'boolean', 'nodes')],
    ({ dom }, source, node, index, namespaces, wanted) => {
      const compiled = compile(source);
      const view = new Views(dom).of(node);
      const lines = namespaces.split('\n');
      const options = {
        node: index < 0 ? view : (view?.attributes?.item(index) ?? null),
        namespaces: (prefix: string) => lines.find((line) => line.startsWith(`${prefix} `))?.slice(prefix.length + 1),
        isHtml: dom.document(node).isHtml,
      };
      try {
        return JSON.stringify(describe(compiled.evaluate(options), wanted));
      } catch (error) {
        return fail('SyntaxError', `'${source}' cannot be evaluated: ${(error as Error).message}`);
      }
    },
  ),
};
