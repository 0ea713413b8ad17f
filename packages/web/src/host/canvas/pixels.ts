// Where a canvas's records become pixels.
import type { NodeId } from '@lb/dom';
import { type Bitmap, MOST_PIXELS, type Scene } from '@lb/paint';
import { fail } from '../bridge/op.js';
import { Assets } from '../loading/assets.js';
import type { Page } from '../page.js';
import { addStep, type Canvas, drawingOf, forgetSteps } from './canvas.js';
import { INITIAL_STATE } from './settings.js';

/** Beyond these, a canvas keeps pixels in place of its records. */
const MOST_WEIGHT = 64 * 2 ** 20;
const DEEPEST = 16;

export const isTooLarge = ({ width, height }: Canvas) => width * height > MOST_PIXELS;

export function painterOf({ tab }: Page) {
  return tab.embedder.painter ?? fail('NotSupportedError', 'This embedder has no painter, so a canvas has no pixels.');
}

/** A canvas's text is in the fonts of its element's document, and else of the top one. */
export const windowOfCanvas = (page: Page, id: number) => (id > 0 && page.windowOf(id as NodeId)) || page.top;

export function sceneOf(page: Page, id: number): Scene {
  const window = windowOfCanvas(page, id);
  const assets = new Assets(page.tab);
  return {
    dom: page.dom,
    document: window.document,
    layoutOf: () => page.layoutOf(window),
    addedFonts: (document) => assets.addedFonts(document),
    file: (asset) => assets.fileAtOnce(asset),
  };
}

/** It may turn out to be tainted. */
export function pixelsOf(page: Page, id: number, canvas: Canvas): { bitmap: Bitmap; lacks: readonly string[] } {
  for (const file of canvas.files) {
    if (file.bytes === undefined) {
      const response = new Assets(page.tab).fetchAtOnce({ ...file, kind: 'image' }, file.crossOrigin);
      file.bytes = response?.body ?? null;
      file.isOpaque ||= response?.head.type === 'opaque';
    }
    canvas.isTainted ||= file.isOpaque;
  }
  return painterOf(page).rasterize(sceneOf(page, id), drawingOf(canvas));
}

function pixelsWithWarnings(page: Page, id: number, canvas: Canvas): Bitmap {
  const { bitmap, lacks } = pixelsOf(page, id, canvas);
  for (const what of lacks) page.tab.warn('UNSUPPORTED', `a canvas lacks ${what}`);
  return bitmap;
}

/** For the page's own scripts. */
export function readPixels(page: Page, id: number, canvas: Canvas): Bitmap {
  if (isTooLarge(canvas)) {
    const message = `a canvas of more than ${MOST_PIXELS / 1e6} million pixels cannot be read`;
    page.tab.warn('UNSUPPORTED', message);
    fail('RangeError', message);
  }
  const bitmap = canvas.isTainted ? undefined : pixelsWithWarnings(page, id, canvas);
  if (!bitmap || canvas.isTainted) fail('SecurityError', 'The canvas has been tainted by cross-origin data.');
  return bitmap;
}

export function flattenIfHeavy(page: Page, id: number, canvas: Canvas): void {
  const isHeavy = canvas.weight > MOST_WEIGHT + 4 * canvas.width * canvas.height || canvas.depth > DEEPEST;
  if (!isHeavy) return;
  const source = isTooLarge(canvas) ? undefined : pixelsWithWarnings(page, id, canvas);
  forgetSteps(page, canvas);
  if (source) addStep(page, canvas, { kind: 'put', state: INITIAL_STATE, source, x: 0, y: 0 });
}

/** For a picture of the page. */
export function pictureOfCanvas(page: Page, element: NodeId): ReturnType<Required<Scene>['canvas']> {
  const canvas = page.canvases?.byId.get(element);
  if (page.canvases?.refused.has(element)) return { lacks: ['what WebGL would draw on a <canvas>'] };
  if (canvas && isTooLarge(canvas)) return { lacks: [`a <canvas> of more than ${MOST_PIXELS / 1e6} million pixels`] };
  return canvas && (canvas.steps.length > 0 || canvas.isOpaque) ? pixelsOf(page, element, canvas) : undefined;
}
