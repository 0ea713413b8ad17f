import { type Box, childBoxes, Flag } from '../boxes/box.js';
import { snap } from '../sizing/edges.js';
import type { Widths } from '../sizing/intrinsic.js';
import { layOut, request, type Space } from '../sizing/lay-out.js';
import { contribution, orElse, usedWidth } from '../sizing/sizes.js';
import { type Column, columnsOf, distributeFixedWidth, distributeWidth, isFixedLayout } from './columns.js';
import { growRows, measureRows, sitsOnBaseline } from './rows.js';
import { type Cell, gridOf, type TableGrid } from './table-grid.js';

/** Stands for as wide as possible, as in Chromium. */
const UNBOUNDED = 1_000_000;

function spacingOf(columns: readonly Column[], { spacingAcross }: TableGrid): number {
  const used = columns.filter((column) => !column.unused).length;
  return used > 0 ? spacingAcross * (used + 1) : 0;
}

/** Percentage columns widen a table until they get their share, unless that would feed back into an outer layout. */
function growsForPercentages(table: Box): boolean {
  for (let box = table.parent; box; box = box.parent) {
    if (box.kind === 'flex' || box.kind === 'grid' || box.kind === 'row') return false;
    if (typeof box.style.width === 'number') return true;
  }
  return true;
}

export function tableWidths(table: Box): Widths {
  const grid = gridOf(table);
  const columns = columnsOf(table, grid);
  let [min, max, percent, others, forPercentages] = [0, 0, 0, 0, 0];
  for (const column of columns) {
    min += column.min;
    max += column.max;
    percent += column.percent;
    if (column.percent > 0) forPercentages = Math.max(forPercentages, (column.max * 100) / column.percent);
    else others += column.max;
  }
  if (percent > 0 && !isFixedLayout(table) && growsForPercentages(table)) {
    max = Math.max(
      max,
      forPercentages,
      others === 0 ? 0 : percent >= 100 ? UNBOUNDED : (others * 100) / (100 - percent),
    );
  }
  if (isFixedLayout(table) && typeof table.style.width === 'object') max = UNBOUNDED;
  const spacing = spacingOf(columns, grid);
  const { horizontal } = table.override?.edges ?? table.traits.edges;
  const captions = grid.captions.reduce(
    (widest, caption) => Math.max(widest, contribution(caption, 0) - horizontal),
    0,
  );
  return { min: Math.max(min + spacing, captions), max: max + spacing };
}

/** Stacks the captions of one side from `top`. Returns their height. */
function placeCaptions(table: Box, captions: readonly Box[], side: string, top: number): number {
  let y = top;
  for (const caption of captions) {
    if (caption.style.captionSide !== side) continue;
    layOut(caption, request(usedWidth(caption, table.width, Number.NaN, table.width, true), table.width, Number.NaN));
    caption.x = caption.edges.marginLeft;
    caption.y = y + caption.edges.marginTop;
    y += caption.height + caption.edges.marginsDown;
  }
  return y - top;
}

function setRect(box: Box, x: number, y: number, width: number, height: number): void {
  box.x = x;
  box.y = y;
  box.width = width;
  box.height = height;
}

function placeCell(
  { box }: Cell,
  width: number,
  height: number,
  tableWidth: number,
  baseline: number,
  definite: boolean,
): void {
  layOut(box, request(width, tableWidth, Number.NaN, height, definite || typeof box.style.height === 'number'));
  const { verticalAlign } = box.style;
  const spare = Math.max(0, height - box.edges.vertical - box.contentHeight);
  if (box.style.alignContent !== 'normal') return;
  if (!sitsOnBaseline(box)) box.shift = verticalAlign === 'top' ? 0 : verticalAlign === 'middle' ? spare / 2 : spare;
  else box.shift = Math.max(0, Math.min(spare, baseline - orElse(box.baseline, box.edges.top + box.contentHeight)));
}

