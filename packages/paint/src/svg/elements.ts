// https://svgwg.org/svg2-draft/render.html
import { anonymousStyle, type ComputedStyle, parseTokens, urlOf } from '@lb/css';
import { children, elementById, NONE, type NodeId, resolveUrl } from '@lb/dom';
import { type Size, SvgGeometry } from '@lb/layout';
import { hrefOf, IDENTITY, viewBoxTransform } from '@lb/layout/boxes';
import { fill, group, type Item, stroke } from '../display-list.js';
import { recordGlyphs } from '../fonts/glyphs.js';
import { MOST_SVG_ELEMENTS } from '../limits.js';
import type { Context } from '../record/context.js';
import { filtersOf } from '../record/filters.js';
import { imageAt } from '../record/images.js';
import { BLACK, type Looks } from '../record/looks.js';
import { svgFilterOf } from './filter.js';
import { contextIn, openSvg } from './image.js';
import { inkOf, penOf, referenced, unitsOfBox } from './inks.js';
import { patternOf, recordVertexMarkers } from './repeated.js';

const DEEPEST = 200;
/** What a pattern or marker counts for, so that one which uses itself soon ends. */
const REFERENCE_DEPTH = 40;

interface Place {
  /** What an element inherits from, where that is not its parent, as under `<use>`. */
  readonly heritage?: ComputedStyle;
  readonly depth: number;
  /** Only shapes count, as in a `<clipPath>`. */
  readonly isClip?: boolean;
}

class SvgRecorder {
  private readonly geometry: SvgGeometry;

  constructor(
    private readonly context: Context,
    private readonly size: Size,
  ) {
    this.geometry = new SvgGeometry(context.dom, context.styles, () => size);
  }

  outermost(svg: NodeId): Item[] {
    return [group({ matrix: this.geometry.toParent(svg) }, this.content(svg, { depth: 0 }))];
  }

  private content(parent: NodeId, place: Place): Item[] {
    const { dom } = this.context;
    const elements = children(dom, parent).filter((child) => dom.isElement(child));
    const isChosen = (child: NodeId) =>
      !dom.hasAttribute(child, 'requiredExtensions') && dom.localName(child) !== 'foreignObject';
    const shown = dom.localName(parent) === 'switch' ? elements.filter(isChosen).slice(0, 1) : elements;
    return shown.flatMap((child) => this.element(child, { ...place, depth: place.depth + 1 }));
  }

  private styleOf(element: NodeId, { heritage }: Place): ComputedStyle {
    const own = this.context.styles.computed(element);
    return heritage ? anonymousStyle(heritage, own) : own;
  }

  private element(element: NodeId, outer: Place): Item[] {
    const { context, geometry } = this;
    const { recording, dom } = context;
    if (outer.depth > DEEPEST || ++recording.svgElements > MOST_SVG_ELEMENTS) {
      recording.lacks.add('a part of a drawing that is too deep or too large');
      return [];
    }
    const style = this.styleOf(element, outer);
    if (style.display === 'none' || style.opacity === 0) return [];
    const looks = recording.looksOf(style);
    let items = this.drawing(element, looks, { ...outer, heritage: outer.heritage && style });
    if (items.length === 0) return [];
    if (style.filter || dom.hasAttribute(element, 'filter')) items = this.filtered(element, looks, items);
    items = this.masked(element, looks, 'mask-image', this.masked(element, looks, 'clip-path', items, outer), outer);
    const [matrix, blend] = [geometry.toParent(element), looks.keyword('mix-blend-mode')];
    if (matrix !== IDENTITY || style.opacity < 1 || blend !== 'normal')
      items = [group({ matrix, opacity: style.opacity, blend: blend === 'normal' ? undefined : blend }, items)];
    const clips = dom.localName(element) === 'svg' && style.overflowX !== 'visible';
    return clips ? [group({ clip: geometry.rectOf(element, '100%') }, items)] : items;
  }

  private filtered(element: NodeId, looks: Looks, items: Item[]): Item[] {
    const { context, geometry } = this;
    const url =
      urlOf(looks.tokens('filter')[0]) ?? urlOf(parseTokens(context.dom.attribute(element, 'filter') ?? '')[0]);
    if (url === undefined) return [group({ filters: filtersOf(context, looks, 'filter') }, items)];
    const [source, box] = [referenced(context.dom, element, url), geometry.boundsOf(element)];
    const filter = source && box ? svgFilterOf(context, source, box) : undefined;
    if (source && !filter) context.recording.lacks.add('an SVG filter');
    return filter?.kind === 'graph' ? [group({ clip: filter.region, filters: [filter] }, items)] : items;
  }

