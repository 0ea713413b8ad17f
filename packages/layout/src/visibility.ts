export type { Appearance, Appearances } from './boxes/rendering.js';
export type { Hidden } from './layout.js';
export { type Scene, Sight, type Step } from './visibility/sight.js';
export { StyleVisibility } from './visibility/style-visibility.js';
