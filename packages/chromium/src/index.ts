export { chromium } from './engine.js';
export type { ChromiumOptions } from './launch.js';
