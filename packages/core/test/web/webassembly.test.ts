import { launch } from '@lb/core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import loadWabt from 'wabt';
import { serve } from '../server.js';

const wabt = await loadWabt();
const assemble = (text) => wabt.parseWat('', text, { tail_call: true }).toBinary({}).buffer;

const browser = await launch({ workers: 1 });
afterAll(() => browser.close());

async function open(text, script, options = {}) {
  const { origin } = await serve({
    '/': `<p>Text<script type=module>const start = (imports) => WebAssembly.instantiateStreaming(fetch('/m.wasm'), imports);
      ${script}</script>`,
    '/m.wasm': [assemble(text), { 'content-type': 'application/wasm' }],
  });
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(origin);
  return page;
}

/** Gives what a function makes of a module in a page, and what it does with Node's own WebAssembly. */
async function besideNode(text, use) {
  const bytes = [...assemble(text)];
  const page = await open('(module)', '');
  return [await page.evaluate(use, bytes), use(bytes)];
}

test('every numeric instruction gives what V8 gives, or traps where it does', async () => {
  const [ints, floats] = [
    ['i32', 'i64'],
    ['f32', 'f64'],
  ];
  const rows = (types, names, shape) =>
    types.flatMap((type) => names.split(' ').map((name) => [`${type}.${name}`, ...shape(type)]));
  const signs = (names) => names.replace(/\S+/g, '$&_s $&_u');
  const instructions = [
    ...rows(ints, `add sub mul and or xor shl rotl rotr ${signs('div rem shr')}`, (t) => [`${t} ${t}`, t]),
    ...rows(ints, `eq ne ${signs('lt gt le ge')}`, (t) => [`${t} ${t}`, 'i32']),
    ...rows(ints, 'clz ctz popcnt extend8_s extend16_s', (t) => [t, t]),
    ...rows(ints, 'eqz', (t) => [t, 'i32']),
    ...rows(floats, 'add sub mul div min max copysign', (t) => [`${t} ${t}`, t]),
    ...rows(floats, 'eq ne lt gt le ge', (t) => [`${t} ${t}`, 'i32']),
    ...rows(floats, 'abs neg ceil floor trunc nearest sqrt', (t) => [t, t]),
    ...floats.flatMap((from) => rows(ints, signs(`trunc_${from} trunc_sat_${from}`), (t) => [from, t])),
    ...ints.flatMap((from) => rows(floats, signs(`convert_${from}`), (t) => [from, t])),
    ...rows(['i64'], signs('extend_i32'), (t) => ['i32', t]),
    ['i32.wrap_i64', 'i64', 'i32'],
    ['f32.demote_f64', 'f64', 'f32'],
    ['i64.reinterpret_f64', 'f64', 'i64'],
    ['f32.reinterpret_i32', 'i32', 'f32'],
  ];
  const functions = instructions.map(
    ([name, from, to]) => `(func (export "${name} ${from}") (param ${from}) (result ${to})
      local.get 0 ${from.length > 3 ? 'local.get 1' : ''} ${name})`,
  );
  const [ours, theirs] = await besideNode(`(module ${functions.join('')})`, (bytes) => {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(bytes)));
    const reals = [0, -0, 0.1, -2.5, 3.5, 2 ** 31, -(2 ** 63), 1e30];
    const wide = [0n, -1n, 65n, 0x80n, 2n ** 32n, -(2n ** 63n), 9007199791611905n];
    const samples = { i32: [0, -1, 33, 0x8080, -(2 ** 31), 2 ** 31 - 1], i64: wide, f32: reals, f64: reals };
    return Object.entries(exports).map(([name, call]) => {
      const values = samples[name.slice(-3)];
      const show = (a, b) => {
        try {
          return Object.is(call(a, b), -0) ? '-0' : `${call(a, b)}`;
        } catch (error) {
          return error.name;
        }
      };
      return `${name}: ${values.map((a) => values.map((b) => show(a, b)))}`;
    });
  });
  expect(ours).toEqual(theirs);
});

