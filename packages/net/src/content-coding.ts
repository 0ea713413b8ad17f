import { createRequire } from 'node:module';
import { pipeline, Readable, type Transform } from 'node:stream';
import { NetError } from './errors.js';
import { type HeaderList, headerTokens } from './messages.js';

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const CODINGS = new Set(['gzip', 'x-gzip', 'deflate', 'br']);
const MAX_CODINGS = 5;

function createDecompressor(coding: string, firstByte: number): Transform {
  const zlib: typeof import('node:zlib') = createRequire(import.meta.url)('node:zlib');
  // Browsers keep what a truncated stream holds, and take deflate with or without its zlib header.
  const lenient = { chunkSize: 65_536, finishFlush: zlib.constants.Z_SYNC_FLUSH };
  if (coding === 'br') {
    return zlib.createBrotliDecompress({ ...lenient, finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH });
  }
  if (coding !== 'deflate') return zlib.createGunzip(lenient);
  return (firstByte & 0x0f) === 8 ? zlib.createInflate(lenient) : zlib.createInflateRaw(lenient);
}

async function* decompress(chunks: Chunks, coding: string): AsyncGenerator<Uint8Array> {
  const source = Readable.from(chunks)[Symbol.asyncIterator]();
  const first = await source.next();
  if (first.done) return;
  let fault: unknown;
  async function* input() {
    yield first.value;
    try {
      yield* source;
    } catch (error) {
      fault = error;
    }
  }
  try {
    // A fault in the pipeline reaches the reader of its last stream, so the callback has nothing to add.
    yield* pipeline(input, createDecompressor(coding, first.value[0]), () => undefined);
  } catch (error) {
    throw new NetError('BAD_RESPONSE', `the body is not valid ${coding}: ${(error as Error).message}`);
  }
  if (fault) throw fault;
}

/** Undoes the Content-Encoding of a body. Like a browser, it leaves alone one that it does not know. */
export function decodeContent(body: Chunks, headers: HeaderList): Chunks {
  const codings = headerTokens(headers, 'content-encoding').map((coding) => coding.toLowerCase());
  if (codings.length > MAX_CODINGS || !codings.every((coding) => CODINGS.has(coding))) return body;
  return codings.reduceRight(decompress, body);
}

/** Gives the first `limit` bytes, and then fails if there are more. */
export async function* limitSize(body: Chunks, limit: number): AsyncGenerator<Uint8Array> {
  let room = limit;
  for await (const chunk of body) {
    if (chunk.length > room) {
      yield chunk.subarray(0, room);
      throw new NetError('BODY_LIMIT', `the body is larger than the limit of ${limit / 2 ** 20} MB`);
    }
    room -= chunk.length;
    yield chunk;
  }
}
