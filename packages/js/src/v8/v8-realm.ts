import { types } from 'node:util';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import vm from 'node:vm';
import {
  GuestError,
  GuestFault,
  type GuestHooks,
  type Natives,
  type Realm,
  type RealmHost,
  RealmStopped,
  type Value,
} from '../realm.js';
import { isHostError, V8Context } from './context.js';
import { type ModuleRealm, Modules } from './modules.js';
import { jobs, trackRejections } from './promises.js';

/** The guest program, compiled once for all realms. */
export interface V8Program {
  readonly script: vm.Script;
  readonly name: string;
  /** Answers what the program's set-up asks of the host. */
  readonly operate: RealmHost['operate'];
}

const PROCESS_ZONE = process.env.TZ;
/** Where the host's own code is, as stack frames name it. */
const HOST_FILE = /^(node:|\/|[a-z]:\\)|\/dist\/[\w-]+\.js$/i;

/** The realm whose code is on the stack. */
let running: V8Realm | undefined;
let collect: (() => void) | undefined;

function collectGarbage(): void {
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = vm.runInNewContext('gc') as () => void;
    setFlagsFromString('--no-expose-gc');
  }
  collect();
}

function toHost(value: unknown): Value {
  if (typeof value !== 'object' || value === null) {
    if (typeof value !== 'function' && typeof value !== 'symbol' && typeof value !== 'bigint') return value as Value;
  } else if (types.isArrayBuffer(value)) return new Uint8Array(value).slice();
  throw new GuestError('TypeError', 'this value cannot be sent to the host');
}

/** Contexts of `node:vm`, on the thread's own heap. Only a timeout round the call can end a script that will not stop. */
export class V8Realm implements Realm, ModuleRealm {
  host!: RealmHost;
  links = 0;
  private hasRunThisTurn = false;
  private readonly contexts = new Map<number, V8Context>();
  /** Those of frames that have gone, whose objects a script may still hold. Their microtasks no longer run. */
  private readonly released = new Map<number, WeakRef<V8Context>>();
  private readonly releasedByGlobal = new WeakMap<object, V8Context>();
  /** The guest's own. */
  private readonly own: V8Context;
  /** The least that the thread's heap has held since the page got the realm. */
  private leastHeap = Number.POSITIVE_INFINITY;
  private readonly modules = new Map<number, Modules>();
  private readonly deferred: (() => void)[] = [];
  private readonly hooks: GuestHooks;
  private operate: RealmHost['operate'];
  /** What ended the realm. A page can catch what this makes operations throw, but gets nothing more done. */
  private ending: unknown;

  /** Sets the guest up, which needs no page. */
  constructor(private readonly program: V8Program) {
    this.operate = program.operate;
    this.own = this.contextOf(this.createContext());
    const { global, kit } = this.own;
    const natives = kit.evaluate('({})') as Record<string, unknown>;
    for (const [name, native] of Object.entries(this.natives())) natives[name] = this.lend(native);
    this.hooks = program.script.runInContext(global)(natives);
  }

  /** Gives the realm to its page. */
  serve(host: RealmHost): this {
    this.host = host;
    this.heap();
    this.operate = (index, args) => host.operate(index, args);
    return this;
  }

  /** Made outside any realm, since compiled code keeps it for longer than one lives. */
  private static importerFor(id: number): V8Context['importModuleDynamically'] {
    return (specifier) => (running as V8Realm).modulesOf(id).importForNode(specifier);
  }

  get owesTurn(): Realm['owesTurn'] {
    // Another page's dialog is holding the thread, so no turn can come.
    if (running) return undefined;
    return this.links > 0 ? 'now' : this.hasRunThisTurn ? 'before resting' : undefined;
  }

  call(index: number, args: readonly Value[]): Value {
    if (this.ending) throw this.ending;
    this.enter();
    let result: unknown;
    const outer = running;
    running = this;
    try {
      for (const work of this.deferred.splice(0)) work();
      result = this.hooks.entry(index, ...(args.map((value) => this.toGuest(value)) as never[]));
    } catch (error) {
      throw (
        this.ending ?? new GuestFault(types.isNativeError(error) ? `${error.stack}` : 'an exception that is no error')
      );
    } finally {
      running = outer;
    }
    if (this.ending) throw this.ending;
    return toHost(result);
  }

  linkModule(id: number, name: string): boolean {
    this.enter();
    return this.modulesOf(id).link(name);
  }

