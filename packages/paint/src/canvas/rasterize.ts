import { LRUCache } from 'lru-cache';
import { MOST_PIXELS, PaintError } from '../limits.js';
import { loadPixels } from '../load-pixels.js';
import type { Encoding } from '../pixels/picture.js';
import { type Context, Recording } from '../record/context.js';
import type { Scene } from '../scene.js';
import type { Bitmap, Drawing, Step } from './drawing.js';
import { CanvasRecorder } from './record.js';
import type { TextState } from './styles.js';
import { inkBoundsOf } from './text.js';

interface Drawn {
  readonly length: number;
  readonly bitmap: Bitmap;
  readonly lacks: readonly string[];
}

/** So that the cache keeps no page's records alive. */
const keys = new WeakMap<readonly Step[], object>();
/** A script that draws and reads in turn pays only for its new steps. */
let recent: LRUCache<object, Drawn> | undefined;

function pixelsOf(context: Context, { steps, length, width, height }: Drawing): Bitmap {
  const { pixels, lacks } = context.recording;
  if (width * height > MOST_PIXELS)
    throw new PaintError(
      'TOO_LARGE',
      `a canvas of ${width} by ${height} has more than ${MOST_PIXELS / 1e6} million pixels`,
    );
  recent ??= new LRUCache({
    maxSize: 128 * 2 ** 20,
    sizeCalculation: ({ bitmap }) => bitmap.bytes.length + 1,
    ttl: 10_000,
    ttlAutopurge: true,
  });
  const key = keys.get(steps) ?? {};
  keys.set(steps, key);
  const found = recent.get(key);
  const earlier = found && found.length <= length ? found : undefined;
  for (const what of earlier?.lacks ?? []) lacks.add(what);
  if (earlier?.length === length) return earlier.bitmap;
  const nested = new Map<Drawing, Bitmap>();
  const recorder = new CanvasRecorder(context, (inner) => {
    if (!nested.has(inner)) nested.set(inner, pixelsOf(context, inner));
    return nested.get(inner) as Bitmap;
  });
  const items = recorder.record(steps.slice(earlier?.length, length));
  const bitmap = pixels.drawOver(earlier?.bitmap ?? { width, height }, items, lacks);
  recent.set(key, { length, bitmap, lacks: [...lacks] });
  return bitmap;
}

const contextOf = (scene: Scene) => new Recording(scene, 1).contextOf(scene.document);

/** The scene gives the fonts, and must have each file at once. */
export function rasterize(scene: Scene, drawing: Drawing): { bitmap: Bitmap; lacks: readonly string[] } {
  const context = contextOf(scene);
  return { bitmap: pixelsOf(context, drawing), lacks: [...context.recording.lacks] };
}

export const encode = (bitmap: Bitmap, encoding: Encoding): Uint8Array => loadPixels().encode(bitmap, encoding);

export const inkBounds = (scene: Scene, text: string, state: TextState) => inkBoundsOf(contextOf(scene), text, state);
