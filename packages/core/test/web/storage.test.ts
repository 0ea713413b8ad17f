import { expect, test } from 'vitest';
import { inPage, open, serve } from './site.js';

const helpers = `<script>
  const result = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const openDb = (version, upgrade) => result(Object.assign(indexedDB.open('shop', version), { onupgradeneeded: (event) => upgrade(event.target.result, event) }));
  const openShop = () => openDb(1, (db) => {
    const store = db.createObjectStore('items', { keyPath: 'id', autoIncrement: true });
    store.add({ name: 'pen', tags: ['office', 'cheap'], photo: new Blob(['ink']) });
    store.createIndex('name', 'name', { unique: true });
    store.createIndex('tags', 'tags', { multiEntry: true });
    store.add({ name: 'cup', tags: ['cheap'] });
  });
  const items = (db, mode) => db.transaction('items', mode).objectStore('items');
</script>`;

test('IndexedDB keeps records across a navigation, for their origin alone', async () => {
  const { page, origin } = await open({ '/': helpers });
  await page.evaluate('openShop()');
  await page.goto((await serve()).origin);
  expect(await page.evaluate('indexedDB.databases()')).toEqual([]);
  await page.goto(origin);
  const run = async () => {
    const store = items(await openDb());
    const seen = [];
    const request = store.index('tags').openCursor(null, 'prev');
    for (let cursor = await result(request); cursor; cursor = await result(request)) {
      seen.push(`${cursor.key} ${cursor.value.id}`);
      cursor.continue();
    }
    const keys = await result(store.index('name').getAllKeys(IDBKeyRange.lowerBound('cup', true)));
    return [seen, keys, await (await result(store.get(1))).photo.text()];
  };
  expect(await page.evaluate(run)).toEqual([['office 1', 'cheap 2', 'cheap 1'], [1], 'ink']);
});

test('a failed request rolls its transaction back, and an upgrade waits for other connections', async () => {
  const run = async () => {
    const db = await openShop();
    const store = items(db, 'readwrite');
    store.delete(1);
    const seen = [
      await result(store.add({ name: 'cup' })).catch((error) => error.name),
      await result(items(db).count()),
    ];
    db.onversionchange = () => setTimeout(() => seen.push('closed') && db.close(), 50);
    const upgrade = (newer, event) => {
      newer.deleteObjectStore('items');
      event.target.transaction.abort();
    };
    seen.push(await openDb(2, upgrade).catch((error) => error.name));
    const again = await openDb();
    return [...seen, again.version, await result(items(again).count())];
  };
  expect(await inPage(run, { '/': helpers })).toEqual(['ConstraintError', 2, 'closed', 'AbortError', 1, 2]);
});

test('a deletion is blocked by a connection that closes only later', async () => {
  const run = async () => {
    const [db, seen] = [await openShop(), []];
    db.onversionchange = () => setTimeout(() => db.close());
    await result(Object.assign(indexedDB.deleteDatabase('shop'), { onblocked: () => seen.push('blocked') }));
    return [seen, await indexedDB.databases()];
  };
  expect(await inPage(run, { '/': helpers })).toEqual([['blocked'], []]);
});

test('keys sort by type and then by value', async () => {
  const run = () => {
    const keys = [
      -Infinity,
      -1,
      0,
      0.5,
      new Date(0),
      '',
      '\0',
      '\x01',
      'a',
      'a\0',
      '\uffff',
      new Uint8Array([0]),
      [],
      [1],
      [1, 'a'],
      [[]],
    ];
    return [keys.slice(1).map((key, i) => indexedDB.cmp(keys[i], key)), IDBKeyRange.only([-2.5, ['\x01a\0']]).lower];
  };
  expect(await inPage(run)).toEqual([Array(15).fill(-1), [-2.5, ['\x01a\0']]]);
});

test('a cache matches by URL and Vary, and storage has a quota', async () => {
  const { page } = await open({ '/a': ['first', { vary: 'x-mode' }] }, { heapMb: 32 });
  const run = async () => {
    const cache = await caches.open('v1');
    await cache.add('/a?x=1');
    const find = async (...args) => (await caches.match(...args))?.text();
    const found = [
      await find('/a'),
      await find('/a', { ignoreSearch: true }),
      await find(new Request('/a?x=1', { headers: { 'x-mode': 'b' } })),
    ];
    try {
      for (let i = 0; i < 40; i++) await cache.put(`/${i}`, new Response(new Uint8Array(2 ** 20)));
    } catch (error) {
      found.push(error.name);
    }
    return [found, await caches.delete('v1'), await caches.keys()];
  };
  expect(await page.evaluate(run)).toEqual([[null, 'first', null, 'QuotaExceededError'], true, []]);
});

test('the clipboard gives an origin only what it wrote', async () => {
  const { page } = await open();
  expect(await page.evaluate('navigator.clipboard.writeText("é").then(() => navigator.clipboard.readText())')).toBe(
    'é',
  );
  await page.goto((await serve()).origin);
  expect(await page.evaluate('navigator.clipboard.readText().catch((error) => error.name)')).toBe('NotAllowedError');
});

test("cookieStore reads and writes the jar, and hears a script's and a server's changes", async () => {
  const routes = { '/login': ['', { 'set-cookie': ['user=ada', 'secret=1; HttpOnly'] }] };
  const run = async () => {
    const heard = [];
    cookieStore.onchange = ({ changed, deleted }) =>
      heard.push(...changed.map(({ name }) => `+${name}`), ...deleted.map(({ name }) => `-${name}`));
    await cookieStore.set('cart', 'lämp');
    const cart = await cookieStore.get('cart');
    await fetch('/login');
    const text = document.cookie;
    await cookieStore.delete('cart');
    const refusal = await cookieStore.set({ name: 'a', value: 'b', domain: 'other.test' }).catch(({ name }) => name);
    return [cart, text, (await cookieStore.getAll()).map(({ name }) => name), heard, refusal];
  };
  expect(await inPage(run, routes)).toEqual([
    {
      domain: null,
      expires: null,
      name: 'cart',
      partitioned: false,
      path: '/',
      sameSite: 'strict',
      secure: true,
      value: 'lämp',
    },
    'cart=lämp; user=ada',
    ['user'],
    ['+cart', '+user', '-cart'],
    'TypeError',
  ]);
});
