import { readFileSync } from 'node:fs';
import { quickJsEngine, type ScriptEngine, v8Engine } from '@lb/js';
import { guestSource } from './bridge/guest-source.js';

/** QuickJS, starting from the image of the Web APIs that the build made. */
export const defaultScriptEngine: ScriptEngine = quickJsEngine(() =>
  readFileSync(new URL('./guest.image', import.meta.url)),
);

/** The same Web APIs on this thread's own V8, for a process that has been stripped of its rights. */
export const v8ScriptEngine: ScriptEngine = v8Engine(guestSource.read, guestSource.name, guestSource.operate);
