// The expected values are Chromium 156's.
import { launch } from '@lb/core';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { serve } from '../server.js';

describe.each([process.env.LB_TEST_ENGINE ?? 'quickjs'])('on %s', async (engine) => {
  const browser = await launch({ workers: 1, engine });
  afterAll(() => browser.close());

  async function open(routes) {
    const { origin } = await serve(routes);
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(origin);
    return { page, origin };
  }

  /** Runs a file, and gives what it has passed to `say`. */
  async function run(source, type = '') {
    const { page, origin } = await open({
      '/': `<p>Text<script>var said = [], say = (...values) => void said.push(...values)</script>
        <script type="${type}" src=/a.js></script>`,
      '/a.js': source,
    });
    expect(page.warnings()).toEqual([]);
    return JSON.parse(JSON.stringify(await page.evaluate('said')).replaceAll(origin, ''));
  }

  test('a regular expression may have hundreds of groups', async () => {
    const said = await run(`const source = '(a)'.repeat(300) + '(?<last>b)(c)?\\\\1', text = 'a'.repeat(300) + 'ba';
      const pattern = RegExp(source, 'gd'), match = pattern.exec('-' + text);
      say(match.length, match.index, match[301], typeof match[302], match.groups.last, match.indices[301], pattern.lastIndex);
      say(pattern.test(text), pattern.source === source, ('x' + text + 'y').replace(pattern, '$<last>'), [...(text + text).matchAll(pattern)].length);
      say(match instanceof Array, /a/.constructor === RegExp, RegExp(pattern) === pattern, new (class extends RegExp {})('a').test('a'));
      try { RegExp(source + '(') } catch (error) { say(error.name) }`);
    expect(said).toEqual([
      303,
      1,
      'b',
      'undefined',
      'b',
      [301, 302],
      303,
      false,
      true,
      'xby',
      2,
      true,
      true,
      true,
      true,
      'SyntaxError',
    ]);
  });

  const RESOURCE = 'const held = (name) => ({ [Symbol.dispose]: () => say(name) });';

  test('`using` disposes in order, in blocks, loops and async functions', async () => {
    const said = await run(`${RESOURCE}
      function f() { 'use strict'
        using a = (0, held('a')), b = held('b'); { using c = held('c') } return inner(); function inner() { return this } }
      say(typeof f());
      outer: for (using d = held('d');;) for (using e of [held('e')]) break outer;
      try { using bad = { [Symbol.dispose]() { throw 1 } }; throw 2 } catch (error) { say(error.error, error.suppressed) }
      say(new Error().stack.match(/:(\\d+):/g).at(-1));
      (async () => { using g = held('g'); await using h = { async [Symbol.asyncDispose]() { say('h') } } })()`);
    expect(said).toEqual(['c', 'b', 'a', 'undefined', 'e', 'd', 1, 2, ':7:', 'h', 'g']);
    expect(await run(`${RESOURCE} using a = held('a'); export const b = say('b')`, 'module')).toEqual(['b', 'a']);
  });

  test('a call that is assigned to fails only when it is reached', async () => {
    const said = await run(`const f = () => say('called');
      function dead() { f() += 1; f()++; for (f() in {}); }
      try { f() = say('never') } catch (error) { say(error.name) }
      say(Function('if (0) f() = 1; return 3')());
      try { Function('f() &&= 1') } catch (error) { say(error.name) }`);
    expect(said).toEqual(['called', 'ReferenceError', 3, 'SyntaxError']);
    expect(await run('if (0) say() = 1; say(1)', 'module')).toEqual([1]);
  });

  test('an async function that lb calls or resumes keeps its turn, and its rejection is reported', async () => {
    const said =
      await run(`addEventListener('unhandledrejection', (event) => { event.preventDefault(); say(event.reason) });
      const race = async (name) => { Promise.resolve().then(() => 0).then(() => say('then')); await Promise.resolve(); say(name) };
      addEventListener('go', async () => { throw 'listener' });
      dispatchEvent(new Event('go'));
      (async () => {
        await new Promise((resolve) => setTimeout(resolve, 5));
        Promise.resolve().then(() => 0).then(() => say('then')); await Promise.resolve(); say('timer');
        await fetch('/');
        Promise.resolve().then(() => 0).then(() => say('then')); await Promise.resolve(); say('fetch');
        setTimeout(race, 0, 'callback');
      })()`);
    expect(said).toEqual(['listener', 'timer', 'then', 'fetch', 'then', 'callback', 'then']);
  });

  test('a proxy keeps accessors', async () => {
    const said =
      await run(`const trap = { getOwnPropertyDescriptor: (...args) => (say('trap'), Reflect.getOwnPropertyDescriptor(...args)) };
      const proxy = new Proxy({ get a() { return 7 } }, trap);
      say(Object.keys(Reflect.getOwnPropertyDescriptor(proxy, 'a')).join());
      say(Object.getOwnPropertyDescriptors(proxy).a.get(), proxy.__lookupGetter__('a')())`);
    expect(said).toEqual(['trap', 'get,set,enumerable,configurable', 'trap', 'trap', 7, 7]);
  });

  test('sloppy comparators give the order of V8', async () => {
    const comparators = [
      '(a, b) => a > b',
      '() => -1',
      '(a, b) => a % 9 > b % 9 ? 1 : -1',
      '(a) => a % 7 ? 0 : -1',
      '(a, b) => a > b ? 1 : 0',
      '(a, b) => a % 9 < b % 9 ? -1 : 1',
      '(a, b) => a % 9 - b % 9',
    ];
    const lists = [4, 20, 300].map((length) => Array.from({ length }, (_, i) => (i * 7919) % 1000));
    const sorts = `${JSON.stringify(lists)}.map((list) => [${comparators}].map((compare) => list.toSorted(compare)))`;
    const [sorted, sparse] = await run(`say(${sorts}, Object.entries([3, , undefined, 1].sort((a, b) => a - b)))`);
    expect(sorted).toEqual(Function(`return ${sorts}`)());
    expect(sparse.join(' ')).toBe('0,1 1,3 2,');
  });

  test('throwing an error on keeps its stack, and throwing a plain object gives it none', async () => {
    const said = await run(`function make() { return new Error('made') }
      const caught = (value) => { try { throw value } catch (thrown) { return thrown } };
      say(/at (\\S+)/.exec(caught(caught(make())).stack)[1], 'stack' in caught(caught({})))`);
    expect(said.flat()).toEqual(['make', false]);
  });

  test('stacks have the frames of the page, under the names that it gives its scripts', async () => {
    const said = await run(`const lines = (error) => error.stack.replace(/:\\d+(\\)?)$/gm, '$1').split('\\n    at ');
      class Own extends Error { constructor() { super('mine'); this.name = 'Own' } }
      class Maker { constructor() { say(lines(new Own()), Object.hasOwn(new Own(), 'stack')) } }
      new Maker();
      try { (function thrower() { throw new Error() })() } catch (error) { say(lines(error)[1]) } try { document.querySelector('[') } catch (error) { say(lines(error).slice(1)) }
      function hidden(target) { Error.captureStackTrace(target, hidden); return target }
      say(lines(hidden({ name: 'N', message: 'm' })));
      say(Function('return new Error().stack\\n//# sourceURL=made.js')().includes('(made.js:3:'));
      document.body.append(Object.assign(document.createElement('script'), { text: 'say(lines(new Error())[1])\\n//# sourceURL=added.js' }))`);
    expect(said).toEqual([
      ...[['Own: mine', 'new Maker (/a.js:3)', '/a.js:4'], true],
      ...['thrower (/a.js:5)', ['/a.js:5'], ['N: m', '/a.js:7'], true, 'added.js:1'],
    ]);
  });

  test('the error at the end of the stack has a stack', async () => {
    const said = await run(`try { (function down() { down() })() } catch (error) { say(error.stack.split('\\n')[0]) }`);
    expect(said).toEqual(['RangeError: Maximum call stack size exceeded']);
  });

  test("a page's hook gets call sites, and can be taken off again", async () => {
    const said = await run(`const before = Error.prepareStackTrace;
      Error.prepareStackTrace = (_error, sites) => sites;
      const [site, outer] = (function named() { return new Error().stack })();
      Error.prepareStackTrace = before;
      say(site.getFunctionName(), site.getFileName(), site.getLineNumber(), site.isEval(), site.isToplevel());
      say(outer.getFunctionName(), String(site).startsWith('named ('), new Error('plain').stack.split('\\n')[0])`);
    expect(said).toEqual(['named', '/a.js', 3, false, true, null, true, 'Error: plain']);
  });

  test('a function knows its caller, unless that is strict', async () => {
    const said = await run(`function who() { return who.caller }
      function sloppy() { return [who.call(null)] }
      function strict() { 'use strict'; return [who()] }
      say(sloppy()[0].name, strict()[0], who(), who.caller)`);
    expect(said).toEqual(['sloppy', null, null, null]);
  });

  test('newer built-ins are there, and leave no trace of their library', async () => {
    const said = await run(`const { toString } = Function.prototype;
      say([...new Set([1]).union(new Set([2]))], [1, 2].values().drop(1).toArray(), [].values() instanceof Iterator);
      say(Object.groupBy([1, 2], (n) => n % 2)[0], Uint8Array.fromHex('ff00').toBase64(), JSON.stringify(JSON.rawJSON('1e999')));
      say(Atomics.compareExchange(Int8Array.of(-1), 0, 255, 3), /[\\p{L}--[a-z]]/v.test('a'));
      say(toString === Function.prototype.toString, Object.keys(self).some((name) => name.includes('core-js')));
      say(String(Temporal.ZonedDateTime.from('2024-03-09T12:00[America/New_York]').add({ days: 1 })));
      say(String(new Date(0).toTemporalInstant()), new Intl.DateTimeFormat('de').format(Temporal.PlainDate.from('2024-01-31')))`);
    expect(said).toEqual([
      ...[[1, 2], [2], true, [2], '/wA=', '1e999', -1, false, true, false],
      ...['2024-03-10T12:00:00-04:00[America/New_York]', '1970-01-01T00:00:00Z', '31.1.2024'],
    ]);
  });

  const EACH_HOLDER = `[JSON, Reflect, Object.getPrototypeOf([].values()),
    ...[Object, Function, Array, String, Promise, Map, Set, WeakMap, RegExp, Error].flatMap((type) => [type, type.prototype])]`;

  test.each([
    ['freezes its built-ins', `${EACH_HOLDER}.forEach(Object.freeze)`],
    ['removes its globals', 'Object = Array = Promise = Map = JSON = Symbol = Reflect = Uint8Array = undefined'],
    [
      'replaces every method',
      `const { ownKeys, getOwnPropertyDescriptor: describe } = Reflect;
      const places = ${EACH_HOLDER}.flatMap((holder) => ownKeys(holder).map((key) => [holder, key, describe(holder, key)]))
        .filter(([, key, { value }]) => typeof value === 'function' && key !== 'constructor');
      for (let i = 0; i < places.length; i++) places[i][0][places[i][1]] = fail`,
    ],
    [
      'breaks species',
      'for (const type of [Array, Promise]) Object.defineProperty(type, Symbol.species, { get: fail })',
    ],
    ['gives arrays a toJSON', 'Array.prototype.toJSON = () => "a string"'],
    [
      'has getters on every object',
      `for (const key of ['0', 'get', 'value', 'length', 'done'])
        Object.defineProperty(Object.prototype, key, { __proto__: null, get: fail, set: fail })`,
    ],
  ])('a page that %s can be loaded, used and asked', async (_name, script) => {
    const { page } = await open({
      '/': `<p id=a></p><p id=b></p><button onclick="this.textContent = 'Pressed'">Press</button>
        <script>const fail = () => { throw 'broken' }; ${script}</script>
        <script type=module>import { word } from '/m.js'; a.textContent = word</script>
        <script>b.textContent = (1234).toLocaleString('de'); var answer = new Response('{"ok": [true]}').json()</script>`,
      '/m.js': 'export const word = "Imported"',
    });
    await page.click('button');
    expect(await page.view('text')).toMatch(/^Imported\s+1\.234\s+Pressed$/);
    expect(await page.evaluate(async (list) => ({ list }), [1, 'x'])).toEqual({ list: [1, 'x'] });
    expect(await page.evaluate('answer')).toEqual({ ok: [true] });
    expect(page.warnings()).toEqual([]);
  });
});
