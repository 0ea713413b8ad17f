import type { Box } from '../boxes/box.js';
import { overrideEdges } from '../sizing/edges.js';
import type { TableGrid } from './table-grid.js';

/** In a larger grid, cells keep their own borders. */
const MAX_SLOTS = 4_000_000;
/** Beats any width, and counts as none. */
const HIDDEN = 0xffff;

const weigh = (width: number, style: string) => (style === 'hidden' ? HIDDEN : Math.min(width, HIDDEN - 1));

/** https://drafts.csswg.org/css2/#collapsing-borders: on each edge the widest border wins, and each side takes half. */
export function collapseBorders(table: Box, { rows, cells, sections, columnCount }: TableGrid): void {
  const stride = columnCount + 1;
  if (stride * (rows.length + 1) > MAX_SLOTS) return;
  // The edges above and before each slot.
  const above = new Uint16Array(stride * (rows.length + 1));
  const before = new Uint16Array(above.length);
  const raise = (edges: Uint16Array, start: number, count: number, step: number, width: number) => {
    for (let i = 0, at = start; width > 0 && i < count; i++, at += step) edges[at] = Math.max(edges[at], width);
  };
  const half = (edges: Uint16Array, start: number, count: number, step: number) => {
    let widest = 0;
    for (let i = 0, at = start; i < count; i++, at += step)
      if (edges[at] !== HIDDEN) widest = Math.max(widest, edges[at]);
    return widest / 2;
  };
  const rightToLeft = table.style.direction === 'rtl';
  const add = ({ style }: Box, row: number, column: number, height: number, width: number) => {
    const corner = row * stride + column;
    raise(above, corner, width, 1, weigh(style.borderTopWidth, style.borderTopStyle));
    raise(above, corner + height * stride, width, 1, weigh(style.borderBottomWidth, style.borderBottomStyle));
    raise(
      before,
      corner + (rightToLeft ? width : 0),
      height,
      stride,
      weigh(style.borderLeftWidth, style.borderLeftStyle),
    );
    raise(
      before,
      corner + (rightToLeft ? 0 : width),
      height,
      stride,
      weigh(style.borderRightWidth, style.borderRightStyle),
    );
  };
  const bordersAt = (row: number, column: number, height: number, width: number) => {
    const corner = row * stride + column;
    return {
      top: half(above, corner, width, 1),
      right: half(before, corner + (rightToLeft ? 0 : width), height, stride),
      bottom: half(above, corner + height * stride, width, 1),
      left: half(before, corner + (rightToLeft ? width : 0), height, stride),
    };
  };

  add(table, 0, 0, rows.length, columnCount);
  let firstRow = 0;
  for (const section of sections) {
    if (section.children.length > 0) add(section, firstRow, 0, section.children.length, columnCount);
    firstRow += section.children.length;
  }
  for (let row = 0; row < rows.length; row++) add(rows[row], row, 0, 1, columnCount);
  for (const { box, row, column, rowSpan, columnSpan } of cells) add(box, row, column, rowSpan, columnSpan);
  for (const { box, row, column, rowSpan, columnSpan } of cells) {
    if (overrideEdges(box, bordersAt(row, column, rowSpan, columnSpan))) box.clearCaches();
  }
  overrideEdges(table, bordersAt(0, 0, rows.length, columnCount), false);
}
