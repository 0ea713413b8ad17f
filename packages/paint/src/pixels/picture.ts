import type { Rect, Size } from '@lb/layout';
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
  /** What lies behind all. Without it, nothing does. */
  readonly backdrop?: Color;
}

export interface Encoding {
  /** `raw` is rows of red, green, blue and alpha, which is not premultiplied. */
  readonly format: 'png' | 'jpeg' | 'webp' | 'raw';
  /** From 0 to 100. */
  readonly quality?: number;
}

function encodeWith(stock: Stock, pixels: Uint8Array, size: Size, { format, quality = 80 }: Encoding): Uint8Array {
  if (format === 'raw') return pixels;
  if (format === 'png') return encodePng(pixels, size.width, size.height);
  const { JPEG, WEBP } = stock.skia.ImageFormat;
  const bytes = stock.keep(stock.imageOf(pixels, size))?.encodeToBytes(format === 'jpeg' ? JPEG : WEBP, quality);
  if (!bytes) throw new PaintError('TOO_LARGE', 'there is not enough memory to encode the picture');
  return bytes;
}

function withStock<T>(lacks: Set<string>, work: (stock: Stock) => T): T {
  return withSkia((skia) => {
    const stock = new Stock(skia, lacks);
    const result = work(stock);
    stock.free();
    return result;
  });
}

export const encode = (pixels: Uint8Array, size: Size, encoding: Encoding): Uint8Array =>
  withStock(new Set(), (stock) => encodeWith(stock, pixels, size, encoding));

/** Adds the files that cannot be decoded to `lacks`. */
export function draw(items: readonly Item[], output: Output & Encoding, lacks: Set<string>): Uint8Array {
  return withStock(lacks, (stock) => {
    const { bounds, scale, backdrop: [red, green, blue, alpha] = [0, 0, 0, 0] } = output;
    const { surface, pixels } = stock.surface(bounds);
    const canvas = surface.getCanvas();
    canvas.clear(stock.skia.Color(red, green, blue, alpha));
    canvas.translate(-bounds.x, -bounds.y);
    canvas.scale(scale, scale);
    new Player(stock, canvas).play(items);
    const isAsDrawn = alpha === 1 && output.format === 'png';
    const plain = isAsDrawn ? (pixels.toTypedArray() as Uint8Array) : stock.pixelsOf(canvas, bounds);
    return encodeWith(stock, plain, bounds, output);
  });
}
