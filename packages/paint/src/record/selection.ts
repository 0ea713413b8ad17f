// https://drafts.csswg.org/css-pseudo/#highlight-painting
import type { NodeId } from '@lb/dom';
import { fontOf } from '@lb/layout';
import { type Color, fill, group, type Item } from '../display-list.js';
import { type Line, recordGlyphs } from '../fonts/glyphs.js';
import type { Context } from './context.js';
import { CLEAR, WHITE } from './looks.js';

const HIGHLIGHT: Color = [51, 103, 209, 1];

/** Lays the highlight over what a line has drawn. `node` is a text or a field, and the line starts at `start` in it. */
export function withSelection(context: Context, node: NodeId, start: number, line: Line, items: Item[]): Item[] {
  const { recording, dom, styles, selection } = context;
  const offsets = selection?.get(node)?.map((offset) => Math.max(0, Math.min(offset - start, line.text.length)));
  if (!offsets || offsets[0] >= offsets[1]) return items;
  const own = recording.looksOf(line.style);
  if (own.keyword('user-select') === 'none') return items;
  const looks = recording.looksOf(styles.computed(dom.isElement(node) ? node : dom.parent(node), 'selection'));
  const [hasColor, hasBackground] = ['color', 'background-color'].map((property) => looks.isAuthored(property));
  const background = hasBackground ? looks.color('background-color') : hasColor ? CLEAR : HIGHLIGHT;
  const [from, to] = offsets.map((offset) => Math.round(line.x + line.edges[offset]));
  const { ascent, descent } = fontOf(line.style);
  const rect = {
    x: Math.min(from, to),
    y: line.baseline - ascent,
    width: Math.abs(to - from),
    height: ascent + descent,
  };
  const glyphs = recordGlyphs(context, line, hasColor ? looks.currentColor : hasBackground ? own.currentColor : WHITE);
  return [group({ clipOut: rect }, items), group({ clip: rect }, [fill(rect, background), ...glyphs])];
}
