import { replay, Snapshot } from '@lb/core';
import { expect, test, vi } from 'vitest';
import { scratchFile } from '../scratch.js';
import { serve } from '../server.js';
import { siteWithTabs } from './tabs.js';

const PAGE = `<!doctype html><title>Shop</title><script>
  const { serviceWorker: workers } = navigator;
  text = (url, init) => fetch(url, init).then((response) => response.text(), (error) => error.name);
  next = (target, type) => new Promise((done) => target.addEventListener(type, done, { once: true }));
  install = async (options) => {
    registration = await workers.register('/sw.js', options);
    if (!workers.controller) await next(workers, 'controllerchange');
  };
  ask = async (data) => (workers.controller.postMessage(data), (await next(workers, 'message')).data);
</script>`;
const CLAIM = 'onactivate = (event) => event.waitUntil(clients.claim());';
const redirectTo = (location) => (_, response) => response.writeHead(302, { location }).end();

/** Serves pages from its cache, counts the requests for `/count`, and leaves the rest to the network. */
const OFFLINE_WORKER = `${CLAIM} importScripts('/count.js');
  oninstall = (event) => event.waitUntil(caches.open('shell').then((cache) => cache.add('/')));
  const listenLate = async (listener) => { for (let i = 0; i < 20; i++) await 0; onfetch = listener; };
  listenLate((event) => {
    if (event.request.mode === 'navigate') event.respondWith(caches.match('/'));
    else if (event.request.url.endsWith('/count')) event.respondWith(new Response(count()));
  });`;
const OFFLINE = { '/sw.js': OFFLINE_WORKER, '/count.js': 'let n = 0; count = () => ++n;' };

async function controlled(routes, options, registering = '') {
  const site = await siteWithTabs({ '/': PAGE, ...routes });
  const { open, browser } = await site.start(options);
  const page = await open();
  await page.evaluate(`install(${registering})`);
  return { ...site, open, browser, page };
}

test('a worker answers, streams, redirects and fails requests, and leaves others to the network', async () => {
  const other = await serve({ '/lib.js': 'fromOther = 1', '/secret': 'secret' });
  const answers = {
    made: async (request) => new Response(`${request.method} ${await request.text()}`, { status: 201 }),
    stream: () => new Response(new Blob(['a', 'b']).stream().pipeThrough(new TransformStream())),
    moved: () => Response.redirect('/made'),
    broken: () => Promise.reject(new Error('no')),
    opaque: (request) => fetch(new URL(request.url).searchParams.get('url'), { mode: 'no-cors' }),
  };
  const { page } = await controlled({
    '/plain': 'network',
    '/sw.js': `${CLAIM} const answers = { ${Object.entries(answers).map(([name, run]) => `${name}: ${run}`)} };
      onfetch = (event) => {
        const answer = answers[new URL(event.request.url).pathname.slice(1)];
        if (answer) event.respondWith(answer(event.request));
      };`,
  });
  const seen = await page.evaluate(async (elsewhere) => {
    const script = Object.assign(document.createElement('script'), { src: `/opaque?url=${elsewhere}/lib.js` });
    await next(document.head.appendChild(script), 'load');
    const worker = new Worker(
      URL.createObjectURL(new Blob([`fetch('${origin}/made').then((r) => postMessage(r.status))`])),
    );
    const status = (await next(worker, 'message')).data;
    const urls = ['/stream', '/moved', '/broken', '/plain', `/opaque?url=${elsewhere}/secret`];
    return [
      await text('/made', { method: 'PUT', body: 'x' }),
      ...(await Promise.all(urls.map((url) => text(url)))),
      fromOther,
      status,
    ];
  }, other.origin);
  expect(seen).toEqual(['PUT x', 'ab', 'GET ', 'TypeError', 'network', 'TypeError', 1, 201]);
  expect(page.warnings().map(({ message }) => message)).toContainEqual(
    expect.stringContaining('failed with Error: no'),
  );
});

