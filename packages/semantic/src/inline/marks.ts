// How text is set, where that changes what it says. Every view writes it alike: `10^6`, `H_{2}O`, `~~$20~~`.
import { isText, NONE, type NodeId } from '@lb/dom';
import type { InlineText } from '../plain-text.js';
import { isInline, type Reader } from '../reader.js';
import type { Style } from '../source.js';

/** Text below this share of its neighbour's size is set apart from it. */
const SMALLER = 0.85;
const MOST_STEPS = 12;
/** More words than this are small print. */
const MOST_WORDS = 3;
const ORDINAL = /^(st|nd|rd|th|er?|re|ère|ème|o|a|TM|SM)$/i;

/** The text that is shown next to an inline element on its line, before or after it. */
function textBeside(reader: Reader, element: NodeId, isAfter: boolean): NodeId {
  const { dom } = reader;
  const flows = (each: NodeId) => isInline(reader.styleOf(each)?.display ?? 'inline') && dom.tag(each) !== 'br';
  const next = (node: NodeId) => (isAfter ? dom.nextSibling(node) : dom.previousSibling(node));
  let node = element;
  for (let step = 0; step < MOST_STEPS; step++) {
    for (; !next(node); node = dom.parent(node))
      if (!dom.isElement(dom.parent(node)) || !flows(dom.parent(node))) return NONE;
    for (node = next(node); dom.isElement(node) && reader.styleOf(node); ) {
      if (!flows(node) || /^su[bp]$/.test(dom.tag(node))) return NONE;
      const inner = isAfter ? dom.firstChild(node) : dom.lastChild(node);
      if (!inner) break;
      node = inner;
    }
    if (isText(dom, node) && reader.shownText(node, null)) return node;
  }
  return NONE;
}

/** Shops set cents in many ways, but always as smaller digits straight after larger ones. */
function isCents(reader: Reader, element: NodeId, { fontSize }: Style): boolean {
  const { dom } = reader;
  const first = dom.firstChild(element);
  if (!fontSize || !isText(dom, first) || !/^\d/.test(dom.data(first))) return false;
  const before = textBeside(reader, element, false);
  if (!before || !/\d/.test(dom.data(before).slice(-1)) || !dom.isElement(dom.parent(before))) return false;
  return fontSize < SMALLER * (reader.layout.style(dom.parent(before)).fontSize ?? 0);
}

function signOf(reader: Reader, element: NodeId, style: Style): '^' | '_' | undefined {
  const tag = reader.dom.tag(element);
  if (!isInline(style.display)) return undefined;
  if (tag === 'sup' || style.verticalAlign === 'super') return '^';
  if (tag === 'sub' || style.verticalAlign === 'sub') return '_';
  return isCents(reader, element, style) ? '^' : undefined;
}

function isStruck({ dom, layout, strikes }: Reader, element: NodeId, style: Style): boolean {
  const tag = dom.tag(element);
  if (tag === 's' || tag === 'del' || tag === 'strike') return true;
  if (!dom.firstChild(element) || !layout.resolvedValue) return false;
  let isDrawn = strikes.get(style);
  if (isDrawn === undefined) {
    isDrawn = layout.resolvedValue(element, 'text-decoration-line').includes('line-through');
    strikes.set(style, isDrawn);
  }
  return isDrawn;
}

/** As TeX has it. What cannot be taken for part of its neighbour, such as `®` or `[1]`, needs no sign. */
function scripted(reader: Reader, element: NodeId, sign: string, text: string): string {
  const core = text.trim();
  if (!/^([\p{L}\p{N}+−–-]|\(.*\)$)/u.test(core) || core.split(/\s+/).length > MOST_WORDS) return text;
  const before = sign === '^' && ORDINAL.test(core) && textBeside(reader, element, false);
  // `2^a` is a power, and `2nd` is none.
  if (before && core.length > 1 && /\S/.test(reader.dom.data(before).slice(-1))) return text;
  const after = textBeside(reader, element, true);
  const runsOn = !!after && /^[\p{L}\p{N}]/u.test(reader.dom.data(after)) && !/\s$/.test(text);
  const isToken = /^([−-]?\p{N}+|\p{L}+|[+−-])$/u.test(core) && !runsOn;
  return text.replace(core, () => (isToken ? sign + core : `${sign}{${core}}`));
}

export const isMarked = (reader: Reader, element: NodeId, style: Style): boolean =>
  !reader.options.isBare && (signOf(reader, element, style) !== undefined || isStruck(reader, element, style));

/** Has `fill` write an element's content to a line, and marks how it is set. */
export function writeMarked(reader: Reader, line: InlineText, element: NodeId, style: Style, fill: () => void): void {
  const sign = !reader.options.isBare && signOf(reader, element, style);
  const write = sign ? () => line.rewrite(fill, (text) => scripted(reader, element, sign, text)) : fill;
  if (!reader.options.isBare && isStruck(reader, element, style)) line.strike(write);
  else write();
}

/** The same, for the text of an element that has been gathered already. */
export function marked(reader: Reader, element: NodeId, style: Style, text: string): string {
  const sign = signOf(reader, element, style);
  const set = sign ? scripted(reader, element, sign, text) : text;
  return isStruck(reader, element, style) ? struck(set) : set;
}

export function struck(text: string): string {
  const core = text.trim();
  return core ? text.replace(core, () => `~~${core.replaceAll('~~', '')}~~`) : text;
}
