export type * from './display-list.js';
export { PaintError } from './limits.js';
export { type Painter, skiaPainter } from './painter.js';
export { type Picture, type PictureOptions, paint } from './picture.js';
export type { Mark } from './record/marks.js';
export type { Asset, PaintSource, Scene } from './scene.js';
