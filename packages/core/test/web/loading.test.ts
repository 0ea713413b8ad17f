import { expect, test } from 'vitest';
import { open, serve } from './site.js';

const late =
  (ms, body, type = 'text/javascript') =>
  (_request, response) =>
    setTimeout(() => response.writeHead(200, { 'content-type': type }).end(body), ms);
const log = (page) => page.evaluate('log');
const start = '<!doctype html><script>var log = [];</script>';

test('scripts run in document order, around the lifecycle events, however they arrive', async () => {
  const { page } = await open({
    '/': `${start}<script>
      for (const type of ['readystatechange', 'DOMContentLoaded']) document.addEventListener(type, () => log.push(type + ' ' + document.readyState));
      onload = (event) => log.push('load ' + event.target.nodeName);</script>
      <script defer src=/defer.js></script><script type=module>log.push('module')</script>
      <script src=/slow.js></script><script src=/quick.js></script><script>missing()</script><script nomodule>log.push('legacy')</script>
      <script src=/absent.js onerror="log.push('error')"></script><script>log.push('inline')</script>`,
    '/defer.js': 'log.push("defer")',
    '/slow.js': late(80, 'log.push("slow " + document.currentScript.getAttribute("src"))'),
    '/quick.js': 'log.push("quick " + document.scripts.length)',
  });
  expect(await log(page)).toEqual([
    ...['slow /slow.js', 'quick 6', 'error', 'inline', 'readystatechange interactive', 'defer', 'module'],
    ...['DOMContentLoaded interactive', 'readystatechange complete', 'load #document'],
  ]);
});

test('inserted scripts keep their order unless async, and markup set by a script does not run', async () => {
  const { page } = await open({
    '/': `${start}<body><script>
      for (const src of ['/slow.js', '/quick.js']) document.head.append(Object.assign(document.createElement('script'), { src, async: false }));
      document.head.append(Object.assign(document.createElement('script'), { text: 'log.push("at once")' }));
      document.body.insertAdjacentHTML('beforeend', '<script>log.push("inert")<\\/script>');
      log.push('after');</script>`,
    '/slow.js': late(50, 'log.push("slow")'),
    '/quick.js': 'log.push("quick")',
  });
  expect(await log(page)).toEqual(['at once', 'after', 'slow', 'quick']);
});

test('document.write inserts at the script, and a written script blocks what follows it', async () => {
  const { page } = await open({
    '/': `${start}<body><script>document.write('<b>1</b><script src=/a.js><\\/script><b>3</b>'); log.push(document.body.innerText)</script><b>4</b>`,
    '/a.js': late(30, 'document.write("<b>2</b>")'),
  });
  expect([await log(page), await page.view('text')]).toEqual([['1'], '1234']);
  await page.evaluate('document.open(); document.write("<p>anew"); document.close()');
  expect(await page.view('text')).toBe('anew');
});

test('modules follow import maps, await at the top level and import on demand', async () => {
  const { page, origin } = await open({
    '/': `${start}<base href=/app/><script type=importmap>{"imports": {"lib/": "/vendor/"}}</script>
      <script type=module>import { sum } from 'lib/sum.js'; log.push(sum, (await import('./late.js')).url);
      await import('./absent.js').catch((error) => log.push(error instanceof TypeError));</script>`,
    '/vendor/sum.js': 'import data from "./data.json" with { type: "json" }; export const sum = await data.a + 1',
    '/vendor/data.json': ['{"a": 41}', { 'content-type': 'application/json' }],
    '/app/late.js': 'export const url = import.meta.url',
  });
  expect(await log(page)).toEqual([42, `${origin}/app/late.js`, true]);
});

test('a script waits for the sheets before it, imports included, and elements hear of their resources', async () => {
  const { page } = await open({
    '/': `${start}<link rel=stylesheet href=/a.css><p id=p>x</p><script>log.push(getComputedStyle(p).display)</script>
      <img src=/i.svg onload="log.push(this.naturalWidth)"><script>onload = () => log.push('load')</script>`,
    '/a.css': late(20, '@import "b.css";', 'text/css'),
    '/b.css': late(20, 'p { display: none }', 'text/css'),
    '/i.svg': late(90, '<svg xmlns="http://www.w3.org/2000/svg" width="33" height="5"/>', 'image/svg+xml'),
  });
  expect(await log(page)).toEqual(['none', 33, 'load']);
});

