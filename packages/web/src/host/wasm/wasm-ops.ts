// For WebAssembly on an engine that has none.
import { bytes, op, string } from '../bridge/op.js';
import type { Page } from '../page.js';
import { type Translation, translateModule } from './module.js';
import { Malformed, Untranslatable } from './reader.js';

export type Outcome = { translation: Translation } | { fault: string } | { lacks: string };

const ADVICE = 'try --engine v8, which runs WebAssembly natively';
/** The shares of the script heap that a module's text and its memory may take. */
const [TEXT_SHARE, MEMORY_SHARE] = [1 / 8, 3 / 4];
const PAGES_IN_MB = 16;

function translate({ tab }: Page, module: Uint8Array): Outcome {
  try {
    return { translation: translateModule(module, tab.options.heapMb * 2 ** 20 * TEXT_SHARE) };
  } catch (error) {
    if (error instanceof Malformed) return { fault: error.message };
    if (error instanceof Untranslatable) return { lacks: error.message };
    throw error;
  }
}

/** Says what a page that has reached a limit may owe that to. */
export function blameWasm(page: Page): void {
  if (page.runsWasm) page.tab.warn('WASM_LIMIT', `the page runs WebAssembly, which this engine does slowly; ${ADVICE}`);
}

export const wasmOps = {
  translateWasm: op([bytes], (page, module) => JSON.stringify(translate(page, module))),
  startWasm: op([], (page) => {
    page.runsWasm = true;
  }),
  refuseWasm: op([string], ({ tab }, reason) => {
    tab.warn('WASM_LIMIT', `this engine could not run the page's WebAssembly: ${reason}; ${ADVICE}`);
  }),
  mostWasmPages: op([], ({ tab }) => tab.options.heapMb * PAGES_IN_MB * MEMORY_SHARE),
};
