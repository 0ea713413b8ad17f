import { readFileSync } from 'node:fs';
import { quickJsEngine, type ScriptEngine } from '@lb/js';

/** QuickJS, starting from the image of the Web APIs that the build made. */
export const defaultScriptEngine: ScriptEngine = quickJsEngine(() =>
  readFileSync(new URL('./guest.image', import.meta.url)),
);
