export { plainPixelsOf } from './canvas/bitmap.js';
export * from './canvas/drawing.js';
export { baselineBelowAnchor, shareBeforeAnchor, styleWith, type TextState, textStyleOf } from './canvas/styles.js';
export type * from './display-list.js';
export { MOST_PIXELS, PaintError } from './limits.js';
export { type Painter, skiaPainter } from './painter.js';
export { type Picture, type PictureOptions, paint } from './picture.js';
export type { Mark } from './record/marks.js';
export type { Asset, PaintSource, Scene } from './scene.js';
