import fs from 'node:fs';
import type { Rect } from '@lb/layout';
import type { CanvasKit, Image } from 'canvaskit-wasm';
import * as canvasKit from 'canvaskit-wasm/full';
import type { Item } from '../display-list.js';
import { PaintError } from '../limits.js';
import { Player } from './player.js';
import { encodePng } from './png.js';
import { type AvifDecoder, Stock } from './stock.js';

export interface Output {
  /** In the picture's pixels. */
  readonly bounds: Rect;
  readonly scale: number;
  readonly format: 'png' | 'jpeg' | 'webp';
  readonly quality: number;
}

/** Wasm memory never shrinks, so an instance that has grown past this is not kept. */
const MOST_KEPT_BYTES = 256 * 2 ** 20;

/** Taken for as long as it draws. One that was stopped in the middle does not come back. */
let idle: CanvasKit | undefined;

const startSkia = canvasKit.default as unknown as () => Promise<CanvasKit>;

async function loadAvifDecoder(): Promise<AvifDecoder> {
  const { default: start } = await import('@jsquash/avif/codec/dec/avif_dec.js');
  const wasmBinary = fs.readFileSync(new URL('./avif_dec.wasm', import.meta.url));
  return (start as unknown as (options: object) => Promise<AvifDecoder>)({
    wasmBinary,
    print: String,
    printErr: String,
  });
}

function encodeLossy({ ImageFormat }: CanvasKit, image: Image, { format, quality }: Output): Uint8Array {
  const bytes = image.encodeToBytes(format === 'jpeg' ? ImageFormat.JPEG : ImageFormat.WEBP, quality);
  if (!bytes) throw new PaintError('TOO_LARGE', 'there is not enough memory to encode the picture');
  return bytes;
}

/** It draws one picture. */
export async function createPlayer(needsAvif: boolean) {
  const kept = idle;
  idle = undefined;
  const skia = kept ?? (await startSkia());
  const avif = needsAvif ? await loadAvifDecoder() : undefined;
  return {
    /** Adds the files that cannot be decoded to `lacks`. */
    draw(items: readonly Item[], output: Output, lacks: Set<string>): Uint8Array {
      const { bounds, scale, format } = output;
      const stock = new Stock(skia, lacks, avif);
      const { surface, pixels } = stock.surface(bounds);
      const canvas = surface.getCanvas();
      canvas.clear(skia.WHITE);
      canvas.translate(-bounds.x, -bounds.y);
      canvas.scale(scale, scale);
      new Player(stock, canvas).play(items);
      const bytes =
        format === 'png'
          ? encodePng(pixels.toTypedArray() as Uint8Array, bounds.width, bounds.height)
          : encodeLossy(skia, stock.keep(surface.makeImageSnapshot()), output);
      if (pixels.toTypedArray().buffer.byteLength <= MOST_KEPT_BYTES) idle = skia;
      stock.free();
      return bytes;
    },
  };
}
