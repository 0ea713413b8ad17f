import { MIMEType } from 'node:util';
import { createTextDecoder, decodeText } from '@lb/html';
import { boolean, bytes, fail, nullable, op, string } from '../bridge/op.js';

/** No encoding takes more bytes than this for one character. */
const LONGEST_CHARACTER = 4;

function encodingOf(label: string): string | null {
  try {
    return createTextDecoder(label).encoding;
  } catch {
    return null;
  }
}

/** Gives the text of the whole characters, and that of what is left over. */
function decode(encoding: string, data: Uint8Array, fatal = false): [string, string] {
  const decoder = createTextDecoder(encoding, { fatal, ignoreBOM: true });
  return [decoder.decode(data, { stream: true }), decoder.decode()];
}

function parseMimeType(text: string): MIMEType | null {
  try {
    return new MIMEType(text);
  } catch {
    return null;
  }
}

/** A decoder keeps no state here: the guest holds back the bytes of an unfinished character. */
export const decoderOps = {
  /** Null for an unknown label. */
  encodingOf: op([string], (_page, label) => encodingOf(label)),
  decodeBytes: op([string, bytes, boolean], (_page, encoding, data, fatal) => {
    try {
      return decode(encoding, data, fatal).join('');
    } catch {
      return fail('TypeError', `The data is not valid ${encoding}.`);
    }
  }),
  unfinishedBytes: op([string, bytes], (_page, encoding, data) => {
    const [whole, rest] = decode(encoding, data);
    for (let count = 1; rest && count < LONGEST_CHARACTER; count++) {
      if (decode(encoding, data.subarray(0, -count)).join('') === whole) return count;
    }
    return 0;
  }),
  /** https://encoding.spec.whatwg.org/#decode, in which a byte order mark wins and UTF-8 is the fallback. */
  decodeText: op([bytes, nullable(string)], (_page, data, label) => decodeText(data, label, 'utf-8')),

  /** Each of these three gives null for an invalid MIME type. */
  mimeEssence: op([string], (_page, text) => parseMimeType(text)?.essence ?? null),
  mimeParameter: op([string, string], (_page, text, name) => parseMimeType(text)?.params.get(name) ?? null),
  serializeMimeType: op([string, nullable(string)], (_page, text, charset) => {
    const type = parseMimeType(text);
    if (charset !== null) type?.params.set('charset', charset);
    return type?.toString() ?? null;
  }),
};
