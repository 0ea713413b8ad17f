import type { ComputedStyle } from '@lb/css';
import { cachedPerNode, type Dom, following, followingSubtree, type NodeId } from '@lb/dom';
import { fontOf } from '../text/font.js';

const SYMBOLS = new Map(
  Object.entries({ disc: '•', circle: '◦', square: '■', 'disclosure-open': '▾', 'disclosure-closed': '▸', none: '' }),
);
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const LISTS = new Set(['ol', 'ul', 'menu']);

function alphabetic(value: number, letters: string): string {
  return value < 1
    ? ''
    : alphabetic(Math.floor((value - 1) / letters.length), letters) + letters[(value - 1) % letters.length];
}

function roman(value: number): string {
  const digit = ROMAN.find(([, worth]) => worth <= value);
  return digit ? digit[0] + roman(value - digit[1]) : '';
}

/** https://drafts.csswg.org/css-counter-styles/#predefined-counters. Styles that lb lacks are decimal. */
export function formatCounter(value: number, style: string): string {
  const symbol = SYMBOLS.get(style);
  if (symbol !== undefined) return symbol;
  let text = '';
  if (/-(alpha|latin)$/.test(style)) text = alphabetic(value, 'abcdefghijklmnopqrstuvwxyz');
  else if (style === 'lower-greek') text = alphabetic(value, 'αβγδεζηθικλμνξοπρστυφχψω');
  else if (style.endsWith('-roman') && value < 4000) text = roman(value);
  else if (style === 'decimal-leading-zero') text = String(value).padStart(2, '0');
  return (style.startsWith('upper') ? text.toUpperCase() : text) || String(value);
}

/** https://html.spec.whatwg.org/#ordinal-value, for all the items of a list at once. */
const ordinalsIn = cachedPerNode(
  (dom) => dom.version,
  (dom, list) => {
    const items: NodeId[] = [];
    for (
      let node = dom.firstChild(list);
      node;
      node = (LISTS.has(dom.tag(node)) ? followingSubtree : following)(dom, node, list)
    ) {
      if (dom.tag(node) === 'li' || (dom.parent(node) === list && dom.isElement(node) && !LISTS.has(dom.tag(list))))
        items.push(node);
    }
    const integer = (element: NodeId, name: string) =>
      dom.isElement(element) ? Number.parseInt(dom.attribute(element, name) ?? '', 10) : Number.NaN;
    const step = dom.tag(list) === 'ol' && dom.hasAttribute(list, 'reversed') ? -1 : 1;
    let next = integer(list, 'start');
    if (Number.isNaN(next)) next = step < 0 ? items.length : 1;
    const ordinals = new Map<NodeId, number>();
    for (const item of items) {
      if (!Number.isNaN(integer(item, 'value'))) next = integer(item, 'value');
      ordinals.set(item, next);
      next += step;
    }
    return ordinals;
  },
);

export function ordinalOf(dom: Dom, item: NodeId): number {
  let list = dom.parent(item);
  while (list && !LISTS.has(dom.tag(list))) list = dom.parent(list);
  return ordinalsIn(dom, list || dom.parent(item)).get(item) ?? 1;
}

export function markerText(dom: Dom, item: NodeId, { listStyleType: type }: ComputedStyle): string {
  if (typeof type === 'object') return type.text;
  if (type === 'none') return '';
  return SYMBOLS.has(type) ? `${SYMBOLS.get(type)} ` : `${formatCounter(ordinalOf(dom, item), type)}. `;
}

/** Chromium draws bullets and triangles itself, at these widths. Negative for a marker that is text. */
export function symbolWidth(style: ComputedStyle): number {
  const { listStyleType: type, fontSize } = style;
  if (typeof type === 'object' || !SYMBOLS.has(type)) return -1;
  if (type.startsWith('disclosure')) return fontSize * 1.06;
  return Math.floor((Math.floor((fontOf(style).ascent * 2) / 3) + 1) / 2) + 1 + fontSize;
}
