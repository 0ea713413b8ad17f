import { bytes, op, string } from '../bridge/op.js';

const BASE64 = /^[A-Za-z\d+/]*$/;

export const encodingOps = {
  encodeUtf8: op([string], (_page, text): Uint8Array => Buffer.from(text)),
  /** Drops a byte order mark. */
  decodeUtf8: op([bytes], (_page, data) => new TextDecoder().decode(data)),
  /** Each byte as the character of that number, and back. */
  decodeLatin1: op([bytes], (_page, data) => Buffer.from(data).toString('latin1')),
  encodeLatin1: op([string], (_page, text): Uint8Array => Buffer.from(text, 'latin1')),
  bytesToBase64: op([bytes], (_page, data) => Buffer.from(data).toString('base64')),
  bytesFromBase64: op([string], (_page, text): Uint8Array => Buffer.from(text, 'base64')),
  /** Null if a character is not a byte. */
  encodeBase64: op([string], (_page, text) => (/[\u0100-\uffff]/.test(text) ? null : btoa(text))),
  /** https://infra.spec.whatwg.org/#forgiving-base64-decode; null on failure. */
  decodeBase64: op([string], (_page, text) => {
    const compact = text.replace(/[\t\n\f\r ]/g, '');
    const digits = compact.length % 4 === 0 ? compact.replace(/==?$/, '') : compact;
    return digits.length % 4 !== 1 && BASE64.test(digits) ? Buffer.from(digits, 'base64').toString('latin1') : null;
  }),
};
