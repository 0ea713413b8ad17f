import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../../packages/core/test/scratch.js';
import { serve } from '../../../packages/core/test/server.js';
import { listenAsProxy } from '../../../packages/net/test/support.js';
import { run, start } from './run.js';

test('a session that idled out keeps its restrictions and its recording, and says what it lost', async () => {
  const home = scratchFolder();
  const lb = (...args) => run(args, { LB_HOME: home });
  onTestFinished(() => lb('close'));
  const { origin } = await serve({ '/': '<input type=file>' });
  const elsewhere = origin.replace('127.0.0.1', 'localhost');
  const [recording, upload] = ['run.lbr', 'note.txt'].map((name) => path.join(home, name));
  fs.writeFileSync(upload, 'Note');
  const options = ['--allow-domain', '127.0.0.1', '--upload-dir', home, '--header', 'Authorization: TOKEN'];
  await lb('open', origin, ...options, '--record', recording, '--idle', '1');
  await vi.waitFor(() => expect(fs.existsSync(recording)).toBe(true), 20_000);
  expect(fs.readFileSync(path.join(home, 'sockets/default.json'), 'utf8')).not.toContain('TOKEN');

  const loss =
    'the session ended after 1 idle seconds, and has lost its tabs, checkpoints, cookies and storage, and --header, --record; it keeps --allow-domain, --upload-dir';
  expect(await lb('snapshot')).toMatchObject({ code: 1, err: expect.stringContaining(loss) });
  const refused = await lb('open', elsewhere, '--idle', '60');
  expect([refused.code, refused.err.split('\n')]).toEqual([
    1,
    [`lb: warning: ${loss} until lb close`, expect.stringContaining('not an allowed domain'), ''],
  ]);
  expect(await lb('open', origin)).toMatchObject({ code: 0, err: '' });
  expect((await lb('call', 'file_upload', JSON.stringify({ target: 'input', paths: [upload] }))).code).toBe(0);
  await lb('close');
  expect(await lb('open', elsewhere)).toMatchObject({ code: 0, err: '' });
});

test("a session's credentials stay with the origin that it was opened on", async () => {
  const home = scratchFolder();
  const lb = (...args) => run(args, { LB_HOME: home });
  onTestFinished(() => lb('close'));
  const tell = { '/': ({ headers }, response) => response.end(`Got ${headers.authorization}`) };
  const [mine, theirs, header] = [await serve(tell), await serve(tell), ['--header', 'Authorization: TOKEN']];
  expect((await lb('open', mine.origin, ...header)).out).toContain('Got TOKEN');
  expect((await lb('open', theirs.origin)).out).toContain('Got undefined');
  expect(await lb('open', theirs.origin, ...header)).toMatchObject({
    code: 2,
    err: expect.stringContaining(mine.origin),
  });
  expect((await lb('open', mine.origin, ...header)).out).toContain('Got TOKEN');
});

test('a session that comes back remembers its public page, and where its certificate goes', async () => {
  const home = scratchFolder();
  const lb = (...args) => run(args, { LB_HOME: home });
  onTestFinished(() => lb('close'));
  const [{ proxy }, pem] = [await listenAsProxy(), path.join(home, 'ada.pem')];
  const command = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=ada';
  fs.writeFileSync(pem, execFileSync('openssl', command.split(' '), { stdio: 'pipe' }));
  expect((await lb('open', 'http://shop.test', '--proxy', proxy, '--client-cert', pem, '--idle', '1')).code).toBe(0);
  await vi.waitFor(() => expect(fs.existsSync(path.join(home, 'sockets/default'))).toBe(false), 20_000);
  expect((await lb('open', 'http://wiki.internal', '--idle', '60')).err).toContain(
    'wiki.internal is a private address',
  );
  expect((await lb('open', 'http://other.test', '--client-cert', pem)).err).toContain('are for http://shop.test');
});

