export { type DaemonOptions, serveSession } from './daemon.js';
export { SESSION_FLAGS, type ToolFlags } from './open-session.js';
export type { Command, Session } from './session.js';
