import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, onTestFinished, test } from 'vitest';

const bin = path.join(import.meta.dirname, '../bin/lb.js');
const example = path.join(import.meta.dirname, '../../../examples/shop.html');
const html = { 'content-type': 'text/html' };
const pages = {
  '/': '<title>Home</title><h1>Lamps</h1><a href=/echo>Account</a>',
  '/late': '<script>setTimeout(() => { document.body.innerHTML = "<p id=late>Late" }, 20000)</script><body>',
  '/long': '<p>A line of text'.repeat(20_000),
  '/tall': '<p style="height: 5000px">Top<script>onscroll = () => { document.title = scrollY }</script>',
};
const server = http.createServer(({ url, headers }, response) => {
  if (url === '/echo')
    response.writeHead(200, html).end(`${headers.cookie} ${headers['x-key']} ${headers['user-agent']}`);
  else if (url === '/data') response.writeHead(200, { 'content-type': 'application/json' }).end('{"a":"<b>"}');
  else if (url === '/paper') response.writeHead(200, { 'content-type': 'application/pdf' }).end('%PDF');
  else if (url === '/archive') response.writeHead(200, { 'content-type': 'application/zip' }).end('PK');
  else if (url === '/endless') response.writeHead(200, html).write('<p>So far');
  else response.writeHead(pages[url] ? 200 : 404, html).end(pages[url] ?? 'No such lamp');
});
await once(server.listen(0, '127.0.0.1'), 'listening');
afterAll(() => void server.close());
const host = `127.0.0.1:${server.address().port}`;
const origin = `http://${host}`;

async function lb(args, input) {
  const child = spawn(bin, args);
  child.stdin.end(input);
  const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { out, err, code };
}

test.each([
  [[host], '- heading "Lamps" [level=1]\n- link "Account" [ref=e1] /echo'],
  [[origin, '--dump', 'markdown'], `# Lamps\n\n[Account](${origin}/echo)`],
  [[origin, '--dump', 'links'], `${origin}/echo\tAccount`],
  [[origin, '--dump', 'html', '--select', 'h1'], '<h1>Lamps</h1>'],
  [
    [origin, '--step', 'document.title', '--step', '-1', '--step', '({ a: [1] })', '--step', ''],
    'Home\n-1\n{"a":[1]}\nundefined',
  ],
  [
    [
      origin,
      '--step',
      'document.cookie = "a=1"',
      '--step',
      'location = "/echo"',
      '--dump',
      'text',
      '--header',
      'X-Key: k',
      '--user-agent',
      'me',
    ],
    'a=1\n/echo\na=1 k me',
  ],
  [[`${origin}/late`, '--wait-for', '#late'], '- text: Late'],
  [[`${origin}/data`, '--dump', 'text'], '{"a":"<b>"}'],
  [[`${origin}/tall`, '--viewport', '400x300', '--scroll', '2', '--step', 'document.title'], '600'],
  [['--file', example, '--no-js', '--no-layout', '--select', '.cards, h1'], '- heading "Lamps" [level=1]'],
])('prints case %#', async (args, output) => {
  expect(await lb(args)).toEqual({ out: `${output}\n`, err: '', code: 0 });
});

test.each([
  [['--dumb', origin], 2, 'unknown option --dumb'],
  [[origin, '--dump'], 2, '--dump needs a value'],
  [[origin, '--timeout', 'soon'], 2, '--timeout takes'],
  [[origin, '--select', 'a['], 2, "'a[' is not a valid selector"],
  [['http://'], 2, 'not a valid URL'],
  [[origin, '--select', 'video'], 1, "nothing matches 'video'"],
  [[origin, '--allow-domain', 'localhost'], 1, '127.0.0.1 is not an allowed domain'],
  [[`https://${host}`], 1, 'TLS fault'],
  [[`${origin}/paper`], 1, 'the PDF is damaged'],
  [[`${origin}/archive`], 1, 'application/zip'],
  [[origin, '--article', '--dump', 'html'], 2, '--article does not go with'],
  [[origin, '--links', 'top'], 2, '--links takes'],
  [['missing.html'], 1, 'no such file'],
  [[origin, '--step', 'throw new Error("a\\nb")'], 1, 'a b'],
])('names the cause of fault %# in one line', async (args, code, cause) => {
  const result = await lb(args);
  expect(result).toEqual({ out: '', err: expect.stringContaining(cause), code });
  expect(result.err).toMatch(/^lb: .*\n$/);
});

