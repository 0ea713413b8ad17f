import { declaredKeywords } from '@lb/css';
import { Box, Flag } from '../boxes/box.js';
import { flowOf } from '../inline/run.js';
import { resolve, snap } from '../sizing/edges.js';
import type { Widths } from '../sizing/intrinsic.js';
import type { Space } from '../sizing/lay-out.js';
import { layOutFlow } from './flow.js';
import { flowWidths } from './flow-widths.js';

/** Content is laid out as one tall column, and cut into these when geometry is asked for. */
export interface Columns {
  /** Where each column starts in the tall one, from the top of the container's border box. */
  readonly starts: readonly number[];
  /** From one column to the next; negative from right to left. */
  readonly stride: number;
  /** Where the first column is, from where the tall one was laid out. */
  readonly offset: number;
}

const MAX_COLUMNS = 1000;

function gapOf({ style }: Box, width: number): number {
  return style.columnGap === 'normal' ? style.fontSize : resolve(style.columnGap, width);
}

/** The stretches that no column may break, as pairs of top and bottom. */
function unbreakable(block: Box, top: number, spans: [number, number][]): [number, number][] {
  for (const item of flowOf(block)) {
    if (!(item instanceof Box)) {
      // The first two lines stay together, by the initial `orphans`.
      for (let start = 0, end = Math.min(2, item.lines); start < item.lines; start = end++) {
        spans.push([top + item.lineBottom(start), top + item.lineBottom(end)]);
      }
    } else if (!item.traits.outOfFlow && item.height > 0) {
      const [first, y] = [spans.length, top + item.y];
      if (item.kind === 'flow' && item.style.breakInside === 'auto' && !item.isScrollContainer && !item.is(Flag.Button))
        unbreakable(item, y, spans);
      if (spans.length === first) spans.push([y, y]);
      spans[first][0] = y;
      spans[spans.length - 1][1] = Math.max(spans[spans.length - 1][1], y + item.height);
    }
  }
  return spans;
}

/** Fills columns of one height, and tells how much taller they must be for any more to fit. */
function fill(spans: readonly [number, number][], top: number, height: number): { starts: number[]; shortage: number } {
  const starts = [top];
  let shortage = Infinity;
  // The first stretch stays in the first column, however far down its margin puts it.
  for (const [start, end] of spans.slice(1)) {
    const excess = end - starts[starts.length - 1] - height;
    if (excess <= 0.01 || start <= starts[starts.length - 1] || starts.length >= MAX_COLUMNS) continue;
    shortage = Math.min(shortage, excess);
    starts.push(start);
  }
  return { starts, shortage };
}

/** https://drafts.csswg.org/css-multicol/#pseudo-algorithm */
export function layOutColumns(box: Box, space: Space): number {
  const { columnCount, columnWidth, direction } = box.style;
  const gap = gapOf(box, space.width);
  const fitting = columnWidth === 'auto' ? Infinity : Math.floor((space.width + gap) / Math.max(1, columnWidth + gap));
  const count = Math.max(1, Math.min(columnCount === 'auto' ? Infinity : columnCount, fitting, MAX_COLUMNS));
  const width = Math.max(0, snap((space.width + gap) / count - gap));
  const total = layOutFlow(box, { ...space, width }, null);
  const { top } = box.edges;
  const spans = unbreakable(box, 0, []);
  const limit = Number.isNaN(space.height) ? space.maxHeight : space.height;
  let height = Math.min(
    limit,
    spans.reduce(
      (most, [start, end]) => Math.max(most, end - start),
      Math.max(total / count, (spans[0]?.[1] ?? top) - top),
    ),
  );
  if (limit < Infinity && declaredKeywords(box.style, 'column-fill')[0] === 'auto') height = Math.min(limit, total);
  let filled = fill(spans, top, height);
  for (let tries = 0; filled.starts.length > count && height < limit && tries < 200; tries++) {
    height = Math.min(limit, height + filled.shortage);
    filled = fill(spans, top, height);
  }
  const rightToLeft = direction === 'rtl';
  box.note({
    columns: {
      starts: filled.starts,
      stride: rightToLeft ? -width - gap : width + gap,
      offset: rightToLeft ? space.width - width : 0,
    },
  });
  box.flags |= Flag.HeightSensitive;
  return height;
}

export function columnWidths(box: Box): Widths {
  const { columnCount, columnWidth } = box.style;
  const { min, max } = flowWidths(box);
  const count = columnCount === 'auto' ? 1 : columnCount;
  const gaps = gapOf(box, 0) * (count - 1);
  if (columnWidth === 'auto') return { min: min * count + gaps, max: max * count + gaps };
  return { min: Math.min(min, columnWidth), max: Math.max(max, columnWidth) * count + gaps };
}
