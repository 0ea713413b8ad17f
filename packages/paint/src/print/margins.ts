// The header and the footer of each page are a small document of their own, which runs no script and loads nothing.
import { StyleEngine } from '@lb/css';
import { Dom, filterElements, titleOf } from '@lb/dom';
import { parseDocument } from '@lb/html';
import { createLayout, imageSize, type Size } from '@lb/layout';
import { group, type Item } from '../display-list.js';
import type { Context } from '../record/context.js';
import { recordDocument } from '../record/document.js';
import { contextIn } from '../svg/image.js';

/** HTML, in which the elements of the classes `date`, `title`, `url`, `pageNumber` and `totalPages` are filled in. */
export interface Templates {
  readonly header?: string;
  readonly footer?: string;
}

/** As in Chromium, a pixel of theirs is a point. */
const ZOOM = 96 / 72;
const FRAME = `<!doctype html><style>
  body { margin: 0; font-size: 1px }
  body > div { position: absolute; display: flex; left: 0; right: 0; padding: 15px 0 }
  .text { margin: 0 24px; font: 8px sans-serif; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
</style>`;
const HEADER = '<div class="date text"></div><div class="title text" style="flex: auto; text-align: center"></div>';
const FOOTER = `<div class="url text" style="flex: auto"></div>
  <div class="text" style="flex: none"><span class="pageNumber"></span>/<span class="totalPages"></span></div>`;

export function recordMargins(
  outer: Context,
  { header, footer }: Templates,
  paper: Size,
  number: number,
  count: number,
): Item {
  const values = {
    date: new Date().toLocaleString('en-US', { dateStyle: 'short', timeStyle: 'short' }),
    title: titleOf(outer.dom, outer.document),
    url: outer.dom.document(outer.document).url,
    pageNumber: `${number}`,
    totalPages: `${count}`,
  };
  const dom = new Dom();
  const parts = `<div style="top: 0; align-items: flex-start">${header || HEADER}</div>
    <div style="bottom: 0; align-items: flex-end">${footer || FOOTER}</div>`;
  const document = parseDocument(dom, FRAME + parts);
  const viewport = { width: paper.width / ZOOM, height: paper.height / ZOOM };
  const styles = new StyleEngine(dom, document, viewport);
  const layout = createLayout(dom, document, styles);
  const context = { ...contextIn(outer, { dom, document, styles }), layout };
  for (const element of filterElements(dom, document, () => true)) {
    const name = dom
      .attribute(element, 'class')
      ?.split(/\s+/)
      .find((each) => Object.hasOwn(values, each));
    if (name) {
      while (dom.firstChild(element)) dom.remove(dom.firstChild(element));
      dom.insert(element, dom.createText(document, values[name as keyof typeof values]));
    }
    const file = dom.tag(element) === 'img' && context.file(dom.attribute(element, 'src') ?? '', 'image');
    if (file) layout.setNaturalSize(element, imageSize(file) ?? 'broken');
  }
  return group({ matrix: [ZOOM, 0, 0, ZOOM, 0, 0] }, recordDocument(context, { x: 0, y: 0, ...viewport }));
}
