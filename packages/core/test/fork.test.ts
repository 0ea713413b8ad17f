import { once } from 'node:events';
import { launch } from '@lb/core';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { open, serve, visit } from './web/site.js';

const COUNTER = `<button>Add</button><p id=out></p><input><iframe src=/frame></iframe><script>
  { let count = 0; document.querySelector('button').onclick = () => { out.textContent = ++count; history.pushState(count, '', '#' + count);
    document.cookie = 'count=' + count; localStorage.count = sessionStorage.count = count; frames[0].add() } }
  later = new Promise((resolve) => setTimeout(resolve, 60_000, 'rang'))</script>`;
const FRAME = '<script>{ let count = 0; add = () => document.body.textContent = "frame " + ++count }</script><body>';
const STATE =
  '[out.textContent, frames[0].document.body.textContent, history.length, document.cookie, localStorage.count, sessionStorage.count].join()';

test('a fork has its own tree, heap, timers, frames, history, cookies and storage, and the same refs', async () => {
  const { page } = await open({ '/': COUNTER, '/frame': FRAME }, { clock: 'virtual' });
  const button = await page.querySelector('button');
  await page.click(button);
  await page.type('input', 'typed');
  const branch = await page.fork();
  expect(await branch.view()).toBe(await page.view());
  for (const each of [branch, branch, page]) await each.click(button.ref);
  expect(await branch.evaluate(STATE)).toBe('3,frame 3,4,count=3,3,3');
  expect(await page.evaluate(STATE)).toBe('2,frame 2,3,count=2,2,2');
  expect([await branch.evaluate('later'), await page.evaluate('later')]).toEqual(['rang', 'rang']);
  const twig = await branch.fork();
  await Promise.all([branch.close(), page.close()]);
  await twig.click(button.ref);
  expect(twig.context().cookies()).toMatchObject([{ value: '4' }]);
});

test('a fork keeps edited sheets, scroll offsets, observers, workers, databases and popups', async () => {
  const { page } = await open({
    '/': '<style></style><link rel=stylesheet href=/a.css><p>Text</p><b id=named>Bold</b>',
    '/a.css': ['p { height: 3000px }', { 'content-type': 'text/css' }],
  });
  await page.evaluate(async () => {
    const [sheet] = document.styleSheets;
    window.rule = sheet.cssRules[sheet.insertRule('b { display: none }')];
    scrollTo(0, 500);
    new MutationObserver(() => (window.seen = true)).observe(document.body, { childList: true });
    window.worker = new Worker(URL.createObjectURL(new Blob(['let n = 0; onmessage = () => postMessage(++n)'])));
    window.ask = () =>
      new Promise((resolve) => Object.assign(worker, { onmessage: ({ data }) => resolve(data) }).postMessage(0));
    await ask();
    const opening = Object.assign(indexedDB.open('db'), {
      onupgradeneeded: () => opening.result.createObjectStore('s').put('kept', 1),
    });
    window.db = await new Promise((resolve) => (opening.onsuccess = () => resolve(opening.result)));
    window.open().document.title = 'Popup';
  });
  const branch = await page.fork();
  expect(await branch.view('text')).toBe('Text');
  const answers = await branch.evaluate(async () => {
    rule.style.display = 'block';
    document.body.append('!');
    const reading = db.transaction('s').objectStore('s').get(1);
    return [
      await new Promise((resolve) => (reading.onsuccess = () => resolve(reading.result))),
      await ask(),
      scrollY,
      seen,
      named.tagName,
    ];
  });
  expect(answers).toEqual(['kept', 2, 500, true, 'B']);
  expect([await branch.view('text'), await page.view('text')]).toEqual([expect.stringContaining('Bold'), 'Text']);
  expect(await branch.context().pages()[1].title()).toBe('Popup');
});

test('a fork holds back writes and lists them, until they are released or it is told to send', async () => {
  const writes = [];
  const { page, origin } = await open({
    '/': `<button onclick="fetch('/api', { method: 'PUT', body: 'x' }).then(() => document.title = 'saved'); fetch('/echo')">Save</button>
      <form method=post action=/api><input type=submit name=q value=Buy></form>`,
    '/api': (request, response) => response.end(`${writes.push(request.method)}`),
  });
  const branch = await page.fork();
  const { requests } = await branch.click('button');
  await branch.click('input');
  await expect(branch.evaluate('x = new XMLHttpRequest; x.open("DELETE", "/api", false); x.send()')).rejects.toThrow(
    'holds back',
  );
  expect(requests.map(({ method, status }) => [method, status])).toEqual([
    ['PUT', undefined],
    ['GET', 200],
  ]);
  expect(branch.heldRequests).toMatchObject([
    { method: 'PUT', url: `${origin}/api`, body: 'x' },
    { method: 'POST', body: 'q=Buy' },
    { method: 'DELETE' },
  ]);
  expect(writes).toEqual([]);
  await branch.heldRequests[0].release();
  expect([await branch.title(), writes]).toEqual(['saved', ['PUT']]);
  expect((await branch.heldRequests[0].release()).navigation.url).toBe(`${origin}/api`);
  const sender = await page.fork({ writes: 'send' });
  await sender.click('button');
  expect([writes, sender.heldRequests, page.heldRequests]).toEqual([['PUT', 'POST', 'PUT'], [], []]);
});

