import { htmlparser2 } from '../libraries.js';
import { escapeText, VOID_ELEMENTS, writeStartTag } from '../serialize.js';
import { type Filter, filterStream, filterWhole, isStream, type Markup, type MarkupStream } from './input.js';
import { compileStreamingSelector, type OpenElement } from './matching.js';

/** What to do to an element. Every string but `text` and the attributes is markup. */
export interface Rewrite {
  remove?: boolean;
  /** Removes the tags and keeps the content. */
  unwrap?: boolean;
  rename?: string;
  /** Null removes an attribute. */
  attributes?: Record<string, string | null>;
  /** Replaces the content. */
  text?: string;
  html?: string;
  before?: string;
  prepend?: string;
  append?: string;
  after?: string;
}

export interface RewriteRule extends Rewrite {
  /** Any selector that can be decided at a start tag, so not `:has`, `:empty` or `:last-child`. */
  selector: string;
  /** Decides from the element itself. */
  element?(element: Pick<OpenElement, 'tag' | 'attributes'>): Rewrite | undefined;
}

/** Rules add up, in order. */
function combine(a: Rewrite, b: Rewrite): Rewrite {
  const joined = (['before', 'prepend', 'append', 'after'] as const).map((place) => [
    place,
    (a[place] ?? '') + (b[place] ?? ''),
  ]);
  const attributes = (a.attributes || b.attributes) && { ...a.attributes, ...b.attributes };
  return { ...a, ...b, ...Object.fromEntries(joined), attributes };
}

class Rewriter implements Filter {
  private readonly parser = new (htmlparser2().Parser)({
    onopentag: (tag, attributes, isImplied) => this.open(tag, attributes, isImplied),
    ontext: () => this.pass(this.parser.endIndex + 1),
    onclosetag: (_tag, isImplied) => this.close(isImplied),
  });
  private readonly rules: [(element: OpenElement) => boolean, RewriteRule][];
  private readonly rewrites = new Map<OpenElement, Rewrite>();
  private current: OpenElement = { tag: '', attributes: {}, parent: null, previous: null, children: [] };
  /** The element whose content is being left out. */
  private emptied: OpenElement | undefined;
  /** The input from `position` on. What no rule touches is copied from it unchanged. */
  private unread = '';
  private position = 0;
  private held = '';
  private output = '';

  constructor(rules: readonly RewriteRule[]) {
    this.rules = rules.map((rule) => [compileStreamingSelector(rule.selector), rule]);
  }

  write(text: string): string {
    this.unread += text;
    // The parser reports an end tag after its name, so it is given only tags that are whole.
    const end = text.lastIndexOf('>') + 1;
    if (end > 0) this.parser.write(this.held + text.slice(0, end));
    this.held = (end > 0 ? '' : this.held) + text.slice(end);
    return this.take();
  }

  end(): string {
    this.pass(this.position + this.unread.length);
    this.parser.end(this.held);
    return this.take();
  }

  private take(): string {
    const { output } = this;
    this.output = '';
    return output;
  }

  private read(end: number): string {
    const text = this.unread.slice(0, Math.max(end - this.position, 0));
    this.unread = this.unread.slice(text.length);
    this.position += text.length;
    return text;
  }

  private pass(end: number): void {
    const text = this.read(end);
    if (!this.emptied) this.output += text;
  }

  private open(tag: string, attributes: Record<string, string>, isImplied: boolean): void {
    const parent = this.current;
    const element: OpenElement = { tag, attributes, parent, previous: parent.children.at(-1) ?? null, children: [] };
    parent.children.push(element);
    this.current = element;
    const found = this.emptied || isImplied ? [] : this.rules.filter(([matches]) => matches(element));
    if (found.length === 0) {
      this.pass(isImplied ? 0 : this.parser.endIndex + 1);
      return;
    }
    const rewrite = found.flatMap(([, rule]) => [rule, rule.element?.({ tag, attributes }) ?? {}]).reduce(combine);
    this.pass(this.parser.startIndex);
    let start = this.read(this.parser.endIndex + 1);
    if (rewrite.rename || rewrite.attributes) {
      const kept = Object.entries({ ...attributes, ...rewrite.attributes }).filter(
        (pair): pair is [string, string] => pair[1] !== null,
      );
      start = writeStartTag(rewrite.rename ?? tag, kept, /["'\s]\/>$/.test(start));
    }
    const content = rewrite.text === undefined ? rewrite.html : escapeText(rewrite.text);
    this.output += rewrite.before;
    if (!rewrite.remove) this.output += (rewrite.unwrap ? '' : start) + rewrite.prepend + (content ?? '');
    if (rewrite.remove || content !== undefined) this.emptied = element;
    this.rewrites.set(element, rewrite);
  }

  private close(isImplied: boolean): void {
    const element = this.current;
    const rewrite = this.rewrites.get(element);
    this.current = element.parent ?? element;
    element.children = [];
    if (!rewrite) {
      this.pass(isImplied ? 0 : this.parser.endIndex + 1);
      return;
    }
    this.rewrites.delete(element);
    this.pass(this.parser.startIndex);
    if (this.emptied === element) this.emptied = undefined;
    // An end tag may run on past its name.
    let end = isImplied ? '' : this.read(this.position + this.unread.indexOf('>') + 1);
    if (rewrite.rename) end = VOID_ELEMENTS.has(rewrite.rename) ? '' : `</${rewrite.rename}>`;
    if (!rewrite.remove) this.output += rewrite.append + (rewrite.unwrap ? '' : end);
    this.output += rewrite.after;
  }
}

/** Changes the elements that rules select, and leaves every other character as it was. */
export function rewriteHtml(input: Markup, rules: readonly RewriteRule[]): string;
export function rewriteHtml(input: MarkupStream, rules: readonly RewriteRule[]): AsyncGenerator<string>;
export function rewriteHtml(
  input: Markup | MarkupStream,
  rules: readonly RewriteRule[],
): string | AsyncGenerator<string> {
  return isStream(input) ? filterStream(input, new Rewriter(rules)) : filterWhole(input, new Rewriter(rules));
}
