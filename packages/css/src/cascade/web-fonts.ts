import type { ComputedStyle } from './computed-style.js';

export interface FontFaceRule {
  /** By their names in lower case. */
  readonly descriptors: ReadonlyMap<string, string>;
  /** That of its sheet. */
  readonly baseUrl: string;
}

/** What a font's file says, in ems. */
export interface FontMetrics {
  readonly ascent: number;
  readonly descent: number;
  readonly lineGap: number;
  readonly xHeight: number;
  readonly averageWidth: number;
  readonly widest: number;
  /** Undefined for a character that it lacks. */
  advance(code: number): number | undefined;
  kerning(first: number, second: number): number;
}

/** The fonts that have been loaded for a document. */
export interface WebFonts {
  /** Differs for another set of files. */
  readonly key: string;
  /** The same object for all styles with the same fonts; undefined for one that has none of them. */
  metricsOf(style: ComputedStyle): FontMetrics | undefined;
}
