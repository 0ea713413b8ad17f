import fs from 'node:fs';
import type { Size } from '@lb/layout';
import type { CanvasKit } from 'canvaskit-wasm';
import * as canvasKit from 'canvaskit-wasm/full';
import { instantiate } from '../webassembly.js';
import { finish } from './finish.js';

export interface AvifDecoder {
  decode(file: Uint8Array, bitDepth: number): (Size & { data: Uint8ClampedArray }) | null;
}

type Start<T> = (options: object) => Promise<T>;

/** Wasm memory never shrinks, so an instance that has grown past this is not kept. */
const MOST_KEPT_BYTES = 256 * 2 ** 20;

/** Taken for as long as it draws. One that was stopped in the middle does not come back. */
let idle: CanvasKit | undefined;

function start<T>(factory: unknown, file: string): T {
  const wasmBinary = fs.readFileSync(new URL(file, import.meta.url));
  const instantiateWasm = (imports: object, receive: (instance: object) => void) => {
    const { instance } = instantiate(wasmBinary, imports);
    receive(instance);
    return instance.exports;
  };
  return finish((factory as Start<T>)({ instantiateWasm, print: String, printErr: String }));
}

export function withSkia<T>(work: (skia: CanvasKit) => T): T {
  const skia = idle ?? start<CanvasKit>(canvasKit.default, 'canvaskit.wasm');
  idle = undefined;
  const result = work(skia);
  const probe = skia.Malloc(Uint8Array, 1);
  if (probe.toTypedArray().buffer.byteLength <= MOST_KEPT_BYTES) idle = skia;
  skia.Free(probe);
  return result;
}

export const startAvifDecoder = (): AvifDecoder =>
  start(finish(import('@jsquash/avif/codec/dec/avif_dec.js')).default, 'avif_dec.wasm');
