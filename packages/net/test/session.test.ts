import { execFileSync } from 'node:child_process';
import http from 'node:http';
import http2 from 'node:http2';
import net from 'node:net';
import zlib from 'node:zlib';
import { createRequest, liveTransport, recordingTransport, replayTransport, Session } from '@lb/net';
import { CookieJar, CookieReplica } from '@lb/net/cookies';
import { expect, test } from 'vitest';
import { echo, from, listen, open } from './support.js';

test('a redirect carries cookies and the fragment, and turns a POST into a GET', async () => {
  const origin = await listen((request, response) =>
    request.url === '/'
      ? response.writeHead(302, { location: '/in', 'set-cookie': ['a=1', 'b=2'] }).end()
      : echo(request, response),
  );
  const { url, redirected, text } = await open()(`${origin}/#top`, { method: 'POST', body: Buffer.from('x') });
  expect([url, redirected]).toEqual([`${origin}/in#top`, true]);
  expect(JSON.parse(text)).toMatchObject({ method: 'GET', cookie: 'a=1; b=2', 'sec-fetch-site': 'none' });
});

test("the user's credentials do not follow a redirect to another origin", async () => {
  const other = await listen(echo);
  const origin = await listen((request, response) =>
    response.writeHead(302, { location: `${other}/${request.headers.authorization}` }).end(),
  );
  const seen = JSON.parse((await open({ headers: { Authorization: 'key', 'X-Trace': '1' } })(origin)).text);
  expect([seen.url, seen.authorization, seen['x-trace']]).toEqual(['/key', undefined, '1']);
});

test.each([
  ['gzip', zlib.gzipSync],
  ['deflate', zlib.deflateSync],
  ['deflate', zlib.deflateRawSync],
  ['br', zlib.brotliCompressSync],
])('decodes %s, up to the size limit', async (coding, compress) => {
  const origin = await listen((_, response) =>
    response.writeHead(200, { 'content-encoding': coding }).end(compress('lamp'.repeat(1e5))),
  );
  expect((await open()(origin)).text).toHaveLength(4e5);
  await expect(open({ maxBodyBytes: 1e5 })(origin)).rejects.toMatchObject({ code: 'BODY_LIMIT' });
});

test('the cache serves fresh responses and revalidates stale ones', async () => {
  const log = [];
  const origin = await listen(({ url, headers }, response) => {
    const status = headers['if-none-match'] ? 304 : 200;
    log.push(`${url} ${status}`);
    response.writeHead(status, { etag: '"1"', 'cache-control': url.slice(1) }).end('body');
  });
  const get = open({ connections: 1 });
  for (const path of ['max-age=60', 'no-cache', 'no-store'].flatMap((each) => [each, each])) {
    expect((await get(`${origin}/${path}`)).text).toBe('body');
  }
  expect(log.join()).toBe('/max-age=60 200,/no-cache 200,/no-cache 304,/no-store 200,/no-store 200');
});

test('requests to a host wait their turn, and a cancelled one gives its turn up', async () => {
  let [running, most] = [0, 0];
  const origin = await listen((request, response) => {
    if (request.url === '/held') return;
    most = Math.max(most, ++running);
    setTimeout(() => response.end(String(running--)), 20);
  });
  const get = open({ connections: 3 });
  const held = Array.from({ length: 4 }, () =>
    get(`${origin}/held`, {}, AbortSignal.timeout(50)).catch(({ code }) => code),
  );
  await Promise.all(Array.from({ length: 9 }, () => get(origin)));
  expect([most, new Set(await Promise.all(held))]).toEqual([3, new Set(['ABORTED'])]);
});

test('a GET on a connection that the peer closed is retried, and a POST is not', async () => {
  const used = new WeakSet();
  const origin = await listen(({ socket }, response) =>
    used.has(socket) ? socket.destroy() : used.add(socket) && response.end('ok'),
  );
  const get = open();
  await Promise.all(Array.from({ length: 6 }, () => get(origin)));
  for (let round = 0; round < 4; round++) expect((await get(origin)).text).toBe('ok');
  let posts = 0;
  const closing = await listen(({ socket }) => ++posts && socket.destroy());
  await expect(get(closing, { method: 'POST' })).rejects.toMatchObject({ code: 'CONNECTION_FAILED' });
  expect(posts).toBe(1);
});

