import type { World } from '../bindings/world.js';
import { type Bytes, HeldBytes, read } from '../file/held-bytes.js';
import { concatenate } from '../webidl/buffers.js';
import {
  type ByteController,
  chunkReaderOf,
  createByteStream,
  isDisturbed,
  readToEnd,
  type Stream,
} from './streams.js';

/** Bytes that may still be arriving. They become a `ReadableStream` only if a script asks, which few do. */
export class ByteSource {
  /** Called when no one wants the rest. */
  onCancel: (() => void) | undefined;
  private arrived: ArrayBuffer[] = [];
  /** All the bytes, if the host holds them and no one has asked for them yet. */
  private held: HeldBytes | undefined;
  private outcome: { error?: unknown } | undefined;
  private readonly copies: ByteSource[] = [];
  private isTaken = false;
  private wake: (() => void) | undefined;
  private controller: ByteController | undefined;

  constructor(
    private readonly world: World,
    private made?: Stream,
  ) {}

  static of(world: World, bytes: Bytes): ByteSource {
    const source = new ByteSource(world);
    if (bytes instanceof HeldBytes) source.held = bytes;
    else source.push(bytes);
    source.end();
    return source;
  }

  private get chunks(): ArrayBuffer[] {
    if (this.held) this.arrived.push(read(this.held));
    this.held = undefined;
    return this.arrived;
  }

  get isUsed(): boolean {
    return this.isTaken || (!!this.made && isDisturbed(this.made));
  }

  get isUnusable(): boolean {
    return this.isUsed || !!this.made?.locked;
  }

  get stream(): Stream {
    if (!this.made) {
      this.made = createByteStream(
        this.world,
        (controller) => this.pull(controller),
        () => this.cancel(),
      );
      if (this.isTaken) void this.made.getReader();
    }
    return this.made;
  }

  /** All the bytes, if they are here and no script has seen the stream. */
  peek(): ArrayBuffer | undefined {
    return this.outcome && !('error' in this.outcome) && !this.made ? concatenate(this.chunks) : undefined;
  }

  /** As `peek`, for a request's body. */
  peekHeld(): Bytes | undefined {
    return (this.made ? undefined : this.held) ?? this.peek();
  }

  push(chunk: ArrayBuffer): void {
    for (const copy of this.copies) copy.push(chunk);
    if (this.outcome || chunk.byteLength === 0) return;
    this.chunks.push(chunk);
    this.notify();
  }

  end(outcome: { error?: unknown } = {}): void {
    for (const copy of this.copies) copy.end(outcome);
    if (this.outcome && !('error' in outcome)) return;
    this.outcome = outcome;
    if ('error' in outcome) this.controller?.error(this.world.expose(outcome.error));
    this.notify();
  }

  tee(): ByteSource {
    if (this.made) {
      const [kept, given] = this.made.tee();
      this.made = kept;
      return new ByteSource(this.world, given);
    }
    const copy = Object.assign(new ByteSource(this.world), {
      arrived: [...this.arrived],
      held: this.held,
      outcome: this.outcome,
    });
    this.copies.push(copy);
    return copy;
  }

  /** Gives the bytes to a new source, and leaves this one used. */
  move(): ByteSource {
    const { made } = this;
    const heir = this.tee();
    this.made = made;
    this.isTaken = true;
    return heir;
  }

  async readAll(): Promise<ArrayBuffer> {
    if (this.made) return readToEnd(this.made);
    this.isTaken = true;
    while (!this.outcome) await this.nextChange();
    if ('error' in this.outcome) throw this.outcome.error;
    return concatenate(this.chunks.splice(0));
  }

  /** Takes the bytes as they come. `read` gives undefined at their end. */
  takeReader(): { read(): Promise<ArrayBuffer | undefined>; cancel(): void } {
    if (this.made) return chunkReaderOf(this.made);
    this.isTaken = true;
    const read = async () => {
      while (!this.outcome && this.chunks.length === 0) await this.nextChange();
      if (this.outcome && 'error' in this.outcome) throw this.outcome.error;
      return this.chunks.shift();
    };
    return { read, cancel: () => this.cancel() };
  }

  private nextChange(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  private notify(): void {
    const { wake } = this;
    this.wake = undefined;
    wake?.();
  }

  private pull(controller: ByteController): void {
    this.controller = controller;
    this.wake = undefined;
    if (this.outcome && 'error' in this.outcome) controller.error(this.world.expose(this.outcome.error));
    else if (this.chunks.length > 0) {
      controller.enqueue(
        this.world.expose(new Uint8Array(concatenate(this.chunks.splice(0)))) as Uint8Array<ArrayBuffer>,
      );
      // A reader that waits for `closed` pulls no more.
      const closeIfDone = () => this.outcome && this.chunks.length === 0 && this.pull(controller);
      this.wake = closeIfDone;
      closeIfDone();
    } else if (this.outcome) {
      controller.close();
      controller.byobRequest?.respond(0);
    } else this.wake = () => this.pull(controller);
  }

  private cancel(): void {
    this.outcome ??= {};
    if (this.made) this.wake = undefined;
    else this.notify();
    if (this.copies.length === 0) this.onCancel?.();
  }
}
