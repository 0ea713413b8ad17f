import type { Rect } from '@lb/layout';
import type { Bitmap } from './drawing.js';

/** A part of a bitmap, with its colours not premultiplied. What lies outside it is transparent. */
export function plainPixelsOf(bitmap: Bitmap, { x, y, width, height }: Rect): Uint8Array {
  const pixels = new Uint8Array(4 * width * height);
  const [left, right] = [Math.max(x, 0), Math.min(x + width, bitmap.width)];
  for (let row = Math.max(y, 0); left < right && row < Math.min(y + height, bitmap.height); row++) {
    const start = 4 * row * bitmap.width;
    pixels.set(bitmap.bytes.subarray(start + 4 * left, start + 4 * right), 4 * ((row - y) * width + left - x));
  }
  for (let at = 0; bitmap.isPremultiplied && at < pixels.length; at += 4) {
    const alpha = pixels[at + 3];
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++)
      pixels[channel] = Math.min(255, Math.round((pixels[channel] * 255) / alpha));
  }
  return pixels;
}
