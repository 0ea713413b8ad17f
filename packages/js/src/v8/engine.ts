import vm from 'node:vm';
import type { RealmHost, ScriptEngine } from '../realm.js';
import { type V8Program, V8Realm } from './v8-realm.js';

/**
 * The V8 of this thread. It is no sandbox: use it only in a process that has nothing to lose, started with
 * `--experimental-vm-modules`. Each realm runs the guest program's set-up, whose questions `operate` answers.
 */
export function v8Engine(loadSource: () => string, name: string, operate: RealmHost['operate']): ScriptEngine {
  let program: V8Program | undefined;
  return {
    linksModules: true,
    createRealm(host) {
      program ??= { script: new vm.Script(loadSource(), { filename: name }), name, operate };
      return new V8Realm(host, program);
    },
  };
}
