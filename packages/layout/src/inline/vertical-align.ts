import { type Box, Flag } from '../boxes/box.js';
import { resolve } from '../sizing/edges.js';

/** How far the baseline of an atomic inline is below the top of its margin box. */
export function atomicAscent(box: Box): number {
  const { edges, kind } = box;
  const isButton = box.is(Flag.Button);
  const baseline = kind !== 'flow' ? box.baseline : box.isScrollContainer && !isButton ? Number.NaN : box.lastBaseline;
  if (!Number.isNaN(baseline)) return edges.marginTop + box.shift + baseline;
  return isButton && kind === 'flow' ? edges.marginTop + box.height - edges.bottom : box.height + edges.marginsDown;
}

/** How far below its parent's baseline a box has its own, given how far it reaches above and below that. */
export function baselineShift(box: Box, parent: Box, above: number, below: number): number {
  const { verticalAlign } = box.style;
  const { font, lineHeight } = parent.traits;
  switch (verticalAlign) {
    case 'baseline':
      // Vertical lines align what is on them by its middle.
      return box.traits.seenFrom.startsWith('vertical') ? (above - below + lineHeight) / 2 - parent.traits.above : 0;
    case 'top':
    case 'bottom':
      return 0;
    case 'sub':
      return parent.style.fontSize / 5 + 1;
    case 'super':
      return -(parent.style.fontSize / 3 + 1);
    case 'text-top':
      return above - font.ascent;
    case 'text-bottom':
      return font.descent - below;
    case 'middle':
      return (above - below) / 2 - Math.round(font.xHeight * 32) / 64;
    case '-webkit-baseline-middle':
      return (above - below) / 2;
    default:
      return -resolve(verticalAlign, box.traits.lineHeight);
  }
}
