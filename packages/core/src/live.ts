// The main thread's side of pages that run all the time, as a protocol server needs them.

export { keepInStore } from './api/state/live-store.js';
export { USER_AGENT } from './model/options.js';
export { type LiveContext, LiveEngine, type LiveGroup, type LiveListener } from './threads/main/live-engine.js';