/** https://drafts.csswg.org/css-tables/#table-layout-algorithm. The table's box takes in its captions. */
export function layOutTable(table: Box, space: Space): number {
  const grid = gridOf(table);
  const { rows, sections, cells, spacingAcross, spacingDown } = grid;
  const { edges } = table;
  const columns = columnsOf(table, grid);
  const target = Math.max(0, space.width - spacingOf(columns, grid));
  const widths = isFixedLayout(table) ? distributeFixedWidth(columns, target) : distributeWidth(columns, target, true);
  const [starts, ends]: number[][] = [[], []];
  let x = 0;
  columns.forEach(({ unused }, index) => {
    starts.push(snap(x));
    ends.push(unused ? (ends.at(-1) ?? 0) : snap(x) + Math.ceil(widths[index] * 64 - 0.01) / 64);
    if (!unused) x += widths[index] + spacingAcross;
  });
  const rowWidth = columns.length > 0 ? Math.max(0, space.width - 2 * spacingAcross) : space.width;
  const left = edges.left + (columns.length > 0 ? spacingAcross : 0);
  const widthOf = ({ column, columnSpan }: Cell) => ends[column + columnSpan - 1] - starts[column];
  const leftOf = (column: number, width: number) =>
    table.style.direction === 'rtl' ? rowWidth - starts[column] - width : starts[column];

  const { heights, baselines } = measureRows(grid, widthOf, rowWidth, space.height);
  const stacked = rows.length > 0 ? heights.reduce((sum, height) => sum + height + spacingDown, spacingDown) : 0;
  const height = Math.max(stacked, orElse(space.height, space.minHeight));
  if (height > stacked) {
    const all = rows.map((_, index) => index);
    const bodies = all.filter((index) => rows[index].parent?.style.display === 'table-row-group');
    growRows(heights, rows, bodies.length > 0 ? bodies : all, height - stacked);
  }

  const above = placeCaptions(table, grid.captions, 'top', 0);
  const top = above + edges.top + (rows.length > 0 ? spacingDown : 0);
  const tops = [top];
  let collapsed = 0;
  heights.forEach((rowHeight, index) => {
    const isCollapsed = rows[index].style.visibility === 'collapse';
    if (isCollapsed) collapsed += rowHeight + spacingDown;
    tops.push(tops[index] + (isCollapsed ? 0 : snap(rowHeight) + spacingDown));
  });
  const extent = (row: number, count: number) => Math.max(0, tops[row + count] - tops[row] - spacingDown);
  let row = 0;
  for (const section of sections) {
    setRect(section, left, tops[row], rowWidth, extent(row, section.children.length));
    for (const box of childBoxes(section)) setRect(box, 0, tops[row] - section.y, rowWidth, extent(row++, 1));
  }
  for (const cell of cells) {
    placeCell(
      cell,
      widthOf(cell),
      extent(cell.row, cell.rowSpan),
      rowWidth,
      baselines[cell.row],
      !Number.isNaN(space.height),
    );
    cell.box.x = leftOf(cell.column, cell.box.width);
    cell.box.y = 0;
  }
  const placeColumn = (box: Box, first: number, last: number, group?: Box) => {
    const width = ends[last] - starts[first];
    setRect(box, left + leftOf(first, width) - (group?.x ?? 0), group ? 0 : top, width, extent(0, rows.length));
  };
  for (const group of childBoxes(table).filter((child) => child.kind === 'column')) {
    const covers = (owner: Box) => (box: Box) => box === owner || box.parent === owner;
    for (const box of [group, ...childBoxes(group)]) {
      const first = grid.columnBoxes.findIndex(covers(box));
      if (first >= 0)
        placeColumn(box, first, grid.columnBoxes.findLastIndex(covers(box)), box === group ? undefined : group);
    }
  }
  if (rows.length > 0)
    table.baseline =
      top +
      (baselines[0] ||
        heights[0] -
          Math.min(
            ...childBoxes(rows[0])
              .slice(0, 100)
              .map((cell) => cell.edges.bottom),
            heights[0],
          ));
  table.flags |= Flag.HeightSensitive;
  const bottom = above + height - collapsed;
  return bottom + placeCaptions(table, grid.captions, 'bottom', bottom + edges.vertical);
}
