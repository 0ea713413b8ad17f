// Runs become lines, and a line falls into cells where it has wide gaps.
import type { Run } from '../model.js';

/** In ems. */
const COLUMN_GAP = 0.95;
/** A cell of a table wraps to at most so many lines. */
const DEEPEST_CELL = 8;
export const BULLET = /^([•◦▪▫■□●○‣⁃∙·*–—\-➢➤►✓\uf000-\uf0ff])$/;
export const NUMBER = /^(\(?(\d{1,3}(\.\d+)*|[a-z]|[ivx]{1,4})[.)]?|\[\d+\])$/i;

/** A stretch of text without a wide gap. It has several lines only if it has wrapped inside a table. */
export interface Cell {
  readonly lines: Run[][];
  left: number;
  right: number;
}

export interface Line {
  readonly cells: Cell[];
  /** The baseline and size of most of its text, and the lowest baseline of its cells. */
  y: number;
  size: number;
  bottom: number;
  readonly turn: number;
}

export const runsOf = ({ cells }: Line): Run[] => cells.flatMap(({ lines }) => lines.flat());
export const leftOf = ({ cells }: Line): number => cells.reduce((least, { left }) => Math.min(least, left), Infinity);
export const rightOf = ({ cells }: Line): number => cells.reduce((most, { right }) => Math.max(most, right), -Infinity);
export const plainText = (runs: readonly Run[]): string => runs.map(({ text }) => text).join(' ');
export const overlaps = (one: Pick<Cell, 'left' | 'right'>, other: Pick<Cell, 'left' | 'right'>): boolean =>
  one.left < other.right && other.left < one.right;

/** Puts the lines of a cell below those of another. */
export function stack(upper: Cell, lower: Cell): void {
  upper.lines.push(...lower.lines);
  [upper.left, upper.right] = [Math.min(upper.left, lower.left), Math.max(upper.right, lower.right)];
}

/** Raised and lowered text is on its line too. */
const isOn = (line: Line, run: Run) =>
  line.turn === run.turn && Math.abs(line.y - run.y) < 0.62 * Math.max(line.size, run.size);

function append(line: Line, run: Run): void {
  const cell = line.cells.at(-1) as Cell;
  const runs = cell.lines.at(-1) as Run[];
  const gap = Math.max(run.left - cell.right, cell.left - run.right);
  const isMarker = line.cells.length === 1 && runs.length === 1 && BULLET.test(runs[0].text) && gap < 3 * run.size;
  if (gap > COLUMN_GAP * Math.max(line.size, run.size) && !isMarker)
    line.cells.push({ lines: [[run]], left: run.left, right: run.right });
  else {
    runs.push(run);
    [cell.left, cell.right] = [Math.min(cell.left, run.left), Math.max(cell.right, run.right)];
  }
  // It may have begun with a footnote's number.
  if (run.size > line.size && runs.length <= 2 && line.cells.length === 1)
    Object.assign(line, { y: run.y, bottom: run.y, size: run.size });
}

/** A table is often drawn cell by cell. Text that goes back up, and further right, shows the last lines to have been one cell. */
function resumeRow(lines: Line[], run: Run): boolean {
  for (let at = lines.length - 2; at >= Math.max(0, lines.length - DEEPEST_CELL); at--) {
    const [row, below] = [lines[at], lines[at + 1]];
    const cell = row.cells.at(-1) as Cell;
    if (below.cells.length > 1 || below.y <= row.y || rightOf(below) > run.left || !overlaps(cell, below.cells[0]))
      return false;
    if (Math.abs(row.y - run.y) > run.size / 5 || rightOf(row) > run.left) continue;
    for (const line of lines.splice(at + 1)) {
      stack(cell, line.cells[0]);
      row.bottom = Math.max(row.bottom, line.y);
    }
    row.cells.push({ lines: [[run]], left: run.left, right: run.right });
    return true;
  }
  return false;
}

export function linesOf(runs: readonly Run[]): Line[] {
  const lines: Line[] = [];
  for (const run of runs) {
    const last = lines.at(-1);
    if (last && isOn(last, run)) append(last, run);
    else if (!resumeRow(lines, run)) {
      const { y, size, turn, left, right } = run;
      lines.push({ cells: [{ lines: [[run]], left, right }], y, bottom: y, size, turn });
    }
  }
  return runs.some(({ isRightToLeft }) => isRightToLeft) ? inReadingOrder(lines) : lines;
}

/** PDFium turns words round rightly, but may reverse the parts of a line that runs both ways, or two whole lines. */
function inReadingOrder(lines: Line[]): Line[] {
  const lengthOf = (runs: Run[], way: boolean) =>
    runs.reduce((sum, run) => sum + (run.isRightToLeft === way ? run.text.length : 0), 0);
  for (const [at, line] of lines.entries()) {
    for (const runs of line.cells.flatMap((cell) => cell.lines)) {
      if (lengthOf(runs, true) === 0) continue;
      const isBackwards = lengthOf(runs, true) > lengthOf(runs, false);
      runs.sort((a, b) => (isBackwards ? b.left - a.left : a.left - b.left));
      for (let start = 0, end = 1; start < runs.length; start = end++) {
        if (runs[start].isRightToLeft !== !isBackwards) continue;
        while (runs[end]?.isRightToLeft === !isBackwards) end++;
        runs.splice(start, end - start, ...runs.slice(start, end).reverse());
      }
    }
    const isAbove = (other: Line) =>
      line.y < other.y && other.y - line.y < DEEPEST_CELL * 2 * line.size && overlaps(line.cells[0], other.cells[0]);
    for (let to = at; to > 0 && isAbove(lines[to - 1]); to--) [lines[to - 1], lines[to]] = [line, lines[to - 1]];
  }
  return lines;
}
