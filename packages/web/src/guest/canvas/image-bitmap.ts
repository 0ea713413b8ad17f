// https://html.spec.whatwg.org/#imagebitmap
import { Impl } from '../bindings/impl.js';
import { BlobImpl } from '../file/blob.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { ImageDataImpl, partOf } from './image-data.js';
import { type ImageSource, idOf, type Surface, surfaceOf } from './surface.js';

export interface BitmapOptions {
  readonly imageOrientation: string;
  readonly resizeWidth?: number;
  readonly resizeHeight?: number;
  readonly resizeQuality: string;
}

export type BitmapSource = ImageSource | BlobImpl | ImageDataImpl;

function surfaceFrom(source: BitmapSource): Surface {
  if (source instanceof ImageDataImpl) {
    const surface = surfaceOf(host.createCanvas(source.width, source.height));
    host.putImageData(surface.id, partOf(source, 0, 0, source.width, source.height), 0, 0, source.width);
    return surface;
  }
  const id = source instanceof BlobImpl ? host.decodeToCanvas(source.buffer) : host.copyToCanvas(idOf(source));
  if (!id) throw domException('InvalidStateError', 'The source image could not be decoded.');
  return surfaceOf(id);
}

export class ImageBitmapImpl extends Impl {
  constructor(public surface: Surface | null) {
    super();
  }

  static deserialize([buffer, width, height]: [ArrayBuffer, number, number]): ImageBitmapImpl {
    return new ImageBitmapImpl(surfaceFrom(new ImageDataImpl(new Uint8ClampedArray(buffer), width, height)));
  }

  get width(): number {
    return this.surface ? host.canvasSize(this.surface.id, 'width') : 0;
  }

  get height(): number {
    return this.surface ? host.canvasSize(this.surface.id, 'height') : 0;
  }

  get isDetached(): boolean {
    return !this.surface;
  }

  close(): void {
    if (this.surface) host.emptyCanvas(this.surface.id);
    this.surface = null;
  }

  serialize(): unknown[] {
    const { surface, width, height } = this;
    if (!surface) throw domException('DataCloneError', 'An ImageBitmap is detached and could not be cloned.');
    return [host.getImageData(surface.id, 0, 0, width, height), width, height];
  }

  transfer(): ImageBitmapImpl {
    const moved = new ImageBitmapImpl(this.surface);
    this.surface = null;
    return moved;
  }
}

export function createImageBitmap(source: BitmapSource, crop: number[], options: BitmapOptions): ImageBitmapImpl {
  const { resizeWidth, resizeHeight, resizeQuality, imageOrientation } = options;
  if (crop[2] === 0 || crop[3] === 0) throw new RangeError('The crop rectangle is empty.');
  if (resizeWidth === 0 || resizeHeight === 0) throw domException('InvalidStateError', 'The size to resize to is 0.');
  const whole = new ImageBitmapImpl(surfaceFrom(source));
  if (crop.length === 0 && !resizeWidth && !resizeHeight && imageOrientation !== 'flipY') return whole;
  const [x = 0, y = 0, across = whole.width, down = whole.height] = crop;
  const ratio = Math.abs(across / down);
  const width = resizeWidth ?? (resizeHeight ? Math.ceil(resizeHeight * ratio) : Math.abs(across));
  const height = resizeHeight ?? (resizeWidth ? Math.ceil(resizeWidth / ratio) : Math.abs(down));
  const surface = surfaceOf(host.createCanvas(width, height));
  if (imageOrientation === 'flipY') host.transformCanvas(surface.id, true, 1, 0, 0, -1, 0, height);
  host.setCanvasSetting(surface.id, 'imageSmoothingEnabled', resizeQuality !== 'pixelated');
  host.drawCanvasImage(surface.id, idOf(whole), x, y, across, down, 0, 0, width, height);
  whole.close();
  return new ImageBitmapImpl(surface);
}

/** https://html.spec.whatwg.org/#imagebitmaprenderingcontext */
export class ImageBitmapRenderingContextImpl extends Impl {
  constructor(
    readonly canvas: Impl,
    private readonly surface: Surface,
  ) {
    super();
  }

  transferFromImageBitmap(bitmap: ImageBitmapImpl | null): void {
    const { id } = this.surface;
    if (!bitmap) {
      host.emptyCanvas(id);
      return;
    }
    const source = idOf(bitmap);
    host.resetCanvas(id, bitmap.width, bitmap.height, false);
    host.drawCanvasImage(id, source, 0, 0, null, null, 0, 0, null, null);
    bitmap.close();
  }
}
