import { type Box, childBoxes, Flag } from '../boxes/box.js';
import { collapseBorders } from './collapsed-borders.js';
import type { Column } from './columns.js';

export interface Cell {
  readonly box: Box;
  readonly row: number;
  readonly column: number;
  readonly rowSpan: number;
  readonly columnSpan: number;
}

/** The parts of a table in the order that they are shown. It is kept until something in the table changes. */
export interface TableGrid {
  readonly captions: readonly Box[];
  readonly sections: readonly Box[];
  readonly rows: readonly Box[];
  /** Row by row. */
  readonly cells: readonly Cell[];
  /** The `<col>` or `<colgroup>` of each of the first columns. */
  readonly columnBoxes: readonly Box[];
  readonly columnCount: number;
  readonly spacingAcross: number;
  readonly spacingDown: number;
  columns?: readonly Column[];
}

/** Cells beyond it share the last column, so that huge spans cost little. */
const MAX_COLUMNS = 10_000;

function spanOf(box: Box, attribute: string, most: number): number {
  const { dom } = box.environment;
  const value =
    box.is(Flag.Anonymous) || !/^(t[dh]|col|colgroup)$/.test(dom.tag(box.node))
      ? null
      : dom.attribute(box.node, attribute);
  const span = value === null ? 1 : Number.parseInt(value, 10);
  return span === 0 && attribute === 'rowspan' ? most : span >= 1 ? Math.min(span, most) : 1;
}

/** https://html.spec.whatwg.org/#forming-a-table */
function formGrid(table: Box): TableGrid {
  const children = childBoxes(table);
  const first = (display: string) => children.find((child) => child.style.display === display);
  const [head, foot] = [first('table-header-group'), first('table-footer-group')];
  const bodies = children.filter((child) => child.kind === 'section' && child !== head && child !== foot);
  const sections = [head, ...bodies, foot].filter((section) => section !== undefined);
  const columnBoxes = children
    .filter((child) => child.kind === 'column')
    .flatMap((group) => (group.children.length > 0 ? childBoxes(group) : [group]))
    .slice(0, MAX_COLUMNS)
    .flatMap((column, index) => Array<Box>(index < 100 ? spanOf(column, 'span', 1000) : 1).fill(column))
    .slice(0, MAX_COLUMNS);
  const rows: Box[] = [];
  const cells: Cell[] = [];
  /** For each column, the row at which it is free again. */
  const busyUntil: number[] = [];
  for (const section of sections) {
    const end = rows.length + section.children.length;
    for (const rowBox of childBoxes(section)) {
      const row = rows.push(rowBox) - 1;
      let column = 0;
      for (const box of childBoxes(rowBox)) {
        while (column < busyUntil.length && busyUntil[column] > row) column++;
        column = Math.min(column, MAX_COLUMNS - 1);
        const isPlain = box.environment.dom.attributes(box.node).length === 0;
        const columnSpan = isPlain ? 1 : spanOf(box, 'colspan', Math.min(1000, MAX_COLUMNS - column));
        const rowSpan = isPlain ? 1 : spanOf(box, 'rowspan', end - row);
        cells.push({ box, row, column, rowSpan, columnSpan });
        for (const stop = column + columnSpan; column < stop; column++)
          busyUntil[column] = Math.max(busyUntil[column] ?? 0, row + rowSpan);
      }
    }
  }
  const { borderCollapse, webkitBorderHorizontalSpacing, webkitBorderVerticalSpacing } = table.style;
  return {
    captions: children.filter((child) => child.style.display === 'table-caption'),
    sections,
    rows,
    cells,
    columnBoxes,
    columnCount: Math.max(busyUntil.length, columnBoxes.length),
    spacingAcross: borderCollapse === 'collapse' ? 0 : Math.floor(webkitBorderHorizontalSpacing),
    spacingDown: borderCollapse === 'collapse' ? 0 : Math.floor(webkitBorderVerticalSpacing),
  };
}

export function gridOf(table: Box): TableGrid {
  if (table.details.table) return table.details.table;
  const grid = formGrid(table);
  table.note({ table: grid });
  if (table.style.borderCollapse === 'collapse') collapseBorders(table, grid);
  else {
    for (const { box } of grid.cells) {
      if (box.override) box.clearCaches();
      box.override = null;
    }
  }
  return grid;
}
