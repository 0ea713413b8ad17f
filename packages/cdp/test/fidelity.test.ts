// What drivers take for granted of Chrome. Each runs on Chromium too, which is where its values come from.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Browser, chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { ENGINES, scratchFile, startLb } from './site.js';

const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
);
const LOGIN = `Basic ${btoa('ada:key')}`;

/** Answers with the query's `body`, and with its other fields as headers. */
async function answer(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'http://site');
  const { body = '', ...headers } = Object.fromEntries(searchParams);
  if (request.url.startsWith('http') && request.headers['proxy-authorization'] !== LOGIN)
    response.writeHead(407, { 'proxy-authenticate': 'Basic realm="proxy"' }).end();
  else if (pathname === '/private' && request.headers.authorization !== LOGIN)
    response.writeHead(401, { 'www-authenticate': 'Basic realm="shop"' }).end('out');
  else if (pathname === '/pixel.png') response.writeHead(200, { 'content-type': 'image/png' }).end(PIXEL);
  else if (pathname === '/upload')
    response.end(`${(await buffer(request)).toString('latin1').split(/\r\n/)[4].length}`);
  else if (pathname === '/drop') request.socket.destroy();
  else if (headers.etag && request.headers['if-none-match']) response.writeHead(304).end();
  else response.writeHead(200, { 'content-type': 'text/html', ...headers }).end(body);
}

