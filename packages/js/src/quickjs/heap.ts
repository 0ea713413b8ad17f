import type { Pointer } from './api.js';

/** The memory that a heap lies at the end of. */
export interface Space {
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  /** Makes room up to an address. False refuses this one request. */
  extend(end: Pointer): boolean;
}

// The heap is counted in words. A block starts with the size of the one before it and its own, which is negative while
// it is free. A free one goes on with its links.
const [BEFORE, SIZE, HEADER] = [0, 1, 2];
const [NEXT, PREVIOUS, SMALLEST] = [2, 3, 4];
// The heap starts with where its blocks end, how much of them is in use, and a list of free blocks for each bin.
const [END, USED, FILLED_BINS, BINS] = [0, 1, 2, 6];
const BIN_COUNT = 128;
/** How many blocks of a request's own bin are tried, since some of them are too small. */
const TRIES = 4;

const wordsFor = (bytes: number) => Math.max(SMALLEST, HEADER + 2 * Math.ceil(bytes / 8));

/** Four bins for each power of two. */
function binOf(size: number): number {
  const power = 31 - Math.clz32(size);
  return 4 * power + ((size >> (power - 2)) & 3);
}

/**
 * QuickJS's `malloc`, from which it takes large blocks, and pages to cut small ones from. The C library's grows from
 * wherever the memory ends, with no limit. With this one a heap has a cap and a known extent, and fits into a memory
 * that another heap has used. All of its state is in that memory.
 */
export class Heap {
  private readonly at: number;

  constructor(
    private readonly space: Space,
    readonly start: Pointer,
  ) {
    this.at = start >> 2;
  }

  get end(): Pointer {
    return 4 * (this.space.words[this.at + END] + HEADER);
  }

  get used(): number {
    return 4 * this.space.words[this.at + USED];
  }

  /** Sets up an empty heap in zeroed memory. */
  format(): void {
    const first = this.at + BINS + BIN_COUNT;
    this.space.extend(4 * (first + HEADER));
    this.space.words[this.at + END] = first;
  }

  /** Gives 0 if it is refused. */
  allocate(bytes: number): Pointer {
    const size = wordsFor(bytes);
    let block = this.findFree(size);
    if (block) this.trim(block, this.unlink(block), size);
    else {
      block = this.space.words[this.at + END];
      if (!this.endWith(block, size)) return 0;
    }
    const { words } = this.space;
    words[this.at + USED] += words[block + SIZE];
    return 4 * (block + HEADER);
  }

  free(pointer: Pointer): void {
    const { words } = this.space;
    let block = (pointer >> 2) - HEADER;
    let size = words[block + SIZE];
    words[this.at + USED] -= size;
    const before = block - words[block + BEFORE];
    if (words[before + SIZE] < 0) {
      size += this.unlink(before);
      block = before;
    }
    this.release(block, size);
  }

  resize(pointer: Pointer, bytes: number): Pointer {
    const block = (pointer >> 2) - HEADER;
    const [had, size] = [this.space.words[block + SIZE], wordsFor(bytes)];
    const following = this.space.words[block + had + SIZE];
    if (size <= had) this.trim(block, had, size);
    else if (block + had === this.space.words[this.at + END]) {
      if (!this.endWith(block, size)) return 0;
    } else if (had - following >= size) this.trim(block, had + this.unlink(block + had), size);
    else {
      const moved = this.allocate(bytes);
      if (!moved) return 0;
      this.space.bytes.copyWithin(moved, pointer, pointer + this.sizeOf(pointer));
      this.free(pointer);
      return moved;
    }
    const { words } = this.space;
    words[this.at + USED] += words[block + SIZE] - had;
    return pointer;
  }

  sizeOf(pointer: Pointer): number {
    return 4 * (this.space.words[(pointer >> 2) - HEADER + SIZE] - HEADER);
  }

  /** Zeroes what free blocks once held, which would neither compress nor be anyone's to keep. */
  scrub(): void {
    const { words } = this.space;
    for (let bin = 0; bin < BIN_COUNT; bin++) {
      for (let block = words[this.at + BINS + bin]; block; block = words[block + NEXT])
        words.fill(0, block + SMALLEST, block - words[block + SIZE]);
    }
  }

  private findFree(size: number): number {
    const { words } = this.space;
    const own = binOf(size);
    let block = words[this.at + BINS + own];
    for (let tried = 0; block && tried < TRIES; tried++, block = words[block + NEXT]) {
      if (-words[block + SIZE] >= size) return block;
    }
    for (let bin = own + 1; bin < BIN_COUNT; bin = (bin | 31) + 1) {
      const filled = words[this.at + FILLED_BINS + (bin >> 5)] >>> (bin & 31);
      if (filled) return words[this.at + BINS + bin + 31 - Math.clz32(filled & -filled)];
    }
    return 0;
  }

  /** Makes a block the last one, with this size. */
  private endWith(block: number, size: number): boolean {
    if (!this.space.extend(4 * (block + size + HEADER))) return false;
    const { words } = this.space;
    words[block + SIZE] = words[block + size + BEFORE] = size;
    words[this.at + END] = block + size;
    return true;
  }

  /** Puts `size` words of a block to use, and frees the rest unless it is too little. */
  private trim(block: number, whole: number, size: number): void {
    const { words } = this.space;
    const kept = whole - size < SMALLEST ? whole : size;
    words[block + SIZE] = words[block + kept + BEFORE] = kept;
    if (kept < whole) this.release(block + kept, whole - kept);
  }

  /** Frees words that follow a block in use, joining them to what is free after them. */
  private release(block: number, length: number): void {
    const { words } = this.space;
    if (block + length === words[this.at + END]) {
      words[this.at + END] = block;
      return;
    }
    const size = length + (words[block + length + SIZE] < 0 ? this.unlink(block + length) : 0);
    const bin = binOf(size);
    const head = words[this.at + BINS + bin];
    words[block + SIZE] = -size;
    words[block + size + BEFORE] = size;
    words[block + NEXT] = head;
    words[block + PREVIOUS] = 0;
    if (head) words[head + PREVIOUS] = block;
    words[this.at + BINS + bin] = block;
    words[this.at + FILLED_BINS + (bin >> 5)] |= 1 << (bin & 31);
  }

  /** Takes a free block out of its bin, and gives its size. */
  private unlink(block: number): number {
    const { words } = this.space;
    const size = -words[block + SIZE];
    const next = words[block + NEXT];
    const previous = words[block + PREVIOUS];
    if (next) words[next + PREVIOUS] = previous;
    if (previous) words[previous + NEXT] = next;
    else {
      const bin = binOf(size);
      words[this.at + BINS + bin] = next;
      if (!next) words[this.at + FILLED_BINS + (bin >> 5)] &= ~(1 << (bin & 31));
    }
    return size;
  }
}
