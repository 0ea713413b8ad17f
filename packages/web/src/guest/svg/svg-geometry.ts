import { boundingRectOf } from '../cssom-view/element-geometry.js';
import type { ElementImpl } from '../dom/element.js';
import { nodesOf } from '../dom/node-table.js';
import { DOMMatrixImpl, DOMPointImpl } from '../geometry/matrix.js';
import { DOMRectImpl, unionOf } from '../geometry/rect.js';
import { host } from '../host.js';
import { lengthOf, numbersIn, SVGElementImpl, viewBoxOf } from './svg.js';

/** https://drafts.csswg.org/css-transforms/#svg-transform */
function transformOf(element: ElementImpl): DOMMatrixImpl {
  let matrix = new DOMMatrixImpl();
  for (const [, name, list] of (element.attribute('transform') ?? '').matchAll(/(\w+)\s*\(([^)]*)\)/g)) {
    const [first = 0, second, third = 0, d, e, f] = numbersIn(list);
    const [x, skew] = [second ?? 0, Math.tan((first * Math.PI) / 180)];
    if (name === 'translate') matrix = matrix.translate(first, x);
    else if (name === 'scale') matrix = matrix.scale(first, second);
    else if (name === 'rotate') matrix = matrix.translate(x, third).rotate(first).translate(-x, -third);
    else
      matrix = matrix.multiply(
        name === 'matrix' ? { a: first, b: x, c: third, d, e, f } : { [name === 'skewX' ? 'c' : 'b']: skew },
      );
  }
  return matrix;
}

const ARITY: Record<string, number> = { m: 2, l: 2, h: 1, v: 1, c: 6, s: 4, q: 4, t: 2, a: 7 };

/** Where each segment of a path ends. A curve may bulge beyond these. */
function pathPoints(data: string): number[][] {
  const points: number[][] = [];
  let [x, y] = [0, 0];
  for (const [, letter, list] of data.matchAll(/([mlhvcsqta])([^mlhvcsqtaz]*)/gi)) {
    const [command, numbers] = [letter.toLowerCase(), numbersIn(list)];
    for (let end = ARITY[command]; end <= numbers.length; end += ARITY[command]) {
      const [baseX, baseY] = command === letter ? [x, y] : [0, 0];
      if (command !== 'v') x = baseX + numbers[end - (command === 'h' ? 1 : 2)];
      if (command !== 'h') y = baseY + numbers[end - 1];
      points.push([x, y]);
    }
  }
  return points;
}

const boundsOf = (points: readonly number[][]) => unionOf(points.map(([x, y]) => new DOMRectImpl(x, y)));

/** The size of text in an element's font, with white space collapsed. */
function measureIn({ nodeId }: ElementImpl, text: string): [width: number, ascent: number, descent: number] {
  const font = ['font-style', 'font-weight', 'font-size', 'font-family'].map((name) =>
    host.resolvedValue(nodeId, name, null),
  );
  return JSON.parse(host.measureText(text.replace(/\s+/g, ' '), font.join(' ')));
}

const measure = (element: ElementImpl) => measureIn(element, host.textContent(element.nodeId).trim());

/** https://svgwg.org/svg2-draft/coords.html#BoundingBoxes; undefined for an element that draws nothing itself. */
function boundingBox(element: ElementImpl): DOMRectImpl | undefined {
  const lengths = (...names: string[]) => names.map((name) => lengthOf(element, name));
  const { localName } = element;
  if (/^(rect|image|use|foreignObject)$/.test(localName))
    return new DOMRectImpl(...lengths('x', 'y', 'width', 'height'));
  if (localName === 'line') return boundsOf([lengths('x1', 'y1'), lengths('x2', 'y2')]);
  if (localName === 'path') return boundsOf(pathPoints(element.attribute('d') ?? ''));
  if (localName.startsWith('poly')) return boundsOf(pathPoints(`M${element.attribute('points')}`));
  if (localName === 'circle' || localName === 'ellipse') {
    const [x, y, rx, ry] = localName === 'circle' ? lengths('cx', 'cy', 'r', 'r') : lengths('cx', 'cy', 'rx', 'ry');
    return new DOMRectImpl(x - rx, y - ry, 2 * rx, 2 * ry);
  }
  if (localName === 'text' || localName === 'tspan') {
    const [[x, y], [width, ascent, descent]] = [lengths('x', 'y'), measure(element)];
    const shift = { middle: 0.5, end: 1 }[element.attribute('text-anchor') ?? ''] ?? 0;
    return new DOMRectImpl(x - shift * width, y - ascent, width, ascent + descent);
  }
  if (!/^(g|svg|a|switch)$/.test(localName)) return undefined;
  const corners = nodesOf<ElementImpl>(host.collect('children', element.nodeId, '', null)).flatMap((child) => {
    const box = boundingBox(child);
    const points = box
      ? [box.left, box.right].flatMap((x) => [box.top, box.bottom].map((y) => new DOMPointImpl(x, y)))
      : [];
    return points.map((point) => point.matrixTransform(transformOf(child))).map(({ x, y }) => [x, y]);
  });
  return boundsOf(corners);
}

/** From an element's user units to those of the outermost `<svg>`'s box, taking each `viewBox` as centred and fitted. */
function matrixToRoot(element: SVGElementImpl): DOMMatrixImpl {
  const isRoot = element.ownerSVGElement === null;
  const outer = isRoot
    ? new DOMMatrixImpl()
    : matrixToRoot(element.parentElement as SVGElementImpl).multiply(transformOf(element));
  const view = viewBoxOf(element);
  if (element.localName !== 'svg' || !(view.width > 0 && view.height > 0)) return outer;
  const size = (side: 'width' | 'height') =>
    isRoot ? host.clientMetric(element.nodeId, side) : lengthOf(element, side);
  const scale = Math.min(size('width') / view.width, size('height') / view.height);
  const centred = outer.translate((size('width') - view.width * scale) / 2, (size('height') - view.height * scale) / 2);
  return centred.scale(scale).translate(-view.x, -view.y);
}

/** @idl SVGGraphicsElement */
export class SvgGraphics extends SVGElementImpl {
  getBBox(): DOMRectImpl {
    return (this.isConnected && boundingBox(this)) || new DOMRectImpl();
  }

  getCTM(): DOMMatrixImpl {
    return matrixToRoot(this);
  }

  getScreenCTM(): DOMMatrixImpl {
    let root: SVGElementImpl = this;
    while (root.ownerSVGElement) root = root.ownerSVGElement;
    const { x = 0, y = 0 } = boundingRectOf(root.nodeId) ?? {};
    return new DOMMatrixImpl().translate(x, y).multiply(matrixToRoot(this));
  }
}

/** @idl SVGTextContentElement */
export class SvgText extends SVGElementImpl {
  getComputedTextLength(): number {
    return measure(this)[0];
  }

  getNumberOfChars(): number {
    return host.textContent(this.nodeId).trim().length;
  }
}
