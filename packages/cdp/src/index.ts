export { PRODUCT } from './browser/browser.js';
export type { Pipe } from './server/line.js';
export type { ServeOptions } from './server/options.js';
export { type CdpServer, serve, servePipe } from './server/server.js';
