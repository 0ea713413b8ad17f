import type { FloatView } from '../block/floats.js';
import { layOutShrunk } from '../block/flow.js';
import { Box, TextBox } from '../boxes/box.js';
import { edgesOf, resolve } from '../sizing/edges.js';
import type { Space } from '../sizing/lay-out.js';
import { resolveLevels } from './bidi.js';
import { LineBox } from './line-box.js';
import { Break, Piece, pieces } from './pieces.js';
import type { InlineRun } from './run.js';

const TOLERANCE = 1 / 64 + 1e-6;
/** Chromium balances no more lines than this. */
const MAX_BALANCED = 6;

const outerWidth = (box: Box) => box.width + box.edges.marginsAcross;

/** Of the lines of the run that is being laid out. */
const bottoms: number[] = [];

/** The width of the line that `lineEnd` last found, without the white space at its end. */
let foundWidth = 0;

/** The index after the last piece of the line that starts at `start`: the most that fit, or else the fewest that may. */
function lineEnd(start: number, room: number): number {
  const { count, kinds, breaks, widths, spaces } = pieces;
  let width = 0;
  let hanging = 0;
  let best = -1;
  let bestKind: number = Break.Never;
  let bestWidth = 0;
  let end = start;
  for (; end < count; end++) {
    const kind = kinds[end];
    if (kind === Piece.Newline) {
      for (end++; end < count && kinds[end] === Piece.Close; ) width += widths[end++];
      break;
    }
    width += widths[end];
    if (kind <= Piece.Atomic)
      hanging = spaces[end] + (kind === Piece.Text && spaces[end] === widths[end] ? hanging : 0);
    if (best >= 0 && width - hanging > room + TOLERANCE) {
      foundWidth = bestWidth;
      return best;
    }
    if (breaks[end] !== Break.Never && breaks[end] >= bestKind) {
      best = end + 1;
      bestKind = breaks[end];
      bestWidth = width - hanging;
    }
  }
  foundWidth = width - hanging;
  return end;
}

/** `text-wrap: pretty` takes a word down to keep company with a short one that would be alone on the last line. */
function prettyLineEnd(start: number, room: number): number {
  const end = lineEnd(start, room);
  const { count, breaks, widths } = pieces;
  const isLoneWord =
    end < count && count - end < 8 && breaks.subarray(end, count).every((kind) => kind === Break.Never);
  const isShort = isLoneWord && widths.subarray(end, count).reduce((sum, width) => sum + width) < room / 3;
  return isShort && breaks[end - 1] !== Break.Never ? lineEnd(start, foundWidth - 1) : end;
}

/** The narrowest room in which `text-wrap: balance` gets no more lines than in the whole of it. */
function balancedRoom(room: number): number {
  const linesIn = (width: number) => {
    let lines = 0;
    for (let at = 0; at < pieces.count && lines <= MAX_BALANCED; at = lineEnd(at, width)) lines++;
    return lines;
  };
  const lines = linesIn(room);
  if (lines < 2 || lines > MAX_BALANCED) return room;
  let [tooNarrow, enough] = [0, room];
  while (enough - tooNarrow > 1) {
    const middle = (tooNarrow + enough) / 2;
    if (linesIn(middle) > lines) tooNarrow = middle;
    else enough = middle;
  }
  return enough;
}

function floatAt(run: InlineRun, index: number): Box | undefined {
  const item = pieces.kinds[index] === Piece.Aside ? (run.items[pieces.items[index]] as Box) : undefined;
  return item?.traits.floating ? item : undefined;
}

function tallestAtomic(run: InlineRun, start: number, end: number): number {
  let tallest = 0;
  for (let i = start; i < end; i++) {
    const box = pieces.kinds[i] === Piece.Atomic ? (run.items[pieces.items[i]] as Box) : undefined;
    if (box) tallest = Math.max(tallest, box.height + box.edges.marginsDown);
  }
  return tallest;
}

/** Lays out a run from `top` down, in the coordinates of its container. Returns where its last line ends. */
export function layOutLines(run: InlineRun, container: Box, space: Space, floats: FloatView, top: number): number {
  for (const item of run.items) {
    if (item instanceof TextBox) item.rects = item.starts = item.reversed = null;
    else if (!(item instanceof Box)) continue;
    else if (item.kind === 'inline' || item.kind === 'break') {
      item.rects = null;
      item.edges = edgesOf(item, space.width);
    } else if (!item.traits.outOfFlow) layOutShrunk(item, container, space);
  }
  pieces.cut(run, space.width, Math.max(space.width, 0.01), outerWidth);
  const { style, traits } = container;
  const isBidi = pieces.hasRightToLeft || style.direction === 'rtl';
  if (isBidi) resolveLevels(run, container);
  const left = floats.x + container.edges.left;
  const right = left + space.width;
  const limit = style.textWrapStyle === 'balance' ? balancedRoom(space.width) : Infinity;
  const line = new LineBox(run, container, isBidi);
  let y = top;
  let indent = run.isFirst && style.textIndent !== 0 ? resolve(style.textIndent, space.width) : 0;
  /** Floats among the pieces before this one have their places. */
  let placed = 0;
  /** How high the next line is taken to be, for finding the floats beside it. */
  let height = traits.lineHeight;
  run.top = top;
  run.lines = 0;
  for (let start = 0; start < pieces.count; ) {
    const band = floats.space.reachesBelow(floats.y + y)
      ? floats.space.band(floats.y + y, height, left, right)
      : undefined;
    const room = (band ? band.right - band.left : space.width) - indent;
    const end = (style.textWrapStyle === 'pretty' ? prettyLineEnd : lineEnd)(start, Math.min(room, limit));
    const width = foundWidth;
    if (run.hasFloats) {
      // A float goes on the line that it is met on if it fits beside what comes before it, and that line is cut again.
      let next = Math.max(start, placed);
      while (next < end && !floatAt(run, next)) next++;
      const float = next < end ? floatAt(run, next) : undefined;
      const used =
        pieces.widths.subarray(start, next).reduce((sum, each) => sum + each, 0) -
        (next > start ? pieces.spaces[next - 1] : 0);
      if (float && (used <= 0 || used + outerWidth(float) <= room + TOLERANCE)) {
        floats.space.place(float, floats, floats.y + y, left, right);
        placed = next + 1;
        continue;
      }
    }
    if (band && tallestAtomic(run, start, end) > height) {
      height = tallestAtomic(run, start, end);
      continue;
    }
    if (band && band.until < Infinity && width > room + TOLERANCE && width > 0 && traits.wraps) {
      y = band.until - floats.y;
      continue;
    }
    const x = (band?.left ?? left) - floats.x + (style.direction === 'rtl' ? 0 : indent);
    y += line.place(start, end, x, y, room, width);
    for (let index = Math.max(start, placed); run.hasFloats && index < end; index++) {
      const float = floatAt(run, index);
      if (float) floats.space.place(float, floats, floats.y + y, left, right);
    }
    if (line.clear !== 'none') y = Math.max(y, floats.space.clearance(line.clear) - floats.y);
    if (run.lines > 0) bottoms[run.lines - 1] = y;
    start = end;
    indent = 0;
    height = traits.lineHeight;
  }
  run.bottom = y;
  run.bottoms = null;
  for (let count = 1; count < run.lines && !run.bottoms; count++) {
    if (Math.abs(bottoms[count - 1] - run.lineBottom(count)) > TOLERANCE) run.bottoms = bottoms.slice(0, run.lines);
  }
  return y;
}
