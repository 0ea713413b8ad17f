// Draws a display list in a PDF. What PDF has no word for is drawn by Skia, with its text laid unseen on top.
import type { Rect } from '@lb/layout';
import { IDENTITY, invert, type Matrix, multiply, transformRect } from '@lb/layout/boxes';
import type {
  BitmapItem,
  Color,
  GlyphsItem,
  Gradient,
  Group,
  ImageItem,
  Ink,
  Item,
  ShapeItem,
} from '../display-list.js';
import type { Pixels } from '../load-pixels.js';
import type { Sheet } from '../print/sheets.js';
import { addShape } from './paths.js';

interface Place {
  /** To the page. */
  readonly matrix: Matrix;
  /** PDFKit has no transparency groups, so each item is faded by itself. */
  readonly opacity: number;
  /** Only text is drawn, and unseen. */
  readonly isHidden: boolean;
}

/** Pixels for each CSS pixel of the page. */
const [SHARP, BLURRED] = [3, 1];
/** What is scaled or moved by more has left the page, and PDF has no such numbers. */
const LARGEST = 1e9;
const EVERYWHERE = { x: -1e5, y: -1e5, width: 2e5, height: 2e7 };

const isPlainGradient = (ink: Ink): ink is Gradient =>
  'kind' in ink && (ink.kind === 'linear' || ink.kind === 'radial') && ink.spread === 'pad';
const hexOf = ([red, green, blue]: Color) => `#${Buffer.from(Uint8ClampedArray.of(red, green, blue)).toString('hex')}`;

export class PdfPlayer {
  private readonly fonts = new Map<Uint8Array, string>();
  private readonly images = new Map<Uint8Array, { readonly width: number; readonly file: Buffer }>();
  private page: Rect = EVERYWHERE;

  /** Without `embedsFiles`, the page's own fonts and JPEG files go through Skia too. */
  constructor(
    private readonly pdf: PDFKit.PDFDocument,
    private readonly pixels: Pixels,
    private readonly lacks: Set<string>,
    private readonly embedsFiles: boolean,
  ) {}

  playSheet({ width, height, items }: Sheet): void {
    this.page = { x: 0, y: 0, width, height };
    this.play(items, { matrix: IDENTITY, opacity: 1, isHidden: false });
  }

  private play(items: readonly Item[], place: Place): void {
    for (const item of items) {
      if (place.isHidden && item.kind !== 'group' && item.kind !== 'glyphs') continue;
      this.pdf.save();
      if (item.kind === 'group') this.group(item, place);
      else if (item.kind === 'glyphs') this.glyphs(item, place);
      else if (item.kind === 'shape') this.shape(item, place);
      else this.image(item, place);
      this.pdf.restore();
    }
  }

  private group(group: Group, outer: Place): void {
    const { pdf } = this;
    const { matrix, clip, clipOut, opacity = 1, filters, mask, blend, items } = group;
    if (matrix && !(invert(matrix) && matrix.every((value) => Math.abs(value) < LARGEST))) return;
    if (blend) this.lacks.add('blend modes');
    const isLayer = !!(mask || filters?.length) && !outer.isHidden;
    if (isLayer) this.raster({ ...group, blend: undefined }, outer, SHARP);
    if (matrix) pdf.transform(...matrix);
    if (clip) pdf.clip(addShape(pdf, this.checked(clip)));
    if (clipOut) pdf.clip(addShape(pdf, EVERYWHERE, this.checked(clipOut)));
    this.play(mask ? [...items, ...mask] : items, {
      matrix: multiply(outer.matrix, matrix ?? IDENTITY),
      opacity: outer.opacity * opacity,
      isHidden: outer.isHidden || isLayer,
    });
  }

  /** Path data is a page's own, and Skia has the last word on what it means. */
  private checked<T extends object>(shape: T): T {
    return 'path' in shape ? { ...shape, path: this.pixels.plainPath(shape.path as string) } : shape;
  }

  /** Fills all that the clip leaves. */
  private gradient({ kind, matrix, stops: given, circles = [0, 0, 0, 0, 0, 1] }: Gradient, place: Place): void {
    const { pdf } = this;
    const [x, y, radius, toX, toY, toRadius] = circles;
    const inverse = invert(multiply(place.matrix, matrix));
    if (!inverse) return;
    const gradient =
      kind === 'linear' ? pdf.linearGradient(0, 0, 1, 0) : pdf.radialGradient(x, y, radius, toX, toY, toRadius);
    const stops = [{ ...given[0], offset: 0 }, ...given, { ...given[given.length - 1], offset: 1 }];
    // PDF does not premultiply, so a transparent stop must not be black.
    const seen = stops.find(({ color }) => color[3] > 0) ?? stops[0];
    for (const { offset, color } of stops) gradient.stop(offset, hexOf(color[3] > 0 ? color : seen.color), color[3]);
    pdf.transform(...matrix).fillOpacity(place.opacity);
    addShape(pdf, transformRect(inverse, this.page));
    pdf.fill(gradient);
  }

