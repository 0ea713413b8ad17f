import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';

const get = (url) => `fetch('${url}').then((response) => response.text(), () => 'failed')`;

export function network({ open, newContext }) {
  test('a mock stands in for the whole network', async () => {
    const mock = {
      'http://127.0.0.1:8111/': '<h1>Mock</h1>',
      'http://127.0.0.1:8111/api': ({ method }) => ({ body: method }),
    };
    const page = await newContext({ network: { mock } }).newPage();
    await page.goto('http://127.0.0.1:8111/');
    expect([await page.view('text'), await page.evaluate(get('/api')), await page.evaluate(get('/other'))]).toEqual([
      'Mock',
      'GET',
      'failed',
    ]);
  });

  test('routes answer, change, block and pass on requests, until they are removed', async () => {
    const { page, context } = await open('', { '/a': 'real', '/b': 'real' });
    context.route('**/a', { json: { from: 'context' } });
    expect(await page.evaluate(get('/a?x=1'))).toBe('{"from":"context"}');
    page.route(/\/a$/, async (route) => route.fulfill({ body: `${(await route.fetch()).body}!` }));
    page.route('/a', () => 'decides nothing');
    page.route('/echo', (route) => route.continue({ headers: { ...route.request.headers, 'X-Agent': 'yes' } }));
    page.blockRequests(['**/b']);
    expect([await page.evaluate(get('/a')), await page.evaluate(get('/b'))]).toEqual(['real!', 'failed']);
    expect(JSON.parse(await page.evaluate(get('/echo'))).headers['x-agent']).toBe('yes');
    page.unroute();
    context.unroute('**/a');
    expect([await page.evaluate(get('/a')), await page.evaluate(get('/b'))]).toEqual(['real', 'real']);
  });

  test('requests are blocked by kind', async () => {
    const { page } = await open('<script src=/a.js></script>', { '/a.js': 'document.title = "ran"' });
    page.blockRequests({ types: ['script'] });
    await page.reload();
    expect(await page.title()).toBe('');
    expect(page.requests().at(-1)).toMatchObject({ type: 'script', failure: expect.any(String) });
  });

  test('allowedDomains covers redirects, subresources and sockets', async () => {
    const hits = [];
    const { page, origin } = await open('', {
      '/away': (request, response) =>
        response.writeHead(302, { location: `http://localhost:${request.socket.localPort}/hit` }).end(),
      '/hit': (request, response) => response.end(`${hits.push(request.url)}`),
    });
    const other = origin.replace('127.0.0.1', 'localhost');
    await page.evaluate(
      (url) =>
        Promise.all(
          [Object.assign(new Image(), { src: url }), new WebSocket(url)].map(
            (each) => new Promise((failed) => (each.onerror = failed)),
          ),
        ),
      `${other}/hit`,
    );
    await expect(page.goto(`${origin}/away`)).rejects.toMatchObject({ code: 'DOMAIN_NOT_ALLOWED' });
    expect(hits).toEqual([]);
  });

  test('traffic is exported as HAR 1.2', async () => {
    const moved = (_, response) => response.writeHead(302, { location: '/new?a=1' }).end();
    const { page, context, origin } = await open('', { '/old': moved, '/new': 'New' }, { har: true });
    await page.evaluate(`fetch('/old', { method: 'POST', body: 'sent' }).then((response) => response.text())`);
    const { log } = page.har();
    expect(log.version).toBe('1.2');
    expect(log.entries.filter(({ request }) => !request.url.endsWith('.ico')).slice(1)).toMatchObject([
      {
        request: { method: 'POST', url: `${origin}/old`, postData: { text: 'sent' } },
        response: { status: 302, redirectURL: '/new?a=1' },
      },
      {
        request: { method: 'GET', queryString: [{ name: 'a', value: '1' }] },
        response: { status: 200, content: { text: 'New', size: 3 } },
      },
    ]);
    expect(context.har()).toEqual({ log });
  });

  test('a download is part of the effect, and can be saved', async () => {
    const file = ['a,b', { 'content-type': 'text/csv', 'content-disposition': 'attachment; filename="report.csv"' }];
    const { page } = await open('<a href=/file>Export</a>', { '/file': file });
    const { downloads, navigation } = await page.click('a');
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-download-'));
    onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    await downloads[0].saveAs(path.join(folder, downloads[0].name));
    expect([fs.readFileSync(path.join(folder, 'report.csv'), 'utf8'), navigation]).toEqual(['a,b', null]);
  });
}
