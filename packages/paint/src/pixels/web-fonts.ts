import { inflateSync } from 'node:zlib';
import { MOST_FONT_BYTES } from '../limits.js';
import { signatureOf } from '../signature.js';
import { finish } from './finish.js';
import { Typeface } from './typeface.js';

const opened = new WeakMap<Uint8Array, Typeface | null>();

/** https://www.w3.org/TR/WOFF/: the same tables, each deflated. */
function unpackWoff(file: Buffer): Uint8Array {
  const count = file.readUInt16BE(12);
  const font = Buffer.alloc(Math.min(file.readUInt32BE(16), MOST_FONT_BYTES));
  file.copy(font, 0, 4, 8);
  font.writeUInt16BE(count, 4);
  for (let index = 0, end = 12 + 16 * count; index < count; index++) {
    const [tag, start, packed, length, checksum] = [0, 4, 8, 12, 16].map((at) =>
      file.readUInt32BE(44 + 20 * index + at),
    );
    const table = file.subarray(start, start + packed);
    font.set(packed < length ? inflateSync(table, { maxOutputLength: font.length }) : table, end);
    for (const [field, value] of [tag, checksum, end, length].entries())
      font.writeUInt32BE(value, 12 + 16 * index + 4 * field);
    end += (length + 3) & ~3;
  }
  return font;
}

async function unpack(file: Uint8Array): Promise<Uint8Array> {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  const signature = signatureOf(file);
  if (signature === 'wOF2') return (await import('woff2-encoder/decompress')).default(file);
  return signature === 'wOFF' ? unpackWoff(bytes) : file;
}

/** Null for a damaged file, which counts as one that did not load, so that the next font is used. */
export function typefaceOf(file: Uint8Array): Typeface | null {
  if (!opened.has(file)) {
    const font = finish(unpack(file).catch(() => null));
    const typeface = font && font.length <= MOST_FONT_BYTES ? new Typeface(font) : null;
    opened.set(file, typeface?.isUsable ? typeface : null);
  }
  return opened.get(file) ?? null;
}
