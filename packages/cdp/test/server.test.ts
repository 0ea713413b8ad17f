import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { jsonLog } from '@lb/monitor';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { listen, listenAsProxy } from '../../net/test/support.js';
import { methodLists } from '../scripts/methods.mjs';
import { connect as connectTo } from './client.js';
import { startLb, startSite } from './site.js';

const root = path.join(import.meta.dirname, '../../..');
const site = await startSite();

async function start(options) {
  const server = await startLb(options);
  onTestFinished(() => server.close());
  return server;
}

const connect = (server) => connectTo(server, site);
const statusOf = async (url, headers) => (await once(http.get(url, { headers }), 'response'))[0].resume().statusCode;
const urlsOf = async (server) => (await (await fetch(`${server.url}/json`)).json()).map(({ url }) => url);

test('it names the protocol as Chrome does, and itself as lb', async () => {
  const version = await (await fetch(`${(await start()).url}/json/version`)).json();
  expect(version).toMatchObject({
    Browser: expect.stringMatching(/^Chrome\/\d+\./),
    'User-Agent': expect.stringContaining(' lb/'),
    'WebKit-Version': expect.stringMatching(/^537\.36 \(@[\da-f]{7,}\)$/),
    Engine: 'lb',
  });
});

test('a foreign Host or Origin is refused, over HTTP and as a WebSocket', async () => {
  const server = await start({ allowedOrigins: ['http://tools.example'] });
  const cases = [
    { host: 'rebound.example' },
    { origin: 'http://shop.example' },
    { 'sec-fetch-site': 'cross-site' },
    { origin: 'http://tools.example' },
  ];
  expect(await Promise.all(cases.map((headers) => statusOf(`${server.url}/json`, headers)))).toEqual([
    403, 403, 403, 200,
  ]);
  const [error] = await once(new WebSocket(server.webSocketUrl, { origin: 'http://shop.example' }), 'error');
  expect(error.message).toContain('403');
});

test('any address but loopback needs a token, and a token must be shown', async () => {
  await expect(startLb({ host: '0.0.0.0' })).rejects.toThrow('needs a token');
  const server = await start({ token: 'sesame' });
  const tries = [
    statusOf(`${server.url}/json`),
    statusOf(`${server.url}/json?token=wrong`),
    statusOf(`${server.url}/json`, { authorization: 'Bearer sesame' }),
  ];
  expect(await Promise.all(tries)).toEqual([401, 401, 200]);
  expect((await (await connect(server)).send('Browser.getVersion')).result.engine).toBe('lb');
});

test('a malformed message gets an error, and an oversized one closes its socket with the reason', async () => {
  const server = await start();
  const { socket } = await connect(server);
  const codes = [];
  for (const text of [
    '{',
    '[]',
    '{"id":1}',
    '{"id":1,"method":"Browser.getVersion","params":3}',
    '{"id":1,"method":"a.b","sessionId":"X"}',
  ]) {
    socket.send(text);
    codes.push(JSON.parse((await once(socket, 'message'))[0]).error.code);
  }
  expect(codes).toEqual([-32700, -32600, -32600, -32602, -32001]);
  socket.on('error', () => socket.terminate()).send(Buffer.alloc(101 * 2 ** 20));
  expect((await once(socket, 'close'))[0]).toBe(1009);
  expect(await urlsOf(server)).toEqual(['about:blank']);
});

test('work that lb cannot do is an error that names the way out', async () => {
  const page = await (await connect(await start())).openPage();
  expect((await page('Debugger.pause')).error.message).toContain('use Chromium');
  expect((await page('Page.setFontFamilies', { fontFamilies: {} })).result).toEqual({});
});

test('a client that vanishes takes its pages and contexts along, and one that says goodbye leaves its pages', async () => {
  const server = await start();
  const [rude, polite] = [await connect(server), await connect(server)];
  await Promise.all([
    rude.openPage(`${site}/search`),
    rude.send('Target.createBrowserContext'),
    polite.openPage(`${site}/popup`),
  ]);
  rude.socket.terminate();
  polite.socket.close();
  await expect.poll(() => urlsOf(server), { timeout: 20_000 }).toEqual([`${site}/popup`, 'about:blank']);
  expect((await (await connect(server)).send('Target.getBrowserContexts')).result.browserContextIds).toEqual([]);
});

test('a script that is sent as soon as a page is opened runs in that page, and not in the blank one before it', async () => {
  const client = await connect(await start({ workers: 1 }));
  const pages = await Promise.all([1, 2, 3].map(() => client.openPage(`${site}/search`)));
  const answers = await Promise.all(pages.map((page) => page('Runtime.evaluate', { expression: 'location.pathname' })));
  expect(answers.map(({ result }) => result.result.value)).toEqual(Array(3).fill('/search'));
});

test('a client that stops reading is dropped before its events pile up', async () => {
  const server = await start();
  const client = await connect(server);
  const page = await client.openPage();
  await page('Runtime.enable');
  await page('Runtime.addBinding', { name: 'tell' });
  await page('Runtime.evaluate', {
    expression: 'const text = "x".repeat(4e6); setTimeout(() => setInterval(() => tell(text)), 50)',
  });
  client.socket.pause();
  await expect.poll(() => urlsOf(server), { timeout: 50_000 }).toEqual(['about:blank']);
});

