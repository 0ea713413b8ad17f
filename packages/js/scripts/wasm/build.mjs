// Writes dist/quickjs.wasm. The stock build is made for size, so that even freeing an integer takes two calls, and it
// asks before each opcode whether to print it. This mends it, adds to it, and inlines its smallest functions.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import loadWabt from 'wabt';
import { extendTable, Op, readModule, writeModule } from './binary.mjs';
import { inlineCalls } from './inline.mjs';
import { mend } from './mends.mjs';

const SHA256 = 'b56fe5094b8751c47b8c32fb5ed4d75afe2dbb43412d3d983ac5d1156af456da';

/** The stock build has no names. These are from the source of QuickJS and its libraries. */
const INDICES = {
  qts_host_call_function: 18,
  JS_FreeValue: 20,
  JS_FreeValueRT: 38,
  find_own_property: 80,
  memcmp: 126,
  js_poll_interrupts: 147,
  malloc: 159,
  JS_CallInternal: 251,
  fmod: 560,
  JS_EvalFunction: 583,
  JS_ReadObject: 815,
};

/** In instructions. The interpreter takes only the hottest: any larger, and V8 allocates its registers worse. */
const SMALL = 36;

/** `local.get; i32.load offset=16; i32.load8_u offset=240..242`, in decimal, which reads the runtime's debugging flags. */
const READS_DUMP_FLAGS = /^32: 40:2,16 45:0,24[0-2],1$/;

function dropDumps({ code }) {
  const show = ({ op, bytes = [] }) => `${op}:${bytes}`;
  for (let i = 0; i < code.length; i++) {
    const next = code.slice(i, i + 3).map(show);
    if (READS_DUMP_FLAGS.test(next.join(' '))) code.splice(i, 3, { op: 0x41, bytes: [0] });
  }
}

const retarget = ({ code }, targetOf) => {
  for (const instruction of code) if (instruction.op === Op.Call) instruction.index = targetOf(instruction.index);
};

/** Gives the index of each addition, by its name. */
async function addFunctions({ functions }) {
  const text = fs.readFileSync(new URL('additions.wat', import.meta.url), 'utf8');
  const additions = readModule((await loadWabt()).parseWat('additions.wat', text).toBinary({}).buffer);
  const added = Object.fromEntries(additions.exports.map(([name], i) => [name, functions.length + i]));
  const takers = new Map(Object.entries(added).map(([name, index]) => [INDICES[name], index]));
  for (const each of functions.filter(Boolean)) retarget(each, (index) => takers.get(index) ?? index);
  for (const [, , index] of additions.exports) {
    retarget(additions.functions[index], (imported) => INDICES[additions.imports[imported]]);
    functions.push(additions.functions[index]);
  }
  return added;
}

const source = new URL(import.meta.resolve('@jitl/quickjs-ng-wasmfile-release-sync/wasm'));
const stock = fs.readFileSync(source);
if (createHash('sha256').update(stock).digest('hex') !== SHA256)
  throw new Error("QuickJS's wasm has changed: review all that docs/architecture.md lists for an upgrade");

const module = readModule(mend(stock));
const { functions } = module;
const interpreter = functions[INDICES.JS_CallInternal];
dropDumps(interpreter);
const added = await addFunctions(module);
const always = new Set([...Object.values(added), INDICES.find_own_property].map((index) => functions[index]));
inlineCalls(
  functions,
  (callee, caller) => always.has(callee) || (caller !== interpreter && callee.code.length <= SMALL),
);
extendTable(module, [added.rejected, added.usableSize]);
module.exports.push(
  ['table', 1, 0],
  ['readObject', 0, INDICES.JS_ReadObject],
  ['evalFunction', 0, INDICES.JS_EvalFunction],
);

fs.writeFileSync(new URL('../../dist/quickjs.wasm', import.meta.url), writeModule(module));
fs.copyFileSync(new URL('../LICENSE', source), new URL('../../dist/quickjs.LICENSE', import.meta.url));
