// Finds the tables of a file that has no tags, from the way in which its lines fall into columns.
import { BULLET, type Cell, type Line, NUMBER, overlaps, plainText, runsOf, stack } from './lines.js';

/** In ems, between the baselines of two rows, and of two lines of one cell. */
const ROW_GAP = 3.2;
const WRAP_GAP = 1.4;
const HEADING_ROWS = 3;
const MOST_COLUMNS = 100;

export interface Slot {
  readonly cell?: Cell;
  readonly span: number;
}

type Column = Pick<Cell, 'left' | 'right'>;

/** The rows with the most cells say where the columns are. Others add only those that these leave empty. */
function columnsOf(rows: readonly Line[]): Column[] {
  const columns: Column[] = [];
  const most = rows.reduce((count, { cells }) => Math.max(count, cells.length), 0);
  for (const { cells } of rows.toSorted((a, b) => b.cells.length - a.cells.length)) {
    for (const { left, right } of cells) {
      const [own, other] = columns.filter((column) => overlaps(column, { left, right }));
      if (!own) columns.push({ left, right });
      else if (!other && cells.length === most)
        Object.assign(own, { left: Math.min(own.left, left), right: Math.max(own.right, right) });
      if (columns.length > MOST_COLUMNS) return [];
    }
  }
  return withoutStrays(
    columns.sort((a, b) => a.left - b.left),
    rows,
  );
}

/** A centred heading may stand clear of the figures below it. Its column is then theirs. */
function withoutStrays(columns: Column[], rows: readonly Line[]): Column[] {
  const cellsIn = (column: Column | undefined) =>
    rows.map(({ cells }) => column && cells.find((cell) => overlaps(cell, column)));
  for (let at = columns.length - 1; at >= 0; at--) {
    const column = columns[at];
    const own = cellsIn(column);
    const apart = (other: Column) => (other.left > column.left ? other.left - column.right : column.left - other.right);
    const isFree = (other: Column | undefined): other is Column =>
      !!other && cellsIn(other).every((cell, y) => !cell || !own[y] || cell === own[y]);
    const [host] = [columns[at - 1], columns[at + 1]].filter(isFree).sort((a, b) => apart(a) - apart(b));
    const hosted = cellsIn(host);
    const isHeading = own.every(
      (cell, y) => !cell || cell === hosted[y] || (y < HEADING_ROWS && /\p{L}/u.test(plainText(cell.lines[0]))),
    );
    if (!host || !isHeading || apart(host) > 4 * rows[0].size) continue;
    Object.assign(host, { left: Math.min(host.left, column.left), right: Math.max(host.right, column.right) });
    columns.splice(at, 1);
  }
  return columns;
}

function slotsOf({ cells }: Line, columns: readonly Column[]): Slot[] {
  const slots: Slot[] = [];
  let next = 0;
  for (const cell of cells.toSorted((a, b) => a.left - b.left)) {
    const first = columns.findIndex((column) => overlaps(column, cell));
    const last = columns.findLastIndex((column) => overlaps(column, cell));
    const before = slots.at(-1)?.cell;
    if (last < next && before) {
      stack(before, cell);
      continue;
    }
    for (; next < first; next++) slots.push({ span: 1 });
    slots.push({ cell, span: Math.max(last + 1 - next, 1) });
    next = Math.max(last, next) + 1;
  }
  return slots;
}

/** A numbered item, a heading with its number or a line of code has gaps too. */
function isRow(line: Line): boolean {
  const { cells } = line;
  const first = plainText(cells[0].lines[0]);
  const isItem =
    cells.length === 2 &&
    (BULLET.test(first) || (NUMBER.test(first) && /\p{L}{3}/u.test(plainText(cells[1].lines[0]))));
  return cells.length > 1 && !isItem && !runsOf(line).every(({ isMono }) => isMono);
}

/** Whether two rows have a gap in the same place. Spaces that justify a line seldom do. */
function sharesGap(one: Line, other: Line): boolean {
  const gapsOf = ({ cells }: Line) => {
    const sorted = cells.slice(0, MOST_COLUMNS).sort((a, b) => a.left - b.left);
    return sorted.slice(1).map((cell, at) => ({ left: sorted[at].right, right: cell.left }));
  };
  const [ours, theirs] = [gapsOf(one), gapsOf(other)].sort((a, b) => a.length - b.length);
  const shared = ours.filter((gap) =>
    theirs.some((each) => Math.min(gap.right, each.right) - Math.max(gap.left, each.left) > one.size / 2),
  );
  return shared.length > 0 && shared.length >= ours.length / 2;
}

/** The cells of a row under which a line's cells stand, if each stands under just one. */
function cellsAbove(row: Line, line: Line): Cell[] | undefined {
  const above = line.cells.slice(0, MOST_COLUMNS + 1).map((cell) => row.cells.filter((each) => overlaps(each, cell)));
  return above.length === line.cells.length && above.every(({ length }) => length === 1) ? above.flat() : undefined;
}

/** The table that starts at a line, and the index of the line after it. */
export function tableAt(lines: readonly Line[], start: number): { rows: Slot[][]; end: number } | undefined {
  if (!isRow(lines[start])) return undefined;
  const rows = [lines[start]];
  const wraps: [above: Cell[], line: Line][] = [];
  let end = start + 1;
  for (let last = lines[start]; end < lines.length; end++) {
    const [line, row] = [lines[end], rows.at(-1) as Line];
    const gap = (line.y - Math.max(last.bottom, row.bottom)) / line.size;
    if (line.turn !== row.turn || line.y <= row.y || gap > ROW_GAP) break;
    const above = cellsAbove(row, line);
    // A line that goes on from the row above has no first cell, or only that, and no figures of its own.
    const isWords = line.cells.every((cell) => /\p{L}/u.test(plainText(cell.lines[0])));
    const goesOn =
      above &&
      (line.cells.length === 1
        ? above[0] !== row.cells[0] || /^\p{Ll}/u.test(runsOf(line)[0].text)
        : above[0] !== row.cells[0]);
    const next = lines[end + 1];
    if (above && goesOn && isWords && gap < WRAP_GAP) wraps.push([above, line]);
    else if (line.cells.length > 1 && sharesGap(row.cells.length > 1 ? row : rows[0], line)) rows.push(line);
    // A label between two rows heads a section.
    else if (
      line.cells.length === 1 &&
      next &&
      isRow(next) &&
      next.y > line.y &&
      sharesGap(rows[0], next) &&
      line.cells[0].right < next.cells[1].right
    )
      rows.push(line);
    else break;
    last = line;
  }
  const full = rows.filter(({ cells }) => cells.length > 1);
  const columns = full.length > 1 ? columnsOf(full) : [];
  if (columns.length < 2) return undefined;
  for (const [above, line] of wraps) for (const [at, cell] of line.cells.entries()) stack(above[at], cell);
  return { rows: rows.map((row) => slotsOf(row, columns)), end };
}
