// Draws a display list with Skia.
import type { Rect } from '@lb/layout';
import type { Matrix } from '@lb/layout/boxes';
import type { Canvas, CanvasKit, Paint, Shader } from 'canvaskit-wasm';
import type {
  BitmapItem,
  GlyphsItem,
  Gradient,
  Group,
  ImageItem,
  Item,
  Pattern,
  RoundedRect,
  Shape,
  ShapeItem,
} from '../display-list.js';
import { Extents, isEmpty } from './extent.js';
import { blendModeOf, colorOf, imageFilterOf, named } from './filters.js';
import type { Stock } from './stock.js';

const LARGEST_TILE = 4096;
/** These change what lies outside the thing that is drawn, too. */
const UNBOUNDED = /^(copy|source-(in|out)|destination-(in|atop))$/;
const LUMINANCE = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.2125, 0.7154, 0.0721, 0, 0];

const rectOf = ({ x, y, width, height }: Rect) => Float32Array.of(x, y, x + width, y + height);
const roundedOf = (rect: RoundedRect) => Float32Array.of(...rectOf(rect), ...(rect.radii ?? Array(8).fill(0)));
const matrixOf = ([a, b, c, d, x, y]: Matrix) => [a, c, x, b, d, y, 0, 0, 1];

export class Player {
  private readonly skia: CanvasKit;
  private readonly extents: Extents;
  /** A chart draws thousands of shapes in a few plain colours. */
  private readonly paints = new Map<string, Paint>();

  constructor(
    private readonly stock: Stock,
    private readonly canvas: Canvas,
  ) {
    this.skia = stock.skia;
    this.extents = new Extents(stock);
  }

  play(items: readonly Item[]): void {
    for (const item of items) {
      if (item.kind === 'group') this.group(item);
      else if (item.kind === 'shape') this.shape(item);
      else if (item.kind === 'glyphs') this.glyphs(item);
      else this.image(item);
    }
  }

  /** Pixels for each unit along the x axis. */
  private get scale(): number {
    const [a, , , b] = this.canvas.getTotalMatrix();
    return Math.hypot(a, b);
  }

  private group(group: Group): void {
    const { canvas, skia, stock } = this;
    const { matrix, clip, clipOut, opacity = 1, blend, filters, backdrop, mask } = group;
    const depth = canvas.save();
    if (matrix) canvas.concat(matrixOf(matrix));
    if (clip) this.clip(clip, true);
    if (clipOut) this.clip(clipOut, false);
    if (backdrop?.length) {
      canvas.saveLayer(undefined, null, imageFilterOf(stock, backdrop), 0, skia.TileMode.Mirror);
      canvas.restore();
    }
    const isLayer = opacity < 1 || blend || filters?.length || mask;
    const extent = isLayer ? this.extents.inside(group) : undefined;
    const isUnbounded = UNBOUNDED.test(blend ?? '');
    if (!extent) this.play(group.items);
    else if (isUnbounded || !isEmpty(extent)) {
      const bounds = isUnbounded ? null : Float32Array.from(extent);
      const paint = stock.keep(new skia.Paint());
      paint.setAlphaf(opacity);
      paint.setBlendMode(blendModeOf(skia, blend));
      if (filters?.length) paint.setImageFilter(imageFilterOf(stock, filters));
      canvas.saveLayer(paint, bounds);
      this.play(group.items);
      if (mask) this.mask(mask, bounds, group.masksByLuminance === true);
    }
    canvas.restoreToCount(depth);
  }

  private mask(items: readonly Item[], bounds: Float32Array | null, byLuminance: boolean): void {
    const { canvas, skia, stock } = this;
    const paint = stock.keep(new skia.Paint());
    paint.setBlendMode(skia.BlendMode.DstIn);
    if (byLuminance) paint.setColorFilter(stock.keep(skia.ColorFilter.MakeMatrix(LUMINANCE)));
    canvas.saveLayer(paint, bounds);
    if (byLuminance) canvas.drawColor(skia.BLACK);
    this.play(items);
  }

  private clip(shape: Shape, keepsInside: boolean): void {
    const { canvas, skia } = this;
    const operation = keepsInside ? skia.ClipOp.Intersect : skia.ClipOp.Difference;
    if ('path' in shape) {
      const path = this.stock.path(shape);
      if (path) canvas.clipPath(path, operation, true);
    } else if (shape.radii) canvas.clipRRect(roundedOf(shape), operation, true);
    else canvas.clipRect(rectOf(shape), operation, false);
  }

  private gradient({ kind, matrix, stops, spread, circles = [0, 0, 0, 0, 0, 1], mixesPlainly }: Gradient): Shader {
    const { Shader, TileMode } = this.skia;
    const mode = { pad: TileMode.Clamp, repeat: TileMode.Repeat, reflect: TileMode.Mirror }[spread];
    const [colors, offsets] = [
      Float32Array.from(stops.flatMap(({ color }) => [...colorOf(color)])),
      stops.map(({ offset }) => offset),
    ];
    const rest = [colors, offsets, mode, matrixOf(matrix), Number(!mixesPlainly)] as [
      Float32Array,
      number[],
      typeof mode,
      number[],
      number,
    ];
    if (kind === 'linear') return Shader.MakeLinearGradient([0, 0], [1, 0], ...rest);
    if (kind === 'conic') return Shader.MakeSweepGradient(0, 0, ...rest);
    return Shader.MakeTwoPointConicalGradient(
      circles.slice(0, 2),
      circles[2],
      circles.slice(3, 5),
      circles[5],
      ...rest,
    );
  }

