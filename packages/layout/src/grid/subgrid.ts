import type { Box } from '../boxes/box.js';
import { gapOf } from '../flex/flex.js';
import { edgesOf } from '../sizing/edges.js';
import { clamp } from '../sizing/sizes.js';
import type { GridLines, Inheritance } from './lines.js';
import type { GridItem } from './placement.js';
import type { Axis } from './template.js';

export function isSubgrid({ kind, style }: Box, axis: Axis): boolean {
  return kind === 'grid' && (axis === 0 ? style.gridTemplateColumns : style.gridTemplateRows).subgrid;
}

/** The margin, border and padding at the start and the end of an axis. */
export function insetsOf(box: Box, axis: Axis): [number, number] {
  const edges = edgesOf(box, 0);
  return axis === 0
    ? [edges.left + edges.marginLeft, edges.right + edges.marginRight]
    : [edges.top + edges.marginTop, edges.bottom + edges.marginBottom];
}

/** https://drafts.csswg.org/css-grid/#subgrids: the part of its parent's lines that an item spans. */
export function inheritanceOf(
  { box, start, span }: GridItem,
  axis: Axis,
  { template, before, starts, ends }: GridLines,
  gap: number,
): Inheritance {
  const [first, count] = [start[axis], span[axis]];
  const shifted = (lines: readonly number[]) => lines.map((line) => clamp(line + before - first, 0, count));
  const names = new Map([...template.names].map(([name, lines]) => [name, shifted(lines)]));
  if (starts.length === 0) return { count, names, gap, tracks: null };
  const [lead, trail] = insetsOf(box, axis);
  const ownGap = axis === 0 ? box.style.columnGap : box.style.rowGap;
  const inset = ownGap === 'normal' || count < 2 ? 0 : (gapOf(ownGap, 0) - starts[first + 1] + ends[first]) / 2;
  const origin = starts[first] + lead;
  const tracks = {
    starts: starts.slice(first, first + count).map((at, i) => (i === 0 ? 0 : at - origin + inset)),
    ends: ends.slice(first, first + count).map((at, i) => at - origin - (i === count - 1 ? trail : inset)),
  };
  return { count, names, gap, tracks };
}

/** Hands a subgrid its tracks, and has it laid out again if they are new. */
export function bequeath(box: Box, subgrid: readonly [Inheritance | null, Inheritance | null]): void {
  const describe = (all?: readonly (Inheritance | null)[]) =>
    JSON.stringify(all?.map((each) => each && [each.tracks, [...each.names]]));
  if (describe(subgrid) === describe(box.details.subgrid)) return;
  box.clearCaches();
  box.note({ subgrid });
}