test('a refresh is followed within the horizon, and a session expiry is not', async () => {
  const { page, origin } = await open({
    '/': `<script>document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'refresh', content: "1; url='/next'" }))</script>`,
    '/next': '<meta http-equiv=refresh content="600;url=/expired">here',
  });
  expect([page.url(), await page.view('text')]).toEqual([`${origin}/next`, 'here']);
});

test('virtual time runs timers in order, clamps nesting, ends busy waits and leaves carousels alone', async () => {
  const { page } = await open(
    {
      '/': `${start}<script>
      setTimeout(() => log.push('4 s'), 4000); setTimeout(() => log.push('expired'), 60000); setInterval(() => log.push('slide'), 4500);
      setTimeout(() => log.push('task')); queueMicrotask(() => log.push('microtask')); requestAnimationFrame(function loop() { requestAnimationFrame(loop) });
      let depth = 0, began; (function nest() { if (++depth === 10) began = performance.now(); if (depth < 20) setTimeout(nest); else log.push(performance.now() - began >= 40) })();
      for (const end = Date.now() + 30; Date.now() < end; );
      onload = () => document.title = log.length;
      setTimeout(() => document.body.append(log.join()), 4900);</script>`,
    },
    { clock: 'virtual' },
  );
  expect(await page.view('text')).toBe('microtask,task,true,4 s,slide');
  const carousel = await open(
    { '/': '<p id=p>1</p><script>setInterval(() => p.textContent++, 3000)</script>' },
    { clock: 'virtual' },
  );
  expect(await carousel.page.view('text')).toBe('1');
});

test("a page's own timeout does not beat a quick response", async () => {
  const { page } = await open({
    '/': `${start}<script>Promise.race([fetch('/a').then((r) => r.text()), new Promise((r) => setTimeout(r, 3000, 'timeout'))]).then((v) => log.push(v))</script>`,
    '/a': late(60, 'answer'),
  });
  expect(await log(page)).toEqual(['answer']);
});

test('warnings name the missing API, in a promise too, and errors from other origins are muted', async () => {
  const other = await serve({ '/a.js': 'throw new Error("secret")' });
  const { page } = await open({
    '/': `${start}<script>onerror = (message) => void log.push(message); onunhandledrejection = (event) => log.push(event.reason.name)</script>
      <script src=${other.origin}/a.js></script><script>new RTCPeerConnection()</script><script>(async () => navigator.getBattery())()</script>`,
  });
  const missing = page.warnings().filter(({ code }) => code === 'MISSING_API');
  expect(missing.map(({ message }) => /needs (\S+),/.exec(message)[1])).toEqual([
    'RTCPeerConnection',
    'Navigator.getBattery',
  ]);
  expect(await log(page)).toEqual([
    'Script error.',
    'Uncaught ReferenceError: RTCPeerConnection is not defined',
    'TypeError',
  ]);
});

test.each([
  ['time', 'for (;;);', 'TIME_LIMIT'],
  // On V8 such a page ends its process, as v8.test.ts shows.
  ...(process.env.LB_TEST_ENGINE
    ? []
    : [['memory', 'for (const kept = []; ; ) kept.push(new Array(1e5).fill(0));', 'HEAP_LIMIT']]),
])('a page that runs out of %s still yields all its markup', async (_name, script, code) => {
  const timeout = code === 'TIME_LIMIT' ? 1500 : 20_000;
  const { page } = await open({ '/': `<p>before</p><script>${script}</script><p>after</p>` }, { timeout, heapMb: 32 });
  expect(await page.view('text')).toMatch(/^before\s+after$/);
  expect(page.warnings().map((warning) => warning.code)).toContain(code);
});

test("stacks have V8's form, and code made at run time can import", async () => {
  const { page, origin } = await open({
    '/': `${start}<script src=/a.js></script>`,
    '/a.js': `function fail() { return new RangeError('no') } log.push(fail().stack.replace(/:\\d+:\\d+/g, ''));
      new Function('url', 'return import(url)')('/m.js').then(({ answer }) => log.push(answer))`,
    '/m.js': 'export const answer = 42',
  });
  expect(await log(page)).toEqual([`RangeError: no\n    at fail (${origin}/a.js)\n    at ${origin}/a.js`, 42]);
});

test('an image or a long poll that never answers does not keep the page from loading', async () => {
  const never = () => undefined;
  const { page } = await open({
    '/': '<img src=/image><input><script>fetch("/poll"); onload = () => document.body.append("loaded")</script>',
    '/image': never,
    '/poll': never,
  });
  expect(await page.view('text')).toBe('loaded');
  expect(page.warnings().map(({ code }) => code)).toEqual(['REQUEST_HELD', 'RESOURCE_FAILED']);
});
