import type { RealmHost, ScriptEngine } from '../realm.js';
import { type Pointer, UNDEFINED } from './api.js';
import { type Roots, restoreImage, saveImage } from './image.js';
import { Machine, STACK_BYTES } from './machine.js';
import { idOfNative, NATIVES, QuickJsRealm } from './quickjs-realm.js';

const MB = 1024 * 1024;
/** Wasm memory never shrinks, so a machine that has grown past this is not kept for the next realm. */
const REUSABLE_BYTES = 24 * MB;
/** As many as a thread has pages at once in a batch: a new instance costs more than a small page does. */
const SPARE_MACHINES = 8;

/** Sets up the guest program in a new runtime. */
class Bootstrap extends QuickJsRealm {
  run(source: string, name: string): void {
    const { api, roots, values } = this;
    const natives = api.JS_NewObject(roots.context);
    for (const [index, native] of NATIVES.entries()) values.set(natives, native, this.newFunction(idOfNative(index)));
    const program = this.unlessThrown(this.evaluate(roots.context, source, name));
    const hooks = this.unlessThrown(values.call(program, [natives]));
    for (const hook of ['entry', 'createError', 'rejected'] as const) roots[hook] = values.get(hooks, hook);
    for (const value of [natives, program, hooks]) values.free(value);
  }
}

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

/**
 * Runs a guest program's set-up once and gives the memory that it leaves. `name` is the file that stacks show, and
 * `operate` answers what the set-up asks of the host.
 */
export function buildQuickJsImage(source: string, name: string, operate: RealmHost['operate'] = refuse): Uint8Array {
  const machine = new Machine(256);
  const { api } = machine;
  machine.callbacks = new QuickJsRealm(machine, {} as Roots, NO_HOST);
  const runtime = newRuntime(machine);
  const context = api.JS_NewContext(runtime);
  const roots = { runtime, context, entry: UNDEFINED, createError: UNDEFINED, rejected: UNDEFINED };
  new Bootstrap(machine, roots, { ...NO_HOST, operate }).run(source, name);
  api.JS_SetHostPromiseRejectionTracker(runtime, machine.pointers.rejected, 0);
  api.JS_RunGC(runtime);
  // A collection touches every object of the image; a small page should be over before its first one.
  api.JS_SetGCThreshold(runtime, 12 * MB);
  return saveImage(machine, roots);
}

/** QuickJS in WebAssembly. Each realm is a copy of the image, which is read on first use. */
export function quickJsEngine(loadImage: () => Uint8Array): ScriptEngine {
  let image: Uint8Array | undefined;
  const spares: Machine[] = [];
  const recycle = (machine: Machine) => {
    if (machine.bytes.length <= REUSABLE_BYTES && spares.length < SPARE_MACHINES) spares.push(machine);
  };
  const baseImage = () => {
    image ??= loadImage();
    return image;
  };
  return {
    baseImage,
    createRealm(host, { heapMb, image: saved }) {
      const spare = spares.pop();
      const machine = spare?.heapMb === heapMb ? spare : new Machine(heapMb);
      return new QuickJsRealm(machine, restoreImage(machine, saved ?? baseImage()), host, recycle);
    },
  };
}
