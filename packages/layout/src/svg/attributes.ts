import { type Dom, type NodeId, XLINK_NS } from '@lb/dom';
import { IDENTITY, type Matrix, multiply } from '../geometry/rects.js';
import type { Rect, Size } from '../layout.js';

export const hrefOf = (dom: Dom, element: NodeId): string =>
  dom.attribute(element, 'href') ?? dom.findAttribute(element, XLINK_NS, 'href')?.value ?? '';

export function numbersIn(text: string | null): number[] {
  return text?.match(/[+-]?(\d*\.\d+|\d+\.?)(e[+-]?\d+)?/gi)?.map(Number) ?? [];
}

export function viewBoxOf(attribute: string | null): Rect | null {
  const [x, y, width, height] = numbersIn(attribute);
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}

/** https://drafts.csswg.org/css-transforms/#svg-transform */
export function parseSvgTransform(attribute: string | null): Matrix {
  let matrix = IDENTITY;
  for (const [, name, rest] of attribute?.matchAll(/(matrix|translate|scale|rotate|skew[XY])\s*\(([^()]*)\)/g) ?? []) {
    const [a = 0, b, c = 0, d = 0, e = 0, f = 0] = numbersIn(rest);
    const [cos, sin] = [Math.cos((a * Math.PI) / 180), Math.sin((a * Math.PI) / 180)];
    const x = b ?? 0;
    const steps: Record<string, Matrix> = {
      matrix: [a, x, c, d, e, f],
      translate: [1, 0, 0, 1, a, x],
      scale: [a, 0, 0, b ?? a, 0, 0],
      rotate: [cos, sin, 0 - sin, cos, x - x * cos + c * sin, c - x * sin - c * cos],
      skewX: [1, 0, sin / cos, 1, 0, 0],
      skewY: [1, sin / cos, 0, 1, 0, 0],
    };
    matrix = multiply(matrix, steps[name]);
  }
  return matrix;
}

/** https://svgwg.org/svg2-draft/coords.html#ComputingAViewportsTransform */
export function viewBoxTransform(view: Rect | null, preserveAspectRatio: string | null, port: Size): Matrix {
  if (!view) return IDENTITY;
  const rule = preserveAspectRatio ?? '';
  const scales = [port.width / view.width, port.height / view.height];
  const uniform = (rule.includes('slice') ? Math.max : Math.min)(...scales);
  const [across, down] = rule.includes('none') ? scales : [uniform, uniform];
  const share = (axis: string) => (rule.includes(`${axis}Min`) ? 0 : rule.includes(`${axis}Max`) ? 1 : 0.5);
  const x = (port.width - view.width * across) * share('x') - view.x * across;
  const y = (port.height - view.height * down) * share('Y') - view.y * down;
  return [across, 0, 0, down, x, y];
}
