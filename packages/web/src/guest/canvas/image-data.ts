import { current, Impl } from '../bindings/impl.js';
import { domException } from '../webidl/dom-exception.js';

export class ImageDataImpl extends Impl {
  readonly colorSpace = 'srgb';
  readonly pixelFormat = 'rgba-unorm8';

  constructor(
    readonly data: Uint8ClampedArray,
    readonly width: number,
    readonly height: number,
  ) {
    super();
  }

  static construct(first: Uint8ClampedArray | number, second: number, third?: unknown): ImageDataImpl {
    if (typeof first === 'number') {
      if (first === 0 || second === 0) throw domException('IndexSizeError', 'The width or height is zero.');
      return ImageDataImpl.of(new ArrayBuffer(4 * first * second), first, second);
    }
    if (first.length === 0 || first.length % 4)
      throw domException('InvalidStateError', 'The length is not a multiple of 4.');
    const height = first.length / 4 / second;
    if (!Number.isInteger(height) || (typeof third === 'number' && third !== height))
      throw domException('IndexSizeError', 'The length is not 4 times the width times the height.');
    return new ImageDataImpl(first, second, height);
  }

  static of(buffer: ArrayBuffer, width: number, height: number): ImageDataImpl {
    return new ImageDataImpl(current.world.expose(new Uint8ClampedArray(buffer)) as Uint8ClampedArray, width, height);
  }

  static deserialize(parts: ConstructorParameters<typeof ImageDataImpl>): ImageDataImpl {
    return new ImageDataImpl(...parts);
  }

  serialize(): unknown[] {
    return [this.data, this.width, this.height];
  }
}

/** A copy of a rectangle that lies within the pixels. */
export function partOf(
  { data, width: stride }: ImageDataImpl,
  x: number,
  y: number,
  width: number,
  height: number,
): ArrayBuffer {
  if (data.length === 0) throw domException('InvalidStateError', 'The source data has been detached.');
  const part = new Uint8ClampedArray(4 * width * height);
  const rows = width === stride ? height : 1;
  for (let row = 0; row < height; row += rows) {
    const start = data.byteOffset + 4 * ((y + row) * stride + x);
    part.set(new Uint8ClampedArray(data.buffer, start, 4 * width * rows), 4 * width * row);
  }
  return part.buffer;
}
