// https://drafts.csswg.org/css-writing-modes/#bidi-algo. bidi-js gives the levels, and this orders a line's pieces by them.
import type { ComputedStyle } from '@lb/css';
import bidiJs, { type Bidi } from 'bidi-js';
import { type Box, Flag, TextBox } from '../boxes/box.js';
import { caretAdvances } from '../text/carets.js';
import { Break, Piece, pieces } from './pieces.js';
import { Close, type InlineRun } from './run.js';

// Its types describe its ES module, and Node loads its CommonJS one.
const createBidi = bidiJs as unknown as () => Bidi;
let bidi: Bidi | undefined;

/** Of the pieces of the run that is being laid out: each one's level, and that of its paragraph. */
export const levels: number[] = [];
export const paragraphLevels: number[] = [];

/** The control characters that stand for the start and the end of an inline box. */
function controlsOf({ unicodeBidi, direction }: ComputedStyle): readonly [string, string] {
  const [embed, override, isolate] = direction === 'rtl' ? '\u202b\u202e\u2067' : '\u202a\u202d\u2066';
  const controls = {
    normal: ['', ''],
    embed: [embed, '\u202c'],
    'bidi-override': [override, '\u202c'],
    isolate: [isolate, '\u2069'],
    'isolate-override': [isolate + override, '\u202c\u2069'],
    plaintext: ['\u2068', '\u2069'],
  } as const;
  return controls[unicodeBidi];
}

/** The run as one string, and where in it each item is. */
function textOf(run: InlineRun, { style }: Box): { text: string; offsets: number[] } {
  const own = style.unicodeBidi.endsWith('override') ? controlsOf(style)[0].slice(-1) : '';
  const open = [own, ...run.continued.map((box) => controlsOf(box.style)[0])];
  let text = open.join('');
  const offsets = run.items.map((item) => {
    const offset = text.length;
    if (item instanceof TextBox)
      text += item.style.whiteSpaceCollapse === 'collapse' ? item.text.replace(/[\t\n\r]/g, ' ') : item.text;
    else if (item instanceof Close) {
      open.pop();
      text += controlsOf(item.box.style)[1];
    } else if (item.kind === 'inline') text += open[open.push(controlsOf(item.style)[0]) - 1];
    else text += item.kind === 'break' && !item.is(Flag.SoftBreak) ? `\n${open.join('')}` : '\ufffc';
    return offset;
  });
  return { text, offsets };
}

/** Cuts the pieces further, so that each has one level. */
export function resolveLevels(run: InlineRun, container: Box): void {
  const { text, offsets } = textOf(run, container);
  const { direction, unicodeBidi } = container.style;
  bidi ??= createBidi();
  const found = bidi.getEmbeddingLevels(`${text} `, unicodeBidi === 'plaintext' ? 'auto' : direction);
  const { count } = pieces;
  const [kinds, breaks, items, starts, widths, spaces, codes] = (
    ['kinds', 'breaks', 'items', 'starts', 'widths', 'spaces', 'codes'] as const
  ).map((column) => pieces[column].slice(0, count));
  pieces.count = levels.length = paragraphLevels.length = 0;
  let paragraph = 0;
  for (let i = 0; i < count; i++) {
    const [item, offset] = [run.items[items[i]], offsets[items[i]]];
    while (found.paragraphs[paragraph].end < offset + starts[i]) paragraph++;
    const add = (from: number, width: number, space: number, code: number) => {
      pieces.add(kinds[i], items[i], width, space, code, from);
      levels.push(found.levels[offset + from]);
      paragraphLevels.push(found.paragraphs[paragraph].level);
    };
    let [from, used, code] = [starts[i], 0, codes[i]];
    if (kinds[i] === Piece.Text && item instanceof TextBox && item.fixedWidth < 0) {
      const end = items[i + 1] === items[i] ? starts[i + 1] : item.text.length;
      let advances: number[] | undefined;
      for (let at = from + 1; at < end; at++) {
        if (found.levels[offset + at] === found.levels[offset + from]) continue;
        advances ??= caretAdvances(item.text.slice(starts[i], end), item.style, false);
        add(from, advances[at - starts[i]] - used, 0, code);
        [from, used, code] = [at, advances[at - starts[i]], item.text.charCodeAt(at)];
      }
    }
    const isSpace = used > 0 && spaces[i] > 0 && code <= 32;
    add(from, widths[i] - used, isSpace ? widths[i] - used : spaces[i], code);
    if (breaks[i] !== Break.Never) pieces.breaks[pieces.count - 1] = breaks[i];
  }
}

/** https://www.unicode.org/reports/tr9/#L2 */
function reorder(order: number[]): number[] {
  for (let level = order.reduce((most, index) => Math.max(most, levels[index]), 0); level > 0; level--) {
    for (let first = 0; first < order.length; first++) {
      let last = first;
      if (levels[order[first]] < level) continue;
      while (levels[order[last + 1]] >= level) last++;
      for (let [a, b] = [first, last]; a < b; a++, b--) [order[a], order[b]] = [order[b], order[a]];
      first = last;
    }
  }
  return order;
}

/** The pieces of a line from left to right. The edges of an inline box go round all that it has on the line. */
export function visualOrder(run: InlineRun, start: number, end: number): number[] {
  const { kinds, items } = pieces;
  const all = Array.from({ length: end - start }, (_, offset) => start + offset);
  const isEmptyBox = (index: number) =>
    kinds[index] === Piece.Open && (index + 1 === end || kinds[index + 1] === Piece.Close);
  const content = all.filter(
    (index) => isEmptyBox(index) || (kinds[index] !== Piece.Open && kinds[index] !== Piece.Close),
  );
  const places = new Map(reorder(content).map((index, place) => [index, place]));
  type Extent = { open?: number; left: number; right: number };
  const stack: Extent[] = [{ left: Infinity, right: -Infinity }];
  const finish = (close?: number) => {
    const inner = stack.length > 1 ? (stack.pop() as Extent) : stack[0];
    const { open } = inner;
    const item = run.items[items[open ?? close ?? start]] as Box | Close;
    // Each box reaches a little further than those inside it.
    const edges = inner.left > inner.right ? [0, 0] : [inner.left - 1e-4, inner.right + 1e-4];
    const outer = stack[stack.length - 1];
    [outer.left, outer.right] = [Math.min(outer.left, edges[0]), Math.max(outer.right, edges[1])];
    if ((item instanceof Close ? item.box : item).style.direction === 'rtl') edges.reverse();
    if (open !== undefined) places.set(open, edges[0]);
    if (close !== undefined) places.set(close, edges[1]);
  };
  for (const index of all) {
    if (kinds[index] === Piece.Open) stack.push({ open: index, left: Infinity, right: -Infinity });
    const [place, top] = [places.get(index), stack[stack.length - 1]];
    if (place !== undefined) [top.left, top.right] = [Math.min(top.left, place), Math.max(top.right, place)];
    if (kinds[index] === Piece.Close) finish(index);
  }
  while (stack.length > 1) finish();
  return all.sort((a, b) => (places.get(a) as number) - (places.get(b) as number));
}
