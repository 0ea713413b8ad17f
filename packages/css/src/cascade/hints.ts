import { asciiLowerCase, type Dom, inputType, type NodeId, SVG_NS } from '@lb/dom';
import { directionality } from '../selectors/pseudo-classes.js';
import { serializeString } from '../syntax/serialize.js';

const words = (list: string) => new Set(list.split(' '));
const EMBEDDED = words('img embed iframe object video marquee');
const TABLE_PARTS = words('table thead tbody tfoot tr td th col colgroup');
const FONT_SIZES = ['x-small', 'small', 'medium', 'large', 'x-large', 'xx-large', 'xxx-large'];
const LIST_TYPES = new Map(
  Object.entries({ 1: 'decimal', a: 'lower-alpha', A: 'upper-alpha', i: 'lower-roman', I: 'upper-roman' }),
);
const IMAGE_ALIGNMENTS = new Map(
  Object.entries({
    left: 'float:left;vertical-align:top',
    right: 'float:right;vertical-align:top',
    top: 'vertical-align:top',
    texttop: 'vertical-align:text-top',
    middle: 'vertical-align:-webkit-baseline-middle',
    center: 'vertical-align:middle',
    absmiddle: 'vertical-align:middle',
    absbottom: 'vertical-align:bottom',
  }),
);
const SVG_PROPERTIES = words(
  'display visibility opacity overflow font-size font-family font-weight font-style pointer-events cursor color fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin marker-start marker-mid marker-end flood-color flood-opacity stop-color stop-opacity text-anchor dominant-baseline transform-origin stroke-miterlimit clip-path clip-rule mask mask-type',
);

/** https://html.spec.whatwg.org/#rules-for-parsing-dimension-values; empty if there is none. */
function dimension(value: string | null): string {
  const parts = /^\s*(\d+(?:\.\d+)?)([%*]?)/.exec(value ?? '');
  return parts && parts[2] !== '*' ? parts[1] + (parts[2] || 'px') : '';
}

const integer = (value: string, fallback: number) =>
  Math.max(0, /^\s*[+-]?\d/.test(value) ? Number.parseInt(value, 10) : fallback);
/** An attribute's text must not be able to end its declaration and start another. */
const plain = (value: string) => (/[;{}()[\]\\!]|\/\*/.test(value) ? '' : value);
const color = (value: string) => (/^([\da-f]{3}){1,2}$/i.test(value) ? `#${value}` : plain(value));

function alignment(tag: string, value: string, embedded: boolean): string {
  if (embedded) return IMAGE_ALIGNMENTS.get(value) ?? '';
  if (tag === 'table') return value === 'center' ? 'margin-left:auto;margin-right:auto' : `float:${plain(value)}`;
  if (tag === 'hr') return value === 'left' ? 'margin-left:0' : value === 'right' ? 'margin-right:0' : '';
  if (tag === 'caption' && value === 'bottom') return 'caption-side:bottom';
  const side = value === 'middle' ? 'center' : plain(value);
  const movesBlocks = (tag === 'div' || tag === 'p' || TABLE_PARTS.has(tag)) && side !== 'justify';
  return `text-align:${movesBlocks ? '-webkit-' : ''}${side}`;
}

function fontSize(value: string): string {
  const parts = /^\s*([+-]?)(\d+)/.exec(value);
  const step = parts ? (parts[1] ? 3 : 0) + Number(parts[1] + parts[2]) : 0;
  return parts ? `font-size:${FONT_SIZES[Math.max(1, Math.min(step, 7)) - 1]}` : '';
}

/** A frameset is laid out as a grid. Without a `*` to take up the rest, its sizes are shares of the whole. */
function frameTracks(list: string): string {
  const track = (size: string) => {
    const isShare = size.includes('*') || !list.includes('*');
    return isShare ? `minmax(0,${Number.parseFloat(size) || Number(size.includes('*'))}fr)` : dimension(size);
  };
  return list.split(',').map(track).join(' ');
}

