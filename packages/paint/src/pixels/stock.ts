import type { Size } from '@lb/layout';
import type {
  AlphaType,
  CanvasKit,
  Image,
  ImageInfo,
  MallocObj,
  Path as SkiaPath,
  Surface,
  Typeface,
} from 'canvaskit-wasm';
import type { Bitmap } from '../canvas/drawing.js';
import type { ImageItem, Path } from '../display-list.js';
import { PaintError } from '../limits.js';
import { isAvif } from '../signature.js';
import { type AvifDecoder, startAvifDecoder } from './skia.js';

/** Skia's objects for one picture, each made once and all freed together. */
export class Stock {
  private readonly made: { delete(): void }[] = [];
  private readonly paths = new Map<Path['path'], SkiaPath | null>();
  private readonly images = new Map<Uint8Array, Image | null>();
  private readonly typefaces = new Map<Uint8Array, Typeface | null>();
  private avif: AvifDecoder | undefined;

  constructor(
    readonly skia: CanvasKit,
    private readonly lacks: Set<string>,
  ) {}

  keep<T extends { delete(): void } | null>(object: T): T {
    if (object) this.made.push(object);
    return object;
  }

  free(): void {
    for (const object of this.made.reverse()) object.delete();
  }

  /** Its pixels are premultiplied, which Skia draws on several times as fast. */
  surface({ width, height }: Size): { surface: Surface; pixels: MallocObj } {
    const { skia } = this;
    const pixels = skia.Malloc(Uint8Array, 4 * width * height);
    this.made.push({ delete: () => skia.Free(pixels) });
    const layout = this.layoutOf({ width, height }, skia.AlphaType.Premul);
    const surface = pixels.byteOffset > 0 && this.keep(skia.MakeRasterDirectSurface(layout, pixels, 4 * width));
    if (!surface) throw new PaintError('TOO_LARGE', `there is not enough memory for ${width} by ${height} pixels`);
    return { surface, pixels };
  }

  /** Null if the data is at fault. */
  path({ path: data, isEvenOdd }: Path): SkiaPath | null {
    const { skia, paths } = this;
    let path = paths.get(data);
    if (path === undefined) {
      path = typeof data === 'string' ? skia.Path.MakeFromSVGString(data) : skia.Path.MakeFromCmds(data as number[]);
      paths.set(data, this.keep(path));
    }
    path?.setFillType(isEvenOdd ? skia.FillType.EvenOdd : skia.FillType.Winding);
    return path;
  }

  typeface(file: Uint8Array): Typeface | null {
    const { skia, typefaces } = this;
    if (!typefaces.has(file))
      typefaces.set(file, this.keep(skia.Typeface.MakeTypefaceFromData(file as unknown as ArrayBuffer)));
    const typeface = typefaces.get(file) ?? null;
    if (!typeface) this.lacks.add('the text in a damaged font');
    return typeface;
  }

  image({ file, url }: ImageItem): Image | null {
    if (!this.images.has(file)) this.images.set(file, this.keep(this.decode(file)));
    const image = this.images.get(file) ?? null;
    if (!image) this.lacks.add(`${url.slice(0, 200)}, which is damaged`);
    return image;
  }

  bitmap(bitmap: Bitmap): Image | null {
    if (!this.images.has(bitmap.bytes)) this.images.set(bitmap.bytes, this.keep(this.imageOf(bitmap.bytes, bitmap)));
    return this.images.get(bitmap.bytes) ?? null;
  }

  private imageOf(pixels: Uint8Array | Uint8ClampedArray, size: Size & { isPremultiplied?: boolean }): Image | null {
    const { Premul, Unpremul } = this.skia.AlphaType;
    return this.skia.MakeImage(this.layoutOf(size, size.isPremultiplied ? Premul : Unpremul), pixels, 4 * size.width);
  }

  private decode(file: Uint8Array): Image | null {
    if (!isAvif(file)) return this.skia.MakeImageFromEncoded(file);
    this.avif ??= startAvifDecoder();
    const decoded = this.avif.decode(file, 8);
    return decoded && this.imageOf(decoded.data, decoded);
  }

  private layoutOf({ width, height }: Size, alphaType: AlphaType): ImageInfo {
    const { ColorType, ColorSpace } = this.skia;
    return { width, height, colorType: ColorType.RGBA_8888, alphaType, colorSpace: ColorSpace.SRGB };
  }
}
