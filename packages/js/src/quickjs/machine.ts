import { readFileSync } from 'node:fs';
import { RealmStopped } from '../realm.js';
import type { Api, JSValue, Pointer } from './api.js';
import { functionPointers } from './function-pointers.js';
import type { QuickJsHandles } from './handles.js';
import { Heap, type Space } from './heap.js';
import type { ListMethods } from './lists.js';
import { type Memory, type Table, wasm } from './webassembly.js';

const PAGE = 65_536;
const MB = 1024 * 1024;
/** Addresses beyond it would arrive as negative numbers. */
const MOST_BYTES = 2048 * MB - PAGE;
const FEWEST_BYTES = 16 * MB;
const ENOSYS = 52;
/** Safe in a thread with a 64 MB native stack, and about as many calls deep as Chromium goes. */
export const STACK_BYTES = 2 * MB;
/** For the C code that runs between two checks of the stack. */
const STACK_MARGIN = MB / 4;

/** The calls that come out of the wasm. */
export interface Callbacks {
  readonly handles: QuickJsHandles;
  readonly lists: ListMethods;
  callFunction(context: Pointer, argc: number, argv: Pointer, id: number): JSValue;
  interrupt(): void;
  now(): number;
  utcOffset(time: number): number | undefined;
  rejected(promise: JSValue, reason: JSValue, handled: boolean): void;
  normalizeModule(context: Pointer, referrer: Pointer, specifier: Pointer): Pointer;
  loadModule(context: Pointer, name: Pointer): Pointer;
}

const link = functionPointers({
  calloc: 'iii:i',
  malloc: 'ii:i',
  free: 'ii:',
  realloc: 'iii:i',
  usableSize: 'i:i',
  callFunction: 'iviii:v',
  callMember: 'iviiii:v',
  getOwnProperty: 'iivi:i',
  getOwnPropertyNames: 'iiiv:i',
  deleteProperty: 'ivi:i',
  defineOwnProperty: 'ivivvvi:i',
  interrupt: 'ii:i',
  rejected: 'ivvii:',
  normalizeModule: 'iiii:i',
  loadModule: 'iii:i',
});

let compiled: object | undefined;

/**
 * One instance of quickjs-wasi's wasm. Supplying its imports ourselves makes starting synchronous, and puts the clock
 * in our hands.
 *
 * Its memory starts with the C stack that it was built with, which is too small and serves as scratch space, and then its
 * static data. After them come the stack that is used, and the heap.
 */
export class Machine implements Space {
  readonly api: Api;
  readonly pointers: ReturnType<typeof link>;
  readonly heap: Heap;
  readonly staticData: { readonly start: Pointer; readonly end: Pointer };
  callbacks!: Callbacks;
  /** Views of memory. Any call into the wasm may replace them. */
  bytes!: Buffer;
  words!: Int32Array;
  values!: BigInt64Array;
  /** How far any heap has reached in this memory since it was last cleared. */
  private reach = 0;
  private readonly memory: Memory;

  constructor(readonly heapMb: number) {
    compiled ??= new wasm.Module(readFileSync(new URL('./quickjs.wasm', import.meta.url)));
    const { exports } = new wasm.Instance(compiled, this.imports());
    const stackPointer = exports.__stack_pointer as { value: Pointer };
    // The exports are a dictionary, and a copy is quicker to read from.
    this.api = { ...exports } as unknown as Api;
    this.memory = exports.memory as Memory;
    this.refreshViews();
    this.staticData = { start: stackPointer.value, end: this.bytes.length };
    stackPointer.value = this.staticData.end + STACK_MARGIN + STACK_BYTES;
    this.heap = new Heap(this, stackPointer.value);
    this.pointers = this.linkCallbacks(exports.__indirect_function_table as Table);
  }

  get mostBytes(): number {
    return Math.min(MOST_BYTES, Math.max(FEWEST_BYTES, this.heapMb * MB));
  }

  /** One absurd request is an exception that a script may catch. A heap that has filled up is the end. */
  extend(end: Pointer): boolean {
    if (end > this.bytes.length) {
      const most = this.mostBytes;
      if (end > most && end - this.bytes.length > most / 2) return false;
      if (end > most) throw this.outOfMemory();
      const size = Math.min(most, Math.max(end, FEWEST_BYTES, this.bytes.length * 1.5));
      this.memory.grow(Math.ceil((size - this.bytes.length) / PAGE));
      this.refreshViews();
    }
    if (end > this.reach) this.reach = end;
    return true;
  }

