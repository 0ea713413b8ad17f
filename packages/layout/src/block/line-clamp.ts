import { Box, Flag } from '../boxes/box.js';
import { flowOf } from '../inline/run.js';

/** Where `-webkit-line-clamp` ends the content of a box that has been laid out; undefined if it cuts nothing. */
export function clampedBottom(box: Box): number | undefined {
  const { display, webkitBoxOrient, webkitLineClamp } = box.style;
  if (display[0] !== '-' || webkitBoxOrient !== 'vertical') return undefined;
  let left = Number(webkitLineClamp);
  let bottom = 0;
  const overflows = (block: Box, top: number): boolean =>
    flowOf(block).some((item) => {
      if (item instanceof Box)
        return item.kind === 'flow' && !item.is(Flag.Independent) && overflows(item, top + item.y);
      if (left > 0 && item.lines > 0) bottom = top + item.lineBottom(Math.min(left, item.lines));
      left -= item.lines;
      return left < 0;
    });
  return overflows(box, 0) ? bottom : undefined;
}
