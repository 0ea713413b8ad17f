// Scripts that put something in each kind of storage, and read it back.
export const SITE = { 'https://shop.test/': '<title>Shop</title>' };

const OPEN = `const done = (request) => new Promise((resolve) => (request.onsuccess = request.oncomplete = () => resolve(request.result)));
  const request = indexedDB.open('shop', 3);
  request.onupgradeneeded = () => request.result.createObjectStore('orders', { keyPath: 'id', autoIncrement: true }).createIndex('name', 'name');
  const database = await done(request);`;

export const FILL = `(async () => { ${OPEN}
  document.cookie = 'user=ada';
  localStorage.token = 'é😀';
  const transaction = database.transaction('orders', 'readwrite');
  transaction.objectStore('orders').add({ name: 'lamp', at: new Date(5), tags: new Set(['new']), bytes: Uint8Array.of(1, 2) });
  await done(transaction);
  await (await caches.open('pages')).put('/x', new Response('kept'));
})()`;

export const READ = `(async () => { ${OPEN}
  const order = await done(database.transaction('orders').objectStore('orders').index('name').get('lamp'));
  return {
    cookie: document.cookie,
    token: localStorage.getItem('token'),
    order: order && [order.id, order.at.getTime(), ...order.tags, ...order.bytes],
    cached: await (await caches.match('/x'))?.text(),
  };
})()`;

export const LOGGED_IN = { cookie: 'user=ada', token: 'é😀', order: [1, 5, 'new', 1, 2] };