test("a page that never yields holds up no other client's, and can be stopped or closed", async () => {
  const server = await start({ timeout: 600_000 });
  const [first, second] = [await connect(server), await connect(server)];
  const [stuck, free] = [await first.openPage(), await second.openPage()];
  await stuck('Runtime.evaluate', { expression: '1' });
  let spinning = stuck('Runtime.evaluate', { expression: 'for (;;);' });
  await free('Page.navigate', { url: `${site}/search` });
  expect((await free('Runtime.evaluate', { expression: 'location.pathname' })).result.result.value).toBe('/search');
  await stuck('Runtime.terminateExecution');
  expect((await spinning).error.message).toContain('scripts were stopped');
  await stuck('Page.navigate', { url: site });
  spinning = stuck('Runtime.evaluate', { expression: 'for (;;);' });
  await first.send('Target.closeTarget', { targetId: stuck.targetId });
  expect((await spinning).error.message).toBe('Target closed');
});

test('a script is stopped even if the order overtakes it on the way to its thread', async () => {
  const page = await (await connect(await start({ timeout: 600_000 }))).openPage();
  await page('Runtime.evaluate', { expression: '1' });
  const [spinning] = await Promise.all([
    page('Runtime.evaluate', { expression: 'for (;;);' }),
    page('Runtime.terminateExecution'),
  ]);
  expect(spinning.error.message).toContain('scripts were stopped');
});

test('plugins and the choice of stages hold for its pages', async () => {
  const plugin = `data:text/javascript,export default { request: (r) => ({ ...r, url: r.url + "search" }),
    parsed({ dom, document }) { dom.document(document).url += "!" } }`;
  const page = await (
    await connect(await start({ plugins: [plugin], layout: false, parser: 'htmlparser2' }))
  ).openPage();
  const evaluate = async (expression) => (await page('Runtime.evaluate', { expression })).result.result;
  await page('Page.navigate', { url: `${site}/` });
  await expect
    .poll(async () => (await evaluate('document.title + document.URL')).value, { timeout: 20_000 })
    .toBe(`Results${site}/search!`);
  expect((await evaluate('document.body.getBoundingClientRect()')).description).toContain('layout is turned off');
  await expect(startLb({ parser: 'other' })).rejects.toMatchObject({ code: 'BAD_OPTION' });
});

test('its pages log in where the options say, and a context may have its own proxy', async () => {
  const origin = await listen(({ headers: { authorization } }, response) =>
    response
      .writeHead(authorization ? 200 : 401, { 'www-authenticate': 'Basic realm=a', 'content-type': 'text/plain' })
      .end(authorization),
  );
  const { proxy, seen } = await listenAsProxy();
  const client = await connect(
    await start({ allowedDomains: undefined, httpCredentials: { username: 'ada', password: 'key', origin } }),
  );
  const page = await client.openPage();
  expect((await page('Page.navigate', { url: origin })).result.errorText).toBe(undefined);
  await expect
    .poll(
      async () => (await page('Runtime.evaluate', { expression: 'document.body?.textContent' })).result.result.value,
    )
    .toBe(`Basic ${btoa('ada:key')}`);
  const { result } = await client.send('Target.createBrowserContext', { proxyServer: proxy });
  await client.send('Target.createTarget', { url: 'http://shop.test/', ...result });
  await expect.poll(() => seen[0], { timeout: 20_000 }).toContain('http://shop.test/');
  await expect(startLb({ credentialOrigins: ['shop'] })).rejects.toMatchObject({ code: 'BAD_OPTION' });
});

test('pages past the limit are refused', async () => {
  const { send } = await connect(await start({ maxPages: 1 }));
  expect((await send('Target.createTarget', { url: 'about:blank' })).error.message).toContain('limit of 1 open pages');
});

test('lb serve says where it listens, and SIGTERM closes it cleanly', async () => {
  const child = spawn(process.execPath, [path.join(root, 'apps/cli/bin/lb.js'), 'serve', '--port', '0']);
  onTestFinished(() => void child.kill('SIGKILL'));
  const [webSocketUrl] = /ws:\S+/.exec((await once(child.stderr, 'data'))[0]);
  const client = await connect({ webSocketUrl });
  expect((await (await client.openPage())('Runtime.evaluate', { expression: '6 * 7' })).result.result.value).toBe(42);
  child.kill('SIGTERM');
  expect(await Promise.all([once(client.socket, 'close'), once(child, 'exit')])).toEqual([
    [1001, Buffer.alloc(0)],
    [0, null],
  ]);
});

test('the tables of methods in the manual are those of the code', async () => {
  const squeeze = (text) => text.replace(/[ -]{2,}/g, ' ');
  expect(squeeze(fs.readFileSync(path.join(root, 'docs/cdp.md'), 'utf8'))).toContain(squeeze(await methodLists()));
});

test('health, metrics and the log tell of a server at its limit', async () => {
  const lines = [];
  const server = await start({ maxPages: 2, log: jsonLog({ write: (line) => lines.push(line) }) });
  expect(await (await fetch(`${server.url}/health`)).json()).toEqual({ status: 'ok' });
  const { send, openPage } = await connect(server);
  await openPage();
  expect((await send('Target.createTarget', { url: site })).error.message).toMatch(/limit of 2 open pages/);
  expect(await statusOf(`${server.url}/health`)).toBe(503);
  expect(await statusOf(`${server.url}/health`, { origin: 'http://a\u009b2J.test' })).toBe(403);
  const metrics = (await (await fetch(`${server.url}/metrics`)).text()).split('\n');
  expect(metrics).toEqual(
    expect.arrayContaining(['lb_pages 2', 'lb_clients 1', 'lb_events_total{event="page_refused"} 1']),
  );
  expect(lines.map((line) => JSON.parse(line).event).join(' ')).toBe(
    'page_opened client_connected page_opened page_refused request_refused',
  );
  expect(lines.at(-1)).toContain('\\u009b2J');
});
