export interface Viewport {
  readonly width: number;
  readonly height: number;
  /** What media queries find, where it differs from a desktop screen. It is compared by identity. */
  readonly media?: { readonly type: string; readonly features: Readonly<Record<string, number | string>> };
}

/** Gives the pixels in one relative length unit. */
export type UnitResolver = (unit: string) => number;

export type Dimension = 'length' | 'angle' | 'time' | 'resolution';

/** Each absolute unit in pixels, degrees, seconds or dots per pixel. */
export const ABSOLUTE_UNITS = new Map<string, readonly [Dimension, number]>([
  ['px', ['length', 1]],
  ['in', ['length', 96]],
  ['cm', ['length', 96 / 2.54]],
  ['mm', ['length', 96 / 25.4]],
  ['q', ['length', 96 / 101.6]],
  ['pt', ['length', 4 / 3]],
  ['pc', ['length', 16]],
  ['deg', ['angle', 1]],
  ['grad', ['angle', 0.9]],
  ['rad', ['angle', 180 / Math.PI]],
  ['turn', ['angle', 360]],
  ['s', ['time', 1]],
  ['ms', ['time', 0.001]],
  ['dppx', ['resolution', 1]],
  ['x', ['resolution', 1]],
  ['dpi', ['resolution', 1 / 96]],
  ['dpcm', ['resolution', 2.54 / 96]],
]);

const RELATIVE_UNIT = /^(r?(em|ex|ch|ic|cap|lh)|([sld]?v|cq)(w|h|i|b|min|max))$/;

export function isRelativeUnit(unit: string): boolean {
  return unit === 'em' || unit === 'rem' || RELATIVE_UNIT.test(unit);
}

/** The pixels in a viewport or container unit, such as `vmin` or `cqi`. */
export function areaUnit(unit: string, { width, height }: Viewport): number {
  if (unit.endsWith('min')) return Math.min(width, height) / 100;
  if (unit.endsWith('max')) return Math.max(width, height) / 100;
  return (unit.endsWith('w') || unit.endsWith('i') ? width : height) / 100;
}
