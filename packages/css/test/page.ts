import { parseSelector, querySelector, StyleEngine, serializeComputed } from '@lb/css';
import { Dom } from '@lb/dom';
import { parseDocument } from '@lb/html';

export function page(html, { doctype = '<!doctype html>' } = {}) {
  const dom = new Dom();
  const document = parseDocument(dom, doctype + html);
  dom.document(document).url = 'https://example.org/';
  const engine = new StyleEngine(dom, document, { width: 1280, height: 800 });
  const find = (selector, root = document) => querySelector(dom, root, parseSelector(selector));
  const value = (target, property, pseudo?) =>
    serializeComputed(engine.computed(typeof target === 'string' ? find(target) : target, pseudo), property);
  return { dom, document, engine, find, value };
}
