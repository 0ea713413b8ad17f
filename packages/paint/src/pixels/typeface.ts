import type { Rect } from '@lb/layout';
import * as hb from 'harfbuzzjs';

/** In ems. */
export interface Glyph {
  readonly id: number;
  /** The offset in the text that it stands for. */
  readonly cluster: number;
  readonly advance: number;
  readonly x: number;
  readonly y: number;
}

const buffer = new hb.Buffer();
const NO_LIGATURES = [new hb.Feature('liga', 0), new hb.Feature('clig', 0)];

/** A font file as HarfBuzz reads it, at one weight if it is variable. */
export class Typeface {
  readonly unitsPerEm: number;
  /** It is not at the weight that its file has by default. */
  readonly isVaried: boolean;
  private readonly font: hb.Font;
  private readonly glyphs = new Map<number, number>();
  private readonly pairs = new Map<number, number>();
  private readonly outlines = new Map<number, string>();
  private readonly weights = new Map<number, Typeface>();

  constructor(
    readonly file: Uint8Array,
    private readonly face = new hb.Face(new hb.Blob(file)),
    private readonly weight?: number,
  ) {
    this.unitsPerEm = face.upem;
    this.font = new hb.Font(face);
    this.isVaried = weight !== undefined;
    if (weight !== undefined) this.font.setVariations([new hb.Variation('wght', weight)]);
  }

  get isUsable(): boolean {
    return this.face.collectUnicodes().length > 0;
  }

  get isBold(): boolean {
    return (this.weight ?? this.word('OS/2', 4)) >= 600;
  }

  /** Its PostScript name, or nothing if its glyphs are in colour, which a PDF's font cannot hold. */
  get nameForPdf(): string {
    const has = (table: string) => !!this.face.referenceTable(table)?.length;
    return ['COLR', 'CBDT', 'sbix', 'CFF2'].some(has) ? '' : this.face.getName(6, 'en') || 'Font';
  }

  /** In ems. */
  get extents() {
    const { font, unitsPerEm } = this;
    const { ascender, descender, lineGap } = font.hExtents();
    const xHeight = font.glyphExtents(this.glyphOf(120))?.yBearing || ascender * 0.56;
    return {
      ascent: ascender / unitsPerEm,
      descent: -descender / unitsPerEm,
      lineGap: lineGap / unitsPerEm,
      xHeight: xHeight / unitsPerEm,
      averageWidth: this.word('OS/2', 2) / unitsPerEm || this.advanceOf(48),
      widest: (this.word('head', 40) - this.word('head', 36)) / unitsPerEm,
    };
  }

  atWeight(weight: number): Typeface {
    let typeface = this.weights.get(weight);
    if (!typeface) {
      const axis = this.face.getAxisInfos().wght;
      typeface = axis && axis.default !== weight ? new Typeface(this.file, this.face, weight) : this;
      this.weights.set(weight, typeface);
    }
    return typeface;
  }

  /** 0 if it lacks the character. */
  glyphOf(code: number): number {
    let glyph = this.glyphs.get(code);
    if (glyph === undefined) {
      glyph = this.font.nominalGlyph(code) ?? 0;
      this.glyphs.set(code, glyph);
    }
    return glyph;
  }

  advanceOf(code: number): number {
    return this.font.glyphHAdvance(this.glyphOf(code)) / this.unitsPerEm;
  }

  /** From the glyph's origin, with y going down, in the whole pixels that hinting makes of it. */
  boundsOf(code: number, size: number): Rect {
    const unit = size / this.unitsPerEm;
    const { xBearing = 0, yBearing = 0, width = 0, height = 0 } = this.font.glyphExtents(this.glyphOf(code)) ?? {};
    const [x, y] = [Math.floor(xBearing * unit), -Math.round(yBearing * unit)];
    return {
      x,
      y,
      width: Math.ceil((xBearing + width) * unit) - x,
      height: -Math.round((yBearing + height) * unit) - y,
    };
  }

  kerning(first: number, second: number): number {
    const key = first * 0x110000 + second;
    let kerning = this.pairs.get(key);
    if (kerning === undefined) {
      const pair =
        this.glyphOf(first) && this.glyphOf(second)
          ? this.shape(String.fromCodePoint(first, second), false, false)
          : [];
      kerning =
        pair.length === 2 ? pair[0].advance + pair[1].advance - this.advanceOf(first) - this.advanceOf(second) : 0;
      this.pairs.set(key, kerning);
    }
    return kerning;
  }

  /** From left to right. */
  shape(text: string, isReversed: boolean, hasLigatures: boolean): Glyph[] {
    const { unitsPerEm } = this;
    buffer.reset();
    buffer.addText(text);
    buffer.guessSegmentProperties();
    buffer.setDirection(isReversed ? hb.Direction.RTL : hb.Direction.LTR);
    hb.shape(this.font, buffer, hasLigatures ? [] : NO_LIGATURES);
    return buffer.getGlyphInfosAndPositions().map(({ codepoint, cluster, xAdvance = 0, xOffset = 0, yOffset = 0 }) => ({
      id: codepoint,
      cluster,
      advance: xAdvance / unitsPerEm,
      x: xOffset / unitsPerEm,
      y: yOffset / unitsPerEm,
    }));
  }

  /** As path data in the font's units, with y going up. */
  outlineOf(glyph: number): string {
    const outline = this.outlines.get(glyph) ?? this.font.glyphToPath(glyph);
    this.outlines.set(glyph, outline);
    return outline;
  }

  private word(name: string, at: number): number {
    const table = this.face.referenceTable(name);
    return table && table.length >= at + 2 ? ((table[at] << 24) >> 16) | table[at + 1] : 0;
  }
}