  private pattern({ tile, items, matrix: own, isSmooth, repetition = 'repeat' }: Pattern): Shader {
    const { stock } = this;
    const scale = this.scale * (own ? Math.hypot(own[0], own[1]) : 1);
    const { TileMode, FilterMode, MipmapMode, TRANSPARENT } = this.skia;
    const [width, height] = [tile.width, tile.height].map((size) =>
      Math.max(1, Math.min(Math.round(size * scale), LARGEST_TILE)),
    );
    const { surface } = stock.surface({ width, height });
    const canvas = surface.getCanvas();
    canvas.clear(TRANSPARENT);
    canvas.scale(width / tile.width, height / tile.height);
    canvas.translate(-tile.x, -tile.y);
    new Player(stock, canvas).play(items);
    const matrix = matrixOf([tile.width / width, 0, 0, tile.height / height, tile.x, tile.y]);
    const image = stock.keep(surface.makeImageSnapshot());
    const [across, down] = ['repeat-x', 'repeat-y'].map((along) =>
      repetition === 'repeat' || repetition === along ? TileMode.Repeat : TileMode.Decal,
    );
    const placed = own ? this.skia.Matrix.multiply(matrixOf(own), matrix) : matrix;
    return image.makeShaderOptions(
      across,
      down,
      isSmooth ? FilterMode.Linear : FilterMode.Nearest,
      MipmapMode.None,
      placed,
    );
  }

  private paint(item: ShapeItem | GlyphsItem): Paint {
    const { ink, pen, blur } = item;
    if ('kind' in ink || blur || pen?.dashes) return this.newPaint(item);
    const color = `${ink[0]} ${ink[1]} ${ink[2]} ${ink[3]}`;
    const key = pen ? `${color} ${pen.width} ${pen.cap} ${pen.join} ${pen.miterLimit}` : color;
    const paint = this.paints.get(key) ?? this.newPaint(item);
    this.paints.set(key, paint);
    return paint;
  }

  private newPaint({ ink, pen, blur = 0 }: ShapeItem | GlyphsItem): Paint {
    const { skia, stock } = this;
    const paint = stock.keep(new skia.Paint());
    paint.setAntiAlias(true);
    if (!('kind' in ink)) paint.setColor(colorOf(ink));
    else paint.setShader(stock.keep(ink.kind === 'pattern' ? this.pattern(ink) : this.gradient(ink)));
    if (blur > 0) paint.setMaskFilter(stock.keep(skia.MaskFilter.MakeBlur(skia.BlurStyle.Normal, blur, true)));
    if (pen) {
      paint.setStyle(skia.PaintStyle.Stroke);
      paint.setStrokeWidth(pen.width);
      paint.setStrokeCap(named(skia.StrokeCap, pen.cap, skia.StrokeCap.Butt));
      paint.setStrokeJoin(named(skia.StrokeJoin, pen.join, skia.StrokeJoin.Miter));
      paint.setStrokeMiter(pen.miterLimit ?? 4);
      if (pen.dashes) paint.setPathEffect(stock.keep(skia.PathEffect.MakeDash([...pen.dashes], pen.dashOffset)));
    }
    return paint;
  }

  private shape(item: ShapeItem): void {
    const { canvas, skia, stock } = this;
    const { shape, hole } = item;
    const paint = item.erases ? this.newPaint(item) : this.paint(item);
    if (item.erases) paint.setBlendMode(skia.BlendMode.Clear);
    if ('path' in shape) {
      const path = stock.path(shape);
      if (path) canvas.drawPath(path, paint);
    } else if (hole && hole.width > 0 && hole.height > 0) canvas.drawDRRect(roundedOf(shape), roundedOf(hole), paint);
    else if (shape.radii) canvas.drawRRect(roundedOf(shape), paint);
    else canvas.drawRect(rectOf(shape), paint);
  }

  private glyphs(item: GlyphsItem): void {
    const { font: file, size, glyphs, places, fake } = item;
    const { canvas, skia, stock } = this;
    const typeface = stock.typeface(file);
    if (!typeface || glyphs.length === 0) return;
    const font = stock.keep(new skia.Font(typeface, size, fake?.squeeze ?? 1, fake?.isSlanted ? -0.25 : 0));
    font.setEdging(skia.FontEdging.AntiAlias);
    font.setHinting(skia.FontHinting.Slight);
    font.setSubpixel(item.isSubpixel === true);
    font.setEmbolden(fake?.isBold === true);
    canvas.drawGlyphs(Uint16Array.from(glyphs), Float32Array.from(places), 0, 0, font, this.paint(item));
  }

  private image(item: ImageItem | BitmapItem): void {
    const { canvas, skia } = this;
    const bounds = rectOf(item.rect);
    if (canvas.quickReject(bounds)) return;
    const image = item.kind === 'image' ? this.stock.image(item) : this.stock.bitmap(item.bitmap);
    if (!image) return;
    const [width, height] = [image.width(), image.height()];
    const isExact =
      Math.abs(item.rect.width * this.scale - width) < 0.01 && Math.abs(item.rect.height * this.scale - height) < 0.01;
    const filter = item.isPixelated || isExact ? skia.FilterMode.Nearest : skia.FilterMode.Linear;
    const mipmaps = item.rect.width * this.scale * 2 < width ? skia.MipmapMode.Nearest : skia.MipmapMode.None;
    canvas.drawImageRectOptions(image, Float32Array.of(0, 0, width, height), bounds, filter, mipmaps, null);
  }
}
