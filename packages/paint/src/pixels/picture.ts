import type { Rect, Size } from '@lb/layout';
import { plainPixelsOf } from '../canvas/bitmap.js';
import type { Bitmap } from '../canvas/drawing.js';
import type { Color, Item } from '../display-list.js';
import { PaintError } from '../limits.js';
import { Player } from './player.js';
import { encodePng } from './png.js';
import { withSkia } from './skia.js';
import { Stock } from './stock.js';

export interface Output {
  /** In the picture's pixels. */
  readonly bounds: Rect;
  readonly scale: number;
  /** What lies behind all. */
  readonly backdrop: Color;
}

export interface Encoding {
  readonly format: 'png' | 'jpeg' | 'webp';
  /** From 0 to 100. */
  readonly quality?: number;
}

export function withStock<T>(lacks: Set<string>, work: (stock: Stock) => T): T {
  return withSkia((skia) => {
    const stock = new Stock(skia, lacks);
    const result = work(stock);
    stock.free();
    return result;
  });
}

const bitmapOf = ({ width, height }: Size, bytes: Uint8Array): Bitmap => ({
  kind: 'bitmap',
  width,
  height,
  bytes,
  isPremultiplied: true,
});

export function encode(bitmap: Bitmap, { format, quality = 80 }: Encoding): Uint8Array {
  const { width, height, isPremultiplied, bytes } = bitmap;
  if (format === 'png')
    return encodePng(isPremultiplied ? plainPixelsOf(bitmap, { x: 0, y: 0, width, height }) : bytes, width, height);
  return withStock(new Set(), (stock) => {
    const { JPEG, WEBP } = stock.skia.ImageFormat;
    // Skia takes 0 for no quality given.
    const encoded = stock.bitmap(bitmap)?.encodeToBytes(format === 'jpeg' ? JPEG : WEBP, Math.max(1, quality));
    if (!encoded) throw new PaintError('TOO_LARGE', 'there is not enough memory to encode the picture');
    return encoded;
  });
}

/** Adds the files that cannot be decoded to `lacks`. */
export function draw(items: readonly Item[], { bounds, scale, backdrop }: Output, lacks: Set<string>): Bitmap {
  return withStock(lacks, (stock) => {
    const { surface, pixels } = stock.surface(bounds);
    const canvas = surface.getCanvas();
    canvas.clear(stock.skia.Color(...backdrop));
    canvas.translate(-bounds.x, -bounds.y);
    canvas.scale(scale, scale);
    new Player(stock, canvas).play(items);
    // Where all is opaque, premultiplying has changed nothing.
    return { ...bitmapOf(bounds, pixels.toTypedArray().slice() as Uint8Array), isPremultiplied: backdrop[3] < 1 };
  });
}

/** Draws on a copy of a premultiplied bitmap, or on a transparent one of that size. */
export function drawOver(base: Bitmap | Size, items: readonly Item[], lacks: Set<string>): Bitmap {
  if (items.length === 0 || base.width * base.height === 0)
    return 'bytes' in base ? base : bitmapOf(base, new Uint8Array(4 * base.width * base.height));
  return withStock(lacks, (stock) => {
    const { surface, pixels } = stock.surface(base);
    if ('bytes' in base) pixels.toTypedArray().set(base.bytes);
    else pixels.toTypedArray().fill(0);
    new Player(stock, surface.getCanvas()).play(items);
    return bitmapOf(base, pixels.toTypedArray().slice() as Uint8Array);
  });
}
