import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { launch } from '@lb/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { describeBehaviour } from './behaviour/suite.js';

describe('on V8', () => describeBehaviour({ engine: 'v8' }));

async function open(html, options = {}) {
  const browser = await launch({ engine: 'v8', workers: 1, ...options });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`data:text/html,${encodeURIComponent(html)}`);
  return { browser, page };
}

test('WebAssembly runs', async () => {
  const { page } = await open('');
  const add = '0061736d0100000001070160027f7f017f030201000707010361646400000a09010700200020016a0b';
  const run = async (bytes) => (await WebAssembly.instantiate(Uint8Array.from(bytes))).instance.exports.add(40, 2);
  expect(await page.evaluate(run, [...Buffer.from(add, 'hex')])).toBe(42);
});

test('microtasks keep their order, and wait for the outermost script', async () => {
  const { page } = await open(`<body><script>
    const steps = [];
    new MutationObserver(() => steps.push('observer')).observe(document.body, { childList: true });
    Promise.resolve().then(() => steps.push('promise'));
    queueMicrotask(() => steps.push('queued'));
    document.body.append(Object.assign(document.createElement('script'), { text: 'let inner = steps.push("inner")' }));
    Promise.resolve().then(() => steps.push('last'));
    steps.push('outer ' + inner);
  </script>`);
  expect((await page.evaluate('steps')).slice(0, 6)).toEqual([
    'inner',
    'outer 1',
    'promise',
    'queued',
    'observer',
    'last',
  ]);
});

test('what a page can get hold of leads to no code of the host', async () => {
  const { page } = await open('');
  const reached = await page.evaluate(async () => {
    const thrown = (work) => {
      try {
        return work();
      } catch (error) {
        return error;
      }
    };
    const importing = Function('return import("x:")');
    const overflow = () => document.body.getAttribute(overflow());
    Error.prepareStackTrace = (_error, sites) => sites;
    const samples = [
      globalThis,
      document,
      fetch,
      Date.now,
      new Error().stack,
      fetch('x:').catch(String),
      thrown(overflow),
      thrown(() => atob('*')),
    ];
    samples.push(...(await Promise.allSettled([importing()])).map(({ reason }) => reason), importing());
    return samples.map((sample) => thrown(() => sample.constructor.constructor('return typeof process')()));
  });
  expect(reached.filter((each) => typeof each === 'string' && each !== 'undefined')).toEqual([]);
  expect(reached).toHaveLength(10);
});

test("all that the host's errors and promises lead to is frozen, and errors can still be named", async () => {
  const tree = () => {
    const reached = new Set(
      [new RangeError(), Promise.resolve(), [].values(), ''.matchAll('a')].map(Object.getPrototypeOf),
    );
    for (const each of reached) {
      const members = Object.values(Object.getOwnPropertyDescriptors(each)).flatMap(Object.values);
      for (const next of [Object.getPrototypeOf(each), each.toString, ...members])
        if (Object(next) === next) reached.add(next);
    }
    const unfrozen = [...reached].filter((each) => !Object.isFrozen(each));
    return [`${reached.size > 50} ${unfrozen.length}`, Object.assign(new TypeError(), { name: 'Mine' }).name];
  };
  const plugin = `data:text/javascript,${encodeURIComponent(`export default { tree: ${tree} }`)}`;
  const { page } = await open('<script>1</script>', { plugins: [plugin] });
  expect(await page.tree()).toEqual(['true 0', 'Mine']);
});

test("the page's process has no rights over files, programs or the environment", async () => {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'lb-v8-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  fs.mkdirSync(path.join(folder, 'plugin'));
  fs.writeFileSync(path.join(folder, 'secret'), '');
  const source = `import { once } from 'node:events';
import fs from 'node:fs'; import { execSync } from 'node:child_process';
    const attempt = (work) => { try { work(); return 'allowed' } catch (error) { return error.code } };
    const secret = ${JSON.stringify(path.join(folder, 'secret'))};
    export default { tree: () => [() => fs.readFileSync(secret), () => fs.writeFileSync(secret, ''), () => execSync('true')].map(attempt).concat(String(process.env.PATH)) };`;
  fs.writeFileSync(path.join(folder, 'plugin/probe.mjs'), source);
  const { page } = await open('', { plugins: [path.join(folder, 'plugin/probe.mjs')] });
  expect(await page.tree()).toEqual(['ERR_ACCESS_DENIED', 'ERR_ACCESS_DENIED', 'ERR_ACCESS_DENIED', 'undefined']);
});

test.runIf(process.allowedNodeEnvironmentFlags.has('--allow-net'))(
  'nor, where Node can see to it, a network',
  async () => {
    const { site, asked } = await serve({});
    const source = `import { isMainThread } from 'node:worker_threads';
    const outcome = isMainThread || await fetch('${site}').then(() => 'allowed', (error) => error.cause.code);
    export default { tree: () => [outcome] };`;
    const { page } = await open('', { plugins: [`data:text/javascript,${encodeURIComponent(source)}`] });
    expect([await page.tree(), asked]).toEqual([['ERR_ACCESS_DENIED'], []]);
  },
);

