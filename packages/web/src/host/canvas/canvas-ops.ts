// Making canvases, and moving pixels in and out of them.
import type { NodeId } from '@lb/dom';
import { imageSize } from '@lb/layout';
import { type Bitmap, MOST_PIXELS, plainPixelsOf } from '@lb/paint';
import { boolean, bytes, element, fail, number, oneOf, op, type Parameter, string } from '../bridge/op.js';
import type { Page } from '../page.js';
import { addStep, canvasesOf, covers, dropCanvas, forgetSteps, resetCanvas, type Shown } from './canvas.js';
import { flattenIfHeavy, painterOf, readPixels } from './pixels.js';
import { INITIAL_STATE } from './settings.js';
import { canvas, shownFile, source } from './sources.js';

const integer: Parameter<number, number> = (value, page) => number(value, page) | 0;
const length: Parameter<number, number> = (value, page) =>
  Math.max(0, Math.min(Math.trunc(number(value, page)) || 0, 2 ** 31 - 1));

/** A new canvas that shows just this. */
function hold(page: Page, shown: Shown): number {
  const id = --canvasesOf(page).lastId;
  const { source } = shown;
  const whole = { x: 0, y: 0, width: source.width, height: source.height };
  const held = resetCanvas(page, id, { width: Math.round(source.width), height: Math.round(source.height) });
  addStep(page, held, { kind: 'image', state: INITIAL_STATE, source, from: whole, to: whole }, shown);
  flattenIfHeavy(page, id, held);
  return id;
}

export const canvasOps = {
  createCanvas: op([length, length], (page, width, height) => {
    const id = --canvasesOf(page).lastId;
    resetCanvas(page, id, { width, height });
    return id;
  }),
  /** 0 if the source has nothing to show yet. */
  copyToCanvas: op([source], (page, shown) => (shown ? hold(page, shown) : 0)),
  /** 0 if the file is no image. */
  decodeToCanvas: op([bytes], (page, bytes) => {
    const size = imageSize(bytes);
    if (!size || size.width * size.height > MOST_PIXELS) return 0;
    const about = { url: 'a Blob', document: page.top.document, crossOrigin: null, isOpaque: false };
    return hold(page, shownFile({ kind: 'file', width: size.width, height: size.height, bytes, ...about }));
  }),
  releaseCanvas: op([number], dropCanvas),
  canvasSize: op([canvas, oneOf('width', 'height')], (_page, canvas, side) => canvas[side]),
  resetCanvas: op([number, length, length, boolean], (page, id, width, height, isOpaque) => {
    canvas(id, page);
    resetCanvas(page, id, { width, height }, isOpaque);
  }),
  /** Takes the pixels away, and leaves the state. */
  emptyCanvas: op([canvas], forgetSteps),
  refuseContext: op([number, string], (page, id, kind) => {
    if (id > 0) canvasesOf(page).refused.add(element(id, page) as NodeId);
    page.tab.warn('UNSUPPORTED', `the page asked for a ${kind} canvas, which lb lacks`);
  }),

  getImageData: op([number, integer, integer, length, length], (page, id, x, y, width, height) => {
    if (width * height > MOST_PIXELS) fail('RangeError', 'Out of memory at ImageData creation.');
    return plainPixelsOf(readPixels(page, id, canvas(id, page)), { x, y, width, height });
  }),
  putImageData: op([number, bytes, integer, integer, length], (page, id, bytes, x, y, width) => {
    const target = canvas(id, page);
    const height = bytes.length / 4 / width;
    if (!Number.isInteger(height) || height === 0) return;
    const source: Bitmap = { kind: 'bitmap', width, height, bytes, isPremultiplied: false };
    if (covers(target, INITIAL_STATE, { x, y, width, height })) forgetSteps(page, target);
    addStep(page, target, { kind: 'put', state: INITIAL_STATE, source, x, y });
    flattenIfHeavy(page, id, target);
  }),
  /** Null if the canvas has no pixels. */
  encodeCanvas: op([number, oneOf('png', 'jpeg', 'webp'), number], (page, id, format, share) => {
    const target = canvas(id, page);
    if (target.width * target.height === 0) return null;
    const quality = Math.round(100 * (share >= 0 && share <= 1 ? share : format === 'jpeg' ? 0.92 : 0.8));
    return new Uint8Array(painterOf(page).encode(readPixels(page, id, target), { format, quality }));
  }),
};
