import type { ScriptEngine } from '../realm.js';
import { restoreImage } from './image.js';
import { Machine } from './machine.js';
import { QuickJsRealm } from './quickjs-realm.js';

const MB = 1024 * 1024;
/** Wasm memory never shrinks, so a machine that has grown past this is not kept for the next realm. */
const REUSABLE_BYTES = 24 * MB;
/** As many as a thread has pages at once in a batch: a new instance costs more than a small page does. */
const SPARE_MACHINES = 8;

/** QuickJS in WebAssembly. Each realm is a copy of the image, which is read on first use. */
export function quickJsEngine(loadImage: () => Uint8Array): ScriptEngine {
  // A thread that stays on one page would hold megabytes for nothing.
  let kept: WeakRef<Uint8Array> | undefined;
  const spares: Machine[] = [];
  const recycle = (machine: Machine) => {
    if (machine.bytes.length <= REUSABLE_BYTES && spares.length < SPARE_MACHINES) spares.push(machine);
  };
  const baseImage = () => {
    const image = kept?.deref() ?? loadImage();
    kept = new WeakRef(image);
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