test('another tab and a later process are controlled, and work with the server gone', async () => {
  const persistence = { path: scratchFile('store.sqlite') };
  const { open, browser, start, server, page } = await controlled(OFFLINE, { persistence, workers: 2 });
  server.close().closeAllConnections();
  const read = '(async () => [document.title, location.pathname, await text("/count")])()';
  expect(await (await open('/cart')).evaluate(read)).toEqual(['Shop', '/cart', '1']);
  await page.evaluate('text("/count")');
  await page.reload();
  expect(await page.evaluate(read)).toEqual(['Shop', '/', '2']);
  await browser.close();
  const later = await (await start({ persistence })).open('/orders');
  expect([await later.evaluate(read), later.warnings().filter(({ code }) => /FAILED/.test(code))]).toEqual([
    ['Shop', '/orders', '1'],
    [],
  ]);
});

test('what a worker has stored is not shown for a domain that is not allowed', async () => {
  const persistence = { path: scratchFile('store.sqlite') };
  const { browser, start } = await controlled(OFFLINE, { persistence });
  await browser.close();
  const { open } = await start({ persistence, allowedDomains: ['localhost'] });
  await expect(open()).rejects.toMatchObject({ code: 'DOMAIN_NOT_ALLOWED' });
});

test("a worker's own requests and redirects keep to the allowed domains", async () => {
  const other = await serve();
  const reached = vi.fn();
  other.server.on('request', reached);
  const elsewhere = other.origin.replace('127.0.0.1', 'localhost');
  const worker = `${CLAIM} onfetch = (event) => event.respondWith(
    event.request.mode === 'navigate' ? Response.redirect('${elsewhere}') : fetch('${elsewhere}', { mode: 'no-cors' }));`;
  const { page, origin } = await controlled({ '/sw.js': worker }, { allowedDomains: ['127.0.0.1'] });
  expect(await page.evaluate('text("/", { mode: "no-cors" })')).toBe('TypeError');
  await expect(page.goto(`${origin}/out`)).rejects.toMatchObject({ code: 'DOMAIN_NOT_ALLOWED' });
  expect(reached).not.toHaveBeenCalled();
});

test('a navigation that is passed on keeps its sender, its body and its redirects, and each URL is asked for once', async () => {
  const asked = [];
  const order = async (request, response) => {
    asked.push(`${request.method} ${request.headers['sec-fetch-site']} ${Buffer.concat(await request.toArray())}`);
    response.writeHead(303, { location: '/app/thanks' }).end();
  };
  const worker = `onfetch = (event) => event.respondWith(
    event.request.url.endsWith('/thanks') ? new Response('<h1>Thanks', { headers: { 'content-type': 'text/html' } }) : fetch(event.request));`;
  const { origin, start } = await siteWithTabs({
    '/': PAGE,
    '/app/sw.js': worker,
    '/app/order': order,
    '/old': redirectTo('/app/thanks'),
  });
  const page = await (await start()).open();
  await page.evaluate(
    'workers.register("/app/sw.js").then(async ({ installing: w }) => { while (w.state != "activated") await next(w, "statechange"); })',
  );
  const shop = await serve({ '/': `<form method=post action="${origin}/app/order"><input name=n value=2><button>Buy` });
  await page.goto(shop.origin.replace('127.0.0.1', 'localhost'));
  await page.click('button');
  expect([asked, page.url(), (await page.view('text')).trim()]).toEqual([
    ['POST cross-site n=2'],
    `${origin}/app/thanks`,
    'Thanks',
  ]);
  await page.goto(`${origin}/old`);
  expect((await page.view('text')).trim()).toBe('Thanks');
});