  /** What the machine's last realm left behind must not get into a copy of the next. */
  clearFrom(end: Pointer): void {
    if (this.reach > end) this.bytes.fill(0, end, this.reach);
    this.reach = end;
  }

  outOfMemory(): RealmStopped {
    return new RealmStopped('HEAP_LIMIT', `scripts used more than ${this.heapMb} MB of memory`);
  }

  private refreshViews(): void {
    const { buffer } = this.memory;
    this.bytes = Buffer.from(buffer);
    this.words = new Int32Array(buffer);
    this.values = new BigInt64Array(buffer);
  }

  private linkCallbacks(table: Table): ReturnType<typeof link> {
    const { heap } = this;
    return link(table, {
      calloc: (_opaque: Pointer, count: number, size: number) => {
        const length = (count >>> 0) * (size >>> 0);
        const block = heap.allocate(length);
        if (block) this.bytes.fill(0, block, block + length);
        return block;
      },
      malloc: (_opaque: Pointer, size: number) => heap.allocate(size >>> 0),
      free: (_opaque: Pointer, block: Pointer) => block && heap.free(block),
      realloc: (_opaque: Pointer, block: Pointer, size: number) =>
        block ? heap.resize(block, size >>> 0) : heap.allocate(size >>> 0),
      usableSize: (block: Pointer) => block && heap.sizeOf(block),
      callFunction: (context: Pointer, _this: JSValue, argc: number, argv: Pointer, id: number) =>
        this.callbacks.callFunction(context, argc, argv, id),
      callMember: (_context: Pointer, self: JSValue, argc: number, argv: Pointer, _magic: number, data: Pointer) =>
        this.callbacks.handles.callMember(self, argc, argv, data),
      getOwnProperty: (context: Pointer, descriptor: Pointer, object: JSValue, atom: number) =>
        this.callbacks.lists.getOwnProperty(context, descriptor, object, atom),
      getOwnPropertyNames: (...args: Parameters<ListMethods['getOwnPropertyNames']>) =>
        this.callbacks.lists.getOwnPropertyNames(...args),
      deleteProperty: (...args: Parameters<ListMethods['deleteProperty']>) =>
        this.callbacks.lists.deleteProperty(...args),
      defineOwnProperty: (...args: Parameters<ListMethods['defineOwnProperty']>) =>
        this.callbacks.lists.defineOwnProperty(...args),
      interrupt: (_runtime: Pointer, _opaque: Pointer) => this.callbacks.interrupt(),
      rejected: (_context: Pointer, promise: JSValue, reason: JSValue, handled: number) =>
        this.callbacks.rejected(promise, reason, handled !== 0),
      normalizeModule: (context: Pointer, referrer: Pointer, specifier: Pointer) =>
        this.callbacks.normalizeModule(context, referrer, specifier),
      loadModule: (context: Pointer, name: Pointer) => this.callbacks.loadModule(context, name),
    });
  }

  private imports(): object {
    const unsupported = () => ENOSYS;
    return {
      // But for the time zone, these serve the package's own wrapper round the C API, which lb does not call.
      env: {
        host_get_timezone_offset: (high: number, low: number) => {
          const time = (high * 2 ** 32 + (low >>> 0)) * 1000;
          return this.callbacks.utcOffset(time) ?? -60 * new Date(time).getTimezoneOffset();
        },
        host_call: unsupported,
        host_interrupt: unsupported,
        host_module_load: unsupported,
        host_module_normalize: unsupported,
        host_promise_rejection: unsupported,
      },
      wasi_snapshot_preview1: {
        clock_time_get: (_clock: number, _precision: bigint, result: Pointer) => {
          const microseconds = Math.floor(this.callbacks.now() * 1000);
          this.bytes.writeBigInt64LE(BigInt(microseconds) * 1000n, result);
          return 0;
        },
        fd_close: unsupported,
        fd_fdstat_get: unsupported,
        fd_seek: unsupported,
        fd_write: unsupported,
        // Only the stack protector's canary comes from here, and images must not differ between builds.
        random_get: () => 0,
      },
    };
  }
}
