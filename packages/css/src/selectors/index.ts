export { serializeIdentifier } from '../syntax/serialize.js';
export { closest, matches, parseSelector, querySelector, querySelectorAll } from './query.js';
export { type SelectorList, serializeSelector } from './selector.js';
