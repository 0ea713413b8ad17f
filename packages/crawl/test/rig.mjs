// A faulty site, a Redis server and lb's processes, for the tests and for bench/crawl.mjs.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const bin = path.join(import.meta.dirname, '../../../apps/cli/bin/lb.js');

export const redisProgram = ['redis-server', 'valkey-server'].find(
  (name) => spawnSync(name, ['--version']).status === 0,
);

export async function listen(handler) {
  const server = http.createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

const FAULTS = [
  (response) => response.socket.resetAndDestroy(),
  (response) => response.writeHead(429).end('Slow down'),
  (response) => response.writeHead(503).end('Later'),
  (response) => response.writeHead(200, { 'content-length': 999 }).write('<h1>Half', () => response.socket.destroy()),
  (response) => response.writeHead(200).write('<h1>Half'),
  () => 'no answer',
];

/** Pages 0 to `size - 1`, each with a link that a script adds. One page in `every` fails at first, in each way in turn. */
export function faultySite(size, every) {
  const failed = new Set();
  return listen(({ url }, response) => {
    const number = Number(/^\/p\/(\d+)$/.exec(url)?.[1] ?? size);
    if (number >= size) return response.writeHead(404).end();
    response.setHeader('content-type', 'text/html');
    if (number % every === every - 1 && !failed.has(number)) {
      failed.add(number);
      return FAULTS[Math.floor(number / every) % FAULTS.length](response);
    }
    const [first, ...others] = [1, 2, 3, 4].map((step) => (4 * number + step) % size);
    response.end(`<title>Page</title><h1>Page ${number}.</h1>${others.map((to) => `<a href="${to}#top">On</a>`).join('')}
      <script>document.body.append(Object.assign(document.createElement('a'), { href: '/p/${first}?utm_source=x' }))</script>`);
  });
}

export const linesOf = (file) =>
  fs
    .readFileSync(file, 'utf8')
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** How the output of a crawl of `faultySite` falls short of every page, whole, exactly once. */
export function shortfall(file, size) {
  const lines = linesOf(file);
  const whole = lines.filter(({ url, output }) => output?.includes(`Page ${url.split('/').at(-1)}.`));
  return { missing: size - new Set(whole.map(({ url }) => url)).size, extra: lines.length - size };
}

export async function untilLines(file, count) {
  while (!fs.existsSync(file) || fs.readFileSync(file, 'latin1').split('\n').length <= count)
    await sleep(count / 20 + 10);
}

export function startLb(args) {
  const child = spawn(process.execPath, [bin, ...args], { stdio: ['ignore', 'ignore', 'pipe'] });
  const started = once(child.stderr, 'data');
  let err = '';
  child.stderr.on('data', (chunk) => {
    err += chunk;
  });
  const ended = once(child, 'close').then(([code]) => ({ code, err }));
  return { pid: child.pid, started, ended, kill: (signal = 'SIGKILL') => child.kill(signal) && ended };
}

/** It keeps nothing on disk, so a restart loses all that it held. */
export async function startRedis(port) {
  if (port === undefined) {
    const free = await listen();
    free.close();
    return startRedis(new URL(free.origin).port);
  }
  const child = spawn(redisProgram, ['--bind', '127.0.0.1', '--port', port, '--save', '']);
  const failure = text(child.stderr);
  const ended = once(child, 'exit');
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (line) => /Ready to accept/.test(line) && resolve());
    ended.then(async () => reject(new Error(`Redis did not start: ${await failure}`)));
  });
  return { port, url: `redis://127.0.0.1:${port}`, kill: () => child.kill('SIGKILL') && ended };
}
