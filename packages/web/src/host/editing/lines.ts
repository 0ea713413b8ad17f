// Where a caret can be, for any text that is given as a string with its places on the screen.
import type { Caret, Unit } from '../../bridge/editing.js';

/** A stretch of the text on one line. */
export interface Segment {
  readonly start: number;
  readonly end: number;
  readonly top: number;
  readonly bottom: number;
  /** The x of a caret at each offset from `start` to `end`. */
  readonly edges: readonly number[];
}

export interface PlacedText {
  readonly text: string;
  /** In the order of the text. There are none without geometry. */
  segments(): Segment[];
}

type Line = readonly Segment[];

const WORD = "[\\p{L}\\p{N}\\p{M}_]+(?:['’.][\\p{L}\\p{N}\\p{M}_]+)*";
const WORDS = new RegExp(`${WORD}|[^\\p{L}\\p{N}\\p{M}_\\s]+`, 'gu');
const WORDS_AND_GAPS = new RegExp(`${WORD}|[^\\S\\n]+|[^]`, 'gu');

let graphemes: Intl.Segmenter | undefined;

function characterAt(text: string, at: number): [start: number, end: number] {
  graphemes ??= new Intl.Segmenter();
  const { index = at, segment = '' } = graphemes.segment(text).containing(at) ?? {};
  return [index, index + segment.length];
}

/** What lies between two line breaks. */
export function paragraphAt(text: string, at: number): [start: number, end: number] {
  return [at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1, `${text}\n`.indexOf('\n', at)];
}

function matchesNear(text: string, at: number, pattern: RegExp): [start: number, end: number][] {
  const [start, end] = paragraphAt(text, at);
  return Array.from(text.slice(start, end).matchAll(pattern), ({ index, 0: found }) => [
    start + index,
    start + index + found.length,
  ]);
}

/** What a double click on the character at an offset selects. */
export function wordAt(text: string, at: number): [start: number, end: number] {
  const found = matchesNear(text, at, WORDS_AND_GAPS);
  return found.find(([, end]) => at < end) ?? found.at(-1) ?? [at, at];
}

function stepByWord(text: string, at: number, isBack: boolean): number {
  const words = matchesNear(text, at, WORDS);
  const reached = isBack ? words.findLast(([start]) => start < at)?.[0] : words.find(([, end]) => end > at)?.[1];
  if (reached !== undefined) return reached;
  const boundary = paragraphAt(text, at)[isBack ? 0 : 1];
  return boundary === at ? Math.max(0, Math.min(text.length, at + (isBack ? -1 : 1))) : boundary;
}

function linesOf(placed: PlacedText): Line[] {
  const lines: Segment[][] = [];
  for (const segment of placed.segments()) {
    const last = lines.at(-1)?.at(-1);
    if (last && segment.start <= last.end && (segment.top + segment.bottom) / 2 < last.bottom)
      lines.at(-1)?.push(segment);
    else lines.push([segment]);
  }
  if (lines.length > 0) return lines;
  let start = 0;
  return placed.text.split('\n').map(({ length }, row) => {
    const edges = Array.from({ length: length + 1 }, (_, column) => column);
    start += length + 1;
    return [{ start: start - length - 1, end: start - 1, top: row, bottom: row + 1, edges }];
  });
}

const endOf = (line: Line) => line[line.length - 1].end;

/** With `isOnCharacter`, gives the start of the character that is at x, and otherwise the nearest offset. */
function offsetIn(text: string, line: Line, x: number, isOnCharacter = false): number {
  let [best, distance] = [line[0].start, Infinity];
  for (const { start, edges } of line) {
    for (let i = 0; i < edges.length; i++) {
      if (isOnCharacter && i + 1 < edges.length && edges[i] <= x !== edges[i + 1] <= x) return start + i;
      if (Math.abs(edges[i] - x) < distance || (edges[i] === edges[i - 1] && best === start + i - 1 && x > edges[i]))
        [best, distance] = [start + i, Math.abs(edges[i] - x)];
    }
  }
  return best < text.length ? characterAt(text, best)[0] : best;
}

export function offsetAtPoint(placed: PlacedText, x: number, y: number, isOnCharacter: boolean): number {
  const gap = (from: number, to: number, at: number) => Math.max(0, Math.min(from, to) - at, at - Math.max(from, to));
  // Of lines side by side, as in a table, the nearest across wins.
  const distanceOf = (line: Line) =>
    Math.min(
      ...line.map(({ top, bottom, edges }) => 1e4 * gap(top, bottom, y) + gap(edges[0], edges[edges.length - 1], x)),
    );
  const nearest = linesOf(placed).map((line) => ({ line, distance: distanceOf(line) }));
  const { line } = nearest.reduce((best, each) => (each.distance < best.distance ? each : best));
  return offsetIn(placed.text, line, x, isOnCharacter);
}

export function step(placed: PlacedText, caret: Caret, unit: Unit, isBack: boolean): Caret {
  const { text } = placed;
  const { at } = caret;
  const limit = isBack ? 0 : text.length;
  switch (unit) {
    case 'documentboundary':
      return { at: limit };
    case 'character':
      return { at: at === limit ? at : isBack ? characterAt(text, at - 1)[0] : characterAt(text, at)[1] };
    case 'word':
      return { at: stepByWord(text, at, isBack) };
    case 'paragraphboundary':
      return { at: paragraphAt(text, at)[isBack ? 0 : 1] };
  }
  const lines = linesOf(placed);
  const row = Math.max(
    0,
    caret.endsLine ? lines.findIndex((line) => endOf(line) >= at) : lines.findLastIndex(([{ start }]) => start <= at),
  );
  const line = lines[row];
  if (unit === 'lineboundary')
    return isBack ? { at: line[0].start } : { at: Math.max(at, endOf(line)), endsLine: true };
  const { start, edges } = line.findLast((segment) => segment.start <= at) ?? line[0];
  const x = caret.x ?? edges[Math.max(0, Math.min(at - start, edges.length - 1))];
  const [from, to] = paragraphAt(text, at);
  const beyond = isBack ? lines.findLast(([{ start }]) => start < from) : lines.find(([{ start }]) => start > to);
  const next = unit === 'line' ? lines[isBack ? row - 1 : row + 1] : beyond;
  const reached = next ? offsetIn(text, next, x) : limit;
  return { at: reached, x, endsLine: !!next && reached === endOf(next) };
}