test('CORS: simple requests, preflights, credentials and exposed headers', async () => {
  const methods = [];
  const api = await listen((request, response) => {
    methods.push(request.method);
    if (request.url === '/open') response.setHeader('access-control-allow-origin', '*');
    response.setHeader('access-control-allow-headers', 'x-key').setHeader('x-secret', '1');
    echo(request, response);
  });
  const get = open({ allowPrivateNetwork: true });
  const page = 'http://shop.test';
  const { type, headers, text } = await get(`${api}/open`, from(page, { headers: [['X-Key', '1']] }));
  expect([type, methods, Object.fromEntries(headers)['x-secret']]).toEqual(['cors', ['OPTIONS', 'GET'], undefined]);
  expect(JSON.parse(text)).toMatchObject({ origin: page, referer: `${page}/`, 'sec-fetch-site': 'cross-site' });
  for (const [path, init] of [
    ['closed', {}],
    ['open', { credentials: 'include' }],
    ['open', { method: 'PUT' }],
  ]) {
    await expect(get(`${api}/${path}`, from(page, init))).rejects.toMatchObject({ code: 'CORS' });
  }
  expect(methods).not.toContain('PUT');
  expect((await get(`${api}/closed`, from(page, { mode: 'no-cors' }))).type).toBe('opaque');
});

test('each fault is named', async () => {
  const origin = await listen(({ url }, response) => {
    if (url === '/gzip') return response.writeHead(200, { 'content-encoding': 'gzip' }).end('not gzip');
    response
      .writeHead(302, {
        location: { '/file': import.meta.url, '/away': origin.replace('127.0.0.1', 'localhost') }[url] ?? url,
      })
      .end();
  });
  const gone = net.createServer();
  const closed = await listen(null, gone);
  gone.close();
  const get = open({ allowedDomains: ['127.0.0.1'] });
  const code = (url, init) => get(url, init).catch((error) => error.code);
  expect(await code(`${origin}/loop`)).toBe('REDIRECT');
  expect(await code(`${origin}/file`)).toBe('REDIRECT');
  expect(await code(`${origin}/away`)).toBe('DOMAIN_NOT_ALLOWED');
  expect(await code(`${origin}/gzip`)).toBe('BAD_RESPONSE');
  expect(await code(closed)).toBe('CONNECTION_REFUSED');
  expect(await code(origin.replace('http', 'https'))).toBe('TLS');
  expect(await code(import.meta.url, from(origin, { mode: 'no-cors', destination: 'script' }))).toBe('BLOCKED');
  expect(await code(`${import.meta.url}.missing`)).toBe('FILE');
  expect((await get(import.meta.url)).text).toContain('each fault is named');
  expect((await get('data:;base64,bGFtcA==')).text).toBe('lamp');
});

test('HTTP/2, directly and through a proxy', async () => {
  const subject = '-subj /CN=lb -addext subjectAltName=IP:127.0.0.1';
  const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - ${subject}`;
  const pem = execFileSync('openssl', command.split(' '), { encoding: 'utf8', stdio: 'pipe' });
  const server = http2.createSecureServer({ key: pem, cert: pem, allowHTTP1: true }, (request, response) =>
    response.end(request.httpVersion),
  );
  const origin = (await listen(null, server)).replace('http', 'https');
  const ca = pem.slice(pem.indexOf('-----BEGIN CERT'));
  expect((await open({ live: { ca } })(origin)).text).toBe('2.0');
  await expect(open()(origin)).rejects.toThrow(/TLS fault.*self-signed/);

  const tunnels = [];
  const relay = http.createServer(echo).on('connect', ({ url }, socket) => {
    tunnels.push(`https://${url}`);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(net.connect(server.address().port, '127.0.0.1')).pipe(socket);
  });
  const proxy = await listen(null, relay);
  const get = open({ live: { ca, proxy } });
  expect([(await get(origin)).status, tunnels]).toEqual([200, [origin]]);
  expect(JSON.parse((await get(`${proxy}/a`)).text)).toMatchObject({ url: `${proxy}/a`, 'sec-fetch-mode': 'navigate' });
});

