// The one model of a table: which cell stands in each row and column. Every view writes its tables from it.
import { type Dom, descendantText, flatParent, type NodeId } from '@lb/dom';
import { childrenInTree } from '../aria/ownership.js';
import { roleOf, words } from '../aria/role.js';
import { marked } from '../inline/marks.js';
import { hintOf } from '../inline/pictures.js';
import { shorten } from '../plain-text.js';
import { MAX_DEPTH, type Reader } from '../reader.js';
import { isDataTable } from './data-table.js';

export const TABLES = words('table grid treegrid');
export const CELLS = words('cell gridcell columnheader rowheader');
/** Spans are the page's to choose, so they must not multiply a small table into a huge one. */
const MOST_COLUMNS = 1000;
const MOST_SPANNED = 200_000;
const LONGEST_REPEAT = 100;

export interface Row {
  readonly element: NodeId;
  /** Its own. */
  readonly cells: readonly NodeId[];
  /** The cell in each column. One that spans is in each slot that it covers. In a table with no spans, this is `cells`. */
  readonly slots: readonly (NodeId | undefined)[];
  /** It is one of the rows at the top that name the columns. */
  readonly isHeader: boolean;
}

/** By their elements, in the order in which they are drawn. */
export type Grid = ReadonlyMap<NodeId, Row>;

function gather(reader: Reader, parent: NodeId, take: (element: NodeId) => boolean, depth = 0): void {
  for (const child of childrenInTree(reader, parent))
    if (reader.dom.isElement(child) && reader.styleOf(child) && !take(child) && depth < MAX_DEPTH)
      gather(reader, child, take, depth + 1);
}

const isCell = (dom: Dom, element: NodeId) =>
  dom.tag(element) === 'td' || dom.tag(element) === 'th' || CELLS.has(roleOf(dom, element));

/** What has text and is in no cell counts as one, or it would be lost. */
function cellsOf(reader: Reader, row: NodeId): NodeId[] {
  const { dom } = reader;
  const cells: NodeId[] = [];
  const take = (each: NodeId) => isCell(dom, each) && cells.push(each) > 0;
  let strays = 0;
  gather(reader, row, (child) => {
    const { length } = cells;
    if (!take(child)) gather(reader, child, take);
    if (cells.length === length && descendantText(dom, child).trim()) strays += Math.sign(cells.push(child));
    return true;
  });
  return cells.length > strays ? cells : [];
}

/** https://html.spec.whatwg.org/#forming-a-table, of the rows and cells that are displayed. */
function place(reader: Reader, rows: readonly { element: NodeId; cells: NodeId[] }[]): (NodeId | undefined)[][] {
  const { dom } = reader;
  const maySpan = (cell: NodeId) => dom.attributes(cell).some(({ name }) => name.plain.endsWith('span'));
  if (!rows.some(({ cells }) => cells.some(maySpan))) return rows.map(({ cells }) => cells);
  const span = (cell: NodeId, name: string) => {
    const given = Number.parseInt(dom.attribute(cell, name) ?? dom.attribute(cell, `aria-${name}`) ?? '', 10);
    return given === 0 && name === 'rowspan' ? rows.length : Math.max(given || 1, 1);
  };
  const groupOf = (y: number) => dom.tag(rows[y].element) === 'tr' && dom.parent(rows[y].element);
  const slots: (NodeId | undefined)[][] = rows.map(() => []);
  const starts = new Set<number>();
  let budget = MOST_SPANNED + 20 * rows.length;
  for (const [y, { cells }] of rows.entries()) {
    let x = 0;
    for (const cell of cells) {
      while (slots[y][x]) x++;
      starts.add(x);
      const end = budget > 0 ? Math.max(x + 1, Math.min(x + span(cell, 'colspan'), MOST_COLUMNS)) : x + 1;
      const bottom = Math.min(y + span(cell, 'rowspan'), rows.length);
      for (let at = y; at === y || (at < bottom && budget > 0 && groupOf(at) === groupOf(y)); at++) {
        budget -= at === y ? end - x - 1 : end - Math.min(x, slots[at].length);
        for (let column = x; column < end; column++) slots[at][column] ??= cell;
      }
      x = end;
    }
  }
  // A column in which no cell starts has no width: `colspan=100` only means "to the end".
  return slots.map((row) => Array.from(row).filter((_, x) => starts.has(x)));
}

