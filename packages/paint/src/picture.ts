// From a page to a picture: record, load what the recording missed, record again, and draw.
import type { Rect } from '@lb/layout';
import { importModule } from '#import-module';
import type { Item } from './display-list.js';
import { LONGEST_SIDE, MOST_PIXELS, PaintError } from './limits.js';
import type * as Pixels from './pixels/index.js';
import { Recording } from './record/context.js';
import { recordDocument } from './record/document.js';
import { type Mark, recordMarks } from './record/marks.js';
import type { PaintSource, Scene } from './scene.js';

/** A file may move others into the picture, or name more. */
const MOST_ROUNDS = 4;

export interface PictureOptions {
  /** In the viewport's coordinates. A function is asked once fonts and images have taken their room. */
  readonly area?: 'viewport' | 'page' | Rect | (() => Rect);
  /** Pixels for each CSS pixel. */
  readonly scale?: number;
  readonly format?: 'png' | 'jpeg' | 'webp';
  /** From 0 to 100. */
  readonly quality?: number;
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
  if (!layout.boxes) throw new PaintError('NO_GEOMETRY', "a picture needs the boxes of lb's own layout, which is off");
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
  const { scale = 1, format = 'png', quality = 80 } = options;
  const pixels = (await importModule(new URL('./pixels/index.mjs', import.meta.url).href)) as typeof Pixels;
  for (let round = 1; ; round++) {
    const { recording, items, bounds } = source.read((scene) => {
      const recording = new Recording(scene, scale, pixels);
      const context = recording.contextOf(scene.document);
      context.fonts.apply();
      const area = areaOf(scene, options.area);
      const bounds = pixelsOf(area, options);
      const items: Item[] = [...recordDocument(context, area), ...recordMarks(context, options.marks?.() ?? [])];
      return { recording, items, bounds };
    });
    const { wanted, unopened, lacks } = recording;
    if (round < MOST_ROUNDS && wanted.size + unopened.size > 0) {
      if (wanted.size > 0) await source.load?.([...wanted.values()]);
      for (const font of [...unopened, ...recording.fontFilesOf(source)]) await pixels.openFont(font);
      continue;
    }
    for (const { url } of wanted.values()) lacks.add(`${url.slice(0, 200)}, which did not come in time`);
    const player = await pixels.createPlayer(recording.hasAvif);
    const bytes = source.read(() => player.draw(items, { bounds, scale, format, quality }, lacks));
    return { bytes, lacks: [...lacks] };
  }
}
