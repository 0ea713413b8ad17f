export { type CdpServer, type ServeOptions, serve } from './server/server.js';
