const MOST_WAITING_BYTES = 1 << 18;

/** A body between its connection and its reader. What arrived before a fault is still read, which a stream would not allow. */
export class ChunkQueue implements AsyncIterable<Buffer> {
  private chunks: Buffer[] = [];
  private size = 0;
  private ending: { readonly fault?: Error } | undefined;
  private wake: (() => void) | undefined;

  constructor(private readonly resume: () => void) {}

  /** False if the sender should pause until it is resumed. */
  push(chunk: Buffer): boolean {
    this.chunks.push(chunk);
    this.size += chunk.length;
    this.wake?.();
    return this.size < MOST_WAITING_BYTES;
  }

  end(fault?: Error): void {
    this.ending ??= { fault };
    this.wake?.();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    while (this.size > 0 || !this.ending) {
      if (this.size === 0) {
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
        continue;
      }
      const { chunks, size } = this;
      [this.chunks, this.size] = [[], 0];
      if (size >= MOST_WAITING_BYTES && !this.ending) this.resume();
      yield chunks.length === 1 ? chunks[0] : Buffer.concat(chunks, size);
    }
    if (this.ending.fault) throw this.ending.fault;
  }
}
