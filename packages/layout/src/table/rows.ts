import type { Box } from '../boxes/box.js';
import { edgesOf } from '../sizing/edges.js';
import { measure, request } from '../sizing/lay-out.js';
import { heightFrom, orElse } from '../sizing/sizes.js';
import type { Cell, TableGrid } from './table-grid.js';

export interface RowMeasures {
  readonly heights: number[];
  /** From the top of each row; 0 where no cell is aligned to it. */
  readonly baselines: number[];
}

export function sitsOnBaseline({ style: { verticalAlign } }: Box): boolean {
  return verticalAlign !== 'top' && verticalAlign !== 'middle' && verticalAlign !== 'bottom';
}

/** Adds height to some rows: to those with no height of their own if there are any, in proportion to what they have. */
export function growRows(heights: number[], rows: readonly Box[], indexes: readonly number[], extra: number): void {
  const automatic = indexes.filter(
    (index) =>
      rows[index].style.height === 'auto' && rows[index].children.every((cell) => cell.style.height === 'auto'),
  );
  const takers = automatic.length > 0 ? automatic : indexes;
  const sum = takers.reduce((all, index) => all + heights[index], 0);
  for (const index of takers) heights[index] += extra * (sum > 0 ? heights[index] / sum : 1 / takers.length);
}

/** https://drafts.csswg.org/css-tables/#row-layout. `tableHeight` is NaN unless the table has a definite one. */
export function measureRows(
  { sections, rows, cells, spacingDown }: TableGrid,
  widthOf: (cell: Cell) => number,
  tableWidth: number,
  tableHeight: number,
): RowMeasures {
  const heights = rows.map((row) => orElse(heightFrom(row, row.style.height, row.edges, tableHeight), 0));
  const baselines = rows.map(() => 0);
  const descents = rows.map(() => 0);
  const spanning: [Cell, number][] = [];
  for (const cell of cells) {
    const { box, row, rowSpan } = cell;
    const edges = edgesOf(box, tableWidth);
    const { height, baseline } = measure(box, request(widthOf(cell), tableWidth, Number.NaN, 'content'));
    const given = orElse(heightFrom(box, box.style.height, edges, Number.NaN), 0);
    // In quirks mode a cell's height takes in its padding.
    const needed = Math.max(
      height,
      box.environment.quirks && box.style.boxSizing === 'content-box' ? given - edges.vertical : given,
    );
    if (rowSpan > 1) spanning.push([cell, needed]);
    else heights[row] = Math.max(heights[row], needed);
    if (!sitsOnBaseline(box) || height === edges.vertical) continue;
    const ascent = orElse(baseline, height - edges.bottom);
    baselines[row] = Math.max(baselines[row], ascent);
    if (rowSpan === 1) descents[row] = Math.max(descents[row], height - ascent);
    heights[row] = Math.max(heights[row], baselines[row] + descents[row]);
  }
  for (const [{ row, rowSpan }, needed] of spanning.sort((a, b) => a[0].rowSpan - b[0].rowSpan)) {
    const indexes = Array.from({ length: rowSpan }, (_, offset) => row + offset);
    const present = indexes.reduce((sum, index) => sum + heights[index], 0);
    const extra = needed - present - spacingDown * (rowSpan - 1);
    if (extra > 0) growRows(heights, rows, present > 0 ? indexes : indexes.slice(-1), extra);
  }
  let first = 0;
  for (const { style, children } of sections) {
    if (typeof style.height === 'number') {
      const indexes = children.map((_, offset) => first + offset);
      const extra = indexes.reduce((left, index) => left - heights[index] - spacingDown, style.height + spacingDown);
      if (extra > 0) growRows(heights, rows, indexes, extra);
    }
    first += children.length;
  }
  return { heights, baselines };
}
