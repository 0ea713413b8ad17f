import type { Name } from '@lb/dom';
import { type Definition, definitionOf, definitions } from '../bindings/registry.js';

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
const RESERVED = /^(annotation-xml|color-profile|font-face(-(src|uri|format|name))?|missing-glyph)$/;

/** https://html.spec.whatwg.org/#valid-custom-element-name */
export function isCustomElementName(name: string): boolean {
  return name.includes('-') && /^[a-z][^A-Z\0\t\n\f\r />]*$/.test(name) && !RESERVED.test(name);
}

const htmlInterfaces = new Map<string, string>();
const svgInterfaces = new Map<string, string>();

export function indexElementInterfaces(): void {
  for (const name of definitions.keys()) {
    const [, language, stem] = /^(HTML|SVG)(\w+)Element$/.exec(name) ?? [];
    if (language === 'SVG') svgInterfaces.set(stem.toLowerCase(), name);
    else if (language && !(stem in TAGS_BY_INTERFACE)) htmlInterfaces.set(stem.toLowerCase(), name);
  }
  for (const [stem, tags] of Object.entries(TAGS_BY_INTERFACE)) {
    for (const tag of tags.split(/\s+/)) htmlInterfaces.set(tag, `HTML${stem}Element`);
  }
}

export function interfaceOfElement({ namespace, local }: Pick<Name, 'namespace' | 'local'>): Definition {
  if (namespace === SVG_NS) return definitionOf(svgInterfaces.get(local.toLowerCase()) ?? 'SVGElement');
  if (namespace !== HTML_NS) return definitionOf(namespace === MATHML_NS ? 'MathMLElement' : 'Element');
  return definitionOf(htmlInterfaces.get(local) ?? (isCustomElementName(local) ? 'HTMLElement' : 'HTMLUnknownElement'));
}
