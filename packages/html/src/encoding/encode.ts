import { createDecoder, encodingOf } from './decoders.js';

const tables = new Map<string, Map<string, number[]>>();

/** From a character to its one or two bytes, found by decoding every such sequence. */
function tableOf(encoding: string): Map<string, number[]> {
  const known = tables.get(encoding);
  if (known) return known;
  const table = new Map<string, number[]>();
  const decoder = createDecoder(encoding);
  const learn = (...bytes: number[]) => {
    const text = decoder.decode(Uint8Array.from(bytes));
    const isCharacter = [...text].length === 1 && text !== '\ufffd';
    if (isCharacter && !table.has(text)) table.set(text, bytes);
    return isCharacter;
  };
  for (let lead = 0; lead < 256; lead++) {
    if (!learn(lead)) for (let trail = 0x40; trail < 256; trail++) learn(lead, trail);
  }
  tables.set(encoding, table);
  return table;
}

/** Encodes text as a form does: a character that the encoding lacks becomes a numeric reference. */
export function encodeText(text: string, label: string): Uint8Array {
  const encoding = encodingOf(label) ?? 'UTF-8';
  if (/^(UTF-|replacement)/.test(encoding) || !/[^ -~]/.test(text)) return Buffer.from(text);
  const table = tableOf(encoding);
  const bytesOf = (character: string) => table.get(character) ?? [...Buffer.from(`&#${character.codePointAt(0)};`)];
  return Uint8Array.from([...text].flatMap(bytesOf));
}
