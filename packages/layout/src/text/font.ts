import type { ComputedStyle, FontFace, FontMetrics } from '@lb/css';
import data from './fonts.json' with { type: 'json' };

/** Characters below this have their advances in an array. */
const DIRECT = 256;
/** Only ASCII and the curly quotation marks are kerned. The marks take the places of control characters. */
const KERNED = 128;
const kerningSlot = (code: number) => (code < KERNED ? code : code >= 0x2018 && code <= 0x201d ? code - 0x2017 : 0);
const pairIndex = (first: number, second: number) => kerningSlot(first) * KERNED + kerningSlot(second);
const ZERO_WIDTH = /[\p{Cf}\p{Cc}\p{Script=Inherited}\u1160-\u11ff]/u;
const FULL_WIDTH =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{1f000}-\u{3ffff}]/u;
/** In ems: the fixed-width spaces from U+2000 on. */
const SPACES = [0.5, 1, 0.5, 1, 1 / 3, 0.25, 1 / 6, 0.55, 0.28, 0.2, 1 / 16];

interface Face {
  readonly advances: Map<number, number>;
  /** Of the glyph that stands in for others. It is near the mean for Arabic and for Indic scripts with their marks. */
  readonly missing: number;
  /** In font units, at `pairIndex`. */
  readonly kerning: Int16Array;
}

const faces = new Map<object, Face>();

function faceOf(record: (typeof data.faces.sans)[number]): Face {
  let face = faces.get(record);
  if (!face) {
    face = { advances: new Map(), missing: record.missing / data.unitsPerEm, kerning: new Int16Array(KERNED * KERNED) };
    const advances = record.advances.split(' ');
    const codes = data.codes.split(' ');
    for (let i = 0; i < codes.length; i++) face.advances.set(Number(codes[i]), Number(advances[i]) / data.unitsPerEm);
    const pairs = record.kerning ? record.kerning.split(' ').map(Number) : [];
    for (let i = 0; i < pairs.length; i += 3) face.kerning[pairIndex(pairs[i], pairs[i + 1])] = pairs[i + 2];
    faces.set(record, face);
  }
  return face;
}

/** The width, in ems, of a character that the tables lack. */
function estimate(code: number, face: Face): number {
  const character = String.fromCodePoint(code);
  if (ZERO_WIDTH.test(character)) return 0;
  if (FULL_WIDTH.test(character)) return 1;
  if (code >= 0x2000 && code <= 0x200a) return SPACES[code - 0x2000];
  if (code === 0x202f) return 0.14;
  // An accented letter is as wide as its base.
  return face.advances.get(character.normalize('NFD').charCodeAt(0)) ?? face.missing;
}

/** A face at one size. As in Chromium without subpixel positioning, every measure is a whole number of pixels. */
export class Font {
  readonly ascent: number;
  readonly descent: number;
  /** What `line-height: normal` comes to. */
  readonly lineSpacing: number;
  readonly xHeight: number;
  /** The measures by which text fields are sized. */
  readonly averageWidth: number;
  readonly widest: number;
  /** By character code; negative until first asked for. */
  readonly direct = new Int16Array(DIRECT).fill(-1);
  private readonly others = new Map<number, number>();
  private readonly face: Face;
  private readonly pixelSize: number;

  /** With a web font, the family and variant serve for the characters that it lacks. */
  constructor(
    family: FontFace,
    variant: number,
    size: number,
    private readonly web?: FontMetrics,
  ) {
    const record = web ?? data.faces[family][variant];
    const scale = web ? size : size / data.unitsPerEm;
    this.face = faceOf(data.faces[family][variant]);
    this.pixelSize = Math.round(size);
    this.ascent = Math.round(record.ascent * scale);
    this.descent = Math.round(record.descent * scale);
    this.lineSpacing = this.ascent + this.descent + Math.round(record.lineGap * scale);
    this.xHeight = record.xHeight * scale;
    this.averageWidth = Math.max(record.averageWidth * scale, Math.round(record.averageWidth * scale));
    this.widest = Math.round(record.widest * scale);
  }

  advance(code: number): number {
    const known = code < DIRECT ? this.direct[code] : (this.others.get(code) ?? -1);
    if (known >= 0) return known;
    const ems =
      code === 0xad ? 0 : (this.web?.advance(code) ?? this.face.advances.get(code) ?? estimate(code, this.face));
    const advance = this.inPixels(ems);
    if (code < DIRECT) this.direct[code] = advance;
    else this.others.set(code, advance);
    return advance;
  }

  kerning(first: number, second: number): number {
    if (this.web) return this.inPixels(this.web.kerning(first, second));
    const units = this.face.kerning[pairIndex(first, second)];
    return units === 0 ? 0 : this.inPixels(units / data.unitsPerEm);
  }

  /** FreeType rounds twice: to sixty-fourths of a pixel, then to pixels. */
  private inPixels(ems: number): number {
    return Math.round(Math.round(ems * this.pixelSize * 64) / 64);
  }
}

const FONTS_KEPT = 500;
const builtIn = new Map<number, Font>();
const loaded = new WeakMap<FontMetrics, Map<number, Font>>();

export function fontOf(style: ComputedStyle): Font {
  const { fontFamily, fontWeight, fontStyle, fontSize, source } = style;
  const { face } = fontFamily;
  const web = source.environment.webFonts?.metricsOf(style);
  if (web && !loaded.has(web)) loaded.set(web, new Map());
  const fonts = (web && loaded.get(web)) ?? builtIn;
  const variant = Number(fontWeight > 500) + 2 * Number(fontStyle !== 'normal');
  const hundredths = Math.floor(fontSize * 100 + 1e-3);
  const key = hundredths * 12 + (face === 'serif' ? 0 : face === 'sans' ? 4 : 8) + variant;
  let font = fonts.get(key);
  if (!font) {
    if (fonts.size >= FONTS_KEPT) fonts.clear();
    font = new Font(face, variant, hundredths / 100, web);
    fonts.set(key, font);
  }
  return font;
}

/** The width of a label, as Chromium measures one for a control: word by word, with no white space collapsed. */
export function textWidth(text: string, style: ComputedStyle): number {
  const font = fontOf(style);
  let width = 0;
  let previous = 0;
  for (const character of text) {
    const code = character.codePointAt(0) as number;
    width +=
      font.advance(code) + (code === 32 || previous === 32 ? 0 : font.kerning(previous, code)) + style.letterSpacing;
    previous = code;
  }
  return width;
}