function hint(dom: Dom, element: NodeId, tag: string, name: string, value: string): string {
  const embedded = () => EMBEDDED.has(tag) || inputType(dom, element) === 'image';
  switch (name) {
    case 'hidden':
      return asciiLowerCase(value) === 'until-found'
        ? 'content-visibility:hidden'
        : tag === 'embed'
          ? 'width:0;height:0'
          : 'display:none';
    case 'dir':
      if (!/^(ltr|rtl|auto)$/i.test(value)) return '';
      return `direction:${directionality(dom, element)}${tag === 'bdo' ? '' : ';unicode-bidi:isolate'}`;
    case 'contenteditable':
      return asciiLowerCase(value) === 'false' ? '' : 'overflow-wrap:break-word';
    case 'align':
      return tag === 'input' && !embedded() ? '' : alignment(tag, asciiLowerCase(value), embedded());
    case 'width':
    case 'height': {
      const size = dimension(value);
      const applies =
        embedded() || (TABLE_PARTS.has(tag) && Number.parseFloat(size) > 0) || (tag === 'hr' && name === 'width');
      return applies && size ? `${name}:${size}` : '';
    }
    case 'hspace':
    case 'vspace':
      return embedded() ? `margin-${name === 'hspace' ? 'inline' : 'block'}:${dimension(value)}` : '';
    case 'border':
      if (tag === 'table') return `border-width:${integer(value, 1)}px;border-style:outset`;
      return embedded() && tag !== 'iframe' ? `border-width:${integer(value, 0)}px;border-style:solid` : '';
    case 'frameborder':
      return tag === 'iframe' && integer(value, 0) === 0 ? 'border-width:0' : '';
    case 'valign':
      return TABLE_PARTS.has(tag) ? `vertical-align:${plain(value)}` : '';
    case 'nowrap':
      return tag === 'td' || tag === 'th' ? 'white-space:nowrap' : '';
    case 'cellspacing':
      return tag === 'table' ? `border-spacing:${integer(value, 0)}px` : '';
    case 'rules':
      return tag === 'table' && /^(none|groups|rows|cols|all)$/i.test(value) ? 'border-collapse:collapse' : '';
    case 'bgcolor':
      return tag === 'body' || TABLE_PARTS.has(tag) ? `background-color:${color(value)}` : '';
    case 'color':
    case 'text':
      return tag === (name === 'text' ? 'body' : 'font') ? `color:${color(value)}` : '';
    case 'face':
      return tag === 'font' ? `font-family:${value.split(',').map((family) => serializeString(family.trim()))}` : '';
    case 'size':
      if (tag === 'hr') return integer(value, 0) > 1 ? `height:${integer(value, 0) - 2}px` : 'border-bottom-width:0';
      return tag === 'font' ? fontSize(value) : '';
    case 'clear':
      return tag === 'br' ? `clear:${asciiLowerCase(value) === 'all' ? 'both' : plain(value)}` : '';
    case 'type':
      return tag === 'ol' || tag === 'ul' || tag === 'li'
        ? `list-style-type:${LIST_TYPES.get(value) ?? plain(value)}`
        : '';
    case 'rows':
    case 'cols':
      return tag === 'frameset' ? `grid-template-${name === 'rows' ? 'rows' : 'columns'}:${frameTracks(value)}` : '';
    case 'wrap':
      return tag === 'pre' ? 'white-space:pre-wrap' : tag === 'textarea' && value === 'off' ? 'white-space:pre' : '';
    case 'marginwidth':
    case 'leftmargin':
      return tag === 'body' ? `margin-inline:${integer(value, 0)}px` : '';
    case 'marginheight':
    case 'topmargin':
      return tag === 'body' ? `margin-block:${integer(value, 0)}px` : '';
    default:
      return '';
  }
}

/** What a table's attributes ask of its cells. */
function cellHints(dom: Dom, cell: NodeId): string {
  let table = dom.parent(dom.parent(cell));
  if (dom.tag(table) !== 'table') table = dom.parent(table);
  if (dom.tag(table) !== 'table' || dom.attributes(table).length === 0) return '';
  const padding = dom.attribute(table, 'cellpadding');
  const border = dom.attribute(table, 'border');
  const rules = asciiLowerCase(dom.attribute(table, 'rules') ?? '');
  const ruled =
    rules === 'all' ? 'border' : rules === 'rows' ? 'border-block' : rules === 'cols' ? 'border-inline' : '';
  const lines = ruled
    ? `${ruled}:1px solid;`
    : !rules && border !== null && integer(border, 1) > 0
      ? 'border:1px inset;'
      : '';
  return (padding ? `padding:${integer(padding, 0)}px;` : '') + lines;
}

/** As `plain`, but it may have one function, such as `url()` or `rgb()`. */
const svgValue = (value: string) =>
  /^[^()]*\([^()]*\)[^()]*$/.test(value) && plain(value.replace(/[()]/g, '')) ? value : plain(value);

function svgHints(dom: Dom, element: NodeId): string {
  let text = '';
  for (const { name, value } of dom.attributes(element)) {
    if (SVG_PROPERTIES.has(name.plain))
      text += `${name.plain}:${svgValue(value)}${name.plain === 'font-size' && Number(value) ? 'px' : ''};`;
    else if (
      (name.plain === 'width' || name.plain === 'height') &&
      /^(svg|foreignObject)$/.test(dom.localName(element))
    ) {
      text += `${name.plain}:${Number.isNaN(Number(value)) ? plain(value) : `${value.trim()}px`};`;
    }
  }
  return text;
}

/** The declarations that an element's attributes stand for: https://html.spec.whatwg.org/#presentational-hints */
export function presentationalHints(dom: Dom, element: NodeId): string {
  const { html: tag, namespace } = dom.name(element);
  if (tag === '') return namespace === SVG_NS ? svgHints(dom, element) : '';
  if (tag === 'noscript' && dom.document(element).scripting) return 'display:none!important';
  let text = tag === 'td' || tag === 'th' ? cellHints(dom, element) : '';
  const attributes = dom.attributes(element);
  for (let i = 0; i < attributes.length; i++) {
    const { plain: name } = attributes[i].name;
    const declarations = name === 'class' || name === 'href' ? '' : hint(dom, element, tag, name, attributes[i].value);
    if (declarations) text += `${declarations};`;
  }
  if (text && (tag === 'img' || tag === 'video')) {
    const [width, height] = ['width', 'height'].map((name) => dimension(dom.attribute(element, name)));
    if (width.endsWith('px') && height.endsWith('px'))
      text += `aspect-ratio:auto ${width.slice(0, -2)}/${height.slice(0, -2)}`;
  }
  return text;
}
