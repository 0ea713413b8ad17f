export { LbError } from './errors.js';
export { Browser, launch } from './main/browser.js';
export { Context } from './main/context.js';
export { Page } from './main/page.js';
export type { ContextOptions, LaunchOptions, PageOptions } from './options.js';
export type { LivePage, Plugin } from './plugin.js';
export { type Navigation, type ReadOptions, type Report, VIEWS, type View, type Warning } from './reading.js';
