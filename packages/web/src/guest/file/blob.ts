import { current, Impl } from '../bindings/impl.js';
import { host } from '../host.js';
import { ByteSource } from '../streams/byte-source.js';
import type { Stream } from '../streams/streams.js';
import { type BufferSource, concatenate } from '../webidl/buffers.js';
import { type Bytes, HeldBytes, read } from './held-bytes.js';

export type BlobPart = BufferSource | BlobImpl | HeldBytes | string;

export function contentOf(given: readonly BlobPart[]): Bytes {
  const parts = given.map((part) =>
    typeof part === 'string' ? host.encodeUtf8(part) : part instanceof BlobImpl ? part.content : part,
  );
  if (!parts.some((part) => part instanceof HeldBytes)) return concatenate(parts as BufferSource[]);
  return new HeldBytes(parts.flatMap((part) => (part instanceof HeldBytes ? part.parts : [concatenate([part])])));
}

export const bytesOf = (parts: readonly BlobPart[]): ArrayBuffer => read(contentOf(parts));

export class BlobImpl extends Impl {
  readonly content: Bytes;
  readonly type: string;

  constructor(parts: readonly BlobPart[] = [], { type = '', endings }: { type?: string; endings?: string } = {}) {
    super();
    this.content = contentOf(
      endings === 'native'
        ? parts.map((part) => (typeof part === 'string' ? part.replace(/\r\n?/g, '\n') : part))
        : parts,
    );
    this.type = /^[ -~]*$/.test(type) ? type.toLowerCase() : '';
  }

  static deserialize([buffer, type]: [ArrayBuffer, string, ...unknown[]]): BlobImpl {
    return new BlobImpl([buffer], { type });
  }

  get buffer(): ArrayBuffer {
    return read(this.content);
  }

  get size(): number {
    return this.content.byteLength;
  }

  slice(start?: number, end?: number, type?: string): BlobImpl {
    return new BlobImpl([this.content.slice(start ?? 0, end)], { type });
  }

  stream(): Stream {
    return ByteSource.of(current.world, this.buffer).stream;
  }

  async text(): Promise<string> {
    return host.decodeUtf8(this.buffer);
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return read(this.content.slice(0));
  }

  async bytes(): Promise<Uint8Array> {
    return new Uint8Array(read(this.content.slice(0)));
  }

  serialize(): unknown[] {
    return [this.buffer, this.type];
  }
}

export class FileImpl extends BlobImpl {
  readonly lastModified: number;
  webkitRelativePath = '';

  constructor(
    parts: readonly BlobPart[],
    readonly name: string,
    options: { type?: string; lastModified?: number } = {},
  ) {
    super(parts, options);
    this.lastModified = options.lastModified ?? Date.now();
  }

  static override deserialize([buffer, type, name, lastModified]: [ArrayBuffer, string, string, number]): FileImpl {
    return new FileImpl([buffer], name, { type, lastModified });
  }

  override serialize(): unknown[] {
    return [this.buffer, this.type, this.name, this.lastModified];
  }
}

export class FileListImpl extends Impl {
  constructor(readonly files: readonly FileImpl[] = []) {
    super();
  }

  get length(): number {
    return this.files.length;
  }

  item(index: number): FileImpl | null {
    return this.files[index] ?? null;
  }
}
