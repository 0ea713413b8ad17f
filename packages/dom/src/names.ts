export const HTML_NS = 'http://www.w3.org/1999/xhtml';
export const SVG_NS = 'http://www.w3.org/2000/svg';
export const MATHML_NS = 'http://www.w3.org/1998/Math/MathML';
export const XLINK_NS = 'http://www.w3.org/1999/xlink';
export const XML_NS = 'http://www.w3.org/XML/1998/namespace';
export const XMLNS_NS = 'http://www.w3.org/2000/xmlns/';

/** The name of an element or attribute. An arena holds one record per distinct name. */
export interface Name {
  readonly index: number;
  readonly namespace: string | null;
  readonly prefix: string | null;
  readonly local: string;
  readonly qualified: string;
  /** The local name in the HTML namespace, else empty: one comparison tests for an HTML element. */
  readonly html: string;
  /** The local name in no namespace, else empty: one comparison tests for an ordinary attribute. */
  readonly plain: string;
}

/** Gives the engine's own copy of a string, which it compares with literals and other such copies by address. */
export function intern(text: string): string {
  return Object.keys({ [text]: 0 })[0];
}

export class NameTable {
  /** Index 0 is the empty name, which nodes other than elements carry. */
  readonly all: Name[] = [];
  private readonly byLocal = new Map<string, Name[]>();

  constructor() {
    this.get('', null);
  }

  /** Whether anything in the arena has ever had this name. */
  has(local: string, namespace: string | null): boolean {
    return this.byLocal.get(local)?.some((name) => name.namespace === namespace) ?? false;
  }

  get(local: string, namespace: string | null, prefix: string | null = null): Name {
    let homonyms = this.byLocal.get(local);
    if (homonyms === undefined) {
      homonyms = [];
      this.byLocal.set(local, homonyms);
    }
    for (const name of homonyms) if (name.namespace === namespace && name.prefix === prefix) return name;
    const interned = intern(local);
    const name: Name = {
      index: this.all.length,
      namespace: namespace === null ? null : intern(namespace),
      prefix,
      local: interned,
      qualified: prefix === null ? interned : `${prefix}:${local}`,
      html: namespace === HTML_NS ? interned : '',
      plain: namespace === null ? interned : '',
    };
    homonyms.push(name);
    this.all.push(name);
    return name;
  }
}

const NON_ASCII = /[\u0080-\uffff]/;

export function asciiLowerCase(text: string): string {
  return NON_ASCII.test(text) ? text.replace(/[A-Z]+/g, (run) => run.toLowerCase()) : text.toLowerCase();
}

/** https://infra.spec.whatwg.org/#split-on-ascii-whitespace */
export function splitOnWhitespace(text: string): string[] {
  return text.match(/[^\t\n\f\r ]+/g) ?? [];
}

/** https://infra.spec.whatwg.org/#strip-and-collapse-ascii-whitespace */
export function collapseWhitespace(text: string): string {
  return splitOnWhitespace(text).join(' ');
}
