// Streams are web-streams-polyfill, running in the page's context. This is how the rest of the guest uses them.
import type * as Library from 'web-streams-polyfill';
import { bufferKind } from '../bindings/convert.js';
import type { World } from '../bindings/world.js';
import { libraryOf } from '../script/libraries.js';
import { concatenate } from '../webidl/buffers.js';

export type Stream = Library.ReadableStream<unknown>;
export type ByteController = Library.ReadableByteStreamController;
export type Writable = Library.WritableStream<unknown>;
export type Transform = Library.TransformStream<unknown, unknown>;

const CLASSES = `ByteLengthQueuingStrategy CountQueuingStrategy ReadableByteStreamController ReadableStream
  ReadableStreamBYOBReader ReadableStreamBYOBRequest ReadableStreamDefaultController ReadableStreamDefaultReader
  TransformStream TransformStreamDefaultController WritableStream WritableStreamDefaultController
  WritableStreamDefaultWriter`.split(/\s+/);

export const streamsOf = (world: World) => libraryOf<typeof Library>(world, 'streams');

export function defineStreams(world: World): void {
  for (const name of CLASSES) world.defineLazily(name, () => Reflect.get(streamsOf(world), name));
}

export const isDisturbed = (stream: Stream): boolean => Reflect.get(stream, '_disturbed');

export function createByteStream(
  world: World,
  pull: (controller: ByteController) => void,
  cancel: (reason: unknown) => void,
): Stream {
  const source = {
    type: 'bytes',
    pull: world.method('pull', 1, (_self, controller) => pull(controller as ByteController)),
    cancel: world.method('cancel', 1, (_self, reason) => cancel(reason)),
  };
  return new (streamsOf(world).ReadableStream)(world.expose(source) as object);
}

/** `transform` and `flush` give a chunk to pass on, or an empty one. */
export function createTransform(
  world: World,
  transform: (chunk: unknown) => string | Uint8Array,
  flush: () => string | Uint8Array,
): Transform {
  const pass = (controller: unknown, chunk: string | Uint8Array) => {
    if (chunk.length > 0)
      (controller as Library.TransformStreamDefaultController<unknown>).enqueue(world.expose(chunk));
  };
  const transformer = {
    transform: world.method('transform', 2, (_self, chunk, controller) => pass(controller, transform(chunk))),
    flush: world.method('flush', 1, (_self, controller) => pass(controller, flush())),
  };
  return new (streamsOf(world).TransformStream)(world.expose(transformer) as object);
}

export async function readToEnd(stream: Stream): Promise<ArrayBuffer> {
  const reader = stream.getReader();
  const chunks: Uint8Array[] = [];
  for (;;) {
    const { done, value } = await reader.read();
    if (done) return concatenate(chunks);
    if (bufferKind(value) !== 'Uint8Array') throw new TypeError('A chunk of the stream is not a Uint8Array.');
    chunks.push(value as Uint8Array);
  }
}

export function chunkReaderOf(stream: Stream): { read(): Promise<ArrayBuffer | undefined>; cancel(): void } {
  const reader = stream.getReader();
  const read = async () => {
    const { done, value } = await reader.read();
    if (done) return undefined;
    if (bufferKind(value) !== 'Uint8Array') throw new TypeError('A chunk of the stream is not a Uint8Array.');
    return concatenate([value as Uint8Array]);
  };
  // The stream's own failure to stop is of no interest to one who has stopped reading.
  return { read, cancel: () => void Promise.allSettled([reader.cancel()]) };
}