  /** The heap is the thread's, so what is in use is only how far that has grown. */
  heap(): { used: number; total: number } {
    const { used_heap_size, total_heap_size, external_memory } = getHeapStatistics();
    const held = used_heap_size + external_memory;
    this.leastHeap = Math.min(this.leastHeap, held);
    return { used: held - this.leastHeap, total: total_heap_size + external_memory };
  }

  dispose(): void {
    // A call that was cut off has not said that it is over.
    if (running === this) running = undefined;
    this.ending ??= new RealmStopped('ENGINE_FAULT', 'the realm has been disposed of');
  }

  later(work: () => void): void {
    if (this.ending) return;
    this.deferred.push(work);
    this.host.wake?.();
  }

  lend(call: (...args: never[]) => unknown): (...args: never[]) => unknown {
    const { kit } = this.own;
    return kit.lend((...args) => {
      try {
        if (this.ending) throw this.ending;
        return call(...args);
      } catch (error) {
        if (!isHostError(error)) return kit.fail(error);
        if (error instanceof GuestError) return kit.fail(this.hooks.createError(error.name, error.message));
        if (error instanceof RangeError) return kit.fail(kit.error('RangeError', error.message));
        this.ending ??= error;
        return kit.fail(kit.error('RangeError', 'The page has been stopped.'));
      }
    });
  }

  private enter(): void {
    const zone = this.host.timeZone?.() ?? PROCESS_ZONE;
    if (zone === undefined && 'TZ' in process.env) delete process.env.TZ;
    else if (zone !== process.env.TZ) process.env.TZ = zone;
    if (this.hasRunThisTurn) return;
    this.hasRunThisTurn = true;
    setImmediate(() => {
      this.hasRunThisTurn = false;
    });
  }

  private toGuest(value: Value): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const buffer = this.own.kit.buffer(value.length);
    new Uint8Array(buffer).set(value);
    return buffer;
  }

  private createContext(): number {
    const id = this.contexts.size + this.released.size;
    const context = new V8Context(id, () => this.host.now(), this.program.name, V8Realm.importerFor(id));
    trackRejections(context.kit.promisePrototype, (...report) => this.later(() => this.hooks.rejected(...report)));
    this.contexts.set(id, context);
    return id;
  }

  private contextOf(id: number): V8Context {
    return (this.contexts.get(id) ?? this.released.get(id)?.deref()) as V8Context;
  }

  private releaseContext(id: number): void {
    const context = this.contexts.get(id);
    if (!context) return;
    this.contexts.delete(id);
    this.modules.delete(id);
    this.released.set(id, new WeakRef(context));
    this.releasedByGlobal.set(context.global, context);
  }

  private modulesOf(id: number): Modules {
    const modules = this.modules.get(id) ?? new Modules(this, id, this.contextOf(id));
    this.modules.set(id, modules);
    return modules;
  }

  private runMicrotasks(): void {
    for (let before = -1; before !== jobs.run && !this.ending; ) {
      before = jobs.run;
      for (const context of this.contexts.values()) context.runMicrotasks();
    }
  }

  private natives(): Required<
    Omit<Natives, 'handles' | 'rewriteFunction' | 'isProxy' | 'describeProperty' | 'makeUndetectable'>
  > {
    return {
      hostFunction: (index) =>
        this.lend((...args: unknown[]) => {
          for (let i = 0; i < args.length; i++) args[i] = toHost(args[i]);
          return this.toGuest(this.operate(index, args as Value[]));
        }),
      createContext: () => this.createContext(),
      releaseContext: (id) => this.releaseContext(id),
      evaluate: (id, source, name, role) => {
        const context = this.contextOf(id);
        try {
          if (role === 'nested') return context.runNested(source, name);
          return role === 'script'
            ? context.run(source, name)
            : context.kit.evaluate(`${source}\n//# sourceURL=${name}`);
        } catch (error) {
          throw context.own(error);
        }
      },
      seedRandom: (id, seed) => this.contextOf(id).kit.seed(seed),
      runMicrotasks: () => this.runMicrotasks(),
      collectGarbage: () => {
        // A weak reference holds its target until the next checkpoint.
        this.own.runMicrotasks();
        collectGarbage();
      },
      enqueue: (id, job) => this.contextOf(id).kit.enqueue(job),
      importModule: (id, name, hear) => this.modulesOf(id).import(name, hear),
      isHostFile: (name) => HOST_FILE.test(name) && !name.startsWith('http'),
    };
  }
}
