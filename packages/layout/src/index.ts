export { innerText } from './content/inner-text.js';
export type { FlexSolver } from './flex/solver.js';
export { createLayout, type LayoutOptions } from './full-layout.js';
export {
  boundingOf,
  IDENTITY,
  intersection,
  invert,
  type Matrix,
  moved,
  multiply,
  transformPoint,
  transformRect,
} from './geometry/rects.js';
export * from './layout.js';
export { imageSize } from './replaced/image-size.js';
export { createStyleOnlyLayout } from './style-only-layout.js';
export { parseSvgTransform } from './svg/attributes.js';
export { SvgGeometry } from './svg/geometry.js';
export { caretAdvances } from './text/carets.js';
export { fontOf, textWidth } from './text/font.js';
