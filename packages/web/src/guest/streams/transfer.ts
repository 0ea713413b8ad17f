// https://streams.spec.whatwg.org/#transferrable-streams. All scopes share a heap, so the new stream reads or writes the old.
import { Impl, isObject } from '../bindings/impl.js';
import type { World } from '../bindings/world.js';
import { type Stream, streamsOf, type Transform, type Writable } from './streams.js';

/** Makes a structured clone for a world. */
type Clone = (value: unknown, world: World) => unknown;

const has = (value: unknown, kind: string) => isObject(value) && Object.hasOwn(value, `_${kind}StreamController`);

export const isStream = (value: unknown): boolean =>
  ['readable', 'writable', 'transform'].some((kind) => has(value, kind));

export const isLocked = (stream: object): boolean =>
  has(stream, 'transform')
    ? (stream as Transform).readable.locked || (stream as Transform).writable.locked
    : (stream as Stream).locked;

function methodsIn(world: World, methods: Record<string, (argument: never) => unknown>): object {
  const entries = Object.entries(methods).map(([name, run]) => [
    name,
    world.method(name, 1, (_self, argument) => run(argument as never)),
  ]);
  return world.expose(Object.fromEntries(entries)) as object;
}

function moveReadable(stream: Stream, clone: Clone): (world: World) => Stream {
  const reader = stream.getReader();
  return (world) => {
    const pull = async (controller: ReadableStreamDefaultController) => {
      const { done, value } = await reader.read();
      if (done) controller.close();
      else controller.enqueue(clone(value, world));
    };
    const cancel = async (reason: unknown) => reader.cancel(reason);
    return new (streamsOf(world).ReadableStream)(methodsIn(world, { pull, cancel }), { highWaterMark: 0 });
  };
}

function moveWritable(stream: Writable, clone: Clone, home: World): (world: World) => Writable {
  const writer = stream.getWriter();
  return (world) =>
    new (streamsOf(world).WritableStream)(
      methodsIn(world, {
        write: async (chunk) => writer.write(clone(chunk, home)),
        close: async () => writer.close(),
        abort: async (reason) => writer.abort(reason),
      }),
    );
}

/** A stream on its way, which becomes one of the world that it arrives in. The old one is locked from now on. */
export class StreamInTransit extends Impl {
  private readonly arrive: (world: World) => object;

  constructor(stream: object, clone: Clone, home: World) {
    super();
    if (has(stream, 'transform')) {
      const [readable, writable] = [
        moveReadable((stream as Transform).readable, clone),
        moveWritable((stream as Transform).writable, clone, home),
      ];
      this.arrive = (world) =>
        Object.assign(new (streamsOf(world).TransformStream)(), {
          _readable: readable(world),
          _writable: writable(world),
        });
    } else
      this.arrive = has(stream, 'readable')
        ? moveReadable(stream as Stream, clone)
        : moveWritable(stream as Writable, clone, home);
  }

  override wrapIn(world: World): object {
    this.wrapper = this.arrive(world);
    return this.wrapper;
  }
}
