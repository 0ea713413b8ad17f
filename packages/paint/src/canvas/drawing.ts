// What a script has drawn on a canvas, as plain records. They become pixels only when someone looks.
import type { Rect, Size } from '@lb/layout';
import type { Matrix } from '@lb/layout/boxes';

/** In a `Trace`, each is followed by the x and y of as many points as its value, and `Move` by one. */
export enum Segment {
  Close,
  Line,
  Quadratic,
  Cubic,
  Move,
}

/** A path in the canvas's pixels. The array may grow later, and only the first `length` of its numbers count. */
export interface Trace {
  readonly numbers: readonly number[];
  readonly length: number;
  readonly isEvenOdd?: boolean;
}

/** A canvas at one moment. The array may grow later, and only the first `length` of its steps count. */
export interface Drawing extends Size {
  readonly kind: 'drawing';
  readonly steps: readonly Step[];
  readonly length: number;
}

export interface ImageFile extends Size {
  readonly kind: 'file';
  readonly url: string;
  /** Null if they cannot be had. */
  readonly bytes?: Uint8Array | null;
}

/** Rows of red, green, blue and alpha. */
export interface Bitmap extends Size {
  readonly kind: 'bitmap';
  readonly bytes: Uint8Array;
  readonly isPremultiplied: boolean;
}

export type ImageSource = Drawing | ImageFile | Bitmap;

export interface CanvasGradient {
  readonly kind: 'linear' | 'radial' | 'conic';
  /** The arguments that it was created with. */
  readonly numbers: readonly number[];
  readonly stops: readonly (readonly [offset: number, color: string])[];
}

export interface CanvasPattern {
  readonly kind: 'pattern';
  readonly source: ImageSource;
  readonly repetition: string;
  readonly matrix: Matrix;
}

export type CanvasInk = string | CanvasGradient | CanvasPattern;

/** https://html.spec.whatwg.org/#drawing-state */
export interface DrawingState {
  readonly matrix: Matrix;
  readonly clips: readonly Trace[];
  readonly fillStyle: CanvasInk;
  readonly strokeStyle: CanvasInk;
  readonly globalAlpha: number;
  readonly globalCompositeOperation: string;
  readonly imageSmoothingEnabled: boolean;
  readonly filter: string;
  readonly shadowOffsetX: number;
  readonly shadowOffsetY: number;
  readonly shadowBlur: number;
  readonly shadowColor: string;
  readonly lineWidth: number;
  readonly lineCap: string;
  readonly lineJoin: string;
  readonly miterLimit: number;
  readonly dashes: readonly number[];
  readonly lineDashOffset: number;
  /** With its size in pixels. */
  readonly font: string;
  readonly textAlign: string;
  readonly textBaseline: string;
  readonly direction: string;
  readonly letterSpacing: string;
  readonly wordSpacing: string;
}

export interface TextStep {
  readonly kind: 'fillText' | 'strokeText';
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly maxWidth: number;
}

export type Step = { readonly state: DrawingState } & (
  | { readonly kind: 'fill' | 'stroke'; readonly trace: Trace }
  | { readonly kind: 'clear'; readonly trace: Trace }
  | TextStep
  | { readonly kind: 'image'; readonly source: ImageSource; readonly from: Rect; readonly to: Rect }
  /** Replaces pixels. Of its state, only the clips count. */
  | { readonly kind: 'put'; readonly source: Bitmap; readonly x: number; readonly y: number }
);

/** As SVG's path data, after a matrix. */
export function pathDataOf({ numbers, length }: Trace, [a, b, c, d, e, f]: Matrix): string {
  let data = '';
  for (let at = 0; at < length; ) {
    const segment = numbers[at++];
    data += 'ZLQCM'[segment];
    for (let points = segment === Segment.Move ? 1 : segment; points > 0; points--, at += 2) {
      const [x, y] = [numbers[at], numbers[at + 1]];
      data += `${Math.fround(a * x + c * y + e)} ${Math.fround(b * x + d * y + f)} `;
    }
  }
  return data;
}

/** Skia's verb for each `Segment`. */
const VERBS = [5, 1, 2, 4, 0];

/** As Skia takes a path, after a matrix. */
export function commandsOf({ numbers, length }: Trace, [a, b, c, d, e, f]: Matrix): number[] {
  const commands = numbers.slice(0, length);
  for (let at = 0; at < length; ) {
    const segment = numbers[at];
    commands[at++] = VERBS[segment];
    for (let points = segment === Segment.Move ? 1 : segment; points > 0; points--, at += 2) {
      commands[at] = a * numbers[at] + c * numbers[at + 1] + e;
      commands[at + 1] = b * numbers[at] + d * numbers[at + 1] + f;
    }
  }
  return commands;
}
