import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { inPage, serve, visit } from './site.js';

async function serveSockets(routes, onConnection) {
  const site = await serve(routes);
  const sockets = new WebSocketServer({ server: site.server, path: '/ws' });
  sockets.on('headers', (headers) => headers.push('set-cookie: socket=1')).on('connection', onConnection);
  onTestFinished(() => {
    for (const client of sockets.clients) client.terminate();
  });
  return site.origin;
}

test('a WebSocket carries cookies, text and bytes, and closes cleanly', async () => {
  const origin = await serveSockets({ '/': ['', { 'set-cookie': 'user=ada' }] }, (socket, { headers }) => {
    socket.send(`${headers.cookie} ${headers.origin}`);
    socket.on('message', (data, binary) => socket.send(data, { binary }));
  });
  const run = () =>
    new Promise((done) => {
      const [socket, seen] = [new WebSocket('/ws', ['chat']), []];
      socket.binaryType = 'arraybuffer';
      socket.onopen = () => ['é', new Uint8Array([1, 2])].map((data) => socket.send(data));
      socket.onmessage = ({ data }) => seen.push(data.byteLength ?? data) === 3 && socket.close(4000, 'bye');
      socket.onclose = ({ code, reason, wasClean }) =>
        done([seen, socket.protocol, code, reason, wasClean, document.cookie]);
    });
  expect(await (await visit(origin)).evaluate(run)).toEqual([
    [`user=ada ${origin}`, 'é', 2],
    'chat',
    4000,
    'bye',
    true,
    'user=ada; socket=1',
  ]);
});

test('a page with an open socket settles after its prompt messages', async () => {
  const script = `const socket = new WebSocket('/ws'); socket.onmessage = ({ data }) => document.body.append(data)`;
  const origin = await serveSockets({ '/': `<body><script>${script}</script>` }, (socket) => {
    setTimeout(() => socket.send('hello '), 30);
    socket.on('message', (data) => setTimeout(() => socket.send(`${data}`), 30));
  });
  const page = await visit(origin);
  expect(await page.view('text')).toBe('hello');
  await page.evaluate('socket.send("again")');
  expect(await page.view('text')).toBe('hello again');
});

test('a socket fails when the server, the policy or the allowed domains refuse it', async () => {
  let connections = 0;
  const routes = { '/strict': ['', { 'content-security-policy': "connect-src 'none'" }] };
  const origin = await serveSockets(routes, () => connections++);
  const connect = (url) =>
    new Promise((done) => {
      new WebSocket(url).onclose = ({ code }) => done(code);
    });
  const page = await visit(origin);
  expect(await page.evaluate(connect, '/other')).toBe(1006);
  expect(await page.evaluate(connect, `${origin.replace('127.0.0.1', 'localhost')}/ws`)).toBe(1006);
  expect(await (await visit(`${origin}/strict`)).evaluate(connect, '/ws')).toBe(1006);
  expect(connections).toBe(0);
});

test('EventSource parses events, resumes from the last id, and does not hold the page', async () => {
  const events = (request, response) => {
    const id = request.headers['last-event-id'];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (id) response.write(`event: again\ndata: after ${id}\n\n`);
    else response.end(': comment\r\nretry: 10\nid: 7\ndata: a\ndata:b\n\ndata: cut');
  };
  const run = () =>
    new Promise((done) => {
      const [source, seen] = [new EventSource('/events'), []];
      source.onmessage = ({ data }) => seen.push(data);
      source.addEventListener('again', ({ data }) => done([...seen, data, source.readyState]));
    });
  expect(await inPage(run, { '/events': events })).toEqual(['a\nb', 'after 7', 1]);
});
