import { isAscii } from 'node:buffer';
import { encodings } from '../libraries.js';

export interface Decoder {
  decode(bytes?: Uint8Array, options?: { stream: boolean }): string;
}

/** https://encoding.spec.whatwg.org/#concept-encoding-get, as the encoding's name. */
export function encodingOf(label: string | null | undefined): string | null {
  if (!label) return null;
  if (/^utf-?8$/i.test(label)) return 'UTF-8';
  if (/^(windows-1252|iso-8859-1|us-ascii)$/i.test(label)) return 'windows-1252';
  return encodings().labelToName(label);
}

/** https://encoding.spec.whatwg.org/#bom-sniff */
export function bomEncoding(bytes: Uint8Array): string | null {
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) return 'UTF-8';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'UTF-16BE';
  return bytes[0] === 0xff && bytes[1] === 0xfe ? 'UTF-16LE' : null;
}

export function latin1(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
}

/** Node's own decoder departs from the standard for legacy encodings, so only UTF-8 is left to it. */
export function createDecoder(encoding: string): Decoder {
  if (encoding === 'UTF-8') return new TextDecoder();
  if (encoding === 'windows-1252') {
    return {
      decode: (bytes = new Uint8Array()) =>
        isAscii(bytes) ? latin1(bytes) : new (encodings().TextDecoder)(encoding).decode(bytes),
    };
  }
  if (encoding !== 'replacement') return new (encodings().TextDecoder)(encoding);
  let replaced = false;
  return {
    decode(bytes) {
      if (replaced || !bytes?.length) return '';
      replaced = true;
      return '\ufffd';
    },
  };
}

/** The standard's `TextDecoder`, for any label. */
export function createTextDecoder(
  label: string,
  options?: { fatal: boolean; ignoreBOM: boolean },
): Decoder & { encoding: string } {
  return new (label === 'utf-8' ? TextDecoder : encodings().TextDecoder)(label, options);
}

/** Decodes a script or sheet by its byte order mark, else by `label`, else by `fallback`. */
export function decodeText(bytes: Uint8Array, label: string | null, fallback: string): string {
  return createDecoder(bomEncoding(bytes) ?? encodingOf(label) ?? encodingOf(fallback) ?? 'UTF-8').decode(bytes);
}
