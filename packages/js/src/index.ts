export { buildQuickJsImage, quickJsEngine } from './quickjs/engine.js';
export * from './realm.js';
