import { declaredKeywords, lengthIn, type Styles, serializeComputed } from '@lb/css';
import { children, type Dom, elementById, NONE, type NodeId, rootOf, SVG_NS } from '@lb/dom';
import { transformAbout } from '../geometry/effects.js';
import { containsPoint, IDENTITY, type Matrix, moved, multiply, transformRect, union } from '../geometry/rects.js';
import type { Rect, Size } from '../layout.js';
import type { Point } from '../positioned/offsets.js';
import { hrefOf, parseSvgTransform, viewBoxOf, viewBoxTransform } from './attributes.js';
import { Outline } from './outline.js';
import { pathDataOf } from './shapes.js';
import { type Character, layOutSvgText } from './text.js';

/** The elements that a pointer can hit. */
export const SHAPES = /^(circle|ellipse|image|line|path|polygon|polyline|rect|text|tspan|use)$/;
const GROUPS = new Set(['g', 'a', 'svg', 'switch']);
/** Bounds the work of `<use>` elements that refer to one another. */
const MAX_VISITS = 50_000;
const MAX_DEPTH = 200;

/** Where things are inside `<svg>` elements, which have no boxes. One serves for one question. */
export class SvgGeometry {
  private visits = 0;

  /** `sizeOf` gives the content box of an outermost `<svg>`. */
  constructor(
    private readonly dom: Dom,
    private readonly styles: Styles,
    private readonly sizeOf: (svg: NodeId) => Size,
  ) {}

  /** The nearest `<svg>` above, in the same drawing. */
  viewportOf(element: NodeId): NodeId {
    const { dom } = this;
    for (
      let node = dom.parent(element);
      dom.isElement(node) && dom.name(node).namespace === SVG_NS;
      node = dom.parent(node)
    ) {
      if (dom.localName(node) === 'svg') return node;
      if (dom.localName(node) === 'foreignObject') break;
    }
    return NONE;
  }

  /** In user units. `name` is the attribute's, which tells what a percentage refers to. */
  resolve(element: NodeId, name: string, text: string): number | undefined {
    const number = Number(text);
    if (text !== '' && Number.isFinite(number)) return number;
    const length = lengthIn(text, this.styles.computed(element));
    if (typeof length !== 'object') return length;
    const port = this.viewportOf(element);
    if (!port && this.dom.localName(element) === 'svg' && (name === 'width' || name === 'height'))
      return this.sizeOf(element)[name];
    const { width = 0, height = 0 } = port ? this.userSpaceOf(port) : {};
    const basis = /x|^(marker)?width/i.test(name)
      ? width
      : /y|height/i.test(name)
        ? height
        : Math.hypot(width, height) / Math.SQRT2;
    return length.px + (length.percent * basis) / 100;
  }

  /** https://svgwg.org/svg2-draft/coords.html#BoundingBoxes, in the element's user units. */
  boundsOf(element: NodeId, depth = 0): Rect | null {
    const { dom } = this;
    if (!dom.isElement(element) || ++this.visits > MAX_VISITS || depth > MAX_DEPTH) return null;
    if (this.styles.computed(element).display === 'none') return null;
    const name = dom.localName(element);
    const inParent = (child: NodeId) => {
      const rect = this.boundsOf(child, depth + 1);
      return rect && (rect.width > 0 || rect.height > 0) ? transformRect(this.toParent(child), rect) : null;
    };
    const contentOf = (group: NodeId) => children(dom, group).map(inParent).reduce(union, null);
    if (name === 'rect' || name === 'image' || name === 'foreignObject') return this.rectOf(element);
    if (name === 'text' || this.textOf(element)) return this.charactersOf(element).reduce<Rect | null>(union, null);
    if (GROUPS.has(name)) return contentOf(element);
    if (name !== 'use') return this.outlineOf(element)?.bounds ?? null;
    const reference = hrefOf(dom, element);
    const target = reference.startsWith('#') ? elementById(dom, rootOf(dom, element), reference.slice(1)) : NONE;
    const area = this.rectOf(element, '100%');
    // What another file holds is unknown, and taken to fill its place.
    if (!target) return reference.startsWith('#') ? null : area;
    const isSymbol = dom.localName(target) === 'symbol';
    const rect = isSymbol ? contentOf(target) : inParent(target);
    return rect && moved(isSymbol ? transformRect(this.fit(target, area), rect) : rect, area.x, area.y);
  }

  /** The path data of a shape. */
  pathOf(element: NodeId): string | undefined {
    const attribute = (name: string) => this.dom.attribute(element, name);
    return pathDataOf(this.dom.localName(element), { attribute, length: (name) => this.length(element, name) });
  }

  outlineOf(element: NodeId): Outline | undefined {
    const data = this.pathOf(element);
    return data === undefined ? undefined : new Outline(data);
  }

  charactersOf(element: NodeId): Character[] {
    const lengthsOf = (each: NodeId, name: string) =>
      (this.dom.attribute(each, name)?.match(/[^\s,]+/g) ?? []).map((text) => this.resolve(each, name, text) ?? 0);
    const all = layOutSvgText(this.dom, this.styles, this.textOf(element) || element, lengthsOf);
    return all.filter(({ elements }) => elements.includes(element));
  }

