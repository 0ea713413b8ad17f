export type { Secret } from './guards.js';
export { lbHome } from './home.js';
export type { ToolOptions } from './session.js';
export { untrusted } from './text.js';
export type { ToolDefinition, ToolResult } from './tool.js';
export { createTools, type Tools, toolDefinitions } from './toolbox.js';
