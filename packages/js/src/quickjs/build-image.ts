import type { RealmHost } from '../realm.js';
import { type Pointer, UNDEFINED, WITHOUT_SOURCE } from './api.js';
import { parse, readBytecode, writeBytecode } from './bytecode.js';
import { addContextState } from './context-state.js';
import { setUpHandles } from './handle-table.js';
import { HANDLE_NATIVES } from './handles.js';
import { HOOKS, type Roots, saveImage } from './image.js';
import { Machine, STACK_BYTES } from './machine.js';
import { idOfNative, NATIVES, QuickJsRealm } from './quickjs-realm.js';

/** A collection touches every object of the image; a small page should be over before its first one. */
const FIRST_COLLECTION_BYTES = 12 * 2 ** 20;

function refuse(): never {
  throw new Error('the guest program called the host while its image was being built');
}

const NO_HOST: RealmHost = {
  operate: refuse,
  resolveModule: refuse,
  moduleSource: refuse,
  now: () => 0,
  shouldStop: () => false,
};

function newRuntime(machine: Machine): Pointer {
  const { api, heap, pointers } = machine;
  heap.format();
  api._initialize();
  const { calloc, malloc, free, realloc, usableSize } = pointers;
  const mallocFunctions = [calloc, malloc, free, realloc, usableSize];
  const struct = heap.allocate(4 * mallocFunctions.length);
  machine.words.set(mallocFunctions, struct >> 2);
  const runtime = api.JS_NewRuntime2(struct, 0);
  api.JS_SetMaxStackSize(runtime, STACK_BYTES);
  api.JS_SetInterruptHandler(runtime, pointers.interrupt, 0);
  api.JS_SetModuleLoaderFunc(runtime, pointers.normalizeModule, pointers.loadModule, 0);
  return runtime;
}

/** A new runtime, in which the guest program is set up. */
class Bootstrap extends QuickJsRealm {
  static start(operate: RealmHost['operate']): Bootstrap {
    const machine = new Machine(256);
    // Making a context reads the clock.
    machine.callbacks = new QuickJsRealm(machine, {} as Roots, NO_HOST);
    const runtime = newRuntime(machine);
    const context = machine.api.JS_NewContext(runtime);
    addContextState(machine, context);
    const hooks = { entry: UNDEFINED, createError: UNDEFINED, rejected: UNDEFINED, wrap: UNDEFINED };
    return new Bootstrap(machine, { runtime, context, handles: 0, ...hooks }, { ...NO_HOST, operate });
  }

  compile(source: string, name: string): Uint8Array {
    const { machine, roots, values } = this;
    const compiled = this.unlessThrown(parse(machine, values, roots.context, { source, name, isModule: false }));
    return writeBytecode(machine, roots.context, compiled, WITHOUT_SOURCE);
  }

  run(bytecode: Uint8Array): Uint8Array {
    const { api, machine, roots, values } = this;
    roots.handles = setUpHandles(machine, values, roots.runtime);
    const [natives, handles] = [api.JS_NewObject(roots.context), api.JS_NewObject(roots.context)];
    for (const [index, native] of [...NATIVES, ...HANDLE_NATIVES].entries())
      values.set(index < NATIVES.length ? natives : handles, native, this.newFunction(idOfNative(index)));
    values.set(natives, 'handles', handles);
    const compiled = this.unlessThrown(readBytecode(machine, values, roots.context, bytecode));
    const program = this.unlessThrown(api.JS_EvalFunction(roots.context, compiled));
    const hooks = this.unlessThrown(values.call(program, [natives]));
    for (const hook of HOOKS) roots[hook] = values.get(hooks, hook);
    for (const value of [natives, program, hooks]) values.free(value);
    api.JS_SetHostPromiseRejectionTracker(roots.runtime, machine.pointers.rejected, 0);
    api.JS_RunGC(roots.runtime);
    api.JS_SetGCThreshold(roots.runtime, FIRST_COLLECTION_BYTES);
    return saveImage(machine, roots);
  }
}

/**
 * Runs a guest program's set-up once and gives the memory that it leaves. `name` is the file that stacks show, and
 * `operate` answers what the set-up asks of the host. The program's functions have no source text.
 */
export function buildQuickJsImage(source: string, name: string, operate: RealmHost['operate'] = refuse): Uint8Array {
  // Parsing it in a runtime of its own keeps the parser's gaps out of the image, which every page copies.
  return Bootstrap.start(operate).run(Bootstrap.start(refuse).compile(source, name));
}