const NOT_FOUND = { code: 'HTTP_STATUS', message: 'the server answered with status 404' };

test('an error page and an unfinished page are read, with a warning', async () => {
  expect(await lb([`${origin}/gone`])).toEqual({
    out: '- text: No such lamp\n',
    err: expect.stringContaining('404'),
    code: 0,
  });
  expect(await lb([`${origin}/endless`, '--timeout', '1'])).toEqual({
    out: '- text: So far\n',
    err: expect.stringContaining('out of time'),
    code: 0,
  });
  const { out, err } = await lb([`${origin}/gone`, '--dump', 'json', '--quiet']);
  expect([JSON.parse(out), err]).toMatchObject([
    { status: 404, sizes: { requests: 1, bytes: 12 }, warnings: [NOT_FOUND] },
    '',
  ]);
});

test('a batch takes a list as people save it, and a bad line costs only itself', async () => {
  const list = Buffer.from(`\ufeff# lamps\r\n\r\n  ${host}/ # home\r\nhttp://[bad\r\n"${origin}/gone"`, 'utf16le');
  const { out, code } = await lb(['--batch', '-', '--concurrency', '1', '--dump', 'text'], list);
  expect([
    code,
    ...out
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ]).toEqual([
    0,
    { url: `${host}/`, ok: true, status: 200, output: 'Lamps\nAccount' },
    { url: 'http://[bad', ok: false, error: { code: 'BAD_URL', message: "'http://[bad' is not a valid URL" } },
    { url: `${origin}/gone`, ok: true, status: 404, output: 'No such lamp', warnings: [NOT_FOUND] },
  ]);
});

test('the bundle loads a plugin on both threads', async () => {
  const plugin =
    'data:text/javascript,export default { request: (r) => ({ ...r, url: r.url + "gone" }), tree: (t) => [...t, "!"] }';
  expect((await lb([origin, '--plugin', plugin])).out).toBe('- text: No such lamp\n- text: !\n');
});

test('a closed pipe ends quietly', async () => {
  const child = spawn(bin, [`${origin}/long`]);
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, 'close')])).toEqual(['', [0, null]]);
});

test('a recorded run gives the same bytes by --replay and by lb replay, and others when live', async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-replay-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const file = path.join(folder, 'run.lbr');
  const task = [origin, '--step', '[Date.now(), Math.random()]', '--dump', 'text'];
  const { out } = await lb([...task, '--record', file]);
  expect(out).toMatch(/^\[\d+,0\.\d+\]\nLamps/);
  expect(await lb([...task, '--replay', file])).toEqual({ out, err: '', code: 0 });
  expect(await lb(['replay', file, '--quiet'])).toEqual({ out, err: '', code: 0 });
  const live = await lb(['replay', file, '--live']);
  expect([live.out === out, live.out.endsWith(out.slice(out.indexOf('\n'))), live.code]).toEqual([false, true, 0]);
  fs.truncateSync(file, 100);
  expect(await lb(['replay', file])).toEqual({ out: '', err: `lb: ${file} is cut short\n`, code: 1 });
});

test('--trace writes the request and each stage as trace events, and changes no output', async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-trace-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const file = path.join(folder, 'trace.json');
  expect(await lb([`${origin}/tall`, '--trace', file])).toEqual(await lb([`${origin}/tall`]));
  const names = JSON.parse(fs.readFileSync(file, 'utf8')).traceEvents.map(({ name }) => name);
  expect(names).toEqual(
    expect.arrayContaining([`${origin}/tall`, 'parse', `script: ${origin}/tall`, 'style', 'layout', 'semantic']),
  );
});
