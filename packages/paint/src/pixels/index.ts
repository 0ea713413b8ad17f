// All that only pixels need. It is a bundle of its own, which `load-pixels.ts` runs on first use.
export { parseColor } from './color.js';
export { builtInTypeface, fallbackTypeface } from './local-fonts.js';
export { plainPath, pngOfImage, pngOfPart } from './parts.js';
export { draw, drawOver, encode } from './picture.js';
export { typefaceOf } from './web-fonts.js';
