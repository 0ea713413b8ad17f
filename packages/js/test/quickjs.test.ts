import { buildQuickJsImage, GuestError, quickJsEngine } from '@lb/js';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const image = buildQuickJsImage(
  `(natives) => {
    const echo = natives.hostFunction(0), fail = natives.hostFunction(1), log = [];
    return {
      entry: (index, source, value) => eval(source),
      createError: (name, message) => Object.assign(new Error(message), { name }),
      rejected: (promise, reason, handled) => log.push(reason + ' ' + handled),
    };
  }`,
  'guest.js',
);
const engine = quickJsEngine(() => image);

function start(host = {}) {
  const operate = (index, [value]) => {
    if (index === 1) throw new GuestError('NotFoundError', value);
    return value;
  };
  const realm = engine.createRealm({ operate, now: () => 5000, shouldStop: () => false, ...host }, { heapMb: 32 });
  return Object.assign((source, value?) => realm.call(0, [source, value]), { realm });
}

test('every value crosses both ways unchanged', () => {
  const run = start();
  const text = fc.array(fc.oneof(fc.nat(0x7f), fc.nat(0xff), fc.nat(0xffff), fc.constantFrom(0, 0xd800)), {
    maxLength: 30,
  });
  const value = fc.oneof(
    text.map((codes) => String.fromCharCode(...codes)),
    fc.double(),
    fc.integer(),
    fc.uint8Array(),
    fc.constantFrom(null, undefined, true, false, -0, Number.NaN),
  );
  fc.assert(
    fc.property(value, (sent) => void expect(run('echo(value)', sent)).toEqual(sent)),
    { seed: 1, numRuns: 500 },
  );
});

test.each(['ab', 'a\u1234'])('ropes and slices of %s are read whole', (unit) => {
  const long = unit.repeat(9000);
  expect(start()('value.slice(3, 9001) + value', long)).toBe(long.slice(3, 9001) + long);
});

test('a host error is thrown in the guest, and an object cannot reach the host', () => {
  const run = start();
  expect(run('try { fail("gone") } catch (error) { String(error) }')).toBe('NotFoundError: gone');
  expect(run('try { echo({}) } catch (error) { error.name }')).toBe('TypeError');
  expect(() => run('null.x')).toThrow("cannot read property 'x' of null");
});

test('realms and contexts share nothing, even on a reused instance', () => {
  const first = start();
  first('globalThis.kept = 1');
  expect(first('natives.evaluate(natives.createContext(), "typeof kept", "a.js")')).toBe('undefined');
  first.realm.dispose();
  expect(start()('typeof kept + Date.now()')).toBe('undefined5000');
});

test('long scripts of one name and length each keep their own code', () => {
  const evaluate = (digit) =>
    start()('natives.evaluate(natives.createContext(), value, "a.js")', `/*${' '.repeat(3000)}*/ ${digit}`);
  const digits = [0, 1, 0, 1, 0, 1, 2, 1];
  expect(digits.map(evaluate)).toEqual(digits);
});

test('a seed decides what Math.random gives', () => {
  const draw = (seed) =>
    start()(
      'const it = natives.createContext(); natives.seedRandom(it, value); natives.evaluate(it, "Math.random()", "")',
      seed,
    );
  expect(draw(0.5)).toBe(draw(0.5));
  expect(draw(0.5)).not.toBe(draw(0.25));
});

test('unhandled rejections are tracked', () => {
  const run = start();
  run('const late = (async () => { throw "a" })(); late.catch(() => {}); natives.runMicrotasks()');
  expect(run('log.join()')).toBe('a false,a true');
});

test('a collection frees cycles', () => {
  const run = start();
  run('(() => { const cycle = {}; cycle.self = cycle; globalThis.weak = new WeakRef(cycle); })()');
  expect(run('const before = typeof weak.deref(); natives.collectGarbage(); before + typeof weak.deref()')).toBe(
    'objectundefined',
  );
});

test.each([
  [
    'pushing past holes',
    'const holed = [1]; holed.length = 200; holed.push(2); collect(); Object.keys(holed).join()',
    '0,200',
  ],
  [
    'mapped arguments',
    '(function (a) { const all = arguments; collect(); return all[0].kept; })({ kept: "yes" })',
    'yes',
  ],
  [
    'a closure over a suspended function',
    `(async () => { const local = { kept: 'yes', never: new Promise(() => {}) }; globalThis.read = () => local.kept; await local.never; })();
    collect(); read()`,
    'yes',
  ],
])('a collection is safe with %s', (_name, source, value) => {
  const collect =
    'const collect = () => { natives.collectGarbage(); Array.from({ length: 999 }, (_, i) => ({ i })); };';
  expect(start()(collect + source)).toBe(value);
});

