import { replay } from '@lb/core';
import { expect, test } from 'vitest';
import { scratchFile } from '../scratch.js';
import { inPage } from './site.js';
import { siteWithTabs } from './tabs.js';

const PAGE = `<script>
  log = [];
  hold = (name, options = {}) => void navigator.locks
    .request(name, options, (lock) => { log.push(lock && lock.mode); return lock && new Promise((done) => (release = done)); })
    .catch((error) => log.push(error.name));
  settled = () => navigator.locks.query().then(({ held, pending }) => [held.length, pending.length, ...log]);
</script>`;

test('locks are granted in order, shared ones together, and a request can be called off', async () => {
  const order = await inPage(async () => {
    const { locks } = navigator;
    const order = [];
    const use = (name, options) =>
      locks.request('door', options, async () => {
        order.push(`+${name}`);
        await locks.query();
        order.push(`-${name}`);
      });
    const controller = new AbortController();
    const calledOff = use('never', { signal: controller.signal }).catch((error) => error.name);
    controller.abort();
    await Promise.all([use('a', {}), use('b', { mode: 'shared' }), use('c', { mode: 'shared' }), use('d', {})]);
    return [order.join(' '), await calledOff, await locks.request('-own', () => 1).catch((error) => error.name)];
  });
  expect(order).toEqual(['+a -a +b +c -b -c +d -d', 'AbortError', 'NotSupportedError']);
});

test('a page is not read between one holder of a lock and the next', async () => {
  const queue = `<p></p><script>
    for (const n of [1, 2, 3])
      navigator.locks.request('door', () => new Promise((done) => setTimeout(() => done(document.body.append(n)), 10)));
  </script>`;
  const { open } = await (await siteWithTabs({ '/': queue })).start({ clock: 'virtual' });
  expect((await (await open()).view('text')).trim()).toBe('123');
});

test.each([1, 2])('a lock holds across tabs on %i threads, and passes on when its tab leaves', async (workers) => {
  const { open } = await (await siteWithTabs({ '/': PAGE })).start({ workers });
  const [a, b, c] = [await open(), await open(), await open()];
  expect(await a.evaluate('hold("leader"), settled()')).toEqual([1, 0, 'exclusive']);
  expect(await b.evaluate('hold("leader", { ifAvailable: true }), hold("leader"), settled()')).toEqual([1, 1, null]);
  expect(b.warnings().filter(({ code }) => code === 'REQUEST_HELD')).toEqual([]);
  await a.goto('about:blank');
  expect(await b.evaluate('settled()')).toEqual([1, 0, null, 'exclusive']);
  await c.evaluate('hold("leader", { steal: true }), settled()');
  expect(await b.evaluate('settled()')).toEqual([1, 0, null, 'exclusive', 'AbortError']);
  await c.close();
  expect(await b.evaluate('settled().then(([held]) => held)')).toBe(0);
});

test('a fork has the locks of its original, in a context of its own, and a recording replays them', async () => {
  const record = scratchFile('locks.lbr');
  const { open, browser } = await (await siteWithTabs({ '/': PAGE })).start({ network: { record } });
  const page = await open();
  await page.evaluate('hold("door"), hold("door", { mode: "shared" }), settled()');
  const fork = await page.fork();
  expect(await fork.evaluate('settled()')).toEqual([1, 1, 'exclusive']);
  expect(await fork.evaluate('release(), settled().then(settled)')).toEqual([1, 0, 'exclusive', 'shared']);
  expect(await page.evaluate('settled()')).toEqual([1, 1, 'exclusive']);
  await browser.close();
  const { steps, divergence } = await replay(record, { workers: 1 });
  expect([steps.at(-1).value, divergence]).toEqual([[1, 1, 'exclusive'], null]);
});

test('a worker that has closed may still broadcast, and nobody hears it', async () => {
  const source = 'const own = new BroadcastChannel("news"); close(); own.postMessage("late"); postMessage("done")';
  const first = (url) =>
    new Promise((done) => {
      const worker = new Worker(url);
      new BroadcastChannel('news').onmessage = worker.onmessage = worker.onerror = (event) => done(event.data);
    });
  expect(await inPage(first, { '/w.js': source }, '/w.js')).toBe('done');
});

test('a broadcast reaches the same channel in other tabs', async () => {
  const listen = `<script>
    channel = new BroadcastChannel('news');
    heard = new Promise((done) => (channel.onmessage = ({ data }) => done([data.get('n'), data instanceof Map])));
    new BroadcastChannel('other').onmessage = () => (wrong = true);
  </script>`;
  const { open } = await (await siteWithTabs({ '/': listen })).start({ workers: 2 });
  const [a, b] = [await open(), await open()];
  await a.evaluate('channel.postMessage(new Map([["n", 7]]))');
  expect(await b.evaluate('heard.then((seen) => [...seen, self.wrong])')).toEqual([7, true, null]);
});
