export * from './selectors/index.js';
