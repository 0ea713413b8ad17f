import { type ComputedStyle, tabSize } from '@lb/css';
import type { TextBox } from '../boxes/box.js';
import type { Rect, TextFragment } from '../layout.js';
import { fontOf } from './font.js';

const [TAB, LINE_FEED, RETURN, SPACE] = [9, 10, 13, 32];

/** How far along its line each offset of a line's text is, from 0 to its length. */
export function caretAdvances(line: string, style: ComputedStyle, keepsSpaces: boolean): number[] {
  const font = fontOf(style);
  const advances = [0];
  let [x, before] = [0, 0];
  for (const character of line) {
    const code = character.codePointAt(0) as number;
    const isSpace = code === SPACE || code === TAB || code === LINE_FEED || code === RETURN;
    if (code === TAB && keepsSpaces) {
      const stop = tabSize(style, font.advance(SPACE));
      x += stop > 0 ? stop - (x % stop) : 0;
    } else if (!isSpace || (keepsSpaces ? code === SPACE : before !== SPACE)) {
      const shown = isSpace ? SPACE : code;
      const advance = font.advance(shown);
      x += before ? font.kerning(before, shown) : 0;
      advances[advances.length - 1] = x;
      x += advance + (advance > 0 ? style.letterSpacing : 0) + (isSpace ? style.wordSpacing : 0);
    }
    before = isSpace ? SPACE : code;
    for (let unit = 0; unit < character.length; unit++) advances.push(x);
  }
  return advances;
}

/** `rects` are those of the box's lines in the viewport. */
export function fragmentsOf(
  { text, style, starts, reversed, rects: local }: TextBox,
  rects: readonly Rect[],
): TextFragment[] {
  const hangs = style.whiteSpaceCollapse === 'preserve' || style.whiteSpaceCollapse === 'break-spaces';
  return rects.slice(0, starts?.length ?? 1).map((rect, index) => {
    const [start, end] = [starts?.[index] ?? 0, starts?.[index + 1] ?? text.length];
    const line = text.slice(start, end);
    const advances = caretAdvances(line, style, hangs);
    const width = local?.[4 * index + 2] ?? 0;
    // Justifying widens a line, which is spread evenly here. Spaces at its end may reach past it.
    const stretch = Math.max(1, width / (advances[line.length] || 1));
    const scale = width > 0 ? rect.width / width : 1;
    const isReversed = reversed?.includes(start);
    const edges = advances.map((advance) => {
      const along = scale * (hangs ? stretch * advance : Math.min(width, stretch * advance));
      return isReversed ? rect.x + rect.width - along : rect.x + along;
    });
    return { start, end, rect, edges };
  });
}
