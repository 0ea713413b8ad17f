import { type Box, childBoxes } from '../boxes/box.js';
import { edgesOf } from '../sizing/edges.js';
import type { Widths } from '../sizing/intrinsic.js';
import { measure, request } from '../sizing/lay-out.js';
import { clampWidth, contribution, knownInnerHeight, maxHeightOf, orElse, widthFrom } from '../sizing/sizes.js';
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

/** The columns of a container that wraps them stand side by side. */
function wrappedWidth(box: Box, gap: number): number {
  const { edges } = box.traits;
  const room = orElse(knownInnerHeight(box), maxHeightOf(box, edges, Number.NaN) - edges.vertical);
  let [total, widest, used] = [0, 0, 0];
  for (const item of childBoxes(box)) {
    if (item.traits.outOfFlow) continue;
    const { marginsAcross, marginsDown } = edgesOf(item, 0);
    const { flexBasis } = item.style;
    const width = contribution(item, Infinity);
    const measured = () => measure(item, request(width - marginsAcross, 0, Number.NaN)).height;
    const height = room === Infinity ? 0 : (typeof flexBasis === 'number' ? flexBasis : measured()) + marginsDown;
    if (used > 0 && used + height > room) [total, widest, used] = [total + widest + gap, 0, 0];
    widest = Math.max(widest, width);
    used += height + gapOf(box.style.rowGap, 0);
  }
  return total + widest;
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
  return { min, max: isRow || flexWrap === 'nowrap' ? max : wrappedWidth(box, gap) };
}