async function listen(server) {
  await once(server.unref().listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

const pem = scratchFile('server.pem', '');
const making = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=shop -keyout -';
fs.writeFileSync(pem, execFileSync('openssl', making.split(' '), { stdio: 'pipe' }));
const port = await listen(http.createServer(answer));
const securePort = await listen(https.createServer({ key: fs.readFileSync(pem), cert: fs.readFileSync(pem) }, answer));
const site = `http://127.0.0.1:${port}`;
const at = (body, headers = {}, base = site) => `${base}/?${new URLSearchParams({ body, ...headers })}`;
const SCRIPT = { 'content-type': 'text/javascript' };

describe.each(ENGINES.filter(({ name }) => name !== 'lb on V8'))('$name', async ({ start }) => {
  const server = await start();
  afterAll(() => server.close());

  describe('under Playwright', () => {
    let browser: Browser;
    afterAll(() => browser.close());

    async function open(url, options = {}) {
      browser ??= await chromium.connectOverCDP(server.url, { isLocal: true });
      const context = await browser.newContext(options);
      onTestFinished(() => context.close());
      const page = await context.newPage();
      await page.goto(url);
      return page;
    }

    test('a click lands in a frame that is below the fold and transformed, and counts from the padding', async () => {
      const button = `<body style="margin: 0"><div style="height: 900px"></div><button style="border: 8px solid; width: 90px; height: 60px"
        onclick="this.textContent = [event.offsetX, event.offsetY]"></button>`;
      const frame = `<iframe src="${at(button)}" style="transform: translate(200px) scale(2); transform-origin: 0 0"></iframe>`;
      const page = await open(at(`<div style="height: 3000px"></div>${frame}<div style="height: 900px"></div>`));
      const target = page.frameLocator('iframe').locator('button');
      await target.click();
      expect(await target.textContent()).toBe('37,22');
    });

    test('a click reaches a block inside an inline, and ends when it saves a blob', async () => {
      const save =
        "Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob([1])), download: 'a.txt' }).click()";
      const page = await open(at(`<span><div onclick="${save}">Save</div></span>`));
      const [download] = await Promise.all([page.waitForEvent('download'), page.click('div')]);
      expect(download.suggestedFilename()).toBe('a.txt');
    });

    test('a page that objects to being closed asks first', async () => {
      const page = await open(at('<p>Draft<script>onbeforeunload = (event) => event.preventDefault()</script>'));
      await page.click('p');
      const [dialog] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
      await Promise.all([page.waitForEvent('close'), dialog.accept()]);
      expect(dialog.type()).toBe('beforeunload');
    });

    test('a script does not take over from a navigation that the driver has begun', async () => {
      const page = await open(at(''));
      const [asked, tried] = [page.waitForRequest('**/held'), page.waitForEvent('console')];
      await page.route('**/wait', (route) => asked.then(() => route.fulfill({ body: '' })));
      await page.route('**/held', (route) =>
        tried.then(() => route.fulfill({ contentType: 'text/html', body: '<title>Wanted</title>' })),
      );
      await page.goto(at('<script>fetch("/wait").then(() => console.log(location.replace("/pixel.png")))</script>'));
      await page.goto(`${site}/held`);
      expect(await page.title()).toBe('Wanted');
    });

    test('styles follow the emulated media', async () => {
      const page = await open(at('<style>@media (prefers-color-scheme: dark) { p { color: red } }</style><p>'));
      const color = () => page.evaluate('getComputedStyle(document.querySelector("p")).color');
      expect(await color()).toBe('rgb(0, 0, 0)');
      await page.emulateMedia({ colorScheme: 'dark' });
      expect(await color()).toBe('rgb(255, 0, 0)');
    });

    test('a route answers a request that needs a preflight', async () => {
      const page = await open(at(''));
      await page.route('**/api', (route) => route.fulfill({ body: route.request().method() }));
      const put = `fetch('http://localhost:${port}/api', { method: 'PUT', headers: { 'x-a': '1' } }).then((r) => r.text())`;
      expect(await page.evaluate(put)).toBe('PUT');
    });

    test('a policy blocks sheets and images, and a refused frame is logged', async () => {
      const page = await open(at(''));
      const refusal = page.waitForEvent('console', (message) => message.text().includes('X-Frame-Options'));
      const body = `<style>p { color: red }</style><style nonce="n">p { opacity: 0.5 }</style><p><img src="/pixel.png">
        <iframe src="${at('', { 'x-frame-options': 'DENY' })}"></iframe>`;
      await page.goto(at(body, { 'content-security-policy': "style-src 'nonce-n'; img-src 'none'" }));
      const read =
        '[(s = getComputedStyle(document.querySelector("p"))).color, s.opacity, document.images[0].naturalWidth]';
      expect(await page.evaluate(read)).toEqual(['rgb(0, 0, 0)', '0.5', 0]);
      expect((await refusal).text()).toBe(
        `Refused to display '${site}/' in a frame because it set 'X-Frame-Options' to 'deny'.`,
      );
    });

    test('an image is a page, and so is a failure', async () => {
      const page = await open(`${site}/pixel.png`);
      expect([await page.title(), await page.evaluate('document.images[0].naturalWidth')]).toEqual([
        'pixel.png (1×1)',
        1,
      ]);
      await expect(page.goto(`${site}/drop`)).rejects.toThrow('net::ERR_EMPTY_RESPONSE');
      await expect.poll(() => page.url()).toBe('chrome-error://chromewebdata/');
    });

    test('a message has its place in the document, and a date the name of its zone', async () => {
      const page = await open(at(''), { timezoneId: 'Europe/Berlin' });
      const logged = page.waitForEvent('console');
      await page.goto(at('<p>\n<p>\n<script>const text = String(new Date(0));\n  console.log(text)</script>'));
      expect((await logged).location().lineNumber).toBe(3);
      expect((await logged).text()).toBe('Thu Jan 01 1970 01:00:00 GMT+0100 (Central European Standard Time)');
    });

    test('a blank popup is set up before its opener goes on', async () => {
      const page = await open(at(''));
      await page.context().addInitScript('window.mark = 7');
      expect(await page.evaluate('window.open().mark')).toBe(7);
    });

    test('a service worker is a target, and garbage is collected on request', async () => {
      const page = await open(at(''));
      const started = page.context().waitForEvent('serviceworker');
      await page.evaluate((url) => navigator.serviceWorker.register(url).then(() => 0), at('self.mark = 7', SCRIPT));
      await expect.poll(async () => (await started).evaluate('self.mark')).toBe(7);
      await page.evaluate('{ const a = {}; a.a = a; window.weak = new WeakRef(a) }; 0');
      await page.requestGC();
      expect(await page.evaluate('weak.deref()')).toBe(undefined);
    });

    test('a folder can be chosen', async () => {
      const folder = path.dirname(scratchFile('a.txt', 'a'));
      const page = await open(at('<input type="file" webkitdirectory>'));
      await page.setInputFiles('input', folder);
      expect(await page.evaluate('document.querySelector("input").files[0].webkitRelativePath')).toBe(
        `${path.basename(folder)}/a.txt`,
      );
    });
  });

  describe('under Puppeteer', () => {
    async function open(options = {}, contextOptions = {}) {
      const browser = await puppeteer.connect({ browserURL: server.url, ...options });
      const context = await browser.createBrowserContext(contextOptions);
      onTestFinished(() => context.close().then(() => browser.disconnect()));
      return context.newPage();
    }

    test('any certificate can be accepted, and a response tells of its connection', async () => {
      const page = await open({ acceptInsecureCerts: true });
      const response = await page.goto(`https://127.0.0.1:${securePort}`);
      const { sendStart, receiveHeadersEnd } = response.timing();
      expect(response.remoteAddress()).toEqual({ ip: '127.0.0.1', port: securePort });
      expect([response.securityDetails().subjectName(), response.securityDetails().protocol()]).toEqual([
        'shop',
        'TLS 1.3',
      ]);
      expect(sendStart >= 0 && receiveHeadersEnd > sendStart).toBe(true);
      await page.goto(at('', { etag: '"1"' }));
      expect((await page.reload()).status()).toBe(304);
    });

    test('a login answers a server and a proxy', async () => {
      const page = await open({}, { proxyServer: site, proxyBypassList: ['<-loopback>'] });
      await page.authenticate({ username: 'ada', password: 'key' });
      for (const path of ['/', '/private'])
        expect((await page.goto(`http://localhost:${port}${path}`)).status()).toBe(200);
    });

    test('a request names the parser or the script that made it', async () => {
      const page = await open();
      const initiators = [];
      page.on('request', (request) => request.resourceType() === 'script' && initiators.push(request.initiator()));
      const loader = at(
        `document.head.append(Object.assign(document.createElement('script'), { src: '${at('1', SCRIPT)}' }))`,
        SCRIPT,
      );
      await page.goto(at(`<script src="${loader}"></script>`));
      expect(initiators).toMatchObject([
        { type: 'parser' },
        { type: 'script', stack: { callFrames: [{ url: loader }] } },
      ]);
    });

    test('a drag brings data from outside, and a grant denies all other permissions', async () => {
      const page = await open();
      await page.goto(
        at(`<p ondragover="return false" ondrop="this.id = event.dataTransfer.getData('text'); return false">Basket`),
      );
      const data = { items: [{ mimeType: 'text/plain', data: 'lamp' }], dragOperationsMask: 1 };
      for (const step of ['dragEnter', 'dragOver', 'drop']) await page.mouse[step]({ x: 20, y: 15 }, data);
      await page.waitForSelector('#lamp');
      await page.browserContext().overridePermissions(site, []);
      expect(await page.evaluate('navigator.permissions.query({ name: "geolocation" }).then((s) => s.state)')).toBe(
        'denied',
      );
    });

    test('the accessibility tree has the properties of widgets, and a snapshot the order of layers', async () => {
      const page = await open();
      const layer = (z) => `style="position: relative; z-index: ${z}"`;
      await page.goto(
        at(`<div role="slider" aria-orientation="vertical" aria-keyshortcuts="s" ${layer(2)}>a</div><p ${layer(1)}>b`),
      );
      expect((await page.accessibility.snapshot()).children[0]).toMatchObject({
        orientation: 'vertical',
        keyshortcuts: 's',
      });
      const wishes = { computedStyles: [], includePaintOrder: true };
      const { documents, strings } = await (await page.createCDPSession()).send('DOMSnapshot.captureSnapshot', wishes);
      const [{ nodes, layout }] = documents;
      const orderOf = (name) =>
        layout.paintOrders[layout.nodeIndex.findIndex((index) => strings[nodes.nodeName[index]] === name)];
      expect([orderOf('BODY') < orderOf('P'), orderOf('P') < orderOf('DIV')]).toEqual([true, true]);
    });
  });
});

test('lb uploads a file that is larger than its script heap, and traces that', async () => {
  const server = await startLb({ heapMb: 32 });
  onTestFinished(() => server.close());
  const page = await (await puppeteer.connect({ browserURL: server.url })).newPage();
  const file = scratchFile('large.txt', `${'x'.repeat(40 * 2 ** 20)}y`);
  onTestFinished(() => fs.rmSync(file));
  await page.tracing.start();
  await page.goto(at('<form><input type="file" name="f"></form><script>0</script>'));
  await (await page.$('input')).uploadFile(file);
  const sent = await page.evaluate(async () => {
    const body = new FormData(document.forms[0]);
    return [await body.get('f').slice(-2).text(), await (await fetch('/upload', { method: 'POST', body })).text()];
  });
  expect(sent).toEqual(['xy', `${40 * 2 ** 20 + 1}`]);
  const names = JSON.parse(Buffer.from(await page.tracing.stop())).traceEvents.map(({ name }) => name);
  expect(names).toEqual(
    expect.arrayContaining(['RunTask', 'ParseHTML', 'EvaluateScript', 'ResourceFinish', 'MarkLoad']),
  );
});
