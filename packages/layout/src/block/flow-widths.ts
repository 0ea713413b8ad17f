import { Box, Flag } from '../boxes/box.js';
import { lineWidths } from '../inline/line-widths.js';
import { flowOf } from '../inline/run.js';
import type { Widths } from '../sizing/intrinsic.js';
import { contribution } from '../sizing/sizes.js';

export function flowWidths(box: Box): Widths {
  const widths = { min: 0, max: 0 };
  // Floats, and what stands beside them, add up until something clears them.
  let left = 0;
  let right = 0;
  for (const item of flowOf(box)) {
    if (!(item instanceof Box)) {
      const { min, max } = lineWidths(item, box, left + right);
      widths.min = Math.max(widths.min, min);
      widths.max = Math.max(widths.max, max);
      left = right = 0;
      continue;
    }
    if (item.traits.outOfFlow) continue;
    const { clear, float } = item.style;
    if (clear === 'left' || clear === 'both') left = 0;
    if (clear === 'right' || clear === 'both') right = 0;
    const max = contribution(item, Infinity);
    widths.min = Math.max(widths.min, contribution(item, 0));
    if (float === 'left') left += Math.max(0, max);
    else if (float === 'right') right += Math.max(0, max);
    else {
      widths.max = Math.max(widths.max, max + (item.is(Flag.Independent) ? left + right : 0));
      left = right = 0;
    }
    widths.max = Math.max(widths.max, left + right);
  }
  return widths;
}
