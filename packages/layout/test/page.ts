import { parseSelector, querySelector, querySelectorAll, StyleEngine } from '@lb/css';
import { Dom } from '@lb/dom';
import { parseDocument } from '@lb/html';
import { createLayout } from '@lb/layout';

export const VIEWPORT = { width: 800, height: 600 };

export function page(html, create = createLayout) {
  const dom = new Dom();
  const document = parseDocument(dom, html.startsWith('<!') ? html : `<!doctype html>${html}`);
  const layout = create(dom, document, new StyleEngine(dom, document, VIEWPORT));
  const find = (selector) => querySelector(dom, document, parseSelector(selector));
  const findAll = (selector) => querySelectorAll(dom, document, parseSelector(selector));
  return { dom, document, layout, find, findAll };
}
