import { GuestError, GuestFault, type Realm, type RealmHost, RealmStopped, type Value } from '../realm.js';
import { evaluate } from './bytecode.js';
import { type Roots, saveImage } from './image.js';
import type { Callbacks, Ffi, Machine } from './machine.js';
import { ContextAt, RuntimeAt, Tag } from './struct-layout.js';
import { Values } from './values.js';
import { wasm } from './webassembly.js';

/** The functions of `Natives`. Their ids are negative, counted from -1; a host operation's id is its index plus 1. */
export const NATIVES = [
  'hostFunction',
  'createContext',
  'evaluate',
  'seedRandom',
  'runMicrotasks',
  'collectGarbage',
] as const;

/** The id by which the rejection tracker calls. */
const REJECTED = 0;

export class QuickJsRealm implements Realm, Callbacks {
  protected readonly ffi: Ffi;
  protected readonly values: Values;
  private stopped: RealmStopped | undefined;
  /** Calls in progress. One that a hard stop cuts short is never counted down. */
  private depth = 0;

  constructor(
    private readonly machine: Machine,
    protected readonly roots: Roots,
    private readonly host: RealmHost,
    private readonly recycle?: (machine: Machine) => void,
  ) {
    this.ffi = machine.ffi;
    this.values = new Values(machine, roots.context);
    machine.callbacks = this;
  }

  call(index: number, args: readonly Value[]): Value {
    if (this.stopped) throw this.stopped;
    const { values } = this;
    let result: number;
    try {
      this.depth++;
      const written = [index, ...args].map((value) => values.write(value));
      result = this.invoke(this.roots.entry, written);
      for (const value of written) values.free(value);
      this.depth--;
    } catch (error) {
      // An exception has torn through C frames, so the heap cannot be trusted again.
      this.stopped ??=
        error instanceof RealmStopped ? error : new RealmStopped('ENGINE_FAULT', `the script engine failed (${error})`);
      // A trap, or the end of the native stack, is the engine's own failure. Any other error is the host's to handle.
      throw error instanceof wasm.RuntimeError || error instanceof RangeError ? this.stopped : error;
    }
    const value = values.read(this.unlessThrown(result));
    values.free(result);
    return value;
  }

  heap(): { used: number; total: number } {
    const { words, bytes } = this.machine;
    return { used: words[(this.roots.runtime + RuntimeAt.allocatedBytes) >> 2], total: bytes.length };
  }

  save(): Uint8Array {
    if (this.stopped) throw this.stopped;
    return saveImage(this.machine, this.roots);
  }

  dispose(): void {
    if (!this.stopped && this.depth === 0) this.recycle?.(this.machine);
    this.stopped ??= new RealmStopped('ENGINE_FAULT', 'the realm has been disposed of');
  }

  callFunction(argc: number, argv: number, id: number): number {
    if (id === REJECTED) return this.rejected(argv);
    const { values } = this;
    try {
      const args: Value[] = [];
      for (let i = 0; i < argc; i++) args.push(values.read(argv + 8 * i));
      if (id < 0) return this.native(NATIVES[-1 - id], args);
      const result = this.host.operate(id - 1, args);
      return result === undefined ? 0 : values.write(result);
    } catch (error) {
      return this.throwInGuest(error);
    }
  }

  interrupt(): void {
    if (this.host.shouldStop()) throw new RealmStopped('TIME_LIMIT', 'a script ran out of time');
  }

  utcOffset(time: number): number | undefined {
    return this.host.utcOffset?.(time);
  }

  now(): number {
    return this.host.now();
  }

  normalizeModule(context: number, referrer: number, specifier: number): number {
    const { host, values } = this;
    return this.moduleAnswer(() =>
      host.resolveModule(context, values.readCString(referrer), values.readCString(specifier)),
    );
  }

  loadModule(context: number, name: number): number {
    // The loader takes a C string, and NUL is lawful only in literals, where its escape means the same.
    return this.moduleAnswer(() =>
      this.host.moduleSource(context, this.values.readCString(name)).replaceAll('\0', '\\x00'),
    );
  }

  protected invoke(callee: number, args: readonly number[]): number {
    const argv = this.values.allocate(4 * args.length + 4);
    this.machine.words.set(args, argv >> 2);
    const result = this.ffi.QTS_Call(this.roots.context, callee, this.ffi.QTS_GetUndefined(), args.length, argv);
    this.ffi.free(argv);
    return result;
  }

  protected evaluate(context: number, source: string, name: string): number {
    return evaluate(this.machine, this.values, context, source, name);
  }

  protected newFunction(id: number): number {
    const name = this.values.writeCString('');
    const created = this.ffi.QTS_NewFunction(this.roots.context, name, 0, 0, id);
    this.ffi.free(name);
    return created;
  }

  protected unlessThrown(result: number): number {
    if (this.values.tag(result) !== Tag.Exception) return result;
    const error = this.ffi.QTS_ResolveException(this.roots.context, result);
    const description = this.values.readCString(this.ffi.QTS_Dump(this.roots.context, error));
    this.values.free(error);
    throw new GuestFault(description);
  }

  private native(name: (typeof NATIVES)[number], args: readonly Value[]): number {
    const { ffi, roots, values } = this;
    switch (name) {
      case 'hostFunction':
        return this.newFunction((args[0] as number) + 1);
      case 'createContext':
        return values.write(ffi.QTS_NewContext(roots.runtime, 0));
      case 'evaluate':
        return this.evaluate(args[0] as number, args[1] as string, args[2] as string);
      case 'seedRandom':
        this.machine.bytes.writeDoubleLE((args[1] as number) + 1, (args[0] as number) + ContextAt.randomState);
        return 0;
      case 'runMicrotasks':
        this.runMicrotasks();
        return 0;
      case 'collectGarbage':
        // There is no export for this, but the next object made past the threshold starts a collection.
        this.machine.words[(roots.runtime + RuntimeAt.collectionThreshold) >> 2] = 0;
        values.free(ffi.QTS_NewObject(roots.context));
        return 0;
    }
  }

  private rejected(argv: number): number {
    this.values.free(this.invoke(this.roots.rejected, [argv, argv + 8, argv + 16]));
    this.ffi.free(argv);
    return 0;
  }

  private runMicrotasks(): void {
    const { ffi, roots, values } = this;
    while (ffi.QTS_IsJobPending(roots.runtime)) {
      const lastContext = values.allocate(4);
      values.free(ffi.QTS_ExecutePendingJob(roots.runtime, -1, lastContext));
      ffi.free(lastContext);
    }
  }

  private moduleAnswer(answer: () => string): number {
    try {
      return this.values.writeCString(answer());
    } catch (error) {
      this.ffi.free(this.throwInGuest(error));
      return 0;
    }
  }

  private throwInGuest(error: unknown): number {
    if (this.stopped) throw this.stopped;
    if (!(error instanceof GuestError)) throw error;
    const { values } = this;
    const args = [values.write(error.name), values.write(error.message)];
    const created = this.invoke(this.roots.createError, args);
    for (const value of args) values.free(value);
    if (values.tag(created) === Tag.Exception) return created;
    const thrown = this.ffi.QTS_Throw(this.roots.context, created);
    values.free(created);
    return thrown;
  }
}
