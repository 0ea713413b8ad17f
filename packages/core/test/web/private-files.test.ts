import { expect, test } from 'vitest';
import { scratchFile } from '../scratch.js';
import { inPage, open } from './site.js';
import { siteWithTabs } from './tabs.js';

const PAGE = `<script>
  file = async (name) => (await navigator.storage.getDirectory()).getFileHandle(name, { create: true });
  nameOf = (promise) => promise.then(() => 'done', (error) => error.name);
  inWorker = (run) => new Promise((done) => {
    const source = 'navigator.storage.getDirectory().then(' + run + ').then(postMessage, (e) => postMessage(e.name))';
    new Worker(URL.createObjectURL(new Blob([source]))).onmessage = ({ data }) => done(data);
  });
</script>`;

test('folders are made, listed and removed, and a stream changes its file only when it closes', async () => {
  const seen = await inPage(async () => {
    const nameOf = (promise) => promise.catch((error) => error.name);
    const root = await navigator.storage.getDirectory();
    const folder = await root.getDirectoryHandle('notes', { create: true });
    const handle = await folder.getFileHandle('a.txt', { create: true });
    const stream = await handle.createWritable();
    await stream.write('hello world');
    await stream.write({ type: 'write', position: 0, data: new Blob(['J']) });
    await stream.truncate(5);
    const before = [(await handle.getFile()).size, await nameOf(folder.removeEntry('a.txt'))];
    await stream.close();
    const file = await structuredClone(handle).getFile();
    const listed = (await Array.fromAsync(root)).map(([name, { kind }]) => `${name} ${kind}`);
    return [
      [...before, await file.text(), file.type, stream instanceof WritableStream],
      [listed, await root.resolve(handle), 'createSyncAccessHandle' in handle],
      [await nameOf(root.removeEntry('notes')), await nameOf(root.getFileHandle('notes'))],
      [await root.removeEntry('notes', { recursive: true }), await nameOf(handle.getFile())],
    ];
  });
  expect(seen).toEqual([
    [0, 'NoModificationAllowedError', 'Jello', 'text/plain', true],
    [['notes directory'], ['notes', 'a.txt'], false],
    ['InvalidModificationError', 'TypeMismatchError'],
    [null, 'NotFoundError'],
  ]);
});

test("a worker's access handle locks out other tabs, and its writes reach them and the profile", async () => {
  const { start } = await siteWithTabs({ '/': PAGE });
  const persistence = { path: scratchFile('store.sqlite') };
  const { open, browser } = await start({ workers: 2, persistence });
  const [a, b] = [await open(), await open()];
  await b.evaluate('file("db").then(() => 1)');
  const write = async (root) => {
    const access = await (await root.getFileHandle('db', { create: true })).createSyncAccessHandle();
    access.write(new Uint8Array(50_000).fill(7));
    access.truncate(16_385);
    access.write(new Uint8Array([1, 2]), { at: 40_000 });
    const read = new Uint8Array(3);
    return [access.read(read, { at: 16_383 }), [...read], access.getSize()];
  };
  expect(await a.evaluate(`inWorker(${write})`)).toEqual([3, [7, 7, 0], 40_002]);
  const tryToWrite = 'nameOf(file("db").then((handle) => handle.createWritable()))';
  expect(await b.evaluate(tryToWrite)).toBe('NoModificationAllowedError');
  await a.close();
  expect(await b.evaluate(tryToWrite)).toBe('done');
  const sum = 'file("db").then((h) => h.getFile()).then((f) => f.bytes()).then((b) => b.reduce((x, y) => x + y))';
  expect(await b.evaluate(sum)).toBe(7 * 16_385 + 3);
  await browser.close();
  expect(await (await (await start({ persistence })).open()).evaluate(sum)).toBe(7 * 16_385 + 3);
});

test('files count towards the quota', async () => {
  const { page } = await open({ '/': PAGE }, { heapMb: 32 });
  const grow = async (root) => {
    const access = await (await root.getFileHandle('big', { create: true })).createSyncAccessHandle();
    access.truncate(1e6);
    access.truncate(1e9);
  };
  expect(await page.evaluate(`inWorker(${grow})`)).toBe('QuotaExceededError');
  expect(await page.evaluate('navigator.storage.estimate().then(({ usage }) => Math.round(usage / 1e6))')).toBe(1);
});