  private masked(
    element: NodeId,
    looks: Looks,
    property: 'clip-path' | 'mask-image',
    items: Item[],
    { depth }: Place,
  ): Item[] {
    const { dom } = this.context;
    const isClip = property === 'clip-path';
    const source = referenced(dom, element, urlOf(looks.tokens(property)[0]));
    if (!source || dom.localName(source) !== (isClip ? 'clipPath' : 'mask')) return items;
    const isRelative = dom.attribute(source, isClip ? 'clipPathUnits' : 'maskContentUnits') === 'objectBoundingBox';
    const box = isRelative ? this.geometry.boundsOf(element) : null;
    const content = this.content(source, { depth: depth + 1, isClip });
    const own = this.geometry.toParent(source);
    const [only] = content;
    if (isClip && !box && own === IDENTITY && content.length === 1 && only.kind === 'shape')
      return [group({ clip: only.shape }, items)];
    const mask = [group({ matrix: own }, [group({ matrix: box ? unitsOfBox(box) : IDENTITY }, content)])];
    const byAlpha =
      isClip || this.context.recording.looksOf(this.context.styles.computed(source)).keyword('mask-type') === 'alpha';
    return [group({ mask, masksByLuminance: !byAlpha }, items)];
  }

  private drawing(element: NodeId, looks: Looks, place: Place): Item[] {
    const { context, geometry } = this;
    const name = context.dom.localName(element);
    if (/^(g|a|svg|switch)$/.test(name)) return this.content(element, place);
    if (name === 'use') return this.use(element, looks.style, place);
    if (looks.style.visibility !== 'visible') return [];
    if (name === 'text') return this.text(element, place);
    if (name === 'image') return this.image(element, looks);
    const path = geometry.pathOf(element);
    if (!path) return [];
    const shape = { path, isEvenOdd: looks.keyword(place.isClip ? 'clip-rule' : 'fill-rule') === 'evenodd' };
    if (place.isClip) return [fill(shape, BLACK)];
    const content = (parent: NodeId) => this.content(parent, { depth: place.depth + REFERENCE_DEPTH });
    const pattern = (server: NodeId, opacity: number) =>
      patternOf(context, geometry, element, server, opacity, content);
    const [inside, edge] = (['fill', 'stroke'] as const).map((part) =>
      inkOf(context, geometry, element, looks, part, pattern),
    );
    const pen = edge && penOf(geometry, element, looks);
    return [
      ...(inside ? [fill(shape, inside)] : []),
      ...(edge && pen?.width ? [stroke(shape, edge, pen)] : []),
      ...recordVertexMarkers(context, geometry, element, looks, path, content),
    ];
  }

  private use(element: NodeId, heritage: ComputedStyle, outer: Place): Item[] {
    const { context, geometry } = this;
    const href = hrefOf(context.dom, element);
    const [recorder, target] = href.startsWith('#')
      ? [this, referenced(context.dom, element, href)]
      : this.foreign(element, href);
    if (!target) return [];
    const { dom } = recorder.context;
    const area = geometry.rectOf(element, '100%');
    const place = { ...outer, heritage, depth: outer.depth + 1 };
    const matrix = [1, 0, 0, 1, area.x, area.y] as const;
    if (!/^(symbol|svg)$/.test(dom.localName(target))) return [group({ matrix }, recorder.element(target, place))];
    const content = recorder.content(target, { ...place, heritage: recorder.styleOf(target, place) });
    return [group({ matrix }, [group({ matrix: recorder.geometry.fit(target, area) }, content)])];
  }

  /** What `<use>` names in another file, which must be of the same origin. */
  private foreign(element: NodeId, href: string): [SvgRecorder, NodeId] {
    const { context } = this;
    const url = URL.parse(resolveUrl(context.dom, element, href) ?? '');
    const isOwn = url && url.origin === URL.parse(context.dom.document(element).url)?.origin;
    const file = isOwn && context.file(url.href.split('#')[0], 'image');
    const svg = file && openSvg(file);
    if (!svg) return [this, NONE];
    const target = url.hash ? elementById(svg.dom, svg.document, url.hash.slice(1)) : svg.root;
    return [new SvgRecorder(contextIn(context, svg), this.size), target];
  }

  private text(element: NodeId, place: Place): Item[] {
    const { context, geometry } = this;
    return geometry.charactersOf(element).flatMap(({ text, x, baseline, width, elements }) => {
      const style = this.styleOf(elements.at(-1) as NodeId, place);
      const ink = place.isClip ? BLACK : inkOf(context, geometry, element, context.recording.looksOf(style), 'fill');
      context.fonts.want(style, text);
      return ink ? recordGlyphs(context, { text, style, x, baseline, edges: [0, width] }, ink) : [];
    });
  }

  private image(element: NodeId, looks: Looks): Item[] {
    const { context } = this;
    const { dom } = context;
    const url = hrefOf(dom, element) && resolveUrl(dom, element, hrefOf(dom, element));
    const image = url ? imageAt(context, url, looks) : undefined;
    if (!image?.size) return [];
    const natural = { x: 0, y: 0, width: image.size.width, height: image.size.height };
    const { x, y, width, height } = this.geometry.rectOf(element);
    const area = { x, y, width: width || natural.width, height: height || natural.height };
    const [across, , , down, left, top] = viewBoxTransform(
      natural,
      dom.attribute(element, 'preserveAspectRatio'),
      area,
    );
    return [
      group(
        { clip: area },
        image.record({ x: x + left, y: y + top, width: natural.width * across, height: natural.height * down }),
      ),
    ];
  }
}

/** The content of an outermost `<svg>`, from the top left of a viewport of that size. */
export const recordSvg = (context: Context, svg: NodeId, size: Size): Item[] =>
  new SvgRecorder(context, size).outermost(svg);
