import { readFileSync } from 'node:fs';
import { RealmStopped } from '../realm.js';
import { EXPORT_NAMES } from './generated/export-names.js';
import { type Memory, wasm } from './webassembly.js';

const PAGE = 65_536;
const FIRST_PAGES = 256;
const MB = 1024 * 1024;
const ENOSYS = 52;

export type Ffi = Record<keyof typeof EXPORT_NAMES, (...args: number[]) => number>;

/** The calls that come out of the wasm. Values and strings are pointers. */
export interface Callbacks {
  callFunction(argc: number, argv: number, id: number): number;
  interrupt(): void;
  now(): number;
  utcOffset(time: number): number | undefined;
  normalizeModule(context: number, referrer: number, specifier: number): number;
  loadModule(context: number, name: number): number;
}

let compiled: object | undefined;
/** The index of the word in which `sbrk` keeps the end of the heap. */
let breakAt: number | undefined;

/**
 * One instance of QuickJS's wasm. Supplying its imports ourselves, in place of Emscripten's loader, makes starting
 * synchronous and puts the clock and the memory limit in our hands.
 */
export class Machine {
  readonly ffi: Ffi;
  /** `JS_ReadObject` and `JS_EvalFunction`, which take and give values as they are, not boxed. */
  readonly internals: {
    readObject(context: number, bytes: number, length: number, flags: number): bigint;
    evalFunction(context: number, compiled: bigint): bigint;
  };
  callbacks!: Callbacks;
  /** Views of memory. Any call into the wasm may replace them. */
  bytes!: Buffer;
  words!: Int32Array;
  private readonly memory: Memory;
  private readonly exports: Record<string, unknown>;

  constructor(readonly heapMb: number) {
    compiled ??= new wasm.Module(readFileSync(new URL('./quickjs.wasm', import.meta.url)));
    this.memory = new wasm.Memory({ initial: FIRST_PAGES, maximum: this.maximumPages });
    this.refreshViews();
    this.exports = new wasm.Instance(compiled, { a: this.imports() }).exports;
    const named = Object.entries(EXPORT_NAMES).map(([name, minified]) => [name, this.exports[minified]]);
    this.ffi = Object.fromEntries(named) as Ffi;
    this.internals = this.exports as Machine['internals'];

    // Before anything has run, it is the one word that holds the start of the heap.
    breakAt ??= this.words.indexOf(this.stackPointer);
  }

  /** Runs the C library's constructors, which a restored image has behind it. */
  initialize(): void {
    (this.exports.v as () => void)();
  }

  /** C pointers to the two callbacks that the build adds, at the end of the table. */
  get hooks(): { rejected: number; usableSize: number } {
    const { length } = this.exports.table as { length: number };
    return { rejected: length - 2, usableSize: length - 1 };
  }

  get stackPointer(): number {
    return (this.exports.Pa as () => number)();
  }

  get heapEnd(): number {
    return this.words[breakAt as number] >>> 0;
  }

  /** Grows memory to at least this size, if the limit allows. */
  reserve(size: number): boolean {
    const [have, need] = [this.bytes.length / PAGE, Math.ceil(size / PAGE)];
    if (need > this.maximumPages) return false;
    if (need > have) this.memory.grow(Math.min(this.maximumPages, Math.max(need, Math.ceil(have * 1.5))) - have);
    this.refreshViews();
    return true;
  }

  outOfMemory(): RealmStopped {
    return new RealmStopped('HEAP_LIMIT', `scripts used more than ${this.heapMb} MB of memory`);
  }

  private get maximumPages(): number {
    return Math.min(32_768, Math.max(FIRST_PAGES, Math.ceil((this.heapMb * MB) / PAGE)));
  }

  private refreshViews(): void {
    this.bytes = Buffer.from(this.memory.buffer);
    this.words = new Int32Array(this.memory.buffer);
  }

  private resizeHeap(size: number): boolean {
    if (this.reserve(size)) return true;
    // One absurd request is an exception that a script may catch. A heap that has filled up is the end.
    if (size - this.bytes.length > (this.heapMb * MB) / 2) return false;
    throw this.outOfMemory();
  }

  /** Fills a `struct tm`, of which QuickJS reads only the offset from UTC. */
  private localTime(seconds: bigint, tm: number): void {
    const time = Number(seconds) * 1000;
    this.words[(tm + 36) >> 2] = this.callbacks.utcOffset(time) ?? -60 * new Date(time).getTimezoneOffset();
  }

  private imports(): object {
    const abort = () => {
      throw new RealmStopped('ENGINE_FAULT', 'the script engine aborted');
    };
    const unsupported = () => ENOSYS;
    const ignore = () => 0;
    return {
      a: this.memory,
      b: abort, // __assert_fail
      c: unsupported, // fd_write
      d: unsupported, // fd_close
      e: ignore, // environ_get
      f: unsupported, // environ_sizes_get
      g: (_runtime: number, context: number, referrer: number, specifier: number) =>
        this.callbacks.normalizeModule(context, referrer, specifier),
      h: (_runtime: number, context: number, name: number) => this.callbacks.loadModule(context, name),
      i: () => this.callbacks.interrupt(),
      j: unsupported, // setitimer
      k: (size: number) => this.resizeHeap(size >>> 0),
      l: ignore, // runtime_keepalive_clear
      m: (seconds: bigint, tm: number) => this.localTime(seconds, tm),
      n: ignore, // tzset
      o: unsupported, // fd_seek
      p: () => this.callbacks.now(),
      q: (_clock: number, _precision: bigint, result: number) => {
        this.bytes.writeBigInt64LE(BigInt(Math.round(this.callbacks.now() * 1e3)) * 1000n, result);
        return 0;
      },
      r: abort,
      s: abort, // proc_exit
      t: (_context: number, _this: number, argc: number, argv: number, id: number) =>
        this.callbacks.callFunction(argc, argv, id),
      u: ignore, // a host function was collected
    };
  }
}
