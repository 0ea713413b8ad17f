import { asciiLowerCase, splitOnWhitespace } from '@lb/dom';
import type { Tokenizer } from 'htmlparser2';
import { htmlparser2 } from './libraries.js';

export interface PreloadHint {
  url: string;
  kind: 'script' | 'module' | 'style';
  crossOrigin: string | null;
  media: string | null;
}

/** Text without one of these holds no hint, so it is not tokenized until one follows it. */
const CANDIDATE = /<link\s|<script\s[^>]{0,2000}(?:src|$)/gi;
const TAG_ALLOWANCE = 4096;
const SCANNED = new Set(['script', 'link', 'base']);
const INERT = new Set(['template', 'noscript']);
const CLASSIC_TYPE = /^((text|application)\/(x-)?(java|ecma)script)?$/;
const skip = (): void => undefined;

/** Finds the scripts and sheets of a page ahead of the parser: https://html.spec.whatwg.org/#speculative-html-parsing. */
export class PreloadScanner {
  private tokenizer: Tokenizer | undefined;
  private unscanned = '';
  private tail = '';
  /** What the tokenizer may still refer to, and where in the page that starts. */
  private source = '';
  private offset = 0;
  private consumed = 0;
  private tag = '';
  private attributes = new Map<string, string>();
  private attribute = { name: '', value: '' };
  private inertDepth = 0;
  private hasBase = false;

  constructor(
    private url: string,
    private readonly found: (hint: PreloadHint) => void,
  ) {}

  write(text: string): void {
    const recent = this.tail + text;
    this.unscanned += text;
    this.tail = recent.slice(-16);
    let last = SCANNED.has(this.tag) ? 0 : -1;
    for (const match of recent.matchAll(CANDIDATE)) last = match.index;
    if (last < 0) return;
    this.scan(this.unscanned.length - Math.max(0, recent.length - last - TAG_ALLOWANCE));
    if (SCANNED.has(this.tag)) this.scan(this.unscanned.length);
  }

  private scan(length: number): void {
    const text = this.unscanned.slice(0, length);
    this.unscanned = this.unscanned.slice(length);
    this.source = this.source.slice(this.consumed - this.offset) + text;
    this.offset = this.consumed;
    this.tokenizer ??= this.createTokenizer();
    this.tokenizer.write(text);
  }

  private createTokenizer(): Tokenizer {
    const slice = (start: number, end: number) => this.source.slice(start - this.offset, end - this.offset);
    const endTag = (end: number) => {
      this.consumed = end;
      if (SCANNED.has(this.tag) && this.inertDepth === 0) this.report();
      this.tag = '';
    };
    return new (htmlparser2().Tokenizer)(
      {},
      {
        onopentagname: (start, end) => {
          this.tag = slice(start, end).toLowerCase();
          if (INERT.has(this.tag)) this.inertDepth++;
          if (SCANNED.has(this.tag)) this.attributes = new Map();
        },
        onattribname: (start, end) => {
          if (SCANNED.has(this.tag)) this.attribute = { name: slice(start, end).toLowerCase(), value: '' };
        },
        onattribdata: (start, end) => {
          if (SCANNED.has(this.tag)) this.attribute.value += slice(start, end);
        },
        onattribentity: (code) => {
          if (SCANNED.has(this.tag)) this.attribute.value += String.fromCodePoint(code);
        },
        onattribend: () => {
          const { name, value } = this.attribute;
          if (SCANNED.has(this.tag) && !this.attributes.has(name)) this.attributes.set(name, value);
        },
        onopentagend: endTag,
        onselfclosingtag: endTag,
        onclosetag: (start, end) => {
          if (this.inertDepth > 0 && INERT.has(slice(start, end).toLowerCase())) this.inertDepth--;
        },
        oncdata: skip,
        oncomment: skip,
        ondeclaration: skip,
        onend: skip,
        onprocessinginstruction: skip,
        ontext: skip,
        ontextentity: skip,
      },
    );
  }

  private report(): void {
    const { tag, attributes } = this;
    const reference = attributes.get(tag === 'script' ? 'src' : 'href');
    const url = reference?.trim() ? URL.parse(reference, this.url)?.href : undefined;
    if (url === undefined) return;
    if (tag === 'base') {
      if (!this.hasBase) this.url = url;
      this.hasBase = true;
      return;
    }
    const kind = tag === 'script' ? this.scriptKind() : this.linkKind();
    const [crossOrigin = null, media = null] = [attributes.get('crossorigin'), attributes.get('media')];
    if (kind) this.found({ url, kind, crossOrigin, media });
  }

  private scriptKind(): PreloadHint['kind'] | undefined {
    const type = asciiLowerCase(this.attributes.get('type')?.trim() ?? '');
    if (type === 'module') return 'module';
    return CLASSIC_TYPE.test(type) && !this.attributes.has('nomodule') ? 'script' : undefined;
  }

  private linkKind(): PreloadHint['kind'] | undefined {
    const relations = splitOnWhitespace(asciiLowerCase(this.attributes.get('rel') ?? ''));
    if (relations.includes('modulepreload')) return 'module';
    if (relations.includes('stylesheet')) {
      return relations.includes('alternate') || this.attributes.has('disabled') ? undefined : 'style';
    }
    const destination = relations.includes('preload') && asciiLowerCase(this.attributes.get('as') ?? '');
    return destination === 'script' || destination === 'style' ? destination : undefined;
  }
}
