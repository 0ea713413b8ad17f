import { GuestError, GuestFault, type GuestSource, type Realm, type RealmHost, RealmStopped, type Value } from '@lb/js';
import type { QuickJSContext, QuickJSHandle, QuickJSRuntime, VmCallResult } from 'quickjs-emscripten-core';
import { prelude } from './prelude.js';
import { Values } from './values.js';

const STACK_BYTES = 2 * 2 ** 20;

type Native = (...args: QuickJSHandle[]) => QuickJSHandle | VmCallResult<QuickJSHandle> | undefined;

/** A runtime of quickjs-emscripten. It goes with its instance, once no realm is left in that. */
export class EmscriptenRealm implements Realm {
  /** The guest's own comes first. */
  private readonly contexts: { context: QuickJSContext; kit: QuickJSHandle }[] = [];
  private readonly guest: QuickJSContext;
  private readonly values: Values;
  private readonly hooks: QuickJSHandle;
  private operate: RealmHost['operate'];
  /** What ended the realm. The library hands every error to the script, so it is kept until the call is over. */
  private ending: unknown;

  constructor(
    private readonly runtime: QuickJSRuntime,
    private readonly host: RealmHost,
    program: GuestSource,
  ) {
    runtime.setMaxStackSize(STACK_BYTES);
    this.guest = this.contexts[this.createContext()].context;
    const { guest } = this;
    this.values = new Values(guest);
    this.operate = program.operate;
    const natives = guest.newObject();
    for (const [name, native] of Object.entries(this.natives())) guest.setProp(natives, name, this.lend(native));
    const setUp = this.unlessThrown(guest.evalCode(program.read(), program.name, { type: 'global' }));
    this.hooks = this.unlessThrown(guest.callFunction(setUp, guest.undefined, natives));
    this.operate = (index, args) => host.operate(index, args);

    runtime.setInterruptHandler(() => {
      if (host.shouldStop()) this.ending ??= new RealmStopped('TIME_LIMIT', 'a script ran out of time');
      return this.ending !== undefined;
    });
    const idOf = (context: QuickJSContext) => this.contexts.findIndex((each) => each.context === context);
    runtime.setModuleLoader(
      (name, context) => host.moduleSource(idOf(context), name),
      (referrer, specifier, context) => host.resolveModule(idOf(context), referrer, specifier),
    );
  }

  call(index: number, args: readonly Value[]): Value {
    if (this.ending) throw this.ending;
    return this.unlessThrown(this.callHook('entry', [index, ...args])).consume((result) => this.values.read(result));
  }

  dispose(): void {
    this.ending ??= new RealmStopped('ENGINE_FAULT', 'the realm has been disposed of');
  }

  private callHook(name: string, args: readonly Value[]): VmCallResult<QuickJSHandle> {
    const written = args.map((value) => this.values.write(value));
    const result = this.guest.callMethod(this.hooks, name, written);
    for (const handle of written) handle.dispose();
    return result;
  }

  private unlessThrown(result: VmCallResult<QuickJSHandle>): QuickJSHandle {
    if (this.ending) throw this.ending;
    if (!result.error) return result.value;
    throw new GuestFault(JSON.stringify(result.error.consume((error) => this.guest.dump(error))));
  }

  private lend(native: Native): QuickJSHandle {
    return this.guest.newFunction((...args) => {
      try {
        if (this.ending) throw this.ending;
        return native(...args);
      } catch (error) {
        if (error instanceof GuestError) {
          const created = this.callHook('createError', [error.name, error.message]);
          return { error: created.error ?? created.value };
        }
        this.ending ??= error;
        return { error: this.guest.null };
      }
    });
  }

  private createContext(): number {
    const context = this.runtime.newContext();
    const start = context.unwrapResult(context.evalCode(`(${prelude})`));
    const now = context.newFunction(() => context.newNumber(this.host.now()));
    const kit = context.unwrapResult(context.callFunction(start, context.undefined, now));
    return this.contexts.push({ context, kit }) - 1;
  }

  private natives(): Record<string, Native> {
    const { guest, runtime, values } = this;
    const contextOf = (id: QuickJSHandle) => this.contexts[guest.getNumber(id)];
    return {
      hostFunction: (handle) => {
        const index = guest.getNumber(handle);
        return this.lend((...args) =>
          values.write(
            this.operate(
              index,
              args.map((each) => values.read(each)),
            ),
          ),
        );
      },
      createContext: () => guest.newNumber(this.createContext()),
      evaluate: (id, source, name) =>
        contextOf(id).context.evalCode(values.read(source) as string, guest.getString(name), { type: 'global' }),
      seedRandom: (id, seed) => guest.callMethod(contextOf(id).kit, 'seed', [seed]),
      enqueue: (id, job) => guest.callMethod(contextOf(id).kit, 'enqueue', [job]),
      runMicrotasks: () => {
        while (!this.ending && runtime.hasPendingJob()) runtime.executePendingJobs().dispose();
        return undefined;
      },
    };
  }
}