test('a verb whose client has gone sends nothing afterwards', async () => {
  const env = { LB_HOME: scratchFolder() };
  onTestFinished(() => run(['close'], env));
  const [typed, sent] = [vi.fn(), vi.fn()];
  const { origin } = await serve({
    '/': `<input id=a oninput="fetch('/typed')"><input id=b oninput="fetch('/sent')">`,
    '/typed': (_, response) => typed(response),
    '/sent': (_, response) => sent(response.end()),
  });
  await run(['open', origin], env);
  const fields = ['#a', '#b'].map((target) => ({ target, value: '1' }));
  const client = start(['call', 'fill_form', JSON.stringify({ fields })], env);
  await vi.waitFor(() => expect(typed).toHaveBeenCalled(), 20_000);
  client.kill('SIGKILL');
  await once(client, 'exit');
  await sleep(200);
  typed.mock.calls[0][0].end();
  expect((await run(['get', 'url'], env)).out).toContain(origin);
  expect(sent).not.toHaveBeenCalled();
});

test('the verbs drag, hover, double-click, type and upload, and take a printed line as their target', async () => {
  const home = scratchFolder();
  const lb = (...args) => run(args, { LB_HOME: home });
  onTestFinished(() => lb('close'));
  const { origin } = await serve({
    '/': `<ul><li draggable=true ondblclick="note.focus()">Lamp</li><li ondragover="return false" ondrop="log.append(' dropped')">Bin</li></ul>
      <h1 onmouseenter="log.append(' hovered')">Files</h1><input id=note><input type=file aria-label=File onchange="log.append(' ', files[0].name)">
      <div role=log id=log>Log:</div>`,
  });
  fs.writeFileSync(path.join(home, 'note.txt'), 'Note');
  await lb('open', origin, '--upload-dir', home);
  await lb('drag', '  - listitem: Lamp', '- listitem: Bin');
  await lb('hover', '- heading "Files" [level=1]');
  await lb('dblclick', 'listitem "Lamp"');
  await lb('type', '- milk');
  await lb('upload', 'button "File"', 'note.txt');
  expect((await lb('get', 'value', '#note')).out).toBe('- milk\n');
  expect((await lb('get', 'text', 'log')).out).toContain('Log: dropped hovered note.txt');
  expect((await lb('snapshot', '- list')).out).toMatch(/- list\n.*Lamp\n.*Bin\n<\/page>/);
});

test('as on Windows, a session listens on a pipe that a note names, and a dead one is replaced', async () => {
  const home = scratchFolder();
  const preload = path.join(home, 'windows.cjs');
  // Elsewhere a pipe's name is that of a socket in the working folder.
  fs.writeFileSync(preload, `Object.defineProperty(process, 'platform', { value: 'win32' });`);
  const lb = async (...args) => {
    const child = start(args, { LB_HOME: home, NODE_OPTIONS: `--require ${JSON.stringify(preload)}` }, { cwd: home });
    return Buffer.concat(await child.stdout.toArray()).toString();
  };
  onTestFinished(() => lb('close'));
  const note = () => JSON.parse(fs.readFileSync(path.join(home, 'sockets/default'), 'utf8'));
  const { origin } = await serve({ '/': '<title>Lamps</title>' });
  await lb('open', origin);
  const first = note();
  expect(first.pipe).toMatch(/^\\\\\.\\pipe\\lb-[\w-]{36}$/);
  expect([await lb('get', 'title'), await lb('sessions')]).toEqual(['Lamps\n', 'browser\tdefault\n']);
  process.kill(first.pid, 'SIGKILL');
  await vi.waitFor(async () => expect(await lb('sessions')).toBe(''), 20_000);
  await lb('open', origin);
  expect([await lb('get', 'title'), note().pipe === first.pipe]).toEqual(['Lamps\n', false]);
  await lb('close');
  expect(fs.readdirSync(path.join(home, 'sockets'))).toEqual([]);
});
