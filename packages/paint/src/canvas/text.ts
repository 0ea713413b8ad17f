// https://html.spec.whatwg.org/#text-preparation-algorithm
import type { Rect } from '@lb/layout';
import { group, type Ink, type Item, type Pen } from '../display-list.js';
import { type Line, recordGlyphs } from '../fonts/glyphs.js';
import type { Context } from '../record/context.js';
import type { TextStep } from './drawing.js';
import { baselineBelowAnchor, shareBeforeAnchor, type TextState, textStyleOf } from './styles.js';

/** From one letter that is written from right to left to the last before a letter or digit that is not. */
const RIGHT_TO_LEFT = /([\p{sc=Hebrew}\p{sc=Arabic}](?:[^\p{L}\d]{0,9}[\p{sc=Hebrew}\p{sc=Arabic}])*)/u;

/** At the origin, with the advances of the fonts that draw it. */
function lineOf(
  { fonts }: Context,
  text: string,
  state: TextState,
  isReversed = false,
): Line & { readonly width: number } {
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
  return { text, style, x: 0, baseline: 0, width, isReversed, edges: isReversed ? edges.map((x) => width - x) : edges };
}

export function recordText(context: Context, step: TextStep, state: TextState, ink: Ink, pen?: Pen): Item[] {
  const lines = step.text.split(RIGHT_TO_LEFT).map((part, index) => lineOf(context, part, state, index % 2 === 1));
  if (state.direction === 'rtl') lines.reverse();
  const width = lines.reduce((sum, line) => sum + line.width, 0);
  const squeeze = Math.min(1, step.maxWidth / width);
  const [x, baseline] = [step.x - shareBeforeAnchor(state) * width * squeeze, step.y + baselineBelowAnchor(state)];
  let end = x;
  const items = lines.flatMap((line) => {
    end += line.width;
    return recordGlyphs(context, { ...line, x: end - line.width, baseline }, ink, { pen, isSubpixel: true });
  });
  return squeeze < 1 ? [group({ matrix: [squeeze, 0, 0, 1, x - squeeze * x, 0] }, items)] : items;
}

/** What the glyphs cover, from the start of their alphabetic baseline, and how far they advance. */
export function inkBoundsOf(context: Context, text: string, state: TextState): Rect & { advance: number } {
  const { style, edges, width: advance } = lineOf(context, text, state);
  const choose = context.fonts.chooserFor(style);
  let [left, top, right, bottom, at] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  for (const character of text) {
    const code = character.codePointAt(0) as number;
    const { x, y, width, height } = choose(code).typeface.boundsOf(code, style.fontSize);
    const start = edges[at] + x;
    at += character.length;
    if (width === 0) continue;
    [left, right] = [Math.min(left, start), Math.max(right, start + width)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y + height)];
  }
  if (!(left < right)) return { x: 0, y: 0, width: 0, height: 0, advance };
  return { x: left, y: top, width: right - left, height: bottom - top, advance };
}
