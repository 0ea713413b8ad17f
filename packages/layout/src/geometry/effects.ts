import { type ComputedStyle, Containment, resolveLength, transformMatrix } from '@lb/css';
import { toAffine } from '@lb/css/matrix';
import type { Box } from '../boxes/box.js';
import type { Rect, Size } from '../layout.js';
import { paddingBox } from '../positioned/out-of-flow.js';
import { boundsOf, IDENTITY, intersection, type Matrix, multiply } from './rects.js';

// What a box does to itself and its content when it is drawn. All is measured from its border box.

/** Further than anything can be laid out. */
export const FAR = 1e9;
const NOTHING: Rect = { x: 0, y: 0, width: 0, height: 0 };

/** A 3D transform counts as its flat projection, at the scale that perspective gives its origin. */
function matrixOf(steps: NonNullable<ComputedStyle['transform']>, size: Size): Matrix {
  if (steps.some((step) => step.length > 6)) {
    const matrix = transformMatrix(steps, size);
    return toAffine(matrix.map((value) => value / (matrix[15] || 1)));
  }
  const { width, height } = size;
  return steps.reduce(
    (matrix: Matrix, [a, b, c, d, x, y]) =>
      multiply(matrix, [a, b, c, d, resolveLength(x, width), resolveLength(y, height)]),
    IDENTITY,
  );
}

/** https://drafts.csswg.org/css-transforms-2/#ctm, about a rectangle. */
export function transformAbout(style: ComputedStyle, rect: Rect, origin = style.transformOrigin): Matrix {
  const { translate, rotate, scale, transform } = style;
  const x = rect.x + resolveLength(origin[0], rect.width);
  const y = rect.y + resolveLength(origin[1], rect.height);
  const steps = [translate, rotate, scale, transform].flatMap((each) => each ?? []);
  return multiply(multiply([1, 0, 0, 1, x, y], matrixOf(steps, rect)), [1, 0, 0, 1, -x, -y]);
}

/** For a box whose border box starts at `x` and `y`. */
export function transformOf(box: Box, x: number, y: number): Matrix | null {
  const { width, height, details } = box;
  if (details.drawing) return multiply(multiply([1, 0, 0, 1, x, y], details.drawing()), [1, 0, 0, 1, -x, -y]);
  return box.traits.transformed && box.kind !== 'inline' ? transformAbout(box.style, { x, y, width, height }) : null;
}

/** What `clip` and `clip-path` leave of a box and all inside it. A shape counts as its bounds. */
export function ownClipOf(box: Box): Rect | null {
  const { clip, clipPath } = box.style;
  if (clipPath === 'none' && (clip === 'auto' || !box.traits.outOfFlow)) return null;
  if (box.kind === 'inline') return clipPath !== 'none' && clipPath.kind === 'empty' ? NOTHING : null;
  const { width, height } = box;
  const between = (left: number, top: number, right: number, bottom: number) =>
    ({ x: left, y: top, width: Math.max(0, right - left), height: Math.max(0, bottom - top) }) as Rect;
  let rect = between(-FAR, -FAR, FAR, FAR);
  if (clip !== 'auto' && box.traits.outOfFlow) {
    const [top, right, bottom, left] = clip.map((edge, index) =>
      edge === 'auto' ? [0, width, height, 0][index] : edge,
    );
    rect = between(left, top, right, bottom);
  }
  if (clipPath === 'none' || clipPath.kind === 'other') return rect;
  if (!('lengths' in clipPath)) return NOTHING;
  const isInset = clipPath.kind === 'inset';
  const lengths = clipPath.lengths.map((length, index) =>
    resolveLength(length ?? 0, (index % 2 === 0) === isInset ? height : width),
  );
  const shape = isInset ? between(lengths[3], lengths[0], width - lengths[1], height - lengths[2]) : boundsOf(lengths);
  return (shape && intersection(rect, shape)) ?? NOTHING;
}

/** What `overflow` and paint containment leave of a box's content. */
export function overflowClipOf(box: Box): Rect | null {
  const { overflowX, overflowY } = box.style;
  const contained = (box.traits.containment & Containment.Paint) !== 0;
  if ((overflowX === 'visible' && overflowY === 'visible' && !contained) || !box.mayClip) return null;
  const { x, y, width, height } = paddingBox(box);
  const [openX, openY] = [overflowX === 'visible' && !contained, overflowY === 'visible' && !contained];
  return { x: openX ? -FAR : x, y: openY ? -FAR : y, width: openX ? 2 * FAR : width, height: openY ? 2 * FAR : height };
}