test('modules load through the host', () => {
  const sources = { '/a': 'export { b as a } from "b"', '/b': 'export const b = await 42' };
  const run = start({ resolveModule: (_, __, name) => `/${name}`, moduleSource: (_, name) => sources[name] });
  run('import("a").then(({ a }) => log.push(a)); natives.runMicrotasks()');
  expect(run('log.join()')).toBe('42');
});

test('running out of native stack ends the realm with a named cause', () => {
  const operate = () => operate();
  expect(() => start({ operate })('echo()')).toThrow(expect.objectContaining({ code: 'ENGINE_FAULT' }));
});

test('a realm ends at its time or memory limit, whatever the script catches', () => {
  const timed = start({ shouldStop: () => true });
  expect(() => timed('for (;;) try { for (;;); } catch {}')).toThrow('ran out of time');
  expect(() => timed('1')).toThrow('ran out of time');
  expect(() => start()('for (;;) try { log.push(new Array(1e5).fill(1)) } catch {}')).toThrow('more than 32 MB');
});

test('remainders and the order of strings are those that V8 gives', () => {
  const run = start();
  const number = fc.oneof(fc.double(), fc.maxSafeInteger(), fc.constantFrom(0, -0, 1, 2 ** 62, 2 ** 63, 2 ** 64));
  const text = fc.string({ unit: fc.constantFrom('a', 'a', 'a', 'a', 'b', '\xe9'), maxLength: 30, size: 'max' });
  const property = fc.property(number, number, text, text, (x, y, start, end) => {
    expect(run(`value % (${Object.is(y, -0) ? '-0' : y})`, x)).toBe(x % y);
    expect(run(`value < '${start}${start}'`, start + end)).toBe(start + end < start + start);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('cycles are collected before the limit when most of the heap is in use', () => {
  const fill = 'globalThis.kept = Array.from({ length: 21 }, () => new ArrayBuffer(2 ** 20));';
  const churn = 'for (let i = 0; i < 300000; i++) { const cycle = { i }; cycle.self = cycle; }';
  expect(start()(`${fill} ${churn} kept.length`)).toBe(21);
});

test('blocks keep their contents as others come, grow and go', () => {
  const steps = fc.array(fc.tuple(fc.nat(15), fc.oneof(fc.nat(3000), fc.nat(300_000)), fc.boolean()), {
    maxLength: 60,
    size: 'max',
  });
  const source = `
    const blocks = [], isWhole = (block, mark) => block.every((byte) => byte === mark);
    JSON.parse(value).every(([slot, size, resizes]) => {
      const old = blocks[slot];
      if (old && !isWhole(old.subarray(-99), slot + 1)) return false;
      const buffer = resizes && old ? old.buffer.transfer(size) : new ArrayBuffer(size);
      const isZeroed = size < 99 || resizes || isWhole(new Uint8Array(buffer, 0, 99), 0);
      blocks[slot] = new Uint8Array(buffer).fill(slot + 1);
      return isZeroed;
    }) && blocks.every((block, slot) => isWhole(block.subarray(0, 99), slot + 1) && isWhole(block.subarray(-99), slot + 1))`;
  const run = start();
  fc.assert(
    fc.property(steps, (list) => void expect(run(source, JSON.stringify(list))).toBe(true)),
    { seed: 1, numRuns: 60 },
  );
});

test('a saved heap holds nothing that has been freed, nor anything of the realm before', () => {
  const first = start();
  first('globalThis.kept = "first".repeat(99999).toUpperCase(); 0');
  first.realm.dispose();
  const second = start();
  second(
    'let gone = "large".repeat(999).toUpperCase(); globalThis.kept = new ArrayBuffer(9999); gone = "small".repeat(9).toUpperCase(); gone = 0',
  );
  const saved = Buffer.from(second.realm.save());
  expect(['FIRST', 'LARGE', 'SMALLSMALL'].filter((text) => saved.includes(text))).toEqual([]);
});