test('a new version waits for the clients of all tabs, unless it skips waiting', async () => {
  let version = 1;
  const script = (body) => (_, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(body());
  const routes = {
    '/sw.js': `import version from './version.js'; ${CLAIM}
      onmessage = async ({ data, source }) => data === 'skip' ? skipWaiting() : source.postMessage([version, (await clients.matchAll()).length]);`,
    '/version.js': script(() => `export default ${version}`),
  };
  const { page, open } = await controlled(routes, { workers: 2 }, '{ type: "module" }');
  const update = async () => {
    const { installing } = await registration.update();
    if (installing) await next(installing, 'statechange');
    return registration.waiting?.state ?? 'none';
  };
  const second = await open();
  expect([await page.evaluate(update), await second.evaluate('ask()')]).toEqual(['none', [1, 2]]);
  version = 2;
  expect([await page.evaluate(update), await page.evaluate('ask()')]).toEqual(['installed', [1, 2]]);
  await second.evaluate('void (changed = next(workers, "controllerchange"))');
  await page.evaluate('registration.waiting.postMessage("skip"), next(workers, "controllerchange").then(() => 1)');
  expect(await second.evaluate('changed.then(() => ask())')).toEqual([2, 2]);
  version = 3;
  await page.evaluate(update);
  await second.close();
  await page.close();
  expect(await (await open()).evaluate('ask()')).toEqual([3, 1]);
});

test('registration is refused outside the rules, and a worker that fails to install or is unregistered controls nothing', async () => {
  const { start } = await siteWithTabs({
    '/': PAGE,
    ...OFFLINE,
    '/deep/sw.js': '',
    '/deep/wide.js': ['', { 'service-worker-allowed': '/' }],
    '/page': '',
    '/throws.js': 'throw 1',
    '/fails.js': 'oninstall = (event) => event.waitUntil(Promise.reject())',
  });
  const page = await (await start()).open();
  const outcomes = await page.evaluate(async () => {
    const attempt = (url, scope) =>
      workers.register(url, { scope }).then(
        () => 'ok',
        ({ name }) => name,
      );
    const refusals = [];
    for (const url of ['/deep/sw.js', '/deep/wide.js', '/page', '/missing.js', '/throws.js', 'http://localhost/sw.js'])
      refusals.push(await attempt(url, '/other/'));
    const { installing } = await workers.register('/fails.js');
    await next(installing, 'statechange');
    await install();
    return [refusals, installing.state, await registration.unregister(), await text('/count')];
  });
  expect(outcomes).toEqual([
    ['SecurityError', 'ok', 'SecurityError', 'TypeError', 'TypeError', 'SecurityError'],
    'redundant',
    true,
    '1',
  ]);
  await page.reload();
  expect(await page.evaluate('workers.controller')).toBe(null);
});

test('a controlled page forks, hibernates, is restored and replays with its running worker', async () => {
  const record = scratchFile('shop.lbr');
  const { page, browser, origin } = await controlled(OFFLINE, { network: { record } });
  const count = (each) => each.evaluate('text("/count")');
  await count(page);
  await page.goto(`${origin}/cart`);
  const snapshot = await page.snapshot();
  const fork = await page.fork();
  expect([await count(fork), await count(fork), await count(page)]).toEqual(['2', '3', '2']);
  if (process.env.LB_TEST_ENGINE !== 'v8') await page.hibernate();
  expect(await count(page)).toBe('3');
  await page.restore(snapshot);
  expect(await count(page)).toBe('2');
  const store = scratchFile('snapshots.sqlite');
  await snapshot.save(store, { image: false });
  await browser.close();
  const { steps, divergence } = await replay(record, { workers: 1 });
  expect([steps.at(-1).value, divergence]).toEqual(['2', null]);
  const rebuilt = await (await (await siteWithTabs()).start()).browser.newPage();
  expect(await rebuilt.restore(await Snapshot.load(store, snapshot.id))).toMatchObject({ way: 'replay' });
  expect(await count(rebuilt)).toBe('2');
});

test("a fork holds back a form's post that its worker passes on", async () => {
  const ordered = vi.fn((_, response) => response.end('done'));
  const { page } = await controlled({
    '/': `${PAGE}<form method=post action=/order><button>Buy</button></form>`,
    '/sw.js': `${CLAIM} onfetch = (event) => event.respondWith(fetch(event.request));`,
    '/order': ordered,
  });
  const fork = await page.fork();
  await fork.click('button');
  expect([fork.heldRequests.map(({ method }) => method), ordered.mock.calls.length]).toEqual([['POST'], 0]);
  await fork.heldRequests[0].release();
  expect((await fork.view('text')).trim()).toBe('done');
});

test('a beacon that a controlled page sends as it is left arrives once', async () => {
  const heard = vi.fn((_, response) => response.end());
  const { page } = await controlled({ ...OFFLINE, '/bye': heard });
  await page.evaluate('onpagehide = () => navigator.sendBeacon("/bye"), 0');
  await page.goto('about:blank');
  await vi.waitFor(() => expect(heard).toHaveBeenCalledTimes(1));
});

test('a script goes on to navigate after a response from its worker, and finds no push subscription', async () => {
  const { page, origin } = await controlled(OFFLINE);
  const push =
    '[await registration.pushManager.getSubscription(), await registration.pushManager.subscribe().catch((e) => e.name)]';
  expect(await page.evaluate(`(async () => ${push})()`)).toEqual([null, 'NotAllowedError']);
  await page.evaluate('void text("/count").then(() => (location.href = "/done"))');
  await vi.waitFor(async () => expect(await page.evaluate('location.href')).toBe(`${origin}/done`));
});

test('a page without service workers, and the export of storage, go past a stored one', async () => {
  const { page, browser, origin } = await controlled({ ...OFFLINE, '/cart': '<title>Cart</title>' });
  await page.evaluate('next(indexedDB.open("orders"), "success").then(({ target }) => target.result.close())');
  const { origins } = await page.context().storageState({ indexedDB: true });
  expect(origins[0].indexedDB).toMatchObject([{ name: 'orders' }]);
  const plain = await browser.newPage({ serviceWorkers: false });
  await plain.goto(`${origin}/cart`);
  expect(await plain.evaluate('document.title')).toBe('Cart');
});

test('a run that a stored worker served replays without the store', async () => {
  const [persistence, record] = [{ path: scratchFile('store.sqlite') }, scratchFile('offline.lbr')];
  const { browser, start } = await controlled(OFFLINE, { persistence });
  await browser.close();
  const later = await start({ persistence, network: { record } });
  await (await later.open('/cart')).evaluate('text("/count")');
  await later.browser.close();
  const { steps, divergence } = await replay(record, { workers: 1 });
  expect([steps.at(-1).value, divergence]).toEqual(['1', null]);
});

test('a page that its router has moved out of the scope is still claimed', async () => {
  const { start } = await siteWithTabs({ '/app/': PAGE, '/sw.js': CLAIM });
  const page = await (await start()).open('/app/');
  const state = 'history.pushState(0, "", "/login"), install({ scope: "/app/" }).then(() => workers.controller.state)';
  expect(await page.evaluate(state)).toMatch(/^activat/);
});

test('a stream can be sent to a worker and back', async () => {
  const worker = `${CLAIM} onmessage = ({ data, source }) => {
    const loud = data.pipeThrough(new TransformStream({ transform: (chunk, out) => out.enqueue(chunk.toUpperCase()) }));
    source.postMessage(loud, [loud]);
  };`;
  const { page } = await controlled({ '/sw.js': worker });
  const heard = await page.evaluate(async () => {
    const stream = ReadableStream.from(['a', 'b']);
    workers.controller.postMessage(stream, [stream]);
    const { data } = await next(workers, 'message');
    return [stream.locked, data instanceof ReadableStream, await Array.fromAsync(data)];
  });
  expect(heard).toEqual([true, true, ['A', 'B']]);
});
