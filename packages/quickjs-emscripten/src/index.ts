import variant from '@jitl/quickjs-singlefile-mjs-release-sync';
import { RealmStopped, type ScriptEngine } from '@lb/js';
import { newQuickJSWASMModuleFromVariant, newVariant } from 'quickjs-emscripten-core';
import { EmscriptenRealm } from './realm.js';

const PAGES_PER_MB = 16;

/** TypeScript declares `WebAssembly` only together with the DOM. */
declare const WebAssembly: { Memory: new (limits: { initial: number; maximum: number }) => never };

/** Bellard's QuickJS. An instance loads before its page is known, so its memory is capped here and not by the page. */
export async function emscriptenEngine(heapMb = 256): Promise<ScriptEngine> {
  const load = () => {
    const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MB, maximum: heapMb * PAGES_PER_MB });
    return newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
  };
  let instance = await load();
  let isTaken = false;
  return {
    createRealm(host, { program }) {
      if (!program) throw new TypeError('this engine must be given the guest program');
      const zone = host.timeZone?.();
      if (zone && zone !== Intl.DateTimeFormat().resolvedOptions().timeZone)
        throw new RealmStopped('ENGINE_FAULT', `quickjs-emscripten cannot give a page the time zone ${zone}`);
      // Realms that are made before the next instance has loaded share this one.
      if (!isTaken) {
        isTaken = true;
        void load().then((next) => {
          [instance, isTaken] = [next, false];
        });
      }
      return new EmscriptenRealm(instance.newRuntime(), host, program);
    },
  };
}

export default { scriptEngine: await emscriptenEngine() };
