import type { Box } from '../boxes/box.js';
import { edgesOf } from '../sizing/edges.js';
import { measure, request } from '../sizing/lay-out.js';
import { clampWidth, contribution, minHeightOf } from '../sizing/sizes.js';
import type { Demand } from './track-sizing.js';

/** https://drafts.csswg.org/css-grid/#min-size-auto. `floor` is what the item's own minimum comes to. */
function minimum(
  box: Box,
  size: unknown,
  minSize: unknown,
  floor: number,
  content: () => number,
  cap: number | null,
): number {
  if (size !== 'auto' && typeof size !== 'object') return content();
  return minSize === 'auto' && cap !== null && !box.isScrollContainer
    ? Math.max(floor, Math.min(content(), cap))
    : floor;
}

export function widthDemand(box: Box, start: number, span: number): Demand {
  const minContent = () => contribution(box, 0);
  return {
    start,
    span,
    minContent,
    maxContent: () => contribution(box, Infinity),
    minimum(automatic, cap) {
      const edges = edgesOf(box, 0);
      const floor = clampWidth(box, 0, edges, Number.NaN, 0, Number.NaN) + edges.marginsAcross;
      return minimum(box, box.style.width, box.style.minWidth, floor, minContent, automatic ? cap : null);
    },
  };
}

/** `area` is the width of the item's grid area, and `width` its own. */
export function heightDemand(box: Box, start: number, span: number, area: number, width: () => number): Demand {
  const edges = edgesOf(box, area);
  let known = Number.NaN;
  const content = () => {
    if (Number.isNaN(known)) known = measure(box, request(width(), area, Number.NaN)).height + edges.marginsDown;
    return known;
  };
  return {
    start,
    span,
    minContent: content,
    maxContent: content,
    minimum: (automatic, cap) =>
      minimum(
        box,
        box.style.height,
        box.style.minHeight,
        minHeightOf(box, edges, Number.NaN) + edges.marginsDown,
        content,
        automatic ? cap : null,
      ),
  };
}

/** A demand that is moved by some tracks and made larger, by the edges of a subgrid or for a shared baseline. */
export function adjusted(demand: Demand, offset: number, extra: number): Demand {
  return {
    start: demand.start + offset,
    span: demand.span,
    minContent: () => demand.minContent() + extra,
    maxContent: () => demand.maxContent() + extra,
    minimum: (automatic, cap) => demand.minimum(automatic, cap) + extra,
  };
}
