import { collapseWhitespace, splitOnWhitespace } from '@lb/dom';
import { htmlparser2 } from '../libraries.js';
import { type Filter, filterStream, filterWhole, isStream, type Markup, type MarkupStream } from './input.js';

export interface Metadata {
  title: string;
  description?: string;
  language?: string;
  canonical?: string;
  /** Each `<meta>` by its lower-case `name` or `property`. The first of a name counts. */
  meta: Record<string, string>;
  /** Those that begin with `og:` and `twitter:`, without it. */
  openGraph: Record<string, string>;
  twitter: Record<string, string>;
  /** Each `<link>`, once for every word of its `rel`. */
  links: { rel: string; url: string; type?: string; hreflang?: string }[];
  /** Each block of JSON-LD, as text if it does not parse. */
  jsonLd: unknown[];
}

export interface MetadataOptions {
  /** What relative URLs resolve against. */
  url?: string;
  /** Stops reading where the body starts. */
  headOnly?: boolean;
}

const HEAD_CONTENT = /^(html|head|base|link|meta|noscript|script|style|template|title)$/;
const INERT = /^(svg|math|template|noscript)$/;

function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text.trim();
  }
}

class MetadataReader implements Filter {
  isDone = false;
  private readonly parser = new (htmlparser2().Parser)({
    onopentag: (tag, attributes) => this.open(tag, attributes),
    ontext: (text) => void this.text?.push(text),
    onclosetag: (tag) => this.close(tag),
  });
  private readonly meta = new Map<string, string>();
  private readonly links: Metadata['links'] = [];
  private readonly jsonLd: unknown[] = [];
  private title: string | undefined;
  private language: string | undefined;
  private base: string | undefined;
  private text: string[] | undefined;
  private inert = 0;

  constructor(private readonly options: MetadataOptions) {}

  write(text: string): string {
    this.parser.write(text);
    return '';
  }

  end(): string {
    this.parser.end();
    return '';
  }

  result(): Metadata {
    const { meta, options, jsonLd, language } = this;
    const base = URL.parse(this.base ?? '', options.url)?.href ?? options.url;
    const links = this.links.map((link) => ({ ...link, url: URL.parse(link.url, base)?.href ?? link.url }));
    const under = (prefix: string) =>
      Object.fromEntries(
        [...meta].flatMap(([name, value]) => (name.startsWith(prefix) ? [[name.slice(prefix.length), value]] : [])),
      );
    return {
      title: this.title || (meta.get('og:title') ?? ''),
      description: meta.get('description') ?? meta.get('og:description'),
      language,
      canonical: links.find(({ rel }) => rel === 'canonical')?.url,
      meta: under(''),
      openGraph: under('og:'),
      twitter: under('twitter:'),
      links,
      jsonLd,
    };
  }

  private open(tag: string, attributes: Record<string, string | undefined>): void {
    if (INERT.test(tag)) this.inert++;
    if (this.inert > 0) return;
    this.isDone ||= !!this.options.headOnly && !HEAD_CONTENT.test(tag);
    if (this.isDone) return;
    const { href, rel = '', type, hreflang, content } = attributes;
    const name = (attributes.property ?? attributes.name)?.toLowerCase();
    if (tag === 'html') this.language ??= attributes.lang;
    else if (tag === 'base') this.base ??= href;
    else if (tag === 'meta' && name && content !== undefined && !this.meta.has(name))
      this.meta.set(name, content.trim());
    else if (tag === 'title' || (tag === 'script' && type?.toLowerCase() === 'application/ld+json')) this.text = [];
    else if (tag === 'link' && href !== undefined)
      for (const word of splitOnWhitespace(rel.toLowerCase()))
        this.links.push({ rel: word, url: href, type, hreflang });
  }

  private close(tag: string): void {
    if (INERT.test(tag)) this.inert--;
    const text = this.text?.join('');
    this.text = undefined;
    if (text === undefined) return;
    if (tag === 'title') this.title ??= collapseWhitespace(text);
    else this.jsonLd.push(parseOrKeep(text));
  }
}

/** What a document says about itself, read without building a tree. */
export function extractMetadata(input: Markup, options?: MetadataOptions): Metadata;
export function extractMetadata(input: MarkupStream, options?: MetadataOptions): Promise<Metadata>;
export function extractMetadata(
  input: Markup | MarkupStream,
  options: MetadataOptions = {},
): Metadata | Promise<Metadata> {
  const reader = new MetadataReader(options);
  // The reader gives no output, so the first step reads the whole stream.
  if (isStream(input))
    return filterStream(input, reader)
      .next()
      .then(() => reader.result());
  filterWhole(input, reader);
  return reader.result();
}
