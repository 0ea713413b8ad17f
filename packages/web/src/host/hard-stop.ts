import { createContext, Script } from 'node:vm';

const slot: { work?: () => unknown } = {};
let script: Script | undefined;

/**
 * Gives what `work` returns, or undefined if it had to be cut off. This ends what no interrupt can: a long built-in
 * of the script engine, or the host's own work on a hostile page. No `finally` inside `work` runs then.
 */
export function withHardStop<T>(ms: number, work: () => T): T | undefined {
  if (!script) {
    script = new Script('work()');
    createContext(slot);
  }
  slot.work = work;
  try {
    return script.runInContext(slot, { timeout: Math.min(Math.ceil(ms), 2 ** 31 - 1), displayErrors: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    slot.work = undefined;
  }
}
