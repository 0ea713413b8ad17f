import { htmlparser2 } from '../libraries.js';
import { escapeText, VOID_ELEMENTS, writeStartTag } from '../serialize.js';
import { type Filter, filterStream, filterWhole, isStream, type Markup, type MarkupStream } from './input.js';

const DROPPED = /^(script|style|noscript|noframes|noembed|template|svg|canvas|link|meta|source|track)$/;
/** These say nothing once they have no attributes. */
const BARE = /^(span|font|picture|html|head|body)$/;
const MEANINGFUL =
  /^(href|src|alt|title|id|name|type|value|placeholder|for|action|method|role|lang|checked|selected|disabled|required|readonly|multiple|open|colspan|rowspan|contenteditable|aria-.*)$/;
const HIDING_STYLE = /(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)/i;

function isHidden(attributes: Record<string, string>): boolean {
  const { hidden, type = '', style = '' } = attributes;
  return (
    hidden !== undefined || attributes['aria-hidden'] === 'true' || /^hidden$/i.test(type) || HIDING_STYLE.test(style)
  );
}

class Stripper implements Filter {
  private readonly parser = new (htmlparser2().Parser)({
    onopentag: (tag, attributes) => this.open(tag, attributes),
    ontext: (text) => this.text(text),
    onclosetag: (tag) => this.close(tag),
  });
  private readonly endTags: string[] = [];
  private output = '';
  /** How deep inside an element that is left out, and inside one that keeps its spaces. */
  private dropped = 0;
  private preformatted = 0;
  private isAfterSpace = true;

  write(text: string): string {
    this.parser.write(text);
    return this.take();
  }

  end(): string {
    this.parser.end();
    return this.take();
  }

  private take(): string {
    const { output } = this;
    this.output = '';
    return output;
  }

  private open(tag: string, attributes: Record<string, string>): void {
    if (this.dropped > 0 || DROPPED.test(tag) || isHidden(attributes)) {
      this.dropped++;
      return;
    }
    const isSecret = (name: string) => name === 'value' && /^password$/i.test(attributes.type);
    const kept = Object.entries(attributes).filter(
      ([name, value]) => MEANINGFUL.test(name) && !isSecret(name) && !/^\s*(data|javascript):/i.test(value),
    );
    const isBare = kept.length === 0 && BARE.test(tag);
    if (!isBare) this.output += writeStartTag(tag, kept);
    if (VOID_ELEMENTS.has(tag)) this.isAfterSpace = false;
    if (tag === 'pre' || tag === 'textarea') this.preformatted++;
    this.endTags.push(isBare || VOID_ELEMENTS.has(tag) ? '' : `</${tag}>`);
  }

  private text(text: string): void {
    if (this.dropped > 0) return;
    let shown = text;
    if (this.preformatted === 0) {
      shown = text.replace(/[\t\n\f\r ]+/g, ' ');
      if (this.isAfterSpace) shown = shown.replace(/^ /, '');
    }
    if (shown) this.isAfterSpace = shown.endsWith(' ');
    this.output += escapeText(shown);
  }

  private close(tag: string): void {
    if (this.dropped > 0) {
      this.dropped--;
      return;
    }
    if (tag === 'pre' || tag === 'textarea') this.preformatted--;
    this.output += this.endTags.pop() ?? '';
  }
}

/**
 * Markup without what a model has no use for: scripts, styles, comments, drawings, what the markup itself hides,
 * presentational attributes, passwords and runs of spaces. It saves tokens, and is no sanitizer.
 */
export function stripForAgent(input: Markup): string;
export function stripForAgent(input: MarkupStream): AsyncGenerator<string>;
export function stripForAgent(input: Markup | MarkupStream): string | AsyncGenerator<string> {
  return isStream(input) ? filterStream(input, new Stripper()) : filterWhole(input, new Stripper());
}
