import { host } from '../host.js';
import { concatenate } from '../webidl/buffers.js';

/** A stretch of a file that the host holds. */
type Stretch = readonly [file: number, start: number, end: number];
type Part = ArrayBuffer | Stretch;

const isStretch = (part: Part): part is Stretch => Array.isArray(part);
const lengthOf = (part: Part) => (isStretch(part) ? part[2] - part[1] : part.byteLength);

/** Bytes among which are those of a large file of the user's. That stays on the host until a script reads it. */
export class HeldBytes {
  readonly byteLength: number;

  constructor(readonly parts: readonly Part[]) {
    this.byteLength = parts.reduce((sum, part) => sum + lengthOf(part), 0);
  }

  /** As an `ArrayBuffer` does it. */
  slice(start: number, end = this.byteLength): HeldBytes {
    const [from, to] = [start, end].map((at) => (at < 0 ? this.byteLength + at : at));
    let offset = 0;
    const parts = this.parts.flatMap((part): Part[] => {
      const [first, last] = [Math.max(from - offset, 0), Math.min(to - offset, lengthOf(part))];
      offset += lengthOf(part);
      if (first >= last) return [];
      return [isStretch(part) ? [part[0], part[1] + first, part[1] + last] : part.slice(first, last)];
    });
    return new HeldBytes(parts);
  }
}

export type Bytes = ArrayBuffer | HeldBytes;

export function read(bytes: Bytes): ArrayBuffer {
  if (!(bytes instanceof HeldBytes)) return bytes;
  const buffers = bytes.parts.map((part) => (isStretch(part) ? host.readHeldFile(...part) : part));
  return buffers.length === 1 && isStretch(bytes.parts[0]) ? buffers[0] : concatenate(buffers);
}

/** A request's body as an operation takes it: the guest's own bytes, and as JSON the stretches to put among them. */
export function bodyForHost(bytes: Bytes | null): [own: ArrayBuffer | null, splices: string | null] {
  if (!(bytes instanceof HeldBytes)) return [bytes, null];
  const own: ArrayBuffer[] = [];
  const splices: number[][] = [];
  let at = 0;
  for (const part of bytes.parts) {
    if (isStretch(part)) splices.push([at, ...part]);
    else at += own[own.push(part) - 1].byteLength;
  }
  return [concatenate(own), JSON.stringify(splices)];
}
