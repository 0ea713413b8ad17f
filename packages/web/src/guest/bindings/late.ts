// What few pages use is not in the image, which is copied for every page. `scripts/late-folders.mjs` lists those folders.
import { GUEST_FILE } from '../../bridge/names.js';
import type { LateModules } from '../generated/late-modules.js';
import { engine, host } from '../host.js';

type Modules = Record<string, object | undefined>;

/** Set by the entry module, since the first is of all the guest, and the registry that needs the second is below this. */
export const lateLoading = {
  earlyModules: undefined as unknown as () => Modules,
  loaded: undefined as unknown as (folder: string) => void,
};

let modules: Modules | undefined;

/** A module of a late folder, which is evaluated the first time that one is asked for. */
export function lateModule<Name extends keyof LateModules>(name: Name): LateModules[Name] {
  modules ??= lateLoading.earlyModules();
  if (!modules[name]) {
    const [folder] = name.split('/');
    const source = host.librarySource(`guest/${folder}` as Parameters<typeof host.librarySource>[0]);
    Object.assign(
      modules,
      (engine.evaluate(0, source, GUEST_FILE) as (require: typeof lateModule) => Modules)(lateModule),
    );
    lateLoading.loaded(folder);
  }
  return modules[name] as LateModules[Name];
}
