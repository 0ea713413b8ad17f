import { launch } from '@lb/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serve } from './site.ts';

const PAGE = `<script>
  heard = [];
  onstorage = (e) => heard.push([e.key, e.oldValue, e.newValue, e.storageArea === localStorage]);
  done = (request) => new Promise((resolve) => (request.onsuccess = request.oncomplete = () => resolve(request.result)));
  connect = (version) => {
    const request = indexedDB.open('shop', version);
    request.onupgradeneeded = () => request.result.createObjectStore('v' + version, { autoIncrement: true }).createIndex('name', 'name');
    return done(request);
  };
  write = (work) => { const t = db.transaction('v1', 'readwrite'); work(t.objectStore('v1')); return done(t); };
  names = () => done(db.transaction('v1').objectStore('v1').index('name').getAll()).then((rows) => rows.map((row) => row.name));
</script>`;

test.each([1, 2])('tabs on %i threads share localStorage, IndexedDB and caches', async (workers) => {
  const { origin } = await serve({ '/': PAGE });
  const browser = await launch({ workers });
  onTestFinished(() => browser.close());
  const [a, b] = [await browser.newPage(), await browser.newPage()];
  for (const page of [a, b]) {
    await page.goto(origin);
    await page.evaluate('connect(1).then((opened) => { db = opened; localStorage.length; return caches.keys(); })');
  }
  await a.evaluate(`(async () => {
    localStorage.cart = 'lamp'; sessionStorage.own = 1; localStorage.cart = 'desk';
    await write((store) => { store.add({ name: 'lamp' }); store.add({ name: 'desk' }); });
    await (await caches.open('pages')).put('/x', new Response('kept'));
  })()`);
  expect(await b.evaluate('[localStorage.cart, sessionStorage.length, heard]')).toEqual([
    'desk',
    0,
    [
      ['cart', null, 'lamp', true],
      ['cart', 'lamp', 'desk', true],
    ],
  ]);
  expect(await b.evaluate('caches.match("/x").then((response) => response.text())')).toBe('kept');
  await b.evaluate('write((store) => { store.delete(1); store.add({ name: "chair" }); })');
  expect(await a.evaluate('names()')).toEqual(['chair', 'desk']);
  await a.evaluate('db.onversionchange = (event) => { heard.push(event.newVersion); db.close(); }');
  await b.evaluate('db.close(), connect(2)');
  await vi.waitFor(async () => expect(await a.evaluate('heard')).toEqual([2]));
  const late = await browser.newPage();
  await late.goto(origin);
  expect(await late.evaluate('connect(2).then((opened) => { db = opened; return names(); })')).toEqual([
    'chair',
    'desk',
  ]);
});
