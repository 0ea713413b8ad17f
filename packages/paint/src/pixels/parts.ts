// What a PDF needs of Skia.
import type { Rect } from '@lb/layout';
import type { BitmapItem, ImageItem, Item } from '../display-list.js';
import { Extents } from './extent.js';
import { draw, encode, withStock } from './picture.js';

const MOST_PIXELS = 12_000_000;

function pngOf(item: Item, bounds: Rect, scale: number, lacks: Set<string>): Uint8Array {
  return encode(draw([item], { bounds, scale, backdrop: [0, 0, 0, 0] }, lacks), { format: 'png' });
}

/** As much of an item as lies in a rectangle. Undefined if none of it does. */
export function pngOfPart(item: Item, visible: Rect, wanted: number, lacks: Set<string>) {
  const extent = withStock(lacks, (stock) => new Extents(stock).of(item));
  const [left, top] = [Math.max(extent[0], visible.x), Math.max(extent[1], visible.y)];
  const [right, bottom] = [
    Math.min(extent[2], visible.x + visible.width),
    Math.min(extent[3], visible.y + visible.height),
  ];
  if (!(left < right && top < bottom && wanted > 0)) return undefined;
  const scale = Math.min(wanted, Math.sqrt(MOST_PIXELS / (right - left) / (bottom - top)));
  const [x, y] = [Math.floor(left * scale), Math.floor(top * scale)];
  const [width, height] = [Math.ceil(right * scale) - x, Math.ceil(bottom * scale) - y];
  const rect = { x: x / scale, y: y / scale, width: width / scale, height: height / scale };
  return { rect, file: pngOf(item, { x, y, width, height }, scale, lacks) };
}

/** With no more pixels than it has, or than it needs at this scale. Undefined if it is damaged. */
export function pngOfImage(item: ImageItem | BitmapItem, scale: number, lacks: Set<string>): Uint8Array | undefined {
  const size = withStock(lacks, (stock) => {
    const image = item.kind === 'image' ? stock.image(item) : stock.bitmap(item.bitmap);
    return image && [image.width(), image.height()];
  });
  if (!size) return undefined;
  const share = Math.min(1, (item.rect.width * scale) / size[0], Math.sqrt(MOST_PIXELS / size[0] / size[1]));
  const [width, height] = size.map((length) => Math.max(1, Math.round(length * share)));
  const rect = { x: 0, y: 0, width, height };
  return pngOf({ ...item, rect }, rect, 1, lacks);
}

/** Path data with only absolute lines and curves, and nothing at all if it is at fault. */
export const plainPath = (path: string): string =>
  withStock(new Set(), (stock) => stock.path({ path })?.toSVGString() || 'M0 0');