test("a socket closes in a fork as if it were lost, and a new one's messages are held", async () => {
  const { origin, server } = await serve({
    '/': `<button>Send</button><script>closes = []; (function connect() { socket = new WebSocket('/'); socket.onclose = ({ code }) => connect(closes.push(code)) })()</script>`,
  });
  const heard = [];
  const sockets = new WebSocketServer({ server }).on('connection', (socket) =>
    socket.on('message', (data) => sockets.emit('heard', heard.push(`${data}`))),
  );
  const page = await visit(origin);
  const branch = await page.fork();
  await branch.evaluate('socket.send("from the fork")');
  await page.evaluate('socket.send("from the page")');
  expect([await branch.evaluate('closes'), await page.evaluate('closes'), heard]).toEqual([
    [1006],
    [],
    ['from the page'],
  ]);
  expect(branch.heldRequests).toMatchObject([{ method: 'SOCKET', body: 'from the fork' }]);
  await Promise.all([once(sockets, 'heard'), branch.heldRequests[0].release()]);
  expect(heard).toEqual(['from the page', 'from the fork']);
});

test.each(['real', 'virtual'])(
  'on the %s clock, each fork and each restore draws keys and ids of its own',
  async (clock) => {
    const { page } = await open({ '/': '<button>Pay</button><script>crypto.randomUUID()</script>' }, { clock });
    const draw = (each) =>
      each.evaluate(async () => {
        const key = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, true, ['encrypt']);
        const { k } = await crypto.subtle.exportKey('jwk', key);
        return [crypto.randomUUID(), crypto.getRandomValues(new Uint32Array(2)).join(), k, Math.random()];
      });
    const [snapshot, ...forks] = [await page.snapshot(), await page.fork(), await page.fork()];
    const draws = [await draw(forks[0]), await draw(forks[1]), await draw(page)];
    for (const _ of [1, 2]) draws.push(await page.restore(snapshot).then(() => draw(page)));
    const distinct = [0, 1, 2, 3].map((kind) => new Set(draws.map((values) => values[kind])).size);
    expect(distinct).toEqual([5, 5, 5, clock === 'real' ? 5 : 1]);
  },
);

test('a page wakes from hibernation as it was, with what came meanwhile', async () => {
  const { page, origin } = await open({ '/': COUNTER, '/frame': FRAME });
  await page.click('button');
  await page.evaluate('onstorage = ({ newValue }) => document.title = newValue');
  const before = await page.view();
  expect([await page.hibernate(), await page.hibernate(), page.url()]).toEqual([true, true, `${origin}/#1`]);
  const other = await page.context().newPage();
  await other.goto(`${origin}/frame`);
  await other.evaluate('localStorage.note = "while asleep"');
  expect(await page.view()).toBe(before);
  await page.click('button');
  expect([await page.evaluate(STATE), await page.title()]).toEqual(['2,frame 2,3,count=2,2,2', 'while asleep']);
});

test('pages without scripts wake as they were, whichever slept first', async () => {
  const browser = await launch({ workers: 1, awakePages: 0 });
  onTestFinished(() => browser.close());
  const texts = ['one', 'zwei ü', 'long '.repeat(20_000).trim(), 'one'];
  const pages = [];
  for (const text of texts) {
    pages.push(await browser.newPage());
    await pages.at(-1).setContent(`<p>${text}</p>`);
  }
  await pages[0].close();
  for (const at of [3, 2, 1]) expect(await pages[at].html()).toContain(`<p>${texts[at]}</p>`);
});

test('pages past awakePages hibernate by themselves, and go on working', async () => {
  const { origin } = await serve({ '/': COUNTER, '/frame': FRAME });
  const browser = await launch({ workers: 1, awakePages: 0 });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(origin);
  for (let count = 0; count < 3; count++) await page.click('button');
  expect(await page.evaluate(STATE)).toBe('3,frame 3,4,count=3,3,3');
});

test('an engine that cannot fork says so', async () => {
  const page = { state: { url: 'about:blank', status: 0, warnings: [] }, close: () => undefined };
  const browser = await launch({
    engine: () => ({
      name: 'other',
      newContext: () => ({ newPage: () => page, close: () => undefined }),
      close: () => undefined,
    }),
  });
  for (const method of ['fork', 'snapshot', 'hibernate'])
    await expect((await browser.newPage())[method]()).rejects.toMatchObject({ code: 'UNSUPPORTED' });
  await browser.close();
});
