import { childWithTag, type Dom, flatParent, inputType, type NodeId, SVG_NS } from '@lb/dom';
import type { Rendering, Style } from './source.js';

const DISPLAYS = new Map(
  Object.entries({
    none: 'area base datalist head link meta noembed noframes param rp script style template title',
    block: `address article aside blockquote body center dd details dialog dir div dl dt fieldset figcaption figure footer
      form frame frameset h1 h2 h3 h4 h5 h6 header hgroup hr html legend listing main menu nav ol optgroup option p pre
      search section summary ul xmp`,
    'inline-block': 'button input select textarea',
    'list-item': 'li',
    table: 'table',
    'table-caption': 'caption',
    'table-row-group': 'tbody tfoot thead',
    'table-row': 'tr',
    'table-cell': 'td th',
    contents: 'slot',
  }).flatMap(([display, tags]) => tags.split(/\s+/).map((tag): [string, string] => [tag, display])),
);
const PREFORMATTED = new Set(['listing', 'plaintext', 'pre', 'textarea', 'xmp']);
const UNDRAWN_SVG = new Set(['defs', 'desc', 'metadata', 'script', 'style', 'symbol', 'title']);

interface MarkupStyle extends Style {
  /** The inclusive ancestor that takes the element out of the page. */
  readonly removedBy?: NodeId;
}

const INITIAL: MarkupStyle = {
  display: 'block',
  visibility: 'visible',
  whiteSpaceCollapse: 'collapse',
  textTransform: 'none',
  cursor: 'auto',
  interactivity: 'auto',
};

const DISPLAY = /(?:^|;)\s*display\s*:\s*([\w-]+)/i;
const VISIBILITY = /(?:^|;)\s*visibility\s*:\s*(visible|hidden|collapse)/i;

const declared = (inline: string | null, property: RegExp) =>
  inline ? property.exec(inline)?.[1].toLowerCase() : undefined;

function noGeometry(): never {
  throw new Error('geometry needs a layout stage');
}

/** Stands in for a layout: it knows HTML's defaults, and `display` and `visibility` in a `style` attribute. */
export class MarkupRendering implements Rendering {
  readonly hasGeometry = false;
  readonly boundingRect = noGeometry;
  readonly clientRects = noGeometry;
  readonly coveredBy = noGeometry;
  private readonly styles = new Map<NodeId, MarkupStyle>();

  constructor(
    private readonly dom: Dom,
    private readonly unveiled?: NodeId,
  ) {}

  style(element: NodeId): MarkupStyle {
    const known = this.styles.get(element);
    if (known) return known;
    const unstyled: NodeId[] = [];
    let node = element;
    for (; this.dom.isElement(node) && !this.styles.has(node); node = flatParent(this.dom, node)) unstyled.push(node);
    let style = this.styles.get(node) ?? INITIAL;
    for (const each of unstyled.reverse()) {
      style = this.compute(each, style);
      this.styles.set(each, style);
    }
    return style;
  }

  hiddenBy(node: NodeId): { reason: string; element: NodeId } | null {
    const element = this.dom.isElement(node) ? node : flatParent(this.dom, node);
    const { removedBy, visibility } = this.style(element);
    if (removedBy || this.isFolded(node)) return { reason: 'display', element: removedBy ?? element };
    return visibility === 'visible' ? null : { reason: 'visibility', element };
  }

  generatedText(): string {
    return '';
  }

  private compute(element: NodeId, parent: MarkupStyle): MarkupStyle {
    const { dom } = this;
    const inline = element === this.unveiled ? 'display: block' : dom.attribute(element, 'style');
    const display = declared(inline, DISPLAY) ?? this.defaultDisplay(element);
    return {
      display,
      visibility: declared(inline, VISIBILITY) ?? parent.visibility,
      textTransform: parent.textTransform,
      cursor: parent.cursor,
      interactivity: parent.interactivity,
      whiteSpaceCollapse: PREFORMATTED.has(dom.tag(element)) ? 'preserve' : parent.whiteSpaceCollapse,
      removedBy: parent.removedBy ?? (display === 'none' || this.isFolded(element) ? element : undefined),
    };
  }

  private defaultDisplay(element: NodeId): string {
    const { dom } = this;
    const tag = dom.tag(element);
    if (!tag)
      return dom.name(element).namespace === SVG_NS && UNDRAWN_SVG.has(dom.localName(element)) ? 'none' : 'inline';
    const isClosed = (tag === 'dialog' || dom.hasAttribute(element, 'popover')) && !dom.hasAttribute(element, 'open');
    if (isClosed || dom.hasAttribute(element, 'hidden') || inputType(dom, element) === 'hidden') return 'none';
    return DISPLAYS.get(tag) ?? 'inline';
  }

  private isFolded(node: NodeId): boolean {
    const { dom } = this;
    const parent = dom.parent(node);
    if (dom.tag(parent) !== 'details' || dom.hasAttribute(parent, 'open')) return false;
    return dom.tag(node) !== 'summary' || childWithTag(dom, parent, 'summary') !== node;
  }
}
