import vm from 'node:vm';
import type { RealmHost, ScriptEngine } from '../realm.js';
import { freezeBuiltIns } from './freeze.js';
import { type V8Program, V8Realm } from './v8-realm.js';

const PAUSE_MS = 4;

/** Does work once the thread has had next to nothing to do for a moment. */
function whenIdle(work: () => void): void {
  const before = performance.eventLoopUtilization();
  const look = () => (performance.eventLoopUtilization(before).utilization < 0.25 ? work() : whenIdle(work));
  setTimeout(look, PAUSE_MS).unref();
}

/**
 * The V8 of this thread, whose own built-ins it freezes. It is no sandbox: use it only in a process that has nothing to
 * lose, started with `--experimental-vm-modules` and `--disallow-code-generation-from-strings`. Each realm runs the
 * guest program's set-up, whose questions `operate` answers.
 */
export function v8Engine(loadSource: () => string, name: string, operate: RealmHost['operate']): ScriptEngine {
  let program: V8Program | undefined;
  let spare: V8Realm | undefined;
  let isPreparing = false;
  const setUp = () => {
    if (!program) freezeBuiltIns();
    program ??= { script: new vm.Script(loadSource(), { filename: name }), name, operate };
    return new V8Realm(program);
  };
  const prepare = () => {
    if (spare || isPreparing) return;
    isPreparing = true;
    whenIdle(() => {
      isPreparing = false;
      spare = setUp();
    });
  };
  return {
    linksModules: true,
    sharesHeap: true,
    prepare,
    createRealm(host) {
      const realm = spare ?? setUp();
      spare = undefined;
      prepare();
      return realm.serve(host);
    },
  };
}
