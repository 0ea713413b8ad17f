import type { Box } from '../boxes/box.js';
import { edgesOf } from '../sizing/edges.js';
import { maxContentOf, minContentOf } from '../sizing/intrinsic.js';
import { orElse, widthFrom } from '../sizing/sizes.js';
import type { TableGrid } from './table-grid.js';

/** What a column, or a cell, asks for: https://drafts.csswg.org/css-tables/#computing-column-measures */
export interface Column {
  min: number;
  max: number;
  /** 0 for none. */
  percent: number;
  /** In fixed layout, the border and padding that come on top of the percentage. */
  edges: number;
  /** A length was given for it. */
  constrained: boolean;
  /** No cell starts in it and nothing sizes it, so it gets no width and no spacing. */
  unused: boolean;
}

const total = <T>(list: readonly T[], of: (item: T) => number) => list.reduce((sum, item) => sum + of(item), 0);

export function isFixedLayout({ style }: Box): boolean {
  return style.tableLayout === 'fixed' && style.width !== 'auto' && style.width !== 'max-content';
}

function measureCell(box: Box, fixed: boolean): Column {
  const { width, minWidth, maxWidth } = box.style;
  const edges = edgesOf(box, 0);
  const lengthOf = (value: typeof width | typeof maxWidth) =>
    typeof value === 'number' ? widthFrom(box, value, edges, 0, 0, Number.NaN) : Number.NaN;
  const given = lengthOf(width);
  const percent = typeof width === 'object' && width.px === 0 ? width.percent : 0;
  const hasContent = !fixed && box.kind !== 'column';
  const [floor, ceiling] = [orElse(lengthOf(minWidth), 0), orElse(lengthOf(maxWidth), Infinity)];
  const min = fixed ? 0 : Math.max(floor, Math.min(hasContent ? minContentOf(box) + edges.horizontal : 0, ceiling));
  const max = Math.max(
    min,
    floor,
    Math.min(orElse(given, hasContent ? maxContentOf(box) + edges.horizontal : 0), ceiling),
  );
  const extra = fixed && percent > 0 && box.style.boxSizing === 'content-box' ? edges.horizontal : 0;
  return { min, max, percent, edges: extra, constrained: !Number.isNaN(given), unused: false };
}

function absorb(column: Column, cell: Column): void {
  column.min = Math.max(column.min, cell.min);
  if (column.constrained === cell.constrained) column.max = Math.max(column.max, cell.max);
  else if (cell.constrained) column.max = cell.max;
  column.max = Math.max(column.max, column.min);
  column.constrained ||= cell.constrained;
  if (cell.percent > column.percent) column.edges = cell.edges;
  column.percent = Math.max(column.percent, cell.percent);
}

function absorbSpanning(spanned: readonly Column[], cell: Column, spacing: number, fixed: boolean): void {
  const columns = spanned.filter((column) => !column.unused);
  const inner = (width: number) => Math.max(0, width - spacing * (columns.length - 1));
  const others = columns.filter((column) => column.percent === 0 && !(fixed && column.constrained));
  const surplus = cell.percent - total(columns, (column) => column.percent);
  const weights = total(others, (column) => column.max);
  for (const column of surplus > 0 ? others : [])
    column.percent = surplus * (weights > 0 ? column.max / weights : 1 / others.length);
  if (fixed) {
    for (const column of cell.constrained ? others : [])
      Object.assign(column, { max: inner(cell.max) / columns.length, constrained: true });
    return;
  }
  distributeWidth(columns, inner(cell.min), true).forEach((width, index) => {
    columns[index].min = Math.max(columns[index].min, width);
  });
  distributeWidth(columns, inner(cell.max), cell.constrained).forEach((width, index) => {
    columns[index].max = Math.max(columns[index].max, columns[index].min, width);
  });
}

