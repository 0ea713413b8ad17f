import type { ImageSize, Size } from '../layout.js';
import { viewBoxOf } from '../svg/attributes.js';

const PIXELS_PER_UNIT = new Map(
  Object.entries({ '': 1, px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, em: 16, rem: 16 }),
);

/** Whether the EXIF block of a JPEG turns the picture on its side. */
function isTurned(file: Buffer, tiff: number): boolean {
  const little = file[tiff] === 0x49;
  const short = (at: number) => (little ? file.readUInt16LE(at) : file.readUInt16BE(at));
  const directory = tiff + (little ? file.readUInt32LE(tiff + 4) : file.readUInt32BE(tiff + 4));
  for (let entry = 0; directory + 14 + entry * 12 <= file.length && entry < short(directory); entry++) {
    if (short(directory + 2 + entry * 12) === 0x112) return short(directory + 10 + entry * 12) > 4;
  }
  return false;
}

function jpeg(file: Buffer): Size | null {
  let turned = false;
  for (let at = 2; at + 18 <= file.length && file[at] === 0xff; ) {
    const marker = file[at + 1];
    if (marker === 0xe1 && file.toString('latin1', at + 4, at + 8) === 'Exif') turned = isTurned(file, at + 10);
    if (marker >= 0xc0 && marker <= 0xcf && marker !== 0xc4 && marker !== 0xc8 && marker !== 0xcc) {
      const [height, width] = [file.readUInt16BE(at + 5), file.readUInt16BE(at + 7)];
      return turned ? { width: height, height: width } : { width, height };
    }
    at += marker === 0xff ? 1 : 2 + file.readUInt16BE(at + 2);
  }
  return null;
}

function webp(file: Buffer): Size {
  const chunk = file.toString('latin1', 12, 16);
  if (chunk === 'VP8X') return { width: file.readUIntLE(24, 3) + 1, height: file.readUIntLE(27, 3) + 1 };
  if (chunk !== 'VP8L') return { width: file.readUInt16LE(26) & 0x3fff, height: file.readUInt16LE(28) & 0x3fff };
  const bits = file.readUInt32LE(21);
  return { width: (bits & 0x3fff) + 1, height: ((bits >> 14) & 0x3fff) + 1 };
}

function avif(file: Buffer): Size | null {
  const at = file.indexOf('ispe');
  return at < 0 || at + 16 > file.length
    ? null
    : { width: file.readUInt32BE(at + 8), height: file.readUInt32BE(at + 12) };
}

function svg(text: string): ImageSize | null {
  const start = text.search(/<svg[\s>]/);
  const end = text.indexOf('>', start);
  if (start < 0 || end < 0 || /<html[\s>]/i.test(text.slice(0, start))) return null;
  const tag = text.slice(start, end);
  const attribute = (name: string) => new RegExp(`\\s${name}\\s*=\\s*["']([^"']*)`).exec(tag)?.[1] ?? null;
  const [width, height] = ['width', 'height'].map((name) => {
    const [, number, unit] = /^\s*([\d.]+)([a-z]*)\s*$/.exec(attribute(name) ?? '') ?? [];
    return Number(number) * (PIXELS_PER_UNIT.get(unit) ?? Number.NaN);
  });
  const box = viewBoxOf(attribute('viewBox'));
  if (width >= 0 && height >= 0) return { width, height };
  if (!box) return { width: width >= 0 ? width : 300, height: height >= 0 ? height : 150, lacks: 'ratio' };
  const ratio = box.width / box.height;
  const used = width >= 0 ? width : height >= 0 ? height * ratio : Math.min(300, 150 * ratio);
  return { width: used, height: used / ratio, ...(width >= 0 || height >= 0 ? {} : { lacks: 'size' }) };
}

/** The size of a PNG, JPEG, GIF, WebP, AVIF, BMP, ICO or SVG image from its first bytes; null if they do not tell. */
export function imageSize(bytes: Uint8Array): ImageSize | null {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const head = file.toString('latin1', 0, 12);
  const { length } = file;
  if (head.startsWith('\x89PNG'))
    return length < 24 ? null : { width: file.readUInt32BE(16), height: file.readUInt32BE(20) };
  if (head.startsWith('GIF8'))
    return length < 10 ? null : { width: file.readUInt16LE(6), height: file.readUInt16LE(8) };
  if (head.startsWith('\xff\xd8')) return jpeg(file);
  if (head.startsWith('RIFF') && head.endsWith('WEBP')) return length < 30 ? null : webp(file);
  if (head.slice(4, 8) === 'ftyp') return avif(file);
  if (head.startsWith('BM'))
    return length < 26 ? null : { width: file.readUInt32LE(18), height: Math.abs(file.readInt32LE(22)) };
  if (head.startsWith('\0\0\x01\0')) return length < 8 ? null : { width: file[6] || 256, height: file[7] || 256 };
  return svg(file.toString('latin1', 0, 65_536));
}
