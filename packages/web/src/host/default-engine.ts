import { readFileSync } from 'node:fs';
import { quickJsEngine, type ScriptEngine, v8Engine } from '@lb/js';
import { GUEST_FILE } from '../bridge/names.js';
import { operateAtSetUp } from './bridge/set-up.js';

/** QuickJS, starting from the image of the Web APIs that the build made. */
export const defaultScriptEngine: ScriptEngine = quickJsEngine(() =>
  readFileSync(new URL('./guest.image', import.meta.url)),
);

/** The same Web APIs on this thread's own V8, for a process that has been stripped of its rights. */
export const v8ScriptEngine: ScriptEngine = v8Engine(
  () => readFileSync(new URL('./guest.js', import.meta.url), 'latin1'),
  GUEST_FILE,
  operateAtSetUp,
);
