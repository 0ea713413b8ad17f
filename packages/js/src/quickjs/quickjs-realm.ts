import { deferCallTargets } from '../language/call-targets.js';
import { GuestError, GuestFault, type Realm, type RealmHost, RealmStopped, type Value } from '../realm.js';
import { type Api, EXCEPTION, FALSE, type JSValue, type Pointer, TRUE, UNDEFINED, WITH_MAGIC } from './api.js';
import { compile } from './bytecode.js';
import { addContextState, drawRandom, dropContextState, seedRandom } from './context-state.js';
import { describeProperty } from './descriptors.js';
import { HANDLE_NATIVES, QuickJsHandles } from './handles.js';
import { type Roots, saveImage } from './image.js';
import { ListMethods } from './lists.js';
import type { Callbacks, Machine } from './machine.js';
import { OUT, Values } from './values.js';
import { wasm } from './webassembly.js';

/** The functions of `Natives`, which those of `Handles` follow. Their ids are negative, counted from -2; a host operation's id is its index. */
export const NATIVES = [
  'hostFunction',
  'createContext',
  'releaseContext',
  'evaluate',
  'seedRandom',
  'runMicrotasks',
  'collectGarbage',
  'rewriteFunction',
  'isProxy',
  'describeProperty',
  'makeUndetectable',
] as const;

export const idOfNative = (index: number) => -2 - index;
const RANDOM = -1;
/** These take the guest's objects, which cannot be read as the host's values. */
const IS_PROXY = idOfNative(NATIVES.indexOf('isProxy'));
const DESCRIBE_PROPERTY = idOfNative(NATIVES.indexOf('describeProperty'));
const MAKE_UNDETECTABLE = idOfNative(NATIVES.indexOf('makeUndetectable'));
/** As a share of the heap's limit. The rest is for gaps between blocks. */
const LATEST_COLLECTION = 0.85;

export class QuickJsRealm implements Realm, Callbacks {
  protected readonly api: Api;
  protected readonly values: Values;
  readonly handles: QuickJsHandles;
  readonly lists: ListMethods;
  private stopped: RealmStopped | undefined;
  /** Calls in progress. One that a hard stop cuts short is never counted down. */
  private depth = 0;

  constructor(
    protected readonly machine: Machine,
    protected readonly roots: Roots,
    private readonly host: RealmHost,
    private readonly recycle?: (machine: Machine) => void,
  ) {
    this.api = machine.api;
    this.values = new Values(machine, roots.context);
    this.handles = new QuickJsHandles(machine, this.values, roots, host);
    this.lists = new ListMethods(machine, this.values, host, this.handles);
    machine.callbacks = this;
  }

  call(index: number, args: readonly Value[]): Value {
    if (this.stopped) throw this.stopped;
    let result: JSValue;
    try {
      this.depth++;
      result = this.values.callWith(this.roots.entry, [index, ...args]);
      this.depth--;
    } catch (error) {
      // An exception has torn through C frames, so the heap cannot be trusted again.
      this.stopped ??=
        error instanceof RealmStopped ? error : new RealmStopped('ENGINE_FAULT', `the script engine failed (${error})`);
      // A trap, or the end of the native stack, is the engine's own failure. Any other error is the host's to handle.
      throw error instanceof wasm.RuntimeError || error instanceof RangeError ? this.stopped : error;
    }
    return this.values.take(this.unlessThrown(result));
  }

  heap(): { used: number; total: number } {
    return { used: this.machine.heap.used, total: this.machine.bytes.length };
  }

  save(): Uint8Array {
    if (this.stopped) throw this.stopped;
    return saveImage(this.machine, this.roots);
  }

  dispose(): void {
    if (!this.stopped && this.depth === 0) this.recycle?.(this.machine);
    this.stopped ??= new RealmStopped('ENGINE_FAULT', 'the realm has been disposed of');
  }

  callFunction(context: Pointer, argc: number, argv: Pointer, id: number): JSValue {
    const { values } = this;
    if (id === RANDOM) return values.write(drawRandom(this.machine, context));
    if (id === IS_PROXY) return this.api.JS_IsProxy(this.machine.values[argv >> 3]) ? TRUE : FALSE;
    if (id === DESCRIBE_PROPERTY) return describeProperty(this.machine, values, context, argv);
    if (id === MAKE_UNDETECTABLE) {
      this.api.JS_SetIsHTMLDDA(context, this.machine.values[argv >> 3]);
      return UNDEFINED;
    }
    if (idOfNative(id) >= NATIVES.length)
      return this.handles.native(HANDLE_NATIVES[idOfNative(id) - NATIVES.length], argv);
    try {
      const args: Value[] = [];
      for (let i = 0; i < argc; i++) args.push(values.readAt(argv + 8 * i));
      return id < 0 ? this.native(NATIVES[idOfNative(id)], args) : values.write(this.host.operate(id, args));
    } catch (error) {
      return this.throwInGuest(error);
    }
  }

  interrupt(): void {
    if (this.host.shouldStop()) throw new RealmStopped('TIME_LIMIT', 'a script ran out of time');
    this.collectBeforeLimit();
  }

