// Pages are written for V8 as Chromium has it. docs/language.md lists what still differs.

import type { World } from '../bindings/world.js';
import { nameTimeZones } from './dates.js';
import { keepAccessorsOfProxies } from './descriptors.js';
import { defineCaller, widenFunctionConstructor } from './functions.js';
import { defineNewerBuiltIns } from './newer-built-ins.js';
import { widenRegExpConstructor } from './regexps.js';
import { sortAsV8 } from './sort.js';
import { formatStacksAsV8 } from './stacks.js';
import { defineWebAssembly } from './webassembly.js';

export function matchV8(world: World): void {
  formatStacksAsV8(world);
  defineCaller(world);
  widenFunctionConstructor(world);
  widenRegExpConstructor(world);
  keepAccessorsOfProxies(world);
  sortAsV8(world);
  nameTimeZones(world);
  defineNewerBuiltIns(world);
  defineWebAssembly(world);
}
