import { encode, inkBounds, rasterize } from './canvas/rasterize.js';
import { paint } from './picture.js';

/** The stage that makes pixels. */
export interface Painter {
  readonly paint: typeof paint;
  readonly rasterize: typeof rasterize;
  readonly encode: typeof encode;
  readonly inkBounds: typeof inkBounds;
}

export const skiaPainter: Painter = { paint, rasterize, encode, inkBounds };
