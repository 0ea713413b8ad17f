// Lines become paragraphs, headings, items, code and tables.
import type { Run, TaggedCell, TaggedTable } from '../model.js';
import { BULLET, type Line, leftOf, linesOf, plainText, rightOf, runsOf } from './lines.js';
import { type Slot, tableAt } from './tables.js';

export type Block =
  | { readonly kind: 'text' | 'item' | 'code'; readonly lines: Line[] }
  | { readonly kind: 'table'; readonly rows: Slot[][] }
  | { readonly kind: 'tagged'; readonly table: TaggedTable; readonly cells: ReadonlyMap<TaggedCell, Run[]> };

/** In ems. Lines that are further apart than this, and than those round them, are in different paragraphs. */
const LEADING = 1.3;
const WIDEST_LEADING = 2.4;
const ITEM_START = /^(\(?\d{1,3}[.)]|\(?[a-z]\)|\[\d+\])(\s|$)/;

const isCode = (line: Line) => runsOf(line).every(({ isMono }) => isMono);
const isBold = (line: Line) => runsOf(line).every((run) => run.isBold);
const hasBullet = (line: Line) => BULLET.test(runsOf(line)[0].text.split(' ')[0]) && plainText(runsOf(line)).length > 2;

/** Its bullet is a drawing. */
const isUnmarkedItem = (line: Line) =>
  !!runsOf(line)[0].tag?.block?.isItem && !ITEM_START.test(plainText(runsOf(line)));

/** The usual distance between the lines of a page, in ems. */
function leadingOf(lines: readonly Line[]): number {
  const gaps = lines
    .slice(1)
    .map((line, at) => (line.y - lines[at].y) / line.size)
    .filter((gap) => gap > 0.9 && gap < WIDEST_LEADING);
  return gaps.length < 4 ? LEADING : gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 3)];
}

function continues(block: readonly Line[], line: Line, leading: number): boolean {
  const last = block.at(-1) as Line;
  const gap = (line.y - last.bottom) / line.size;
  const before = plainText(runsOf(last));
  const text = plainText(runsOf(line));
  if (line.turn !== last.turn || Math.abs(line.size - last.size) > 0.08 * last.size) return false;
  if (runsOf(line)[0].tag?.block !== runsOf(last)[0].tag?.block) return false;
  // At the top of the next column, a sentence goes on.
  if (gap <= 0) return leftOf(line) > rightOf(last) && /[\p{Ll},-]$/u.test(before) && /^\p{Ll}/u.test(text);
  if (gap > Math.max(leading, 1.1) * 1.2 || (isBold(last) && block.length <= 2) !== (isBold(line) && isBold(last)))
    return false;
  const hasEnded = /[.!?:;]["”’)]?$/.test(before);
  const isIndented = block.length > 1 && leftOf(line) - leftOf(last) > 0.7 * line.size;
  return !hasBullet(line) && !(hasEnded && (isIndented || ITEM_START.test(text)));
}

function untaggedBlocks(runs: readonly Run[]): Block[] {
  const lines = linesOf(runs);
  const leading = leadingOf(lines);
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length; ) {
    const table = tableAt(lines, at);
    if (table) {
      blocks.push({ kind: 'table', rows: table.rows });
      at = table.end;
      continue;
    }
    const line = lines[at++];
    const last = blocks.at(-1);
    const open = last && 'lines' in last ? last : undefined;
    const gap = open ? (line.y - (open.lines.at(-1) as Line).y) / line.size : 0;
    const goesOn =
      open?.kind === 'code'
        ? isCode(line) && gap > 0 && gap < 2 * WIDEST_LEADING
        : open && continues(open.lines, line, leading);
    if (open && goesOn) open.lines.push(line);
    else
      blocks.push({
        kind: isCode(line) ? 'code' : hasBullet(line) || isUnmarkedItem(line) ? 'item' : 'text',
        lines: [line],
      });
  }
  return blocks;
}

/** Some programs tag the cells of a row in any order. One that runs from right to left all through is meant so. */
function putInOrder(row: TaggedCell[], leftOfCell: (cell: TaggedCell) => number | undefined): void {
  const placed = row.flatMap((cell, at) =>
    leftOfCell(cell) === undefined ? [] : { cell, at, left: leftOfCell(cell) as number },
  );
  if (placed.every(({ left }, index) => index === 0 || left < placed[index - 1].left)) return;
  for (const [index, { cell }] of placed.toSorted((a, b) => a.left - b.left).entries()) row[placed[index].at] = cell;
}

/** The text of each cell of the tagged tables that hold data. */
function taggedTables(runs: readonly Run[]): Map<TaggedTable, Map<TaggedCell, Run[]>> {
  const tables = new Map<TaggedTable, Map<TaggedCell, Run[]>>();
  for (const run of runs) {
    const cell = run.tag?.cell;
    if (!cell) continue;
    const cells = tables.get(cell.table) ?? new Map<TaggedCell, Run[]>();
    tables.set(cell.table, cells);
    if (!cells.get(cell)?.push(run)) cells.set(cell, [run]);
  }
  for (const [table, cells] of [...tables]) {
    const { rows } = table;
    // One with a single row or column only lays the page out.
    if (rows.length < 2 || rows.every(({ length }) => length < 2)) tables.delete(table);
    for (const row of rows) putInOrder(row, (cell) => cells.get(cell)?.[0].left);
  }
  return tables;
}

export function blocksOf(runs: readonly Run[]): Block[] {
  const parts: (Block | Run[])[] = [];
  const tables = taggedTables(runs);
  const placed = new Set<TaggedTable>();
  for (const run of runs) {
    const table = run.tag?.cell?.table;
    const cells = table && tables.get(table);
    const last = parts.at(-1);
    if (table && cells) {
      if (!placed.has(table)) parts.push({ kind: 'tagged', table, cells });
      placed.add(table);
    } else if (Array.isArray(last)) last.push(run);
    else parts.push([run]);
  }
  return parts.flatMap((part) => (Array.isArray(part) ? untaggedBlocks(part) : part));
}
