import { type Box, childBoxes } from '../boxes/box.js';
import { edgesOf } from '../sizing/edges.js';
import type { Widths } from '../sizing/intrinsic.js';
import { clampWidth, contribution, widthFrom } from '../sizing/sizes.js';
import { gapOf } from './flex.js';

/** An item that cannot flex towards what its content asks for counts with its basis. */
function rowContribution(item: Box, available: number): number {
  const wanted = contribution(item, available);
  const { flexBasis, flexGrow, flexShrink, minWidth } = item.style;
  if (typeof flexBasis !== 'number') return wanted;
  const edges = edgesOf(item, 0);
  const basis = widthFrom(item, flexBasis, edges, Number.NaN, available, Number.NaN);
  if (wanted > basis + edges.marginsAcross ? flexGrow > 0 : flexShrink > 0) return wanted;
  const floor = minWidth === 'auto' && !item.isScrollContainer ? contribution(item, 0) : 0;
  return Math.max(floor, clampWidth(item, basis, edges, Number.NaN, available, Number.NaN) + edges.marginsAcross);
}

/** https://drafts.csswg.org/css-flexbox/#intrinsic-sizes */
export function flexWidths(box: Box): Widths {
  const { flexDirection, flexWrap, columnGap } = box.style;
  const isRow = flexDirection.startsWith('row');
  const gap = gapOf(columnGap, 0);
  let min = 0;
  let max = 0;
  let between = 0;
  for (const item of childBoxes(box)) {
    if (item.traits.outOfFlow) continue;
    min =
      isRow && flexWrap === 'nowrap' ? min + between + rowContribution(item, 0) : Math.max(min, contribution(item, 0));
    max = isRow ? max + between + rowContribution(item, Infinity) : Math.max(max, contribution(item, Infinity));
    between = gap;
  }
  return { min, max };
}