  /** From an element's user units to the content box of the outermost `<svg>`, or else to the nearest one's viewport. */
  matrixOf(element: NodeId, to: 'outermost' | 'nearest'): Matrix {
    const nearest = this.viewportOf(element);
    let matrix = IDENTITY;
    for (let node = element; ; node = this.dom.parent(node)) {
      matrix = multiply(this.toParent(node), matrix);
      const isEnd =
        this.dom.localName(node) === 'svg' && ((to === 'nearest' && node === nearest) || !this.viewportOf(node));
      if (isEnd || !nearest) return matrix;
    }
  }

  isInFill(element: NodeId, point: Point): boolean {
    return !!this.outlineOf(element)?.encloses(point, serializeComputed(this.styles.computed(element), 'fill-rule'));
  }

  isInStroke(element: NodeId, point: Point): boolean {
    const width = serializeComputed(this.styles.computed(element), 'stroke-width');
    return !!this.outlineOf(element)?.passesWithin(point, (this.resolve(element, 'r', width) ?? 1) / 2);
  }

  /** https://svgwg.org/svg2-draft/interact.html#PointerEventsProp. The point is in the element's user units. */
  isHit(element: NodeId, point: Point): boolean {
    const style = this.styles.computed(element);
    const rule = style.pointerEvents === 'auto' ? 'visiblepainted' : style.pointerEvents;
    if (rule === 'none' || (rule.startsWith('visible') && style.visibility !== 'visible')) return false;
    if (rule === 'bounding-box' || /^(text|tspan|image|use)$/.test(this.dom.localName(element))) {
      const bounds = this.boundsOf(element);
      return !!bounds && containsPoint(bounds, point.x, point.y);
    }
    const counts = (part: string, other: string) =>
      !rule.endsWith(other) && (!rule.endsWith('painted') || serializeComputed(style, part) !== 'none');
    return (
      (counts('fill', 'stroke') && this.isInFill(element, point)) ||
      (counts('stroke', 'fill') && this.isInStroke(element, point))
    );
  }

  rectOf(element: NodeId, size = '0'): Rect {
    const [x, y] = ['x', 'y'].map((name) => this.length(element, name) ?? 0);
    const [width, height] = ['width', 'height'].map(
      (name) => this.length(element, name) ?? this.resolve(element, name, size),
    );
    return { x, y, width: Math.max(0, width ?? 0), height: Math.max(0, height ?? 0) };
  }

  private length(element: NodeId, name: string): number | undefined {
    const text = this.dom.attribute(element, name);
    return text === null ? undefined : this.resolve(element, name, text.trim());
  }

  /** The `<text>` that an element is inside. */
  private textOf(element: NodeId): NodeId {
    const { dom } = this;
    let node = element;
    while (dom.isElement(node) && /^(tspan|textPath|a)$/.test(dom.localName(node))) node = dom.parent(node);
    return node !== element && dom.isElement(node) && dom.localName(node) === 'text' ? node : NONE;
  }

  private userSpaceOf(svg: NodeId): Size {
    return (
      viewBoxOf(this.dom.attribute(svg, 'viewBox')) ??
      (this.viewportOf(svg) ? this.rectOf(svg, '100%') : this.sizeOf(svg))
    );
  }

  /** From an element's view box to a viewport of this size. */
  fit(element: NodeId, port: Size): Matrix {
    const { dom } = this;
    return viewBoxTransform(
      viewBoxOf(dom.attribute(element, 'viewBox')),
      dom.attribute(element, 'preserveAspectRatio'),
      port,
    );
  }

  /** From an element's user units to its parent's. */
  toParent(element: NodeId): Matrix {
    const { dom } = this;
    const isSvg = dom.localName(element) === 'svg';
    const port = this.viewportOf(element);
    if (isSvg && !port)
      return dom.hasAttribute(element, 'viewBox') ? this.fit(element, this.sizeOf(element)) : IDENTITY;
    const style = this.styles.computed(element);
    let matrix = style.transform ? IDENTITY : parseSvgTransform(dom.attribute(element, 'transform'));
    if (port && (style.transform ?? style.translate ?? style.rotate ?? style.scale)) {
      const isOwn = /^(fill|stroke|border|content)-box$/.test(declaredKeywords(style, 'transform-box')[0]);
      const area = (isOwn && this.boundsOf(element)) || { ...this.userSpaceOf(port), x: 0, y: 0 };
      const origin = declaredKeywords(style, 'transform-origin').length > 0 ? style.transformOrigin : [0, 0];
      matrix = multiply(transformAbout(style, area, origin), matrix);
    }
    if (!isSvg) return matrix;
    const area = this.rectOf(element, '100%');
    return multiply(multiply(matrix, [1, 0, 0, 1, area.x, area.y]), this.fit(element, area));
  }
}