export function columnsOf(table: Box, grid: TableGrid): readonly Column[] {
  if (grid.columns) return grid.columns;
  const fixed = isFixedLayout(table);
  const columns = Array.from({ length: grid.columnCount }, (_, index): Column => {
    const box: Box | undefined = grid.columnBoxes[index];
    const sized = box?.style.width === 'auto' && !fixed && box.parent?.kind === 'column' ? box.parent : box;
    const column = sized
      ? measureCell(sized, fixed)
      : { min: 0, max: 0, percent: 0, edges: 0, constrained: false, unused: true };
    column.unused = !fixed && column.max === 0 && column.percent === 0;
    return column;
  });
  for (const { column } of grid.cells) columns[column].unused = false;
  const cells = fixed ? grid.cells.filter(({ row }) => row === 0) : grid.cells;
  for (const { box, column, columnSpan } of cells) {
    const isSettled = fixed && (columns[column].constrained || columns[column].percent > 0);
    if (columnSpan === 1 && !isSettled) absorb(columns[column], measureCell(box, fixed));
  }
  for (const { box, column, columnSpan } of cells
    .filter((cell) => cell.columnSpan > 1)
    .sort((a, b) => a.columnSpan - b.columnSpan)) {
    absorbSpanning(columns.slice(column, column + columnSpan), measureCell(box, fixed), grid.spacingAcross, fixed);
  }
  let percentLeft = 100;
  for (const column of columns) {
    if (fixed) column.min = column.constrained ? column.max : 0;
    else column.percent = Math.min(column.percent, percentLeft);
    percentLeft -= column.percent;
  }
  grid.columns = columns;
  return columns;
}

const isAutomatic = (column: Column) => !column.constrained && column.percent === 0 && !column.unused;
const isConstrained = (column: Column) => column.constrained && column.percent === 0;

/** Adds `excess` to the columns that pass a test, by weight or else equally. Returns whether there were any. */
function spread(
  widths: number[],
  columns: readonly Column[],
  excess: number,
  test: (column: Column) => boolean,
  weigh: (column: Column) => number,
): boolean {
  const takers = columns.filter(test);
  const weights = total(takers, weigh);
  columns.forEach((column, index) => {
    if (test(column)) widths[index] += excess * (weights > 0 ? weigh(column) / weights : 1 / takers.length);
  });
  return takers.length > 0;
}

/** https://drafts.csswg.org/css-tables/#width-distribution-algorithm. Only a `firm` target widens constrained columns. */
export function distributeWidth(columns: readonly Column[], target: number, firm: boolean): number[] {
  const share = (column: Column) => Math.max(column.min, (column.percent * target) / 100);
  const guesses = [
    (column: Column) => column.min,
    share,
    (column: Column) => (isConstrained(column) ? column.max : share(column)),
    (column: Column) => (column.percent > 0 ? share(column) : column.max),
  ];
  const sums = guesses.map((guess) => total(columns, guess));
  const upper = sums.findIndex((sum) => sum >= target);
  if (upper === 0) return columns.map(guesses[0]);
  if (upper > 0) {
    const [low, high] = [guesses[upper - 1], guesses[upper]];
    const progress = (target - sums[upper - 1]) / (sums[upper] - sums[upper - 1]);
    return columns.map((column) => low(column) + (high(column) - low(column)) * progress);
  }
  const widths = columns.map(guesses[3]);
  const excess = target - sums[3];
  const byMax = (column: Column) => column.max;
  if (
    spread(widths, columns, excess, isAutomatic, byMax) ||
    (firm && spread(widths, columns, excess, isConstrained, byMax))
  )
    return widths;
  spreadByPercent(widths, columns, excess);
  return widths;
}

/** Where an excess goes when no other kind of column can take it. */
function spreadByPercent(widths: number[], columns: readonly Column[], excess: number): void {
  spread(
    widths,
    columns,
    excess,
    (column) => column.percent > 0,
    (column) => column.percent,
  );
}

/** https://drafts.csswg.org/css2/#fixed-table-layout */
export function distributeFixedWidth(columns: readonly Column[], target: number): number[] {
  const lengths = total(columns.filter(isConstrained), (column) => column.max);
  const share = (column: Column) => (column.percent * target) / 100 + column.edges;
  const percents = total(columns, share);
  const scale = percents > 0 ? Math.min(1, Math.max(0, target - lengths) / percents) : 0;
  const widths = columns.map((column) => (isConstrained(column) ? column.max : share(column) * scale));
  const excess = Math.max(0, target - lengths - percents * scale);
  if (
    spread(widths, columns, excess, isAutomatic, () => 1) ||
    spread(widths, columns, excess, isConstrained, (column) => column.max)
  )
    return widths;
  spreadByPercent(widths, columns, excess);
  return widths;
}