const rankOf = (section: string) => (section === 'thead' ? 0 : section === 'tfoot' ? 2 : 1);

/** Undefined unless the element is a table of data. */
export function gridOf(reader: Reader, table: NodeId): Grid | undefined {
  const { dom } = reader;
  const isTable = (element: NodeId) =>
    (dom.tag(element) === 'table' || dom.hasAttribute(element, 'role')) && TABLES.has(roleOf(dom, element));
  if (!isTable(table) || (dom.tag(table) === 'table' && !isDataTable(dom, table))) return undefined;
  const rows: { element: NodeId; cells: NodeId[]; rank: number }[] = [];
  gather(reader, table, (element) => {
    const isRow = dom.tag(element) === 'tr' || roleOf(dom, element) === 'row';
    const cells = isRow ? cellsOf(reader, element) : [];
    // An empty row still ends the spans that reach into it.
    if (cells.length > 0 || (isRow && !dom.firstChild(element)))
      rows.push({ element, cells, rank: rankOf(dom.tag(flatParent(dom, element))) });
    return isRow || isTable(element);
  });
  rows.sort((a, b) => a.rank - b.rank);
  const isHeading = (cell: NodeId) => roleOf(dom, cell) === 'columnheader';
  const isCorner = (cell: NodeId, at: number) => at === 0 && !descendantText(dom, cell).trim();
  const hasHead = rows.length > 0 && rows[0].rank === 0;
  const namesColumns = (row: (typeof rows)[0], y: number) => {
    if (hasHead) return row.rank === 0;
    const { cells } = row;
    // One heading across the table, below the names of the columns, begins a section.
    const isSection = y > 0 && cells.length === 1 && new Set(slots[y]).size === 1;
    return !isSection && cells.some(isHeading) && cells.every((cell, at) => isHeading(cell) || isCorner(cell, at));
  };
  const slots = place(reader, rows);
  const firstData = rows.findIndex((row, y) => !namesColumns(row, y));
  const headers = firstData < 0 && !hasHead ? 1 : firstData < 0 ? rows.length : firstData;
  return new Map(
    rows.map(({ element, cells }, y) => [element, { element, cells, slots: slots[y], isHeader: y < headers }]),
  );
}

/** What stands for a cell that shows an icon and no text. */
export function iconIn(reader: Reader, cell: NodeId): string {
  const hint =
    !reader.options.isBare && reader.dom.firstChild(cell) && reader.isShown(cell) && hintOf(reader, cell, false);
  return hint ? `[hint=${hint}]` : '';
}

/**
 * A row as a view writes it. A cell that spans is said again in each slot, briefly. Only a label that starts the row is
 * not, since it is no value of the columns that it runs into.
 */
export function textsOf(row: Row, textOf: (cell: NodeId) => string, plainTextOf = textOf): string[] {
  const { slots, cells, isHeader } = row;
  const own = new Set(cells);
  return slots.map((cell, x) => {
    if (!cell || (x > 0 && cell === slots[0] && (!isHeader || cell === slots.at(-1)))) return '';
    const text = textOf(cell);
    return own.delete(cell) || text.length <= LONGEST_REPEAT ? text : shorten(plainTextOf(cell), LONGEST_REPEAT);
  });
}

/** A name for each column. Several rows of headers are joined by a space. */
export function headersOf(grid: Grid, textOf: (cell: NodeId) => string): string[] {
  const head = [...grid.values()].filter(({ isHeader }) => isHeader);
  const width = head.reduce((most, { slots }) => Math.max(most, slots.length), 0);
  return Array.from({ length: width }, (_, x) => {
    const cells = [...new Set(head.flatMap(({ slots }) => slots[x] ?? []))];
    return [...new Set(cells.map(textOf))].filter(Boolean).join(' ');
  });
}

/** Works out each cell's text once, however many slots it has. */
export function onceEach(textOf: (cell: NodeId) => string): (cell: NodeId) => string {
  const texts = new Map<NodeId, string>();
  return (cell) => {
    if (!texts.has(cell)) texts.set(cell, textOf(cell));
    return texts.get(cell) as string;
  };
}

/** A line through a row goes through each of its cells. */
export function inRowsManner(reader: Reader, cell: NodeId, text: string): string {
  const row = flatParent(reader.dom, cell);
  const style = !reader.options.isBare && reader.dom.isElement(row) && reader.styleOf(row);
  return style ? marked(reader, row, style, text) : text;
}
