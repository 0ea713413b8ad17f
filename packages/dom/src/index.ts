export { cachedPerNode, perDom } from './caches.js';
export { type Change, ChangeLog } from './change-log.js';
export * from './custom-element-name.js';
export * from './custom-names.js';
export * from './document.js';
export { Dom } from './dom.js';
export * from './flat-tree.js';
export * from './forms/checkedness.js';
export * from './forms/controls.js';
export * from './forms/numeric-types.js';
export * from './forms/select.js';
export * from './forms/validity.js';
export * from './forms/value.js';
export { elementById } from './ids.js';
export * from './limits.js';
export {
  asciiLowerCase,
  collapseWhitespace,
  HTML_NS,
  intern,
  MATHML_NS,
  type Name,
  NameTable,
  SVG_NS,
  splitOnWhitespace,
  XLINK_NS,
  XML_NS,
  XMLNS_NS,
} from './names.js';
export * from './node.js';
export * from './traversal.js';
