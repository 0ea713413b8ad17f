// What is to be drawn, from back to front, as plain data in CSS pixels.
import type { Rect } from '@lb/layout';
import type { Matrix } from '@lb/layout/boxes';
import type { Bitmap } from './canvas/drawing.js';

/** Red, green and blue go up to 255, and alpha to 1. */
export type Color = readonly [red: number, green: number, blue: number, alpha: number];

export interface RoundedRect extends Rect {
  /** Across and down for each corner, clockwise from the top left. */
  readonly radii?: readonly number[];
}

export interface Path {
  /** SVG's path data. A canvas, which is never printed from its records, gives Skia's verbs, each followed by its points. */
  readonly path: string | readonly number[];
  readonly isEvenOdd?: boolean;
}

export type Shape = RoundedRect | Path;

export interface Stop {
  readonly offset: number;
  readonly color: Color;
}

/** Before its matrix, it runs from the origin to (1, 0), out to the unit circle, or round the origin from (1, 0). */
export interface Gradient {
  readonly kind: 'linear' | 'radial' | 'conic';
  readonly matrix: Matrix;
  /** In order, from 0 to 1. */
  readonly stops: readonly Stop[];
  readonly spread: 'pad' | 'repeat' | 'reflect';
  /** The x, y and radius of the circle at which a radial one starts, and then of that at which it ends. */
  readonly circles?: readonly number[];
  /** Its colours are mixed without regard to their alpha, as outside CSS. */
  readonly mixesPlainly?: boolean;
}

/** What `items` draw inside `tile`, again and again. */
export interface Pattern {
  readonly kind: 'pattern';
  readonly tile: Rect;
  readonly items: readonly Item[];
  readonly matrix?: Matrix;
  /** A keyword of `background-repeat`. */
  readonly repetition?: string;
  readonly isSmooth?: boolean;
}

export type Ink = Color | Gradient | Pattern;

export interface Pen {
  readonly width: number;
  readonly cap?: string;
  readonly join?: string;
  readonly miterLimit?: number;
  readonly dashes?: readonly number[];
  readonly dashOffset?: number;
}

export interface ShapeItem {
  readonly kind: 'shape';
  readonly shape: Shape;
  readonly ink: Ink;
  /** Strokes the shape instead of filling it. */
  readonly pen?: Pen;
  /** Is left out of a rectangle. */
  readonly hole?: RoundedRect;
  /** A standard deviation. */
  readonly blur?: number;
  /** It takes away what is behind it, and adds nothing. */
  readonly erases?: boolean;
}

export interface Wording {
  /** Each with the start of its baseline, and the room that it has. */
  readonly words: readonly { readonly word: string; readonly x: number; readonly y: number; readonly width: number }[];
  /** After each letter. */
  readonly spacing: number;
  /** Empty for a font that cannot be embedded. */
  readonly fontName: string;
  readonly isBuiltIn: boolean;
}

export interface GlyphsItem {
  readonly kind: 'glyphs';
  /** A TrueType or OpenType file. */
  readonly font: Uint8Array;
  readonly size: number;
  readonly glyphs: readonly number[];
  /** The x and y of each. */
  readonly places: readonly number[];
  readonly ink: Ink;
  readonly pen?: Pen;
  readonly blur?: number;
  /** Its places are not rounded to whole pixels. */
  readonly isSubpixel?: boolean;
  /** What it says, when it is recorded for a PDF. */
  readonly text?: Wording;
  /** For a font that lacks the weight or slant, or is wider than the room that it was given. */
  readonly fake?: { readonly isBold: boolean; readonly isSlanted: boolean; readonly squeeze: number };
}

export interface ImageItem {
  readonly kind: 'image';
  readonly url: string;
  readonly file: Uint8Array;
  readonly rect: Rect;
  readonly isPixelated: boolean;
}

export interface BitmapItem extends Pick<ImageItem, 'rect' | 'isPixelated'> {
  readonly kind: 'bitmap';
  readonly bitmap: Bitmap;
}

export type PlainFilter =
  | { readonly kind: 'blur'; readonly deviation: number }
  /** Four rows of five, for channels that go up to 1. */
  | { readonly kind: 'colors'; readonly matrix: readonly number[] }
  | {
      readonly kind: 'shadow';
      readonly x: number;
      readonly y: number;
      readonly blur: number;
      readonly color: Color;
      readonly isAlone?: boolean;
    };

/** A step of an SVG filter. Its inputs are the indexes of earlier ones, or -1 for what the group drew. */
export type Primitive = { readonly inputs: readonly number[] } & (
  | PlainFilter
  | { readonly kind: 'offset'; readonly x: number; readonly y: number }
  | { readonly kind: 'flood'; readonly color: Color }
  | { readonly kind: 'grow'; readonly radius: number }
  /** Its inputs are from front to back. */
  | { readonly kind: 'blend'; readonly mode: string }
);

export type Filter =
  PlainFilter | { readonly kind: 'graph'; readonly region: Rect; readonly primitives: readonly Primitive[] };

/** The matrix applies first, and all else is in the space that it leads to. */
export interface Group {
  readonly kind: 'group';
  readonly items: Item[];
  readonly matrix?: Matrix;
  readonly clip?: Shape;
  readonly clipOut?: Shape;
  readonly opacity?: number;
  /** A keyword of `mix-blend-mode`, or a canvas's compositing operation. */
  readonly blend?: string;
  readonly filters?: readonly Filter[];
  /** Filters for what lies behind the clip. */
  readonly backdrop?: readonly Filter[];
  readonly mask?: readonly Item[];
  readonly masksByLuminance?: boolean;
}

export type Item = ShapeItem | GlyphsItem | ImageItem | BitmapItem | Group;

export const fill = (shape: Shape, ink: Ink): ShapeItem => ({ kind: 'shape', shape, ink });
export const stroke = (shape: Shape, ink: Ink, pen: Pen): ShapeItem => ({ kind: 'shape', shape, ink, pen });
export const group = (how: Omit<Group, 'kind' | 'items'>, items: Item[] = []): Group => ({
  kind: 'group',
  items,
  ...how,
});
