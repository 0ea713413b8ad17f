import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http2 from 'node:http2';
import https from 'node:https';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { liveTransport } from '@lb/net';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from './support.js';

const ANSWER = 'HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok';

function sender(options = {}) {
  const transport = liveTransport(options);
  onTestFinished(() => transport.close());
  return async (url, request = {}, signal = new AbortController().signal) => {
    const { body } = await transport.send({ url, method: 'GET', headers: [], body: null, ...request }, signal);
    return text(body);
  };
}

/** A server that gives each request the same answer. `heard` has what came on each connection. */
async function listenRaw(answer = ANSWER) {
  const [heard, sockets] = [[], []];
  const server = net.createServer((socket) => {
    const at = heard.push('') - 1;
    sockets.push(socket.on('error', () => socket.destroy()));
    socket.on('data', (bytes) => {
      heard[at] += bytes;
      socket.write(answer);
    });
  });
  return { origin: await listen(null, server), heard, sockets };
}

test('a request is written with its host and the true length of its body', async () => {
  const { origin, heard } = await listenRaw();
  const send = sender();
  await send(`${origin}/a?b`, { method: 'POST', headers: [['X-A', '1']], body: Buffer.from('four') });
  await send(origin, {
    method: 'PUT',
    headers: [
      ['Host', 'a.test'],
      ['Connection', 'close'],
    ],
  });
  await send(origin, { headers: [['content-length', '9']] });
  const host = `host: ${new URL(origin).host}`;
  expect(heard).toEqual([
    `POST /a?b HTTP/1.1\r\n${host}\r\nconnection: keep-alive\r\nX-A: 1\r\ncontent-length: 4\r\n\r\nfour` +
      'PUT / HTTP/1.1\r\nhost: a.test\r\nconnection: close\r\ncontent-length: 0\r\n\r\n',
    `GET / HTTP/1.1\r\n${host}\r\nconnection: keep-alive\r\n\r\n`,
  ]);
});

test.each([
  ['a line break in a value', { headers: [['x', '1\r\nx-other: 2']] }],
  ['a character that is cut down to a line feed', { headers: [['x', '1\u010a']] }],
  ['a colon in a name', { headers: [['x: 1', '2']] }],
  ['a space in its method', { method: 'GET /other' }],
  ['its own framing', { headers: [['Transfer-Encoding', 'chunked']] }],
  [
    'two hosts',
    {
      headers: [
        ['host', 'a.test'],
        ['Host', 'b.test'],
      ],
    },
  ],
  ['a false length', { method: 'POST', headers: [['content-length', '1']], body: Buffer.from('four') }],
])('a request with %s is not sent', async (_, request) => {
  const { origin, heard } = await listenRaw();
  await expect(sender()(origin, request)).rejects.toMatchObject({ code: 'BAD_REQUEST' });
  expect(heard).toEqual([]);
});

test('what a server sends to an idle connection answers no later request', async () => {
  const { origin, sockets } = await listenRaw();
  const send = sender();
  await send(origin);
  sockets[0].write(ANSWER.replace('ok', 'no'));
  await once(sockets[0], 'close');
  expect([await send(origin, { method: 'POST' }), sockets.length]).toEqual(['ok', 2]);
});

test('a connection is not kept when its server is about to close it', async () => {
  const { origin, sockets } = await listenRaw(ANSWER.replace('OK', 'OK\r\nKeep-Alive: timeout=1'));
  const send = sender();
  expect([await send(origin), await send(origin), sockets.length]).toEqual(['ok', 'ok', 2]);
});

test('a request that is cancelled ends its connection, and a large body arrives whole on the next', async () => {
  const large = 'abcdefgh'.repeat(1 << 20);
  const cancel = new AbortController();
  const closings = [];
  const origin = await listen((request, response) => {
    if (request.url === '/large') return response.end(large);
    closings.push(once(request.socket, 'close'));
    cancel.abort();
  });
  const send = sender();
  await expect(send(origin, {}, cancel.signal)).rejects.toMatchObject({ code: 'ABORTED' });
  expect(await Promise.all(closings)).toHaveLength(1);
  expect((await send(`${origin}/large`)) === large).toBe(true);
});

test('requests reuse a connection in HTTP/2, and go on in HTTP/1 when the host ceases to offer it', async () => {
  const subject = '-subj /CN=lb -addext subjectAltName=IP:127.0.0.1';
  const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - ${subject}`;
  const pem = execFileSync('openssl', command.split(' '), { encoding: 'utf8', stdio: 'pipe' });
  const tell = (request, response) => response.end(request.httpVersion);
  const [newer, older] = [http2.createSecureServer, https.createServer].map((make) =>
    make({ key: pem, cert: pem }, tell),
  );
  const sockets = [];
  let server = newer;
  const door = net.createServer((socket) => {
    sockets.push(socket);
    server.emit('connection', socket);
  });
  const origin = (await listen(null, door)).replace('http', 'https');
  const send = sender({ ca: pem.slice(pem.indexOf('-----BEGIN CERT')) });
  expect([await send(origin), await send(origin), sockets.length]).toEqual(['2.0', '2.0', 1]);

  server = older;
  sockets[0].destroy();
  await sleep(100);
  const post = () => send(origin, { method: 'POST' });
  expect([await post(), await post(), sockets.length]).toEqual(['1.1', '1.1', 2]);
});
