import type { RealmHost, ScriptEngine } from '../realm.js';
import { type Roots, restoreImage, saveImage } from './image.js';
import { Machine } from './machine.js';
import { NATIVES, QuickJsRealm } from './quickjs-realm.js';
import { ClassAt, RuntimeAt, UNSAFE_TO_MARK } from './struct-layout.js';

const MB = 1024 * 1024;
/** Safe in a thread with a 64 MB native stack, and about 13,000 calls deep. */
const GUEST_STACK_BYTES = 2 * MB;
/** Wasm memory never shrinks, so a machine that has grown past this is not kept for the next realm. */
const REUSABLE_BYTES = 24 * MB;
/** As many as a thread has pages at once in a batch: a new instance costs more than a small page does. */
const SPARE_MACHINES = 8;

/** Sets up the guest program in a new runtime. */
class Bootstrap extends QuickJsRealm {
  run(source: string, name: string): void {
    const { ffi, roots, values } = this;
    const natives = ffi.QTS_NewObject(roots.context);
    NATIVES.forEach((native, i) => {
      ffi.QTS_SetProp(roots.context, natives, values.write(native), this.newFunction(-1 - i));
    });
    const program = this.unlessThrown(this.evaluate(roots.context, source, name));
    const hooks = this.unlessThrown(this.invoke(program, [natives]));
    values.free(program);
    for (const hook of ['entry', 'createError', 'rejected'] as const) {
      roots[hook] = ffi.QTS_GetProp(roots.context, hooks, values.write(hook));
    }
  }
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
  const { ffi } = machine;
  machine.callbacks = new QuickJsRealm(machine, {} as Roots, NO_HOST);
  machine.initialize();
  const runtime = ffi.QTS_NewRuntime();
  machine.words[(runtime + RuntimeAt.usableSize) >> 2] = machine.hooks.usableSize;
  // What is allocated so far was counted without its size, and must not take the count below zero when freed.
  machine.words[(runtime + RuntimeAt.allocatedBytes) >> 2] += MB / 16;
  ffi.QTS_RuntimeSetMaxStackSize(runtime, GUEST_STACK_BYTES);
  ffi.QTS_RuntimeEnableInterruptHandler(runtime);
  ffi.QTS_RuntimeEnableModuleLoader(runtime, 1);

  const roots = { runtime, context: ffi.QTS_NewContext(runtime, 0), entry: 0, createError: 0, rejected: 0 };
  const classes = machine.words[(runtime + RuntimeAt.classes) >> 2];
  for (const id of Object.values(UNSAFE_TO_MARK)) machine.words[(classes + id * ClassAt.size + ClassAt.mark) >> 2] = 0;
  const bootstrap = new Bootstrap(machine, roots, { ...NO_HOST, operate });
  machine.callbacks = bootstrap;
  bootstrap.run(source, name);
  machine.words[(runtime + RuntimeAt.rejectionTracker) >> 2] = machine.hooks.rejected;
  // A collection touches every object of the image; a small page should be over before its first one.
  machine.words[(runtime + RuntimeAt.collectionThreshold) >> 2] = 12 * MB;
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
