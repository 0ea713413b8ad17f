export { plainPixelsOf } from './canvas/bitmap.js';
export * from './canvas/drawing.js';
export {
  baselineBelowAnchor,
  shareBeforeAnchor,
  styleWith,
  type TextState,
  textStyleOf,
  widthOf,
} from './canvas/styles.js';
export type * from './display-list.js';
export { MOST_PIXELS, PaintError } from './limits.js';
export { type Painter, skiaPainter } from './painter.js';
export { type Picture, type PictureOptions, paint } from './picture.js';
export { PAPERS, type Paper } from './print/paper.js';
export { print } from './print/print.js';
export type { PrintOptions } from './print/sheets.js';
export type { Mark } from './record/marks.js';
export type { Asset, PaintSource, Scene } from './scene.js';
