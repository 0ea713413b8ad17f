import fs from 'node:fs';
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

test("the page's process has no rights over files, programs or the environment", async () => {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'lb-v8-')));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  fs.mkdirSync(path.join(folder, 'plugin'));
  fs.writeFileSync(path.join(folder, 'secret'), '');
  const source = `import fs from 'node:fs'; import { execSync } from 'node:child_process';
    const attempt = (work) => { try { work(); return 'allowed' } catch (error) { return error.code } };
    const secret = ${JSON.stringify(path.join(folder, 'secret'))};
    export default { tree: () => [() => fs.readFileSync(secret), () => fs.writeFileSync(secret, ''), () => execSync('true')].map(attempt).concat(String(process.env.PATH)) };`;
  fs.writeFileSync(path.join(folder, 'plugin/probe.mjs'), source);
  const { page } = await open('', { plugins: [path.join(folder, 'plugin/probe.mjs')] });
  expect(await page.tree()).toEqual(['ERR_ACCESS_DENIED', 'ERR_ACCESS_DENIED', 'ERR_ACCESS_DENIED', 'undefined']);
});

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

test('a page on V8 says that it cannot fork', async () => {
  const { page } = await open('<script>let state = 1</script>');
  await expect(page.fork()).rejects.toMatchObject({ code: 'UNSUPPORTED' });
});
