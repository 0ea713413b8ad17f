// All that only a picture needs. It is a bundle of its own, which is imported on first use.
export { parseColor } from './color.js';
export { builtInTypeface, fallbackTypeface } from './local-fonts.js';
export { createPlayer } from './picture.js';
export { canUnpack, openFont, typefaceOf } from './web-fonts.js';