  private shape(item: ShapeItem, place: Place): void {
    const { pdf } = this;
    const { shape, ink, pen, hole, blur } = item;
    const addArea = () =>
      addShape(pdf, this.checked(shape), hole && hole.width > 0 && hole.height > 0 ? hole : undefined);
    if (blur || 'kind' in ink) {
      if (blur || pen || !isPlainGradient(ink)) this.raster(item, place, blur ? BLURRED : SHARP);
      else {
        pdf.clip(addArea());
        this.gradient(ink, place);
      }
      return;
    }
    const [color, opacity] = [hexOf(ink), ink[3] * place.opacity];
    if (!pen) {
      pdf.fillColor(color, opacity).fill(addArea());
      return;
    }
    pdf
      .strokeColor(color)
      .strokeOpacity(opacity)
      .lineWidth(pen.width)
      .miterLimit(Math.max(1, pen.miterLimit ?? 4));
    if (pen.cap === 'round' || pen.cap === 'square') pdf.lineCap(pen.cap);
    if (pen.join === 'round' || pen.join === 'bevel') pdf.lineJoin(pen.join);
    // It takes a list too, which its types leave out, but no zero.
    const dashes = pen.dashes?.map((dash) => Math.max(dash, 0.001)) as number | undefined;
    if (dashes) pdf.dash(dashes, { phase: pen.dashOffset });
    addShape(pdf, this.checked(shape));
    pdf.stroke();
  }

  private glyphs(item: GlyphsItem, place: Place): void {
    const { pdf, fonts } = this;
    const { font, size, ink, fake, text } = item;
    const canEmbed = !!text?.fontName && (this.embedsFiles || text.isBuiltIn);
    const isSeen = canEmbed && !place.isHidden && !('kind' in ink);
    if (!isSeen && !place.isHidden && item.glyphs.length > 0) this.raster(item, place, item.blur ? BLURRED : SHARP);
    if (!text || !canEmbed) return;
    if (!fonts.has(font)) {
      fonts.set(font, `font ${fonts.size}`);
      const isCollection = Buffer.from(font.subarray(0, 4)).toString('latin1') === 'ttcf';
      pdf.registerFont(fonts.get(font) as string, Buffer.from(font), isCollection ? text.fontName : undefined);
    }
    const color = isSeen ? (ink as Color) : ([0, 0, 0, 0] as const);
    pdf.font(fonts.get(font) as string, size).fillColor(hexOf(color), color[3] * place.opacity);
    if (fake?.isBold) pdf.strokeColor(hexOf(color), color[3] * place.opacity).lineWidth(size / 28);
    const style = {
      lineBreak: false,
      baseline: 'alphabetic',
      fill: true,
      stroke: fake?.isBold,
      oblique: fake?.isSlanted,
    } as const;
    for (const { word, x, y, width } of text.words) {
      // Layout's advances are whole pixels, so each word is fitted to the room that it has.
      const natural = pdf.widthOfString(word) + text.spacing * word.length;
      const horizontalScaling = natural > 0 && word.length > 1 ? Math.round((1000 * width) / natural) / 10 : 100;
      const options = { ...style, characterSpacing: text.spacing, horizontalScaling };
      pdf.text(word, x, y, options);
    }
  }

  private image(item: ImageItem | BitmapItem, { matrix, opacity }: Place): void {
    const { x, y, width, height } = item.rect;
    const bytes = item.kind === 'image' ? item.file : item.bitmap.bytes;
    const scale = SHARP * Math.hypot(matrix[0], matrix[1]);
    let known = this.images.get(bytes);
    if (!known || known.width < width * scale) {
      const isJpeg = this.embedsFiles && item.kind === 'image' && bytes[0] === 0xff && bytes[1] === 0xd8;
      const file = isJpeg ? bytes : this.pixels.pngOfImage(item, scale, this.lacks);
      if (!file) return;
      known = { width: isJpeg ? Infinity : width * scale, file: Buffer.from(file) };
      this.images.set(bytes, known);
    }
    this.pdf.opacity(opacity).image(known.file, x, y, { width, height });
  }

  private raster(item: Item, { matrix, opacity }: Place, density: number): void {
    const visible = transformRect(invert(matrix) ?? IDENTITY, this.page);
    const part = this.pixels.pngOfPart(item, visible, density * Math.hypot(matrix[0], matrix[1]), this.lacks);
    if (!part) return;
    const { x, y, width, height } = part.rect;
    this.pdf.save().opacity(opacity).image(Buffer.from(part.file), x, y, { width, height }).restore();
  }
}
