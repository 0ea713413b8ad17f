export { defaultScriptEngine } from './host/default-engine.js';
export type { ConsoleMessage, Embedder, GroupOptions, NetworkEvent, Warning } from './host/embedder.js';
export { withHardStop } from './host/hard-stop.js';
export { type Evaluation, type RunLimits, type RunState, WindowGroup } from './host/window-group.js';
