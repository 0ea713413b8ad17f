import { createHash } from 'node:crypto';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { ScriptEngine } from '@lb/js';
import type { TabImage } from '@lb/web';

/** Goes up when what core itself keeps in an image changes. The script engine's image vouches for the rest. */
const OWN_PART = 2;
const HEADER_WORDS = 2;

const builds = new WeakMap<ScriptEngine, string>();

/** Names the code that an image fits. */
export function buildOf(engine: ScriptEngine): string {
  const build =
    builds.get(engine) ??
    `${OWN_PART}-${createHash('sha256')
      .update(engine.baseImage?.() ?? '')
      .digest('hex')
      .slice(0, 32)}`;
  builds.set(engine, build);
  return build;
}

/** Most of a heap is as it was in the base image. Applied once this leaves zeros there, and applied twice it undoes itself. */
function flipBase(heap: Uint8Array, engine: ScriptEngine): void {
  const base = heap.length > 0 && engine.baseImage?.();
  if (!base) return;
  const length = Math.min(heap.length, base.length) >> 2;
  const words = new Int32Array(heap.buffer, heap.byteOffset, length);
  const baseWords =
    base.byteOffset % 4 === 0
      ? new Int32Array(base.buffer, base.byteOffset, length)
      : new Int32Array(new Uint8Array(base).buffer, 0, length);
  for (let i = 0; i < length; i++) words[i] ^= baseWords[i];
}

export function pack({ data, heap }: TabImage, engine: ScriptEngine): Uint8Array {
  const heapBytes = heap ?? new Uint8Array();
  const whole = new Uint8Array(4 * HEADER_WORDS + heapBytes.length + data.length);
  new Uint32Array(whole.buffer, 0, HEADER_WORDS).set([heapBytes.length, data.length]);
  whole.set(heapBytes, 4 * HEADER_WORDS);
  whole.set(data, 4 * HEADER_WORDS + heapBytes.length);
  flipBase(whole.subarray(4 * HEADER_WORDS, 4 * HEADER_WORDS + heapBytes.length), engine);
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: 4,
    [constants.BROTLI_PARAM_SIZE_HINT]: whole.length,
    [constants.BROTLI_PARAM_LGWIN]: heap ? 22 : 16,
  };
  return new Uint8Array(brotliCompressSync(whole, { params }));
}

export function unpack(packed: Uint8Array, engine: ScriptEngine): TabImage {
  const whole = new Uint8Array(brotliDecompressSync(packed, { chunkSize: Math.max(16_384, 4 * packed.length) }));
  const [heapLength] = new Uint32Array(whole.buffer, 0, HEADER_WORDS);
  const heap = whole.subarray(4 * HEADER_WORDS, 4 * HEADER_WORDS + heapLength);
  flipBase(heap, engine);
  return { data: whole.subarray(4 * HEADER_WORDS + heapLength), heap: heapLength > 0 ? heap : null };
}
