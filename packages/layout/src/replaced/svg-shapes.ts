import type { StyleEngine } from '@lb/css';
import {
  children,
  collapseWhitespace,
  type Dom,
  descendantText,
  elementById,
  type NodeId,
  rootOf,
  XLINK_NS,
} from '@lb/dom';
import type { Box } from '../boxes/box.js';
import { boundsOf, IDENTITY, type Matrix, multiply, transformRect, union } from '../geometry/rects.js';
import type { Rect } from '../layout.js';
import { fontOf, textWidth } from '../text/font.js';
import { numbersIn, pathPoints, viewBoxOf } from './svg.js';

/** The elements that a pointer can hit. */
export const SHAPES = /^(circle|ellipse|image|line|path|polygon|polyline|rect|text|use)$/;
const GROUPS = new Set(['g', 'a', 'svg', 'switch']);
/** Bounds the work of `<use>` elements that refer to one another. */
const MAX_VISITS = 20_000;

function matrixOf(attribute: string | null): Matrix {
  let matrix = IDENTITY;
  for (const [, name, rest] of attribute?.matchAll(/([a-z]+)\s*\(([^)]*)\)/gi) ?? []) {
    const [a = 0, b, c = 0, d = 0, e = 0, f = 0] = numbersIn(rest);
    const [cos, sin] = [Math.cos((a * Math.PI) / 180), Math.sin((a * Math.PI) / 180)];
    const x = b ?? 0;
    if (name === 'translate') matrix = multiply(matrix, [1, 0, 0, 1, a, x]);
    else if (name === 'scale') matrix = multiply(matrix, [a, 0, 0, b ?? a, 0, 0]);
    else if (name === 'matrix') matrix = multiply(matrix, [a, x, c, d, e, f]);
    else if (name === 'rotate')
      matrix = multiply(matrix, [cos, sin, -sin, cos, x - x * cos + c * sin, c - x * sin - c * cos]);
  }
  return matrix;
}

/** The rough bounds of the elements inside one `<svg>`, which have no boxes. */
export class SvgShapes {
  private readonly viewport: Rect;
  private visits = 0;

  constructor(
    private readonly dom: Dom,
    private readonly styles: StyleEngine,
    private readonly svg: Box,
  ) {
    const { width, height, edges } = svg;
    this.viewport = viewBoxOf(dom.attribute(svg.node, 'viewBox')) ?? {
      x: 0,
      y: 0,
      width: width - edges.horizontal,
      height: height - edges.vertical,
    };
  }

  /** From the border box of the `<svg>`. */
  rectOf(element: NodeId): Rect | null {
    const { dom, svg, viewport } = this;
    let rect = this.inParent(element);
    for (let node = dom.parent(element); rect && node !== svg.node && dom.isElement(node); node = dom.parent(node)) {
      rect = transformRect(matrixOf(dom.attribute(node, 'transform')), rect);
    }
    const [width, height] = [svg.width - svg.edges.horizontal, svg.height - svg.edges.vertical];
    const scales = [width / viewport.width || 1, height / viewport.height || 1];
    const [across, down] =
      dom.attribute(svg.node, 'preserveAspectRatio') === 'none' ? scales : scales.map(() => Math.min(...scales));
    const x = svg.edges.left + (width - viewport.width * across) / 2 - viewport.x * across;
    const y = svg.edges.top + (height - viewport.height * down) / 2 - viewport.y * down;
    return rect && transformRect([across, 0, 0, down, x, y], rect);
  }

  private inParent(element: NodeId): Rect | null {
    if (!this.dom.isElement(element) || ++this.visits > MAX_VISITS || this.styles.computed(element).display === 'none')
      return null;
    const rect = this.ownBounds(element);
    return rect && transformRect(matrixOf(this.dom.attribute(element, 'transform')), rect);
  }

  private ownBounds(element: NodeId): Rect | null {
    const { dom, viewport } = this;
    const name = dom.localName(element);
    const length = (attribute: string) => {
      const value = dom.attribute(element, attribute) ?? '';
      const basis = /y|height/.test(attribute) ? viewport.height : viewport.width;
      return (Number.parseFloat(value) || 0) * (value.endsWith('%') ? basis / 100 : 1);
    };
    if (GROUPS.has(name))
      return children(dom, element).reduce((all: Rect | null, child) => union(all, this.inParent(child)), null);
    switch (name) {
      case 'rect':
      case 'image':
      case 'foreignObject':
        return { x: length('x'), y: length('y'), width: length('width'), height: length('height') };
      case 'circle':
      case 'ellipse': {
        const [rx, ry] = [length('r') || length('rx'), length('r') || length('ry')];
        return { x: length('cx') - rx, y: length('cy') - ry, width: 2 * rx, height: 2 * ry };
      }
      case 'line':
        return boundsOf(['x1', 'y1', 'x2', 'y2'].map(length));
      case 'polygon':
      case 'polyline':
        return boundsOf(numbersIn(dom.attribute(element, 'points')));
      case 'path':
        return boundsOf(pathPoints(dom.attribute(element, 'd') ?? ''));
      case 'text':
      case 'tspan': {
        const style = this.styles.computed(element);
        const { ascent, descent } = fontOf(style);
        const width = textWidth(collapseWhitespace(descendantText(dom, element)), style);
        const anchor = dom.attribute(element, 'text-anchor');
        return {
          x: length('x') - (anchor === 'middle' ? width / 2 : anchor === 'end' ? width : 0),
          y: length('y') - ascent,
          width,
          height: ascent + descent,
        };
      }
      case 'use': {
        const reference = dom.attribute(element, 'href') ?? dom.findAttribute(element, XLINK_NS, 'href')?.value ?? '';
        const rect = this.inParent(elementById(dom, rootOf(dom, element), reference.slice(1))) ?? viewport;
        return { ...rect, x: rect.x + length('x'), y: rect.y + length('y') };
      }
      default:
        return null;
    }
  }
}
