export * from './network.js';
export * from './parse.js';
export * from './pipeline.js';
