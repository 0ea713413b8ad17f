// https://webassembly.github.io/spec/core/exec/runtime.html#store: what translated code works on. No page holds these.
import type { Limits } from '../../host/wasm/module.js';
import type { Signature, ValueType } from '../../host/wasm/reader.js';
import { trap } from './numerics.js';

export interface WasmHost {
  translateWasm(bytes: ArrayBuffer): string;
  startWasm(): void;
  refuseWasm(reason: string): void;
  mostWasmPages(): number;
}

const PAGE_BYTES = 65_536;
const MOST_PAGES = 65_536;
/** https://webassembly.github.io/spec/js-api/#limits */
const MOST_ELEMENTS = 10_000_000;

export interface FunctionInstance {
  /** The same object for the same parameters and results, whatever module they are from. */
  readonly type: Signature;
  readonly index: number;
  run(...args: unknown[]): unknown;
}

export interface GlobalInstance {
  readonly type: ValueType;
  readonly isMutable: boolean;
  value: unknown;
}

const signatures = new Map<string, Signature>();

export function canonical(type: Signature): Signature {
  const key = `${type.params}:${type.results}`;
  if (!signatures.has(key)) signatures.set(key, type);
  return signatures.get(key) as Signature;
}

/** Gives where a range ends, which must not be past `length`. */
function endOf(start: number, count: number, length: number, of: 'memory' | 'table'): number {
  const end = (start >>> 0) + (count >>> 0);
  return end <= length ? end : trap(`${of} access out of bounds`);
}

export class MemoryInstance {
  /** The name is short since every load and store has it. */
  d = new DataView(new ArrayBuffer(0));
  pages = 0;
  readonly maximum: number | undefined;
  private bytes = new Uint8Array();

  constructor(
    { initial, maximum }: Limits,
    private readonly host: WasmHost,
  ) {
    this.maximum = maximum;
    if (this.grow(initial) < 0) throw new RangeError('WebAssembly.Memory(): could not allocate memory');
  }

  /** Gives the old size, or -1. */
  grow(count: number): number {
    const { pages: before, host } = this;
    const pages = before + (count >>> 0);
    if (pages > Math.min(this.maximum ?? MOST_PAGES, MOST_PAGES)) return -1;
    if (pages > host.mostWasmPages()) {
      host.refuseWasm(`a memory of ${Math.ceil((pages * PAGE_BYTES) / 2 ** 20)} MB does not fit the heap`);
      return -1;
    }
    const buffer = this.d.buffer.transfer(pages * PAGE_BYTES);
    this.d = new DataView(buffer);
    this.bytes = new Uint8Array(buffer);
    this.pages = pages;
    return before;
  }

  init(to: number, from: number, count: number, segment: Uint8Array): void {
    endOf(to, count, this.bytes.length, 'memory');
    this.bytes.set(segment.subarray(from, endOf(from, count, segment.length, 'memory')), to);
  }

  copy(to: number, from: number, count: number): void {
    const { bytes } = this;
    endOf(to, count, bytes.length, 'memory');
    bytes.copyWithin(to, from, endOf(from, count, bytes.length, 'memory'));
  }

  fill(to: number, value: number, count: number): void {
    this.bytes.fill(value, to, endOf(to, count, this.bytes.length, 'memory'));
  }
}

export class TableInstance {
  readonly items: unknown[] = [];
  readonly element: ValueType;
  readonly maximum: number | undefined;

  constructor({ element, initial, maximum }: Limits & { element: ValueType }, value: unknown = null) {
    this.element = element;
    this.maximum = maximum;
    if (this.grow(value, initial) < 0) throw new RangeError('WebAssembly.Table(): the initial size is too large');
  }

  /** Gives the old size, or -1. */
  grow(value: unknown, count: number): number {
    const before = this.items.length;
    const length = before + (count >>> 0);
    if (length > Math.min(this.maximum ?? MOST_ELEMENTS, MOST_ELEMENTS)) return -1;
    for (let i = before; i < length; i++) this.items[i] = value;
    return before;
  }

  get(index: number): unknown {
    return this.items[endOf(index, 1, this.items.length, 'table') - 1];
  }

  set(index: number, value: unknown): void {
    this.fill(index, value, 1);
  }

  callee(index: number, type: Signature): FunctionInstance {
    const found = this.items[index] as FunctionInstance | null | undefined;
    if (found?.type === type) return found;
    return trap(found === undefined ? 'table index is out of bounds' : 'null function or function signature mismatch');
  }

  init(to: number, from: number, count: number, segment: readonly unknown[]): void {
    endOf(to, count, this.items.length, 'table');
    const taken = segment.slice(from, endOf(from, count, segment.length, 'table'));
    for (let i = 0; i < count; i++) this.items[to + i] = taken[i];
  }

  fill(to: number, value: unknown, count: number): void {
    this.items.fill(value, to, endOf(to, count, this.items.length, 'table'));
  }
}