  utcOffset(time: number): number | undefined {
    return this.host.utcOffset?.(time);
  }

  now(): number {
    return this.host.now();
  }

  rejected(promise: JSValue, reason: JSValue, handled: boolean): void {
    this.dropResult(this.values.call(this.roots.rejected, [promise, reason, handled ? TRUE : FALSE]));
  }

  normalizeModule(context: Pointer, referrer: Pointer, specifier: Pointer): Pointer {
    const { api, host, values } = this;
    return this.moduleAnswer(() => {
      const name = host.resolveModule(context, values.readCString(referrer), values.readCString(specifier));
      return values.withCString(name, (text, length) => api.js_strndup(context, text, length));
    });
  }

  loadModule(context: Pointer, namePointer: Pointer): Pointer {
    const name = this.values.readCString(namePointer);
    return this.moduleAnswer(() => {
      const module = compile(this.machine, this.values, context, {
        source: this.host.moduleSource(context, name),
        name,
        isModule: true,
      });
      if (module === EXCEPTION) return 0;
      // The context holds its modules.
      this.values.free(module);
      return Number(BigInt.asUintN(32, module));
    });
  }

  private evaluate(context: Pointer, source: string, name: string): JSValue {
    const compiled = compile(this.machine, this.values, context, { source, name, isModule: false });
    return compiled === EXCEPTION ? compiled : this.api.JS_EvalFunction(context, compiled);
  }

  protected newFunction(id: number, name = '', context = this.roots.context): JSValue {
    const { callFunction } = this.machine.pointers;
    return this.values.withCString(name, (text) =>
      this.api.JS_NewCFunction2(context, callFunction, text, 0, WITH_MAGIC, id),
    );
  }

  protected unlessThrown(result: JSValue): JSValue {
    if (result !== EXCEPTION) return result;
    const { api, roots, values } = this;
    const error = api.JS_GetException(roots.context);
    const stack = values.get(error, 'stack');
    const description = `${values.readString(error)}\n${stack === EXCEPTION ? '' : values.readString(stack)}`;
    for (const value of [stack, error]) values.free(value);
    throw new GuestFault(description);
  }

  /** The engine collects cycles once its heap has grown by half, which may be past the limit. */
  private collectBeforeLimit(): void {
    const { api, machine, roots } = this;
    const room = machine.mostBytes - machine.heap.start;
    const threshold = api.JS_GetGCThreshold(roots.runtime) >>> 0;
    if (threshold < LATEST_COLLECTION * room) return;
    const sooner = machine.heap.used + Math.max((LATEST_COLLECTION * room - machine.heap.used) / 2, room / 32);
    if (sooner < threshold) api.JS_SetGCThreshold(roots.runtime, sooner);
  }

  private native(name: (typeof NATIVES)[number], args: readonly Value[]): JSValue {
    const { api, roots } = this;
    switch (name) {
      case 'hostFunction':
        return this.newFunction(args[0] as number);
      case 'createContext':
        return this.values.write(this.createContext());
      case 'releaseContext':
        dropContextState(this.machine, args[0] as Pointer, roots.context);
        api.JS_FreeContext(args[0] as Pointer);
        break;
      case 'evaluate':
        return this.evaluate((args[0] as Pointer) || roots.context, args[1] as string, args[2] as string);
      case 'rewriteFunction':
        return this.values.write(deferCallTargets(args[0] as string, 'function'));
      case 'seedRandom':
        seedRandom(this.machine, args[0] as Pointer, args[1] as number);
        break;
      case 'runMicrotasks':
        for (let outcome = 1; outcome !== 0; ) {
          outcome = api.JS_ExecutePendingJob(roots.runtime, OUT);
          if (outcome < 0) this.dropResult(EXCEPTION);
        }
        break;
      case 'collectGarbage':
        api.JS_RunGC(roots.runtime);
    }
    return UNDEFINED;
  }

  private createContext(): Pointer {
    const { api, machine, values } = this;
    const context = api.JS_NewContext(this.roots.runtime);
    if (!context) throw machine.outOfMemory();
    addContextState(machine, context);
    const global = api.JS_GetGlobalObject(context);
    const math = values.get(global, 'Math');
    values.set(math, 'random', this.newFunction(RANDOM, 'random', context));
    for (const value of [math, global]) values.free(value);
    return context;
  }

  /** Jobs and hooks report their own errors. What gets out of one is the end of the stack, which has nobody to tell. */
  private dropResult(result: JSValue): void {
    this.values.free(result === EXCEPTION ? this.api.JS_GetException(this.roots.context) : result);
  }

  private moduleAnswer(answer: () => Pointer): Pointer {
    try {
      return answer();
    } catch (error) {
      this.throwInGuest(error);
      return 0;
    }
  }

  private throwInGuest(error: unknown): JSValue {
    if (this.stopped) throw this.stopped;
    if (!(error instanceof GuestError)) throw error;
    const created = this.values.callWith(this.roots.createError, [error.name, error.message]);
    return created === EXCEPTION ? created : this.api.JS_Throw(this.roots.context, created);
  }
}
