// https://fs.spec.whatwg.org/#api-filesystemwritablefilestream. Its parent comes from a library, so it has no `Impl`.
import { converterFor } from '../bindings/convert.js';
import { isObject } from '../bindings/impl.js';
import { unwrap } from '../bindings/slot.js';
import type { World } from '../bindings/world.js';
import { type BlobPart, bytesOf } from '../file/blob.js';
import { host } from '../host.js';
import type { GlobalScope } from '../html/global-scope.js';
import { streamsOf, type Writable } from '../streams/streams.js';
import { domException } from '../webidl/dom-exception.js';

const NAME = 'FileSystemWritableFileStream';

/** What a file will hold once its stream is closed. */
class Draft {
  private bytes: Uint8Array<ArrayBuffer>;
  private size: number;
  private cursor = 0;

  constructor(contents: ArrayBuffer) {
    this.bytes = new Uint8Array(contents);
    this.size = contents.byteLength;
  }

  get contents(): ArrayBuffer {
    return this.bytes.buffer.slice(0, this.size);
  }

  /** https://fs.spec.whatwg.org/#write-a-chunk */
  take(chunk: unknown): void {
    const toPart = (data: unknown) => converterFor(['union', 'ArrayBuffer', 'Blob', 'USVString'])(data) as BlobPart;
    const isView = ArrayBuffer.isView;
    const isData = !isObject(chunk) || isView(chunk) || unwrap(chunk) || 'byteLength' in chunk;
    const { type, data, position, size } = (isData ? { type: 'write', data: chunk } : chunk) as Record<string, unknown>;
    const needed = type === 'write' ? data : type === 'seek' ? position : size;
    const toCount = converterFor('unsigned long long') as (value: unknown) => number;
    if (
      chunk === undefined ||
      !['write', 'seek', 'truncate'].includes(`${type}`) ||
      (needed === null && type === 'write')
    )
      throw new TypeError('The chunk is neither data nor a command.');
    if (needed === undefined || needed === null) throw domException('SyntaxError', `'${type}' lacks its argument.`);
    if (type === 'seek') this.cursor = toCount(position);
    else if (type === 'truncate') {
      this.resize(toCount(size));
      this.cursor = Math.min(this.cursor, this.size);
    } else this.write(new Uint8Array(bytesOf([isView(data) ? data : toPart(data)])), toCount(position ?? this.cursor));
  }

  private write(bytes: Uint8Array, at: number): void {
    this.resize(Math.max(this.size, at + bytes.length));
    this.bytes.set(bytes, at);
    this.cursor = at + bytes.length;
  }

  private resize(size: number): void {
    if (size > this.size) host.checkQuota(size);
    if (size > this.bytes.length) {
      const larger = new Uint8Array(Math.max(size, Math.floor(this.bytes.length * 1.5)));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    this.bytes.fill(0, size, this.size);
    this.size = size;
  }
}

export function fileStreamInterface(world: World): { prototype: object } {
  return world.scope.sameObject(`${NAME} in ${world.context}`, () => {
    const { WritableStream } = streamsOf(world);
    const prototype = Object.create(WritableStream.prototype);
    const chunkOf = {
      write: (data: unknown) => data,
      seek: (position: unknown) => ({ type: 'seek', position }),
      truncate: (size: unknown) => ({ type: 'truncate', size }),
    };
    for (const [name, toChunk] of Object.entries(chunkOf)) {
      const send = async (self: unknown, argument: unknown) => {
        const writer = (self as Writable).getWriter();
        const written = writer.write(toChunk(argument));
        writer.releaseLock();
        await written;
      };
      world.define(prototype, name, world.method(name, 1, send), true);
    }
    const refuse = world.method(NAME, 0, () => {
      throw new TypeError('Illegal constructor');
    });
    world.define(prototype, 'constructor', refuse);
    Object.defineProperty(prototype, Symbol.toStringTag, { value: NAME, configurable: true });
    return Object.defineProperty(Object.setPrototypeOf(refuse, WritableStream), 'prototype', { value: prototype });
  });
}

export function createFileStream(scope: GlobalScope, path: string, contents: ArrayBuffer, release: () => void): object {
  const { world, id } = scope;
  const draft = new Draft(contents);
  const write = (_self: unknown, chunk: unknown) => {
    try {
      draft.take(chunk);
    } catch (error) {
      release();
      throw error;
    }
  };
  const close = () => {
    try {
      const bytes = draft.contents;
      // The write is refused whole if there is no room, so the old contents are cut only after it.
      host.writeFile(id, path, 0, bytes);
      host.resizeFile(id, path, bytes.byteLength);
    } finally {
      release();
    }
  };
  const sink = {
    write: world.method('write', 1, write),
    close: world.method('close', 0, close),
    abort: world.method('abort', 0, release),
  };
  const stream = new (streamsOf(world).WritableStream)(world.expose(sink) as object);
  return Object.setPrototypeOf(stream, fileStreamInterface(world).prototype);
}
