/** Of a picture, and of each image in it. */
export const MOST_PIXELS = 50_000_000;
/** WebP allows no more, and JPEG four times as much. */
export const LONGEST_SIDE = { png: 65_535, jpeg: 65_500, webp: 16_383 };
export const MOST_PAGES = 2000;
export const MOST_ASSETS = 1000;
export const MOST_FONT_BYTES = 30 * 2 ** 20;
/** Of frames in frames, and of drawings in drawings. */
export const DEEPEST_NESTING = 8;
/** Those that `<use>` repeats count each time. */
export const MOST_SVG_ELEMENTS = 200_000;

export class PaintError extends Error {
  override readonly name = 'PaintError';

  constructor(
    readonly code: 'TOO_LARGE' | 'BAD_OPTION' | 'NO_GEOMETRY',
    message: string,
  ) {
    super(message);
  }
}
