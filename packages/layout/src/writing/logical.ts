// Layout knows only horizontal writing. These give it vertical content as that looks with one's head turned.
import { type ComputedStyle, SIDES, type WritingMode, withValues } from '@lb/css';
import { traitsOf } from '../boxes/traits.js';
import type { Rect, Size } from '../layout.js';
import type { Natural } from '../replaced/natural.js';
import type { Edges, Sides } from '../sizing/edges.js';

export const isVertical = (mode: WritingMode): boolean => mode !== 'horizontal-tb';

const PHYSICAL = SIDES['horizontal-tb'];
const capital = (word: string) => word[0].toUpperCase() + word.slice(1);
const SIDED = ['%', 'margin%', 'padding%', 'border%Width', 'border%Style'];
const PAIRED = [
  ['width', 'height'],
  ['minWidth', 'minHeight'],
  ['maxWidth', 'maxHeight'],
  ['overflowX', 'overflowY'],
  ['containIntrinsicWidth', 'containIntrinsicHeight'],
] as const;

/** The members that a pattern such as `margin%` names, each moved from its side in `from` to its side in `to`. */
function moveSides(values: object, pattern: string, from: WritingMode, to: WritingMode): Record<string, unknown> {
  const nameOf = (side: string) => pattern.replace('%', pattern === '%' ? side : capital(side));
  const entries = SIDES[to].map((side, index) => [
    nameOf(PHYSICAL[index]),
    Reflect.get(values, nameOf(PHYSICAL[SIDES[from].indexOf(side)])),
  ]);
  return Object.fromEntries(entries);
}

/** `style` may be one that this has made. */
export function logicalStyle(style: ComputedStyle, mode: WritingMode): ComputedStyle {
  const physical = traitsOf(style).physical ?? style;
  const traits = traitsOf(physical);
  if (!isVertical(mode)) return physical;
  if (traits.logical && traitsOf(traits.logical).seenFrom === mode) return traits.logical;
  const { aspectRatio } = physical;
  const values = Object.assign(
    { aspectRatio: { ...aspectRatio, ratio: aspectRatio.ratio && 1 / aspectRatio.ratio } },
    ...SIDED.map((pattern) => moveSides(physical, pattern, 'horizontal-tb', mode)),
    ...PAIRED.map(([first, second]) => ({ [first]: physical[second], [second]: physical[first] })),
  );
  traits.logical = withValues(physical, values);
  Object.assign(traitsOf(traits.logical), { seenFrom: mode, physical });
  return traits.logical;
}

export function turnEdges(edges: Edges, from: WritingMode, to: WritingMode): Edges {
  const { horizontal, vertical, marginsAcross, marginsDown } = edges;
  return {
    ...edges,
    ...moveSides(edges, '%', from, to),
    ...moveSides(edges, 'margin%', from, to),
    ...(isVertical(from) !== isVertical(to) && {
      horizontal: vertical,
      vertical: horizontal,
      marginsAcross: marginsDown,
      marginsDown: marginsAcross,
    }),
    border: moveSides(edges.border, '%', from, to) as unknown as Sides,
  };
}

export function transposed(natural: Natural): Natural {
  const { width, height, ratio } = natural;
  return {
    ...natural,
    width: height,
    height: width,
    ratio: ratio && 1 / ratio,
    baseline: natural.baseline && ((bottom) => bottom),
    heightAt: undefined,
  };
}

/** Where a rectangle truly is in a box, given both as they are seen from a writing mode. */
export function physicalRect({ x, y, width, height }: Rect, box: Size, mode: WritingMode): Rect {
  if (!isVertical(mode)) return { x, y, width, height };
  return {
    x: mode.endsWith('rl') ? box.height - y - height : y,
    y: mode === 'sideways-lr' ? box.width - x - width : x,
    width: height,
    height: width,
  };
}
