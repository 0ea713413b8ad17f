import { baseUrl, type Dom, firstFlatChild, MATHML_NS, NONE, type NodeId, XLINK_NS } from '@lb/dom';
import { FadeIns } from './fade-ins.js';
import { MarkupRendering } from './markup-rendering.js';
import type { Box, PageSource, Rendering, Style, ViewOptions } from './source.js';

/** Views recurse, and stop here. The parser nests to 512, so only a script can go deeper. */
export const MAX_DEPTH = 1000;

/** Elements whose children are fallback, or are shown as part of the element. */
const REPLACED = new Set('audio embed frame iframe img input meter progress select textarea video'.split(' '));

const OTHER_INLINES = new Set(['contents', 'ruby', 'ruby-text', 'math', '-webkit-inline-box']);

export const isInline = (display: string): boolean =>
  display !== 'block' && (display.startsWith('inline') || OTHER_INLINES.has(display));

/** One document of a page, as every view walks it. It lasts for one view of an unchanging page. */
export class Reader {
  readonly dom: Dom;
  readonly layout: Rendering;
  /** Whether each style that has been asked about draws a line through its text. */
  readonly strikes = new Map<Style, boolean>();
  readonly mayHaveOwners: boolean;
  readonly mayHaveMath: boolean;
  private readonly base: string;
  private fadeIns: FadeIns | undefined;

  /** `origin` is where the document's viewport lies in that of the page. */
  constructor(
    readonly source: PageSource,
    readonly options: ViewOptions = {},
    readonly document = source.document,
    private readonly origin = { x: 0, y: 0 },
  ) {
    this.dom = source.dom;
    this.layout =
      (!options.unveiled && source.layoutOf?.(document)) || new MarkupRendering(source.dom, options.unveiled);
    this.mayHaveOwners = source.dom.names.has('aria-owns', null) && !source.hasFirstRefs;
    this.mayHaveMath = source.dom.names.has('math', MATHML_NS);
    this.base = baseUrl(source.dom, document);
  }

  get roots(): readonly NodeId[] {
    return (this.document === this.source.document && this.options.roots) || [this.document];
  }

  /** The element's style; null if it and all below it are out of the page. */
  styleOf(element: NodeId): Style | null {
    const style = this.layout.style(element);
    if (style.display === 'none' || this.options.omitted?.has(element)) return null;
    return this.dom.tag(element) === 'noscript' && this.dom.document(element).scripting ? null : style;
  }

  firstChild(node: NodeId): NodeId {
    return REPLACED.has(this.dom.tag(node)) ? NONE : firstFlatChild(this.dom, node);
  }

  isShown(node: NodeId): boolean {
    const reason = this.layout.hiddenBy(node)?.reason;
    const isVeiled = reason === 'opacity' || reason === 'visibility';
    return (!reason || (isVeiled && this.willFadeIn(node))) && this.isInViewport(node);
  }

  /** Whether a node is hidden only until it is scrolled to. */
  willFadeIn(node: NodeId): boolean {
    const { viewport, hasFirstRefs } = this.source;
    if (!viewport || hasFirstRefs || !this.layout.hasGeometry) return false;
    this.fadeIns ??= new FadeIns(this, viewport.height);
    return this.fadeIns.has(node);
  }

  isInViewport(node: NodeId): boolean {
    const { viewport } = this.options;
    if (!viewport) return true;
    const box = this.boxOf(node);
    return (
      !!box && box.x < viewport.width && box.y < viewport.height && box.x + box.width > 0 && box.y + box.height > 0
    );
  }

  boxOf(node: NodeId): Box | null {
    const box = this.layout.boundingRect(node);
    return box && this.place(box);
  }

  place({ x, y, width, height }: Box): Box {
    return { x: x + this.origin.x, y: y + this.origin.y, width, height };
  }

  /** What a text node shows, before its spaces collapse; empty if it is hidden. */
  shownText(node: NodeId, style: Style | null): string {
    const data = this.options.omitted?.has(node) ? ' ' : this.dom.data(node);
    if (!/[^\t\n\f\r ]/.test(data)) return data;
    return this.isShown(node) ? transformText(data, style) : '';
  }

  /** A reader for the document in a frame that is on view. */
  frame(element: NodeId): Reader | undefined {
    const tag = this.dom.tag(element);
    const mayHaveFrame = tag === 'iframe' || tag === 'frame' || tag === 'object' || tag === 'embed';
    const document = mayHaveFrame ? this.source.frameDocument?.(element) : NONE;
    if (!document || !this.isShown(element)) return undefined;
    const origin = this.layout.hasGeometry ? this.boxOf(element) : null;
    return new Reader(this.source, this.options, document, origin ?? undefined);
  }

  resolve(reference: string | null): string | undefined {
    return reference === null ? undefined : URL.parse(reference, this.base)?.href;
  }

  /** Where a link leads, unless it only runs a script. */
  target(element: NodeId): string | undefined {
    const url =
      this.dom.localName(element) === 'a' || this.dom.tag(element) === 'area'
        ? this.resolve(hrefOf(this.dom, element))
        : undefined;
    return url?.startsWith('javascript:') ? undefined : url;
  }
}

export function hrefOf(dom: Dom, element: NodeId): string | null {
  return dom.attribute(element, 'href') ?? dom.findAttribute(element, XLINK_NS, 'href')?.value ?? null;
}

export function transformText(text: string, style: Style | null): string {
  if (style?.textTransform === 'uppercase') return text.toUpperCase();
  if (style?.textTransform === 'lowercase') return text.toLowerCase();
  if (style?.textTransform !== 'capitalize') return text;
  return text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (letter) => letter.toUpperCase());
}
