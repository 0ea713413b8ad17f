import type { Alignment } from '@lb/css';

/** How much of the free space goes before a box. `reversed` swaps the flex-relative values. */
export function alignmentShare(alignment: Alignment, reversed = false, rightToLeft = false): number {
  switch (alignment.startsWith('safe') ? alignment.slice(5) : alignment) {
    case 'center':
    case 'space-around':
    case 'space-evenly':
      return 0.5;
    case 'end':
    case 'self-end':
    case 'last baseline':
      return 1;
    case 'start':
    case 'self-start':
      return 0;
    case 'left':
      return Number(rightToLeft);
    case 'right':
      return Number(!rightToLeft);
    case 'flex-end':
      return Number(!reversed);
    default:
      return Number(reversed);
  }
}

export function alignmentOffset(alignment: Alignment, free: number, reversed = false, rightToLeft = false): number {
  return free < 0 && alignment.startsWith('safe') ? 0 : free * alignmentShare(alignment, reversed, rightToLeft);
}

/** https://drafts.csswg.org/css-align/#distribution-values: the space before the first of `count` things, and between them. */
export function distribute(
  alignment: Alignment,
  free: number,
  count: number,
  reversed = false,
  rightToLeft = false,
): [number, number] {
  if (!alignment.startsWith('space-')) return [alignmentOffset(alignment, free, reversed, rightToLeft), 0];
  if (alignment === 'space-between') return free > 0 && count > 1 ? [0, free / (count - 1)] : [reversed ? free : 0, 0];
  if (free <= 0) return [0, 0];
  return alignment === 'space-around' ? [free / count / 2, free / count] : [free / (count + 1), free / (count + 1)];
}

/** The share of free space that automatic margins put before a box; undefined if it has none. */
export function autoMarginShare(before: unknown, after: unknown): number | undefined {
  return before === 'auto' ? (after === 'auto' ? 0.5 : 1) : after === 'auto' ? 0 : undefined;
}
