import type { NodeId } from '@lb/dom';
import { nameOf } from '../aria/name.js';
import type { Reader } from '../reader.js';
import { gridOf, headersOf, onceEach } from '../tables/grid.js';
import { cellText } from '../views/text.js';

export interface TableData {
  name: string;
  /** A name for each column, or none. Several rows of headers are joined by a space. */
  headers: string[];
  /** A cell that spans rows or columns is repeated in each. */
  rows: string[][];
}

export function readTable(reader: Reader, table: NodeId): TableData | undefined {
  const grid = gridOf(reader, table);
  const shown = [...(grid?.values() ?? [])].filter(({ cells }) => cells.some((cell) => reader.isShown(cell)));
  if (!grid || shown.length === 0) return undefined;
  const textOf = onceEach((cell) => cellText(reader, cell));
  const rows = shown
    .filter(({ isHeader }) => !isHeader)
    .map(({ slots }) => slots.map((cell) => (cell ? textOf(cell) : '')));
  return { name: nameOf(reader, table, false).name, headers: headersOf(grid, textOf), rows };
}