test('a recording replays without the network', async () => {
  const origin = await listen(echo);
  const [log, live] = [[], liveTransport()];
  const { text } = await open({ transport: recordingTransport(live, log) })(origin);
  await live.close();
  const replay = open({ transport: replayTransport(log) });
  expect((await replay(origin)).text).toBe(text);
  await expect(replay(origin)).rejects.toMatchObject({ code: 'NO_RESPONSE' });
});

test('cookies keep to their domain, path, scheme and site, and out of scripts', () => {
  const jar = new CookieJar();
  const url = new URL('https://www.shop.co.uk/a/b');
  const lines = [
    'host=1',
    'wide=1; Domain=shop.co.uk; Path=/',
    'suffix=1; Domain=co.uk',
    'hidden=1; HttpOnly; SameSite=Strict',
    'any=1; Secure; SameSite=None',
    '__Host-bad=1; Secure',
    'old=1; Max-Age=0',
  ];
  for (const line of lines) jar.store(url, line, 'same-site');
  jar.write(url.href, 'hidden=2');
  expect(jar.header(url, () => 'same-site')).toBe('host=1; hidden=1; any=1; wide=1');
  expect(jar.header(url, () => 'lax')).toBe('host=1; any=1; wide=1');
  expect(jar.read(url.href, 'https://other.co.uk/')).toBe('any=1');
  expect(jar.read('http://www.shop.co.uk/a')).toBe('host=1; wide=1');
  expect(jar.read('https://shop.co.uk/a')).toBe('wide=1');
});

test('a cookie that was stored as text is sent as UTF-8', () => {
  const jar = new CookieJar();
  jar.put({ name: 'имя', value: '1', domain: 'shop.test', path: '/', expires: null, sameSite: 'lax' });
  expect(jar.header(new URL('http://shop.test/'), () => 'same-site')).toBe(Buffer.from('имя=1').toString('latin1'));
});

test("a replica keeps its own write over the session's earlier one", () => {
  const sent = [];
  const replica = new CookieReplica([], (cookie) => sent.push(cookie));
  replica.write('http://shop.test/', 'a=é');
  replica.receive({ ...sent[0], value: 'earlier' }, false);
  expect(replica.read('http://shop.test/')).toBe('a=é');
  replica.receive(sent[0], true);
  replica.receive({ ...sent[0], value: 'later' }, false);
  expect(replica.read('http://shop.test/')).toBe('a=later');
});

test('responses that are asked for once do not push a reused one out of the cache, or pile up in it', async () => {
  const asked = [];
  const origin = await listen(({ url }, response) => {
    asked.push(url);
    response.setHeader('cache-control', 'max-age=600').end('body');
  });
  const get = open();
  for (const path of ['shared', 'shared', ...Array(1001).keys()]) await get(`${origin}/${path}`);
  asked.length = 0;
  for (const path of ['shared', 1000, 0]) await get(`${origin}/${path}`);
  expect(asked).toEqual(['/0']);
});

test('a page that a service worker serves has no more reach than one from the network', async () => {
  const sent = [];
  const transport = {
    async send({ url, isPublicOnly = false }) {
      sent.push([url, isPublicOnly]);
      return { status: 200, statusText: 'OK', headers: [], body: [] };
    },
  };
  const session = new Session({ transport });
  const shop = { initiator: 'https://shop.test/', origin: 'https://shop.test' };
  await expect(session.admit(createRequest('http://localhost/', shop))).rejects.toMatchObject({
    code: 'PRIVATE_NETWORK',
  });
  await session.admit(createRequest('https://shop.test/'));
  await session.fetch(createRequest('http://localhost/redirected', { earlierUrls: ['https://shop.test/'] }));
  await session.fetch(createRequest('https://other.test/', shop));
  await session.fetch(createRequest('https://shop.test/own', shop));
  expect(sent).toEqual([
    ['http://localhost/redirected', true],
    ['https://other.test/', true],
    ['https://shop.test/own', false],
  ]);
});
