export { buildQuickJsImage } from './quickjs/build-image.js';
export { quickJsEngine } from './quickjs/engine.js';
export * from './realm.js';
export { v8Engine } from './v8/engine.js';