test.each(['new Array(1e6).fill(1)', 'new Uint8Array(1e7).fill(1)'])(
  'a page that hoards %s ends its process, and the next gets another',
  async (item) => {
    const { browser, page } = await open('', { heapMb: 32 });
    await expect(page.evaluate(`const kept = []; for (;;) kept.push(${item})`)).rejects.toMatchObject({
      code: 'MEMORY_LIMIT',
    });
    expect(await (await browser.newPage()).evaluate('6 * 7')).toBe(42);
  },
);

async function serve(files) {
  const asked = [];
  const server = http.createServer(({ method, url }, response) => {
    asked.push(`${method} ${url}`);
    const file = files[url] ?? '';
    response.setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html');
    Promise.resolve(typeof file === 'function' ? file() : file).then((text) => response.end(text));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { site: `http://127.0.0.1:${server.address().port}/`, asked };
}

const LONG = `/* ${'long enough to be kept '.repeat(100)} */`;

test('a fork is made by replay, says so, and holds its writes', async () => {
  const { site, asked } = await serve({
    '/': `<input type=password aria-label=Key><button>Add</button><script>
      let count = 0; const token = Math.random();
      document.querySelector('button').onclick = () => fetch('/count/' + ++count, { method: 'POST' });
    </script>`,
  });
  const { page } = await open('');
  await page.goto(site);
  await page.type('input', 'hunter2');
  const ref = /"Add" \[ref=(\w+)/.exec(await page.view())[1];
  await page.click(`@${ref}`);
  const fork = await page.fork();
  expect([page.warnings(), fork.warnings().map(({ code }) => code)]).toEqual([[], ['FORKED_BY_REPLAY']]);
  await fork.click(`@${ref}`);
  const state = '[count, token, document.querySelector("input").value.length]';
  const [, token] = await page.evaluate(state);
  expect([await page.evaluate(state), await fork.evaluate(state)]).toEqual([
    [1, token, 7],
    [2, token, 7],
  ]);
  expect(fork.heldRequests.map(({ url }) => url)).toEqual([`${site}count/2`]);
  expect(asked).toEqual(['GET /', 'POST /count/1']);
  expect(await (await fork.fork()).evaluate('count')).toBe(2);
});

test('a page that has no recording cannot fork', async () => {
  const { site } = await serve({ '/large': 'x'.repeat(33 * 2 ** 20) });
  const { page } = await open('');
  await page.goto(site);
  for (const _ of [1, 2]) await page.evaluate('fetch("/large").then((response) => response.blob()).then(() => 0)');
  await expect(page.fork()).rejects.toMatchObject({ code: 'UNSUPPORTED', message: /has no recording/ });
});

test("Intl's dates are on the page's clock", async () => {
  const { page } = await open('', { clock: 'virtual' });
  const read = async () => {
    await new Promise((resolve) => setTimeout(resolve, 3000));
    const seconds = new Intl.DateTimeFormat('en', { second: 'numeric' });
    return [new Date().getSeconds(), +seconds.format(), +seconds.formatToParts()[0].value, +seconds.format(7000)];
  };
  const [second, ...formatted] = await page.evaluate(read);
  expect(formatted).toEqual([second, second, 7]);
});

test('kept code is that of the text at hand, and imports into the page that runs it', async () => {
  let version = 0;
  const { site } = await serve({
    '/': '<script src=same.js></script><script src=new.js></script><script type=module src=module.js></script>',
    '/same.js': `${LONG} const load = () => eval('import("/mark.js")');`,
    '/new.js': () => `${LONG} const classic = ${++version};`,
    '/module.js': () => `${LONG} globalThis.modular = ${version >> 1};`,
    '/mark.js': 'globalThis.marks = (globalThis.marks ?? 0) + 1',
  });
  const { browser } = await open('', { connections: 1 });
  for (const visit of [1, 2, 3]) {
    const page = await browser.newPage();
    await page.goto(site);
    expect(await page.evaluate('load().then(() => [classic, modular, marks])')).toEqual([visit, visit >> 1, 1]);
  }
});

test("a module's imports are fetched side by side, and its realm goes with its page", async () => {
  let arrive = () => undefined;
  const hasArrived = new Promise((resolve) => (arrive = resolve));
  const { site } = await serve({
    '/': '<script type=module src=a.js></script>',
    '/a.js':
      'import "./b.js"; import "./c.js"; globalThis.kept = Array.from({ length: 40 }, () => new Array(2e5).fill(0.5))',
    '/b.js': () => hasArrived.then(() => 'import "./a.js"'),
    '/c.js': () => arrive() ?? '',
  });
  const { page } = await open('', { heapMb: 32 });
  for (let visit = 0; visit < 10; visit++) {
    await page.goto(site);
    expect(await page.evaluate('kept.length')).toBe(40);
  }
});

test.each([
  ['quickjs', 1.2e7, ['SLOW_SCRIPTS']],
  ['quickjs', 1e6, []],
  ['v8', 1.2e7, []],
])('on %s, %d turns of a loop give the warnings %j', async (engine, turns, codes) => {
  const { page } = await open(`<p>Hello<script>(() => { for (let i = 0; i < ${turns}; i++); })()</script>`, { engine });
  expect(page.warnings().map(({ code }) => code)).toEqual(codes);
  await page.goto('data:text/html,Next');
  expect(page.warnings()).toEqual([]);
});