test('control, memory, tables, globals and imports behave as in V8', async () => {
  const [ours, theirs] = await besideNode(
    `(module (import "env" "tell" (func $tell (param i32) (result i32 i64))) (import "env" "count" (global $count (mut i32)))
      (memory (export "memory") 1 2) (table (export "table") 3 funcref) (elem (i32.const 0) $pick $order)
      (data (i32.const 8) "\\ff\\01") (data $kept "abc")
      (func $pick (export "pick") (param i32) (result i32)
        (block (result i32) (block (result i32) (br_table 0 1 1 2 0 (i32.const 10) (local.get 0))) (i32.add (i32.const 1)))
        (i32.mul (i32.const 2)))
      (func $order (export "order") (param i32 i32) (result i32)
        (i32.sub (local.get 0) (select (local.tee 0 (i32.const 5)) (local.tee 1 (i32.const 7)) (local.get 1))) (i32.mul (local.get 1)))
      (func (export "sum") (param i32) (result i32) (local.set 0 (i32.add (i32.and (local.get 0) (i32.const 7)) (i32.const 1))) (i32.const 0)
        (loop (param i32) (result i32) (i32.add (local.get 0)) (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1))))))
      (func (export "indirect") (param i32) (result i32) (call_indirect (param i32) (result i32) (i32.const 1) (local.get 0)))
      (func (export "load") (param i32) (result i32 i64) (i32.load8_s offset=8 (local.get 0)) (i64.load16_u (i32.const 8)))
      (func (export "bulk") (param i32) (result i32) (memory.fill (local.get 0) (i32.const 1) (i32.const 4))
        (memory.init $kept (local.get 0) (i32.const 1) (i32.const 2)) (memory.copy (i32.const 99) (local.get 0) (i32.const 4)) (i32.load (i32.const 99)))
      (func (export "grow") (param i32) (result i32) (memory.grow (local.get 0)))
      (func (export "tell") (param i32) (result i32 i64)
        (if (local.get 0) (then (global.set $count (local.get 0))) (else unreachable)) (call $tell (local.get 0))))`,
    (bytes) => {
      const module = new WebAssembly.Module(Uint8Array.from(bytes));
      const count = new WebAssembly.Global({ value: 'i32', mutable: true }, 1);
      const tell = (value) => (value < 0 ? new Array(value) : [count.value + 1, -2n]);
      const { memory, table, ...calls } = new WebAssembly.Instance(module, { env: { tell, count } }).exports;
      const { buffer } = memory;
      const attempt = (run) => {
        try {
          return `${run()}`;
        } catch (error) {
          return error.name;
        }
      };
      return [
        Object.entries(calls).map(([name, call]) => [
          name,
          [0, 1, 2, 3, -1, 65535].map((n) => attempt(() => call(n, n))),
        ]),
        [buffer.byteLength, memory.buffer.byteLength, table.get(0) === calls.pick, WebAssembly.Module.exports(module)],
        attempt(() => new WebAssembly.Instance(module, { env: { tell, count: 1 } })),
        attempt(() => new WebAssembly.Module(Uint8Array.from(bytes.slice(0, -3)))),
      ];
    },
  );
  expect(ours).toEqual(theirs);
});

test('a fork goes on with its own copy of an instance', async () => {
  const page = await open(
    `(module (memory 1) (func (export "next") (result i32)
      (i32.store (i32.const 0) (i32.add (i32.load (i32.const 0)) (i32.const 1))) (i32.load (i32.const 0))))`,
    'self.next = (await start()).instance.exports.next; next()',
  );
  const fork = await page.fork();
  onTestFinished(() => fork.close());
  expect([await fork.evaluate('next() + next()'), await page.evaluate('next()')]).toEqual([5, 2]);
  expect(page.warnings()).toEqual([]);
});

test.each([
  ['uses SIMD', '(func (export "run") (result i32) (i32x4.extract_lane 0 (i32x4.splat (i32.const 1))))'],
  ['does not fit the heap', '(memory 30000) (func (export "run"))'],
  ['does slowly', '(func (export "run") (loop (br 0)))'],
])('a module that is too much is explained: %s', async (reason, text) => {
  const page = await open(`(module ${text})`, '(await start()).instance.exports.run()', { timeout: 1000 });
  const { message } = page.warnings().find(({ code }) => code === 'WASM_LIMIT');
  expect(message).toMatch(new RegExp(`${reason}; try --engine v8`));
});

test('a test for a feature that is lacking gets its answer and no warning', async () => {
  const page = await open(
    '(module (func (param v128)))',
    `const bytes = await (await fetch('/m.wasm')).arrayBuffer();
    self.answers = [WebAssembly.validate(bytes), await WebAssembly.compile(bytes).catch((error) => error.name)]`,
  );
  expect([await page.evaluate('answers'), page.warnings()]).toEqual([[false, 'CompileError'], []]);
});
