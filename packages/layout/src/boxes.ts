// What painting needs of lb's own layout.
export { Box, type Child, Flag, PSEUDO, TextBox } from './boxes/box.js';
export type { Effect, Frames } from './geometry/frames.js';
export { IDENTITY, invert, type Matrix, multiply, transformRect } from './geometry/rects.js';
export { hrefOf, viewBoxTransform } from './svg/attributes.js';
export { curvesOf, Outline } from './svg/outline.js';
export { transformText } from './text/transform.js';
export { isLayer, paintOrder } from './visibility/paint-order.js';
