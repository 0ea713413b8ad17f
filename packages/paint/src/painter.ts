import { encode, inkBounds, rasterize } from './canvas/rasterize.js';
import { paint, prepare } from './picture.js';
import { print } from './print/print.js';

/** The stage that makes pixels. */
export interface Painter {
  readonly paint: typeof paint;
  readonly print: typeof print;
  readonly prepare: typeof prepare;
  readonly rasterize: typeof rasterize;
  readonly encode: typeof encode;
  readonly inkBounds: typeof inkBounds;
}

export const skiaPainter: Painter = { paint, print, prepare, rasterize, encode, inkBounds };
