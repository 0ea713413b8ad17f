// https://html.spec.whatwg.org/#text-preparation-algorithm
import type { Rect } from '@lb/layout';
import { group, type Ink, type Item, type Pen } from '../display-list.js';
import { type Line, recordGlyphs } from '../fonts/glyphs.js';
import type { Context } from '../record/context.js';
import type { TextStep } from './drawing.js';
import { baselineBelowAnchor, shareBeforeAnchor, type TextState, textStyleOf } from './styles.js';

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}]/u;
const LEFT_TO_RIGHT = /[^\P{L}\p{sc=Hebrew}\p{sc=Arabic}]/u;

/** At the origin, with the advances of the fonts that draw it. */
function lineOf({ fonts }: Context, text: string, state: TextState): Line & { readonly width: number } {
  const style = textStyleOf(state);
  const choose = fonts.chooserFor(style);
  const edges = [0];
  let [width, before] = [0, 0];
  for (const character of text) {
    const code = character.codePointAt(0) as number;
    const { typeface } = choose(code);
    width += before ? typeface.kerning(before, code) * style.fontSize : 0;
    edges[edges.length - 1] = width;
    width += typeface.advanceOf(code) * style.fontSize + style.letterSpacing + (code === 32 ? style.wordSpacing : 0);
    edges.push(...Array(character.length).fill(width));
    before = code;
  }
  const isReversed = RIGHT_TO_LEFT.test(text) && !LEFT_TO_RIGHT.test(text);
  return { text, style, x: 0, baseline: 0, width, isReversed, edges: isReversed ? edges.map((x) => width - x) : edges };
}

export function recordText(context: Context, step: TextStep, state: TextState, ink: Ink, pen?: Pen): Item[] {
  const line = lineOf(context, step.text, state);
  const squeeze = Math.min(1, step.maxWidth / line.width);
  const x = step.x - shareBeforeAnchor(state) * line.width * squeeze;
  const items = recordGlyphs(context, { ...line, x, baseline: step.y + baselineBelowAnchor(state) }, ink, { pen });
  return squeeze < 1 ? [group({ matrix: [squeeze, 0, 0, 1, x - squeeze * x, 0] }, items)] : items;
}

/** What the glyphs cover, from the start of their alphabetic baseline, and how far they advance. */
export function inkBoundsOf(context: Context, text: string, state: TextState): Rect & { advance: number } {
  const { style, edges, isReversed, width: advance } = lineOf(context, text, state);
  const choose = context.fonts.chooserFor(style);
  let [left, top, right, bottom, at] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  for (const character of text) {
    const code = character.codePointAt(0) as number;
    const { x, y, width, height } = choose(code).typeface.boundsOf(code, style.fontSize);
    const start = edges[isReversed ? at + character.length : at] + x;
    at += character.length;
    if (width === 0) continue;
    [left, right] = [Math.min(left, start), Math.max(right, start + width)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y + height)];
  }
  if (!(left < right)) return { x: 0, y: 0, width: 0, height: 0, advance };
  return { x: left, y: top, width: right - left, height: bottom - top, advance };
}
