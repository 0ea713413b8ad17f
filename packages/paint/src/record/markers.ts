// The markers of list items. Chromium draws bullets and triangles itself.
import type { ComputedStyle } from '@lb/css';
import { fontOf, type Rect } from '@lb/layout';
import { type Box, type Frames, PSEUDO, type TextBox } from '@lb/layout/boxes';
import { fill, type Item, stroke } from '../display-list.js';
import { baseOf } from './backgrounds.js';
import type { Context } from './context.js';
import { imageOf } from './images.js';
import { ellipse, polygon } from './shapes.js';
import { labelOf, recordLine } from './text.js';

/** Between an outside marker and its item. */
const GAP = 7;

/** `top` is that of the marker's font. Undefined for a marker that is text. */
function recordSymbol({ recording }: Context, style: ComputedStyle, x: number, top: number): Item[] | undefined {
  const type = style.listStyleType;
  const { ascent } = fontOf(style);
  const color = recording.looksOf(style).currentColor;
  if (type === 'disclosure-open' || type === 'disclosure-closed') {
    const [size, y] = [style.fontSize * 0.66, top + ascent - style.fontSize * 0.66];
    const corners = type === 'disclosure-open' ? [0, 0.07, 0.5, 0.93, 1, 0.07] : [0, 0, 0.86, 0.5, 0, 1];
    return [fill(polygon(corners.map((share, index) => (index % 2 ? y : x) + share * size)), color)];
  }
  const twoThirds = Math.floor((ascent * 2) / 3);
  const size = (twoThirds + 1) >> 1;
  const [left, y] = [Math.round(x + 1), Math.round(top + ((3 * (ascent - twoThirds)) >> 1))];
  if (type === 'square') return [fill({ x: left, y, width: size, height: size }, color)];
  const disc = ellipse(left + size / 2, y + size / 2, size / 2);
  return type === 'disc' ? [fill(disc, color)] : type === 'circle' ? [stroke(disc, color, { width: 1 })] : undefined;
}

export function recordInsideMarker(context: Context, { style }: TextBox, rect: Rect): Item[] {
  return recordSymbol(context, style, rect.x - 1, rect.y) ?? [];
}

export function recordOutsideMarker(context: Context, frames: Frames, item: Box): Item[] {
  if (item.style.listStylePosition !== 'outside' || item.is(PSEUDO) || item.isScrollContainer) return [];
  const { recording, styles, document } = context;
  const looks = recording.looksOf(item.style);
  const [token] = looks.tokens('list-style-image');
  if (item.style.listStyleType === 'none' && token.keyword === 'none') return [];
  const style = styles.computed(item.node, 'marker');
  const { ascent } = fontOf(style);
  const { x, y } = frames.of(item);
  const baseline = y + (Number.isNaN(item.baseline) ? item.edges.top + item.traits.above : item.baseline + item.shift);
  const isOnRight = item.style.direction === 'rtl';
  const leftOf = (width: number, gap: number) => (isOnRight ? x + item.width + gap : x - gap - width);
  const image = imageOf(context, token, looks, baseOf(context, item, 'list-style-image'));
  if (image?.size) {
    const { width, height } = image.size;
    return image.record({ x: Math.round(leftOf(width, GAP)), y: Math.round(baseline - height), width, height });
  }
  const text = recording.scene.layoutOf(document).generatedText(item.node, 'marker');
  const symbol =
    typeof style.content === 'object'
      ? undefined
      : recordSymbol(context, style, leftOf(Math.floor((ascent * 2) / 3), GAP + 1), baseline - ascent);
  return symbol ?? recordLine(context, labelOf(text, style, leftOf(0, 0), baseline, Number(!isOnRight)));
}
