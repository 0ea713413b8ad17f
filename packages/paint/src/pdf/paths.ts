import type { RoundedRect, Shape } from '../display-list.js';

/** How far along a side the handle of a quarter ellipse lies. */
const HANDLE = 1 - 0.5523;

function addRounded(pdf: PDFKit.PDFDocument, { x, y, width, height, radii }: RoundedRect): void {
  if (!radii) {
    pdf.rect(x, y, width, height);
    return;
  }
  const [right, bottom] = [x + width, y + height];
  const [a, b, c, d, e, f, g, h] = radii;
  pdf.moveTo(x, y + b).bezierCurveTo(x, y + b * HANDLE, x + a * HANDLE, y, x + a, y);
  pdf.lineTo(right - c, y).bezierCurveTo(right - c * HANDLE, y, right, y + d * HANDLE, right, y + d);
  pdf
    .lineTo(right, bottom - f)
    .bezierCurveTo(right, bottom - f * HANDLE, right - e * HANDLE, bottom, right - e, bottom);
  pdf.lineTo(x + g, bottom).bezierCurveTo(x + g * HANDLE, bottom, x, bottom - h * HANDLE, x, bottom - h);
  pdf.closePath();
}

/** Adds to the current path, and gives the rule that fills it. */
export function addShape(pdf: PDFKit.PDFDocument, shape: Shape, hole?: Shape): 'even-odd' | 'non-zero' {
  for (const each of hole ? [shape, hole] : [shape]) {
    if ('path' in each) pdf.path(each.path as string);
    else addRounded(pdf, each);
  }
  return hole || ('path' in shape && shape.isEvenOdd) ? 'even-odd' : 'non-zero';
}
