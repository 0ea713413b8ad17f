import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openStorefront, PASSWORD } from '../../../examples/shop/storefront.mjs';
import { scratchFolder } from '../../../packages/core/test/scratch.js';
import { serve } from '../../../packages/core/test/server.js';
import { hasChromium } from '../../../test/programs.js';
import { run, start } from './run.js';

function inHome(more = {}) {
  const env = { LB_HOME: scratchFolder(), ...more };
  const lb = (...args) => run(args, env);
  return {
    env,
    lb,
    home: env.LB_HOME,
    browsers: async () => JSON.parse((await lb('sessions', '--json')).out).browsers,
  };
}

test('verbs work one browser across commands, and a plain read shares its login', async () => {
  const { lb, home, browsers } = inHome({ PASSWORD, LB_SESSION: 'shop' });
  const shop = await openStorefront();
  onTestFinished(async () => void (await Promise.all([lb('close'), shop.close()])));
  expect((await lb('open', `${shop.url}/orders`, '--secret', 'PASSWORD=127.0.0.1')).out).toContain('textbox "Email"');
  expect([fs.statSync(path.join(home, 'sockets')).mode & 0o777, await browsers()]).toEqual([0o700, ['shop']]);
  await lb('fill', 'textbox "Email"', 'ada@example.org');
  expect(await lb('get', 'value', '[name=email]')).toMatchObject({ out: 'ada@example.org\n', code: 0 });
  await lb('fill', 'textbox "Password"', '{{PASSWORD}}');
  expect((await lb('get', 'value', '[name=password]')).err).toBe('lb: a password is never shown\n');
  expect((await lb('press', 'Enter')).out).toContain('Oak desk');
  expect(JSON.parse((await lb('get', 'title', '--json')).out)).toEqual({ ok: true, output: 'Your orders' });
  const stale = await lb('click', 'e3', '--json');
  expect([stale.code, JSON.parse(stale.out).error.code]).toEqual([1, 'STALE_REF']);
  expect((await lb(`${shop.url}/orders`, '--session', 'shop', '--dump', 'text', '--select', 'h1')).out).toBe(
    'Your orders\n',
  );
  expect(await lb('snapshot', '--allow-domain', 'localhost')).toMatchObject({
    code: 2,
    err: expect.stringContaining('another --allow-domain'),
  });
  expect((await lb('snapshot', '--session', 'other')).err).toContain('the session is not open');
  await lb('close');
  expect(await browsers()).toEqual([]);
});

test('commands that start a session together share it, and it ends when idle', async () => {
  const { lb, browsers } = inHome();
  const page =
    'data:text/html,<select><option>S<option>M</select><script>setTimeout(() => document.body.append("Late"), 20000)</script>';
  const opened = await Promise.all([1, 2].map(() => lb('open', page, '--idle', '20')));
  expect(opened.map(({ code }) => code)).toEqual([0, 0]);
  expect((await lb('select', 'select', 'M')).out).toContain('"M" [selected]');
  expect((await lb('wait', '--text', 'Late')).out).toContain('Late');
  expect((await lb('evaluate', '6 * 7', '--idle', '1')).out).toContain('value: 42');
  await vi.waitFor(async () => expect(await browsers()).toEqual([]), { timeout: 20_000, interval: 1500 });
});

test('--store keeps a login from one run to the next', async () => {
  const { lb, home } = inHome();
  const { origin } = await serve();
  const args = [origin, '--store', path.join(home, 'shop.sqlite'), '--step'];
  await lb(...args, 'document.cookie = "user=ada"; localStorage.cart = "lamp"');
  expect((await lb(...args, 'document.cookie + localStorage.cart')).out).toBe('user=adalamp\n');
});

test.runIf(hasChromium)(
  'a block page is an error, and a real browser takes pictures and what lb cannot finish',
  async () => {
    const { lb, home } = inHome();
    const { origin } = await serve({
      '/': 'Sorry, you have been blocked',
      '/app': '<div id=root></div><script>if (window.RTCPeerConnection) root.append(typeof RTCPeerConnection)</script>',
    });
    expect(await lb(origin, '-q')).toMatchObject({ code: 1, out: '', err: expect.stringContaining('block page') });
    expect((await lb(origin, '--allow-blocked')).out).toContain('Sorry');
    const [png, pdf] = ['a.png', 'a.pdf'].map((name) => path.join(home, name));
    const args = [`${origin}/app`, '--allow-domain', '127.0.0.1'];
    expect(await lb(...args, '--fallback', 'chromium')).toMatchObject({
      out: '- text: function\n',
      err: expect.stringContaining('opened in a real browser'),
    });
    expect(await lb(...args, '--browser', 'chromium', '--screenshot', png, '--pdf', pdf)).toEqual({
      code: 0,
      out: '',
      err: '',
    });
    expect([png, pdf].map((file) => fs.readFileSync(file).toString('latin1', 1, 4))).toEqual(['PNG', 'PDF']);
  },
);

