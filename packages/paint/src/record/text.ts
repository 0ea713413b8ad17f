import type { ComputedStyle } from '@lb/css';
import { caretAdvances, fontOf, type Rect, textWidth } from '@lb/layout';
import type { Box, Frames, TextBox } from '@lb/layout/boxes';
import { type Color, fill, group, type Item, stroke } from '../display-list.js';
import { type Line, recordGlyphs } from '../fonts/glyphs.js';
import type { Context } from './context.js';
import { darkened, type Looks } from './looks.js';
import { withSelection } from './selection.js';

const ELLIPSIS = '…';

/** The styles whose decorations reach a text: https://drafts.csswg.org/css-text-decor/#line-decoration */
function decorators(looks: Looks): Looks[] {
  const found: Looks[] = [];
  for (let each: Looks | null = looks; each; each = each.parent) {
    const { display, position, float } = each.style;
    if (each.keyword('text-decoration-line') !== 'none' && display !== 'contents') found.push(each);
    if (display.startsWith('inline-') || position === 'absolute' || position === 'fixed' || float !== 'none') break;
  }
  return found;
}

function recordDecorations({ recording }: Context, { style, x, baseline, edges }: Line, areOver: boolean): Item[] {
  const { ascent } = fontOf(style);
  const [left, width] = [x + Math.min(edges[0], edges.at(-1) ?? 0), Math.abs((edges.at(-1) ?? 0) - edges[0])];
  return decorators(recording.looksOf(style)).flatMap((looks) => {
    const given = looks.pixels(looks.tokens('text-decoration-thickness')[0]);
    const height = Math.max(1, given === undefined ? Math.floor(looks.style.fontSize / 10) : Math.round(given));
    const gap = looks.pixels(looks.tokens('text-underline-offset')[0]) ?? Math.max(1, Math.ceil(height / 2));
    const tops: Record<string, number | undefined> = areOver
      ? { 'line-through': baseline - ascent / 3 - height / 2 }
      : { underline: baseline + gap, overline: baseline - ascent - height };
    const [color, kind] = [looks.color('text-decoration-color'), looks.keyword('text-decoration-style')];
    return looks.tokens('text-decoration-line').flatMap(({ keyword }): Item[] => {
      const y = Math.round(tops[keyword] ?? Number.NaN);
      if (Number.isNaN(y)) return [];
      const middle = `M${left} ${y + height / 2}`;
      if (kind === 'wavy') {
        const waves = `q${2 * height} ${3 * height} ${4 * height} 0${`t${4 * height} 0`.repeat(Math.min(1000, width / 4 / height))}`;
        return [stroke({ path: middle + waves }, color, { width: height })];
      }
      if (kind === 'dotted' || kind === 'dashed') {
        const dashes = kind === 'dotted' ? [height, height] : [3 * height, 2 * height];
        return [stroke({ path: `${middle}h${width}` }, color, { width: height, dashes })];
      }
      return (kind === 'double' ? [y, y + height + 1] : [y]).map((top) =>
        fill({ x: left, y: top, width, height }, color),
      );
    });
  });
}

/** As in Chromium, which darkens light text when it leaves the backgrounds out. */
function legibleOnWhite(color: Color): Color {
  const [red, green, blue] = color;
  return Math.hypot(255 - red, 255 - green, 255 - blue) > 255 ? color : darkened(color);
}

/** One line in one style, with its shadows and decorations. `ink` gives the bare glyphs in that colour. */
export function recordLine(context: Context, line: Line, ink?: Color): Item[] {
  if (ink) return recordGlyphs(context, line, ink);
  const looks = context.recording.looksOf(line.style);
  const own = looks.color('-webkit-text-fill-color');
  const color = looks.savesInk ? legibleOnWhite(own) : own;
  return [
    ...looks
      .shadows('text-shadow')
      .flatMap(({ x, y, blur, color }) =>
        recordGlyphs(context, { ...line, x: line.x + x, baseline: line.baseline + y }, color, { blur, isEcho: true }),
      ),
    ...recordDecorations(context, line, false),
    ...(color[3] > 0 ? recordGlyphs(context, line, color) : []),
    ...recordDecorations(context, line, true),
  ];
}

