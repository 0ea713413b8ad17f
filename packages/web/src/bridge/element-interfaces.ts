import type { Name } from '@lb/dom';
import { isCustomElementName } from '@lb/dom/custom-element-name';

export const HTML_NS = 'http://www.w3.org/1999/xhtml';
export const SVG_NS = 'http://www.w3.org/2000/svg';
const MATHML_NS = 'http://www.w3.org/1998/Math/MathML';

/** https://html.spec.whatwg.org/#element-interfaces, where the interface is not simply named after the tag. */
const TAGS_BY_INTERFACE = {
  '': `abbr acronym address article aside b basefont bdi bdo big center cite code dd dfn dt em figcaption figure footer
    header hgroup i kbd main mark nav nobr noembed noframes noscript plaintext rb rp rt rtc ruby s samp search section
    small strike strong sub summary sup tt u var wbr`,
  Anchor: 'a',
  Directory: 'dir',
  DList: 'dl',
  Heading: 'h1 h2 h3 h4 h5 h6',
  Image: 'img',
  Media: '',
  Mod: 'del ins',
  OList: 'ol',
  Paragraph: 'p',
  Pre: 'pre listing xmp',
  Quote: 'blockquote q',
  TableCaption: 'caption',
  TableCell: 'td th',
  TableCol: 'col colgroup',
  TableRow: 'tr',
  TableSection: 'tbody tfoot thead',
  UList: 'ul',
};

/** Gives the function from an element's name to that of its interface, among the interfaces that there are. */
export function elementInterfaces(names: Iterable<string>): (name: Pick<Name, 'namespace' | 'local'>) => string {
  const html = new Map<string, string>();
  const svg = new Map<string, string>();
  for (const name of names) {
    const [, language, stem] = /^(HTML|SVG)(\w+)Element$/.exec(name) ?? [];
    if (language === 'SVG') svg.set(stem.toLowerCase(), name);
    else if (language && !(stem in TAGS_BY_INTERFACE)) html.set(stem.toLowerCase(), name);
  }
  for (const [stem, tags] of Object.entries(TAGS_BY_INTERFACE)) {
    for (const tag of tags.split(/\s+/)) html.set(tag, `HTML${stem}Element`);
  }
  return ({ namespace, local }) => {
    if (namespace === SVG_NS) return svg.get(local.toLowerCase()) ?? 'SVGElement';
    if (namespace !== HTML_NS) return namespace === MATHML_NS ? 'MathMLElement' : 'Element';
    return html.get(local) ?? (isCustomElementName(local) ? 'HTMLElement' : 'HTMLUnknownElement');
  };
}

/** The interfaces of other nodes by their type, but for documents and shadow roots. */
export const INTERFACES_BY_TYPE: Readonly<Record<number, string>> = {
  3: 'Text',
  4: 'CDATASection',
  7: 'ProcessingInstruction',
  8: 'Comment',
  10: 'DocumentType',
  11: 'DocumentFragment',
};
