export { decodeText } from './encoding/decoders.js';
export { DocumentDecoder } from './encoding/document-decoder.js';
export { htmlparser2Parser } from './htmlparser2.js';
export { parse5Parser, parseDocument, parseFragment } from './parse5/parser.js';
export { type PreloadHint, PreloadScanner } from './preload-scanner.js';
export { type SerializeOptions, serializeChildren, serializeNode } from './serialize.js';
export type { DocumentParser, HtmlParser, ParserHooks } from './stage.js';
export { createXmlParser, parseXmlFragment } from './xml/parser.js';
export { serializeXml } from './xml/serialize.js';
