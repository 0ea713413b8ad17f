import { paint } from './picture.js';

/** The stage that makes pixels. */
export interface Painter {
  readonly paint: typeof paint;
}

export const skiaPainter: Painter = { paint };
