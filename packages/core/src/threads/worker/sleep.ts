import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { ScriptEngine } from '@lb/js';
import type { TabImage } from '@lb/web';
import { pack, unpack } from '../../history/packing.js';

/** Deflate looks no further back than this. */
const WINDOW_BYTES = 32_768;

/** Kept for as long as a tab of this thread sleeps on it. */
let lastDictionary: WeakRef<Uint8Array> | undefined;

/** A tab as bytes that stay in its thread. */
export interface Sleeper {
  readonly bytes: Uint8Array;
  readonly dictionary: Uint8Array | undefined;
}

/** The image of a small page is mostly the names of fields, so it is compressed against that of another. */
export function putToSleep(image: TabImage, engine: ScriptEngine): Sleeper {
  const { data, heap } = image;
  if (heap || data.length > WINDOW_BYTES) return { bytes: pack(image, engine), dictionary: undefined };
  const dictionary = lastDictionary?.deref() ?? data;
  if (dictionary === data) lastDictionary = new WeakRef(data);
  return { bytes: new Uint8Array(deflateRawSync(data, { dictionary, level: 1 })), dictionary };
}

export function imageOf({ bytes, dictionary }: Sleeper, engine: ScriptEngine): TabImage {
  return dictionary ? { data: inflateRawSync(bytes, { dictionary }), heap: null } : unpack(bytes, engine);
}
