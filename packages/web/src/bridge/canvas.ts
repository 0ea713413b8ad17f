/** A script's calls that build a path reach the host as numbers: one of these, and then its arguments. */
export enum Verb {
  Begin,
  Close,
  Move,
  Line,
  Quadratic,
  Bezier,
  ArcTo,
  Rect,
  /** Its rectangle, and two radii for each corner. */
  RoundRect,
  Ellipse,
  /** A matrix for the path that follows, up to the matching `Leave`. */
  Enter,
  Leave,
}

/** By verb. */
export const ARGUMENTS = [0, 0, 2, 2, 4, 6, 5, 4, 12, 8, 6, 0];

/** The attributes of a context whose values the host keeps as they are given, if they are valid. */
export const SETTINGS = `globalAlpha globalCompositeOperation imageSmoothingEnabled imageSmoothingQuality filter
  shadowOffsetX shadowOffsetY shadowBlur shadowColor lineWidth lineCap lineJoin miterLimit lineDashOffset font textAlign
  textBaseline direction letterSpacing wordSpacing`.split(/\s+/);
