import type { Rect } from '@lb/layout';
import type { Color } from './display-list.js';
import { LONGEST_SIDE, MOST_PIXELS, PaintError } from './limits.js';
import { recordDocument } from './record/document.js';
import { WHITE } from './record/looks.js';
import { type Mark, recordMarks } from './record/marks.js';
import { recordWhole } from './record/rounds.js';
import type { PaintSource, Scene } from './scene.js';

export interface PictureOptions {
  /** In the viewport's coordinates. A function is asked once fonts and images have taken their room. */
  readonly area?: 'viewport' | 'page' | Rect | (() => Rect);
  /** Pixels for each CSS pixel. */
  readonly scale?: number;
  readonly format?: 'png' | 'jpeg' | 'webp';
  /** From 0 to 100. */
  readonly quality?: number;
  /** What lies behind the page. The default is white. */
  readonly backdrop?: Color;
  /** Labelled frames to draw over the page. */
  readonly marks?: () => readonly Mark[];
}

export interface Picture {
  readonly bytes: Uint8Array;
  /** What Chromium would have drawn and lb has not, each as a phrase. */
  readonly lacks: readonly string[];
}

function areaOf({ document, layoutOf }: Scene, area: PictureOptions['area'] = 'viewport'): Rect {
  const layout = layoutOf(document);
  if (area === 'viewport') return { x: 0, y: 0, ...layout.styles.viewport };
  if (area !== 'page') return typeof area === 'function' ? area() : area;
  const { left, top, width, height } = layout.scrollMetrics(document);
  return { x: -left, y: -top, width, height };
}

/** The whole pixels that an area touches. */
function pixelsOf(area: Rect, { scale = 1, format = 'png' }: PictureOptions): Rect {
  const [x, y] = [area.x, area.y].map((start) => Math.floor(start * scale + 1e-3));
  const [width, height] = [(area.x + area.width) * scale - x, (area.y + area.height) * scale - y].map((size) =>
    Math.ceil(size - 1e-3),
  );
  if (!(width > 0 && height > 0)) throw new PaintError('BAD_OPTION', 'the area to be pictured is empty');
  if (width * height > MOST_PIXELS || Math.max(width, height) > LONGEST_SIDE[format]) {
    const limit = `${MOST_PIXELS / 1e6} million in all and ${LONGEST_SIDE[format]} a side`;
    throw new PaintError('TOO_LARGE', `the picture would be ${width} by ${height} pixels, and the limit is ${limit}`);
  }
  return { x, y, width, height };
}

export async function paint(source: PaintSource, options: PictureOptions = {}): Promise<Picture> {
  const { scale = 1, format = 'png', quality, backdrop = WHITE } = options;
  const { recording, recorded } = await recordWhole(source, { scale }, (context) => {
    const area = areaOf(context.recording.scene, options.area);
    const bounds = pixelsOf(area, options);
    return { bounds, items: [...recordDocument(context, area), ...recordMarks(context, options.marks?.() ?? [])] };
  });
  const { pixels, lacks } = recording;
  const { items, bounds } = recorded;
  const bytes = source.read(() =>
    pixels.encode(pixels.draw(items, { bounds, scale, backdrop }, lacks), { format, quality }),
  );
  return { bytes, lacks: [...lacks] };
}

/** Loads what a picture of the viewport would need, and lays the page out with it. */
export async function prepare(source: PaintSource, scale = 1): Promise<void> {
  await recordWhole(source, { scale }, (context) => recordDocument(context, areaOf(context.recording.scene)));
}
