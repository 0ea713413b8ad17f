// https://html.spec.whatwg.org/#image-sources-for-2d-rendering-contexts
import type { NodeId } from '@lb/dom';
import { fail, number, type Parameter } from '../bridge/op.js';
import type { Page } from '../page.js';
import { type Canvas, type CanvasFile, resetCanvas, type Shown, sizeOfElement, snapshotOf } from './canvas.js';

/** An element's is made when it is first used. */
export const canvas: Parameter<number, Canvas> = (value, page) => {
  const id = number(value, page) as NodeId;
  const known = page.canvases?.byId.get(id);
  if (known) return known;
  if (!page.dom.isElement(id) || page.dom.tag(id) !== 'canvas') fail('TypeError', 'the host expected a canvas');
  return resetCanvas(page, id, sizeOfElement(page, id));
};

export const shownFile = (file: CanvasFile): Shown => ({
  source: file,
  weight: file.bytes?.length ?? 0,
  depth: 0,
  files: new Set([file]),
  isTainted: file.isOpaque,
});

function fileOf(page: Page, image: NodeId): CanvasFile | null {
  const { dom, images } = page;
  const { url = '', state } = images.records.get(image) ?? {};
  if (state === 'broken' && url) fail('InvalidStateError', "The HTMLImageElement provided is in the 'broken' state.");
  if (typeof state !== 'object' || state.width * state.height === 0) return null;
  const known = images.drawn.get(image);
  if (known?.url === url) return known;
  const crossOrigin = dom.attribute(image, 'crossorigin');
  const kept = images.wholeFiles.get(image);
  // Elements share a request whatever their CORS settings, so one that asks for CORS may have to fetch its own.
  const whole = kept?.url === url && !(kept.isOpaque && crossOrigin !== null) ? kept : undefined;
  const isForeign = url.startsWith('http') && new URL(url).origin !== page.windowOf(image)?.origin;
  const file: CanvasFile = {
    kind: 'file',
    url,
    width: state.width,
    height: state.height,
    bytes: whole?.bytes ?? page.blobUrls.get(url)?.bytes,
    document: dom.owner(image),
    crossOrigin,
    isOpaque: url.startsWith('file:') || !!whole?.isOpaque || (crossOrigin === null && isForeign),
  };
  images.drawn.set(image, file);
  return file;
}

/** An image element or a canvas, as it is now. Null if it has nothing to show yet. */
export const source: Parameter<number, Shown | null> = (value, page) => {
  const id = number(value, page) as NodeId;
  if (id > 0 && page.dom.isElement(id) && page.dom.tag(id) !== 'canvas') {
    if (page.dom.tag(id) !== 'img') page.tab.warn('UNSUPPORTED', 'a canvas lacks the video or SVG <image> drawn on it');
    const file = fileOf(page, id);
    return file && shownFile(file);
  }
  const shown = canvas(value, page);
  if (shown.width * shown.height === 0)
    fail('InvalidStateError', 'The source is a canvas with a width or height of 0.');
  return snapshotOf(shown);
};