test('--cdp reads through a browser that is running, and leaves it so', async () => {
  const server = start(['serve', '--port', '0', '--header', 'X-Wanted: Lamps']);
  onTestFinished(() => void server.kill());
  const [[said]] = await Promise.all([Promise.race([once(server.stdout, 'data'), once(server.stderr, 'data')])]);
  const { origin } = await serve({
    '/': ({ headers }, response) =>
      response.setHeader('content-type', 'text/html').end(`<h1>${headers['x-wanted']}</h1>`),
  });
  expect((await run([origin, '--cdp', `http://${/127\.0\.0\.1:\d+/.exec(said)}`])).out).toBe(
    '- heading "Lamps" [level=1]\n',
  );
  expect(server.exitCode).toBe(null);
});

test('chat runs tasks and skills, is listed, and is resumed after Ctrl-C', async () => {
  const prompts = [];
  let hang: (() => void) | undefined;
  const { origin } = await serve({
    '/chat/completions': async (request, response) => {
      const { messages } = JSON.parse(Buffer.concat(await request.toArray()));
      prompts.push(messages.slice(1).map(({ content }) => content));
      if (messages.at(-1).content === 'Hang') return hang();
      const message = { role: 'assistant', content: `Answer ${prompts.length}` };
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ choices: [{ message }] }));
    },
  });
  const { lb, env, home } = inHome({ LB_MODEL: 'local', OPENAI_BASE_URL: origin });
  fs.mkdirSync(path.join(home, 'skills/price'), { recursive: true });
  fs.writeFileSync(
    path.join(home, 'skills/price/SKILL.md'),
    '---\r\ndescription: >\r\n  Finds a price\r\n---\r\nGive the price in euros.',
  );
  expect(await run(['chat'], env, '/skills\n/nothing\n/price lamp\n/exit\nUnread\n')).toMatchObject({
    out: '/price\tFinds a price\nAnswer 1\n',
    err: expect.stringContaining('1 of the tasks failed'),
    code: 1,
  });
  expect(prompts[0][0]).toMatch(/Give the price in euros.*The task: lamp/s);

  const child = start(['chat', '--resume', '-m', 'Hang'], env);
  hang = () => child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(1);
  const [, id] = /^run\t(\S+)\t1 steps/.exec((await lb('sessions')).out);
  expect((await lb('chat', '--resume', id, '-m', 'Go on')).out).toBe('Answer 3\n');
  expect(prompts[2]).toEqual(expect.arrayContaining(['Answer 1', 'Hang', 'Go on']));
});

test('chat needs a model or a script, and tools lists what it is offered', async () => {
  const { lb, env, home } = inHome();
  expect(await lb('chat', '-m', 'Hi')).toMatchObject({ code: 2, err: 'lb: name a model with --model or LB_MODEL\n' });
  const script = path.join(home, 'script.json');
  fs.writeFileSync(
    script,
    JSON.stringify([{ tool: 'browser_navigate', input: { url: 'data:text/html,Hi' } }, 'It says hi.']),
  );
  expect(await lb('chat', '--provider', 'scripted', '--script', script, '-m', 'Read')).toMatchObject({
    code: 0,
    out: 'It says hi.\n',
  });
  expect(await run(['chat', '--script', script], env, 'Read\n')).toMatchObject({ code: 0, out: 'It says hi.\n' });
  expect((await lb('tools')).out).toContain('browser_type(text, target?, submit?)');
});

test.each(['anthropic', 'openai'])("chat carries %s's SDK", async (provider) => {
  const refuse = (_, response) =>
    response.writeHead(401, { 'content-type': 'application/json' }).end('{"error":{"message":"bad key sk-mine"}}');
  const { origin } = await serve({ '/v1/messages': refuse, '/responses': refuse });
  const { err } = await inHome().lb(
    'chat',
    '-q',
    '-m',
    'Hi',
    '--provider',
    provider,
    '--model',
    'm',
    '--api-key',
    'sk-mine',
    '--base-url',
    origin,
  );
  expect(err).toMatch(new RegExp(`^lb: ${provider}: 401 .*bad key \\[key\\]`));
});

test('eval mind2web measures coverage without a model', async () => {
  const { lb, home } = inHome();
  const [data, out] = [
    path.join(import.meta.dirname, '../../../packages/agent/test/fixtures/mind2web.json'),
    path.join(home, 'out.jsonl'),
  ];
  const report = JSON.parse(
    (await lb('eval', 'mind2web', '--dry-run', '--data', data, '--limit-tasks', '1', '--out', out)).out,
  );
  expect([report.steps, report.micro, fs.readFileSync(out, 'utf8').trim().split('\n').length]).toEqual([
    3,
    { coverage: 1 },
    4,
  ]);
});
