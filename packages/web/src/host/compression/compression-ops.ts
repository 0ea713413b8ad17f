import { createRequire } from 'node:module';
import { boolean, bytes, fail, oneOf, op } from '../bridge/op.js';

const requireLazily = createRequire(import.meta.url);

const CODECS = {
  gzip: ['gunzipSync', 'gzipSync'],
  deflate: ['inflateSync', 'deflateSync'],
  'deflate-raw': ['inflateRawSync', 'deflateRawSync'],
  brotli: ['brotliDecompressSync', 'brotliCompressSync'],
} as const;

export type CompressionFormat = keyof typeof CODECS;

export const compressionOps = {
  /** Compresses or expands a whole input, to no more than the page's heap could hold. */
  runCodec: op(
    [oneOf(...(Object.keys(CODECS) as CompressionFormat[])), boolean, bytes],
    (page, format, compresses, data): Uint8Array => {
      const zlib: typeof import('node:zlib') = requireLazily('node:zlib');
      try {
        return zlib[CODECS[format][Number(compresses)]](data, { maxOutputLength: page.tab.options.heapMb * 2 ** 19 });
      } catch (error) {
        return fail('TypeError', `The data cannot be processed as ${format}: ${(error as Error).message}`);
      }
    },
  ),
};
