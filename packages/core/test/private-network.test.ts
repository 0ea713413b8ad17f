import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { launch } from '@lb/core';
import { liveTransport } from '@lb/net';
import { afterAll, expect, onTestFinished, test } from 'vitest';

// The addresses are only words here: every connection is made to this one server.
const server = http.createServer((request, response) => {
  const url = new URL(request.url, 'http://site');
  const status = url.searchParams.has('to') ? 302 : 200;
  const headers = { 'content-type': 'text/html', 'access-control-allow-origin': '*', 'cache-control': 'max-age=600' };
  response.writeHead(status, { ...headers, location: url.searchParams.get('to') ?? '' }).end('<body>ok');
});
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => void server.close());

const PUBLIC = '203.0.113.7';

async function open(url, options = {}) {
  const names = {
    'shop.example': [PUBLIC],
    'both.example': ['10.0.0.8', PUBLIC],
    'intranet.example': ['10.0.0.9'],
    localhost: ['127.0.0.1'],
  };
  const dialled = new Set();
  const transport = liveTransport({
    resolve: async (host) => names[host],
    connect(address) {
      dialled.add(address);
      return net.connect(server.address().port, '127.0.0.1');
    },
  });
  for (const name of ['http_proxy', 'HTTP_PROXY', 'all_proxy', 'ALL_PROXY']) delete process.env[name];
  const browser = await launch({ transport, workers: 1, ...options });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  const reaches = (address) =>
    page.evaluate(
      (each) =>
        fetch(each).then(
          () => true,
          () => false,
        ),
      address,
    );
  return { browser, page, dialled, reaches };
}

test('a public page reaches no private address, however it is written', async () => {
  const { reaches, dialled } = await open('http://shop.example/');
  const hosts =
    'intranet.example localhost 0x7f.1 0.0.0.0 192.168.1.1 169.254.0.9 100.64.0.1 [::1] [::ffff:10.0.0.1] [fd00::1] [fe80::1] [64:ff9b::a00:1]';
  for (const host of hosts.split(' ')) expect([host, await reaches(`http://${host}/`)]).toEqual([host, false]);
  expect([await reaches('http://both.example/'), await reaches('/?to=http://intranet.example/'), ...dialled]).toEqual([
    true,
    false,
    PUBLIC,
  ]);
});

test('no kind of request gets through', async () => {
  const { page, dialled } = await open('http://shop.example/');
  await page.evaluate(`{
    const url = 'http://intranet.example/';
    document.write(\`<img src=\${url}><script src=\${url}></script><link rel=stylesheet href=\${url}><iframe src=\${url}></iframe>
      <iframe src="data:text/html,<img src=\${url}>"></iframe><iframe sandbox srcdoc="<img src=\${url}>"></iframe>\`);
    document.close();
    new WebSocket(url); new EventSource(url); navigator.sendBeacon(url); window.open(url); import(url).catch(String);
    fetch(url, { method: 'PUT' }).catch(String);
    new Worker(URL.createObjectURL(new Blob([\`importScripts('\${url}')\`])));
    const sync = new XMLHttpRequest(); sync.open('GET', url, false); try { sync.send() } catch (error) { document.title = error.name }
    setTimeout(() => { location = url }, 100);
    setTimeout(() => { location = 'data:text/html,<img src=' + url + '>' }, 200);
  }`);
  expect([page.url(), await page.title(), ...dialled]).toEqual(['http://shop.example/', 'NetworkError', PUBLIC]);
});

test('a public server cannot redirect the user to a private address, nor a public page read one from the cache', async () => {
  const { page, reaches } = await open('http://intranet.example/');
  expect(await reaches('http://intranet.example/kept')).toBe(true);
  await expect(page.goto('http://shop.example/?to=http://intranet.example/')).rejects.toMatchObject({
    code: 'PRIVATE_NETWORK',
  });
  await page.goto('http://shop.example/');
  expect(
    await page.evaluate(
      `fetch('http://intranet.example/kept', { credentials: 'include', mode: 'no-cors' }).then(() => true, () => false)`,
    ),
  ).toBe(false);
});

test('a private page reaches both kinds, and so does a public one if the user allows it', async () => {
  const [inside, allowed] = [
    await open('http://intranet.example/'),
    await open('http://shop.example/', { allowPrivateNetwork: true }),
  ];
  expect([
    await inside.reaches('http://localhost/'),
    await inside.reaches('http://shop.example/'),
    await allowed.reaches('http://localhost/'),
  ]).toEqual([true, true, true]);
});
