import type { NodeId } from '@lb/dom';
import { nameOf } from '../aria/name.js';
import { roleOf } from '../aria/role.js';
import type { Reader } from '../reader.js';
import { isDataTable } from '../tables.js';
import { lineOf, nearest } from './walk.js';

export interface TableData {
  name: string;
  /** A name for each column, or none. Several rows of headers are joined by a space. */
  headers: string[];
  /** A cell that spans rows or columns is repeated in each. */
  rows: string[][];
}

const TABLE = /^(table|grid|treegrid)$/;
const CELL = /^(cell|gridcell|columnheader|rowheader)$/;
/** Spans are the page's to choose, so they must not multiply a small table into a huge one. */
const MOST_COLUMNS = 256;

export function readTable(reader: Reader, table: NodeId): TableData | undefined {
  const { dom } = reader;
  const isTable = (element: NodeId) => TABLE.test(roleOf(dom, element));
  if (!isTable(table) || (dom.tag(table) === 'table' && !isDataTable(dom, table))) return undefined;
  const isCell = (element: NodeId) => CELL.test(roleOf(dom, element));
  const rows = nearest(reader, table, (element) => roleOf(dom, element) === 'row', isTable)
    .map((row) => nearest(reader, row, isCell))
    .filter((cells) => cells.some((cell) => reader.isShown(cell)));
  if (rows.length === 0) return undefined;
  const span = (cell: NodeId, name: string) => {
    const given = Number.parseInt(dom.attribute(cell, name) ?? dom.attribute(cell, `aria-${name}`) ?? '', 10);
    return given === 0 && name === 'rowspan' ? rows.length : Math.max(given || 1, 1);
  };
  const grid: string[][] = rows.map(() => []);
  for (const [y, cells] of rows.entries()) {
    let x = 0;
    for (const cell of cells) {
      while (grid[y][x] !== undefined) x++;
      const text = lineOf(reader, cell);
      const end = Math.max(x + 1, Math.min(x + span(cell, 'colspan'), MOST_COLUMNS));
      const height = x < MOST_COLUMNS ? span(cell, 'rowspan') : 1;
      for (const row of grid.slice(y, y + height)) for (let at = x; at < end; at++) row[at] ??= text;
      x = end;
    }
  }
  const isHeader = (cell: NodeId) =>
    dom.tag(cell) === 'th' || roleOf(dom, cell) === 'columnheader' || dom.tag(dom.parent(dom.parent(cell))) === 'thead';
  const isHeaderRow = (cells: NodeId[]) =>
    cells.every((cell, index) => isHeader(cell) || (index === 0 && cells.length > 1 && !lineOf(reader, cell)));
  const firstData = rows.findIndex((cells) => !isHeaderRow(cells));
  const lines = grid.map((row) => Array.from(row, (text) => text ?? ''));
  const head = lines.splice(0, firstData < 0 ? 1 : firstData);
  const width = head.reduce((most, row) => Math.max(most, row.length), 0);
  const headers = Array.from({ length: width }, (_, x) =>
    [...new Set(head.map((row) => row[x]))].filter(Boolean).join(' '),
  );
  return { name: nameOf(reader, table, false).name, headers, rows: lines };
}
