import { Box, Flag } from '../boxes/box.js';
import { resolve } from '../sizing/edges.js';
import type { Widths } from '../sizing/intrinsic.js';
import { contribution } from '../sizing/sizes.js';
import { Break, Piece, pieces } from './pieces.js';
import type { InlineRun } from './run.js';

/** The widest line if lines end at every break (`everywhere`) or only where they must. */
function widestLine(run: InlineRun, indent: number, everywhere: boolean, widthOf: (box: Box) => number): number {
  const { count, kinds, breaks, widths, spaces, items } = pieces;
  let widest = 0;
  let line = indent;
  let hanging = 0;
  for (let i = 0; i < count; i++) {
    const kind = kinds[i];
    const item = run.items[items[i]];
    if (kind === Piece.Aside && (item as Box).traits.floating) {
      if (everywhere) widest = Math.max(widest, widthOf(item as Box));
      else line += Math.max(0, widthOf(item as Box));
    }
    line += kind === Piece.Atomic ? widthOf(item as Box) : widths[i];
    if (kind === Piece.Text || kind === Piece.Atomic)
      hanging = spaces[i] + (kind === Piece.Text && spaces[i] === widths[i] ? hanging : 0);
    if (kind === Piece.Newline || (everywhere && breaks[i] !== Break.Never)) {
      widest = Math.max(widest, line - hanging);
      line = hanging = 0;
    }
  }
  return Math.max(widest, line - hanging);
}

const least = (box: Box) => contribution(box, 0);
const most = (box: Box) => contribution(box, Infinity);
const later = () => 0;

/** `floats` is the width of those that stand before the first line. */
export function lineWidths(run: InlineRun, container: Box, floats: number): Widths {
  // Measuring a box cuts its own runs, so all must be measured before this one is cut.
  for (const item of run.items) {
    if (!(item instanceof Box) || !item.is(Flag.Independent) || item.kind === 'inline' || item.traits.outOfFlow)
      continue;
    least(item);
    most(item);
  }
  const indent = run.isFirst ? resolve(container.style.textIndent, 0) : 0;
  pieces.cut(run, 0, 0, later);
  const min = widestLine(run, indent, true, least);
  // Cutting words into characters loses their kerning.
  if (pieces.hasCutWords) pieces.cut(run, 0, Infinity, later);
  return { min, max: widestLine(run, indent + floats, false, most) };
}
