import { expect, test } from 'vitest';
import { inPage, open, serve } from './site.js';

const ask = `<script>
  const ask = (url, options) => new Promise((done) => {
    const worker = new Worker(url, options);
    worker.onmessage = ({ data }) => done(data);
    worker.onerror = (event) => { event.preventDefault(); done('error: ' + event.message); };
    worker.postMessage(20);
  });
  const blobOf = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
</script>`;

test('classic, module and blob workers run apart from the window, and report errors', async () => {
  const routes = {
    '/': ask,
    '/classic.js':
      'importScripts("add.js"); onmessage = ({ data }) => postMessage([add(data), typeof document, name, location.pathname]);',
    '/add.js': 'function add(n) { return n + 1; }',
    '/module.js':
      'import two from "./two.js"; onmessage = async ({ data }) => postMessage([data + two, (await fetch("two.js")).status]);',
    '/two.js': 'export default 2',
  };
  const run = `Promise.all([
    ask('classic.js', { name: 'w' }), ask('module.js', { type: 'module' }), ask('missing.js'),
    ask(blobOf('throw new Error("no")')), ask(blobOf('setTimeout(() => { postMessage(1e3.toLocaleString()); close(); }, 9)')),
  ])`;
  expect(await inPage(run, routes)).toEqual([
    [21, 'undefined', 'w', '/classic.js'],
    [22, 200],
    'error: undefined',
    'error: Uncaught Error: no',
    '1,000',
  ]);
});

test('a worker comes from the same origin, and only where the policy allows', async () => {
  const other = await serve({ '/w.js': 'postMessage(1)', '/secret': 'secret' });
  const { page } = await open({
    '/': [ask, { 'content-security-policy': "worker-src 'self'" }],
    '/moved.js': (_, response) => response.writeHead(302, { location: `${other.origin}/w.js` }).end(),
    '/import.js': `try { importScripts('${other.origin}/secret'); } catch (error) { postMessage(error.name); }`,
    '/strict.js': [
      'fetch("/").then(() => postMessage("ok"), () => postMessage("blocked"))',
      { 'content-security-policy': "connect-src 'none'" },
    ],
  });
  const run = `Promise.all([
    ask('${other.origin}/w.js').catch((error) => error.name), ask('moved.js'), ask(blobOf('postMessage(1)')), ask('import.js'), ask('strict.js'),
  ])`;
  expect(await page.evaluate(run)).toEqual([
    'SecurityError',
    'error: undefined',
    'error: undefined',
    'NetworkError',
    'blocked',
  ]);
});

test('a terminated worker stops', async () => {
  const run = `new Promise((done) => {
    let count = 0;
    const worker = new Worker(blobOf('setInterval(() => postMessage(0), 10)'));
    worker.onmessage = () => ++count === 3 && worker.terminate();
    setTimeout(() => done(count), 500);
  })`;
  expect(await inPage(run, { '/': ask })).toBe(3);
});

test('a message keeps the holes and cycles of arrays, and a port moves only once', async () => {
  const run = () => {
    const [dense, sparse] = [[1, undefined], Object.assign(Array(2), { 1: 'a', extra: true })];
    dense.push(dense);
    const [first, second] = structuredClone([dense, sparse]);
    const { port1 } = new MessageChannel();
    structuredClone(port1, { transfer: [port1] });
    try {
      return structuredClone(port1, { transfer: [port1] });
    } catch (error) {
      return [first.constructor === Array, first[2] === first, Object.keys(first), Object.keys(second), error.name];
    }
  };
  expect(await inPage(run)).toEqual([true, true, ['0', '1', '2'], ['1', 'extra'], 'DataCloneError']);
});

test('frames share a shared worker, which outlives the frame that started it', async () => {
  const connect = `<script>
    const { port } = new SharedWorker('/count.js', 'counter');
    count = () => new Promise((done) => { port.onmessage = ({ data }) => done(data); port.postMessage(0); });
  </script>`;
  const routes = {
    '/': '<iframe src=/frame></iframe>',
    '/frame': connect,
    '/count.js':
      'let n = 0; onconnect = ({ ports: [port] }) => { port.onmessage = () => port.postMessage(name + ++n); };',
  };
  const run = async () => {
    const first = await frames[0].count();
    const second = document.body.appendChild(Object.assign(document.createElement('iframe'), { src: '/frame' }));
    await new Promise((done) => second.addEventListener('load', done));
    document.querySelector('iframe').remove();
    const missing = await new Promise((done) => new SharedWorker('/missing.js').addEventListener('error', done));
    return [first, await second.contentWindow.count(), missing.type];
  };
  expect(await inPage(run, routes)).toEqual(['counter1', 'counter2', 'error']);
});
