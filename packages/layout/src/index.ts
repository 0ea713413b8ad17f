export { innerText } from './content/inner-text.js';
export type { FlexSolver } from './flex/solver.js';
export { createLayout, type LayoutOptions } from './full-layout.js';
export * from './layout.js';
export { imageSize } from './replaced/image-size.js';
export { createStyleOnlyLayout } from './style-only-layout.js';
export { caretAdvances } from './text/carets.js';
export { fontOf, textWidth } from './text/font.js';