/** Text that no box holds, such as a control's. `align` is the share of its width that lies before `x`. */
export function labelOf(text: string, style: ComputedStyle, x: number, baseline: number, align = 0): Line {
  const edges = caretAdvances(text, style, true);
  return { text, style, edges, x: x - align * edges[text.length], baseline };
}

/** Where a line must end in an ellipsis, by `text-overflow` or a clamp. */
function limitOf({ recording }: Context, frames: Frames, text: TextBox, index: number, rect: Rect) {
  let block = text.parent as Box;
  while (block.kind === 'inline' && block.parent) block = block.parent;
  const { style, edges } = block;
  if (style.overflowX === 'visible' || style.direction === 'rtl') return undefined;
  const { x, y } = frames.of(block);
  const right = x + block.width - edges.right;
  if (style.webkitLineClamp !== 'none') {
    const [next, bottom] = [frames.localRects(text)[index + 1], y + block.height - edges.bottom];
    if (next && rect.y + rect.height / 2 < bottom && next.y + next.height / 2 > bottom) return right;
  }
  const overflows =
    rect.x + rect.width > right + 0.5 && recording.looksOf(style).keyword('text-overflow') === 'ellipsis';
  return overflows ? right : undefined;
}

function withEllipsis(line: Line, right: number): Line | undefined {
  const width = textWidth(ELLIPSIS, line.style);
  const length = Math.min(
    line.text.length,
    line.edges.findLastIndex((edge) => line.x + edge + width <= right),
  );
  if (length < 0) return undefined;
  const edges = line.edges.slice(0, length + 1);
  return { ...line, text: line.text.slice(0, length) + ELLIPSIS, edges: [...edges, edges[length] + width] };
}

/** What a text has on one line. */
export function recordFragment(
  context: Context,
  frames: Frames,
  box: TextBox,
  index: number,
  rect: Rect,
  ink?: Color,
): Item[] {
  const { style, starts, reversed } = box;
  const start = starts?.[index] ?? 0;
  const keepsSpaces = style.whiteSpaceCollapse === 'preserve' || style.whiteSpaceCollapse === 'break-spaces';
  const isVertical = style.writingMode !== 'horizontal-tb';
  const length = isVertical ? rect.height : rect.width;
  let text = box.text.slice(start, starts?.[index + 1]);
  let edges = caretAdvances(text, style, keepsSpaces);
  if (style.fontSize === 0) return [];
  if (edges[text.length] > length + 0.5) {
    text = text.replace(/[ \t\r\n]+$/, '');
    edges = edges.slice(0, text.length + 1);
  }
  const spare = length - edges[text.length];
  if (style.textAlign === 'justify' && spare > 0.5) {
    const gaps = new Set([...text.matchAll(/\s+/g)].map((match) => match.index));
    let passed = 0;
    edges = edges.map((edge, at) => {
      passed += Number(gaps.has(at - 1));
      return edge + (spare * passed) / (gaps.size || 1);
    });
  }
  const isReversed = reversed?.includes(start);
  if (isReversed) edges = edges.map((edge) => length - edge);
  const { ascent } = fontOf(style);
  if (isVertical) {
    const items = recordLine(context, { text, style, edges, x: 0, baseline: ascent, isReversed }, ink);
    const isUpwards = style.writingMode === 'sideways-lr';
    return [
      group(
        { matrix: isUpwards ? [0, -1, 1, 0, rect.x, rect.y + length] : [0, 1, -1, 0, rect.x + rect.width, rect.y] },
        items,
      ),
    ];
  }
  const whole: Line = { text, style, edges, x: rect.x, baseline: rect.y + ascent, isReversed };
  const limit = limitOf(context, frames, box, index, rect);
  const line = limit === undefined ? whole : withEllipsis(whole, limit);
  if (!line) return [];
  const items = recordLine(context, line, ink);
  return ink ? items : withSelection(context, box.node, start, line, items);
}
