import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { launch, replay } from '@lb/core';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFile } from './scratch.js';
import { serve } from './server.js';

/** Its output depends on the clock, on chance, and on which of its requests and timers wins. */
const RACE = `<button>Race</button><pre id=out></pre><script>
  const note = (...words) => out.append(words.join(' ') + ' ' + performance.now() + '\\n');
  async function race() {
    note(Date.now(), Math.random(), crypto.randomUUID(), crypto.getRandomValues(new Uint32Array(1)), URL.createObjectURL(new Blob([])));
    for (let i = 0; i < 5; i++) fetch('/slow?' + Math.random()).then((r) => r.text()).then((text) => note(i, text, document.cookie));
    for (let i = 0; i < 5; i++) setTimeout(note, i * 7, 'timer');
    const { publicKey } = await crypto.subtle.generateKey({ name: 'ECDSA', namedCurve: 'P-256' }, true, ['sign']);
    const xhr = new XMLHttpRequest(); xhr.open('GET', '/slow', false); xhr.send();
    note((await crypto.subtle.exportKey('jwk', publicKey)).x, xhr.responseText);
  }
  race(); document.querySelector('button').onclick = race</script>`;

const slow = (_, response) =>
  setTimeout(() => response.setHeader('set-cookie', `n=${Math.random()}`).end(`${Math.random()}`), Math.random() * 30);

async function run(network, work) {
  const browser = await launch({ workers: 1, allowedDomains: ['127.0.0.1'], network });
  try {
    return await work(await browser.newPage(), browser);
  } finally {
    await browser.close();
  }
}

const race = (origin) => async (page) => {
  await page.goto(origin);
  const { requests } = await page.click('button');
  return JSON.stringify([await page.view('text'), requests, page.context().cookies()]);
};

async function record(routes, work) {
  const { origin, server } = await serve(routes);
  const file = scratchFile('run.lbr');
  const output = await run({ record: file }, work(origin));
  const stop = () => server.close().closeAllConnections();
  return { origin, file, output, stop };
}

test('100 replays of a page with a clock, chance and racing requests give the recorded output, with no network', async () => {
  const { origin, file, output, stop } = await record({ '/': RACE, '/slow': slow }, race);
  expect(await run({}, race(origin))).not.toBe(output);
  stop();
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  // A browser plays each recorded tab once, so the one tab is repeated, to spare starting 100 browsers.
  const json = JSON.parse(gunzipSync(fs.readFileSync(file)));
  fs.writeFileSync(file, gzipSync(JSON.stringify({ ...json, tabs: Array(100).fill(json.tabs[0]) })));
  const outputs = await run({ replay: file }, async (_, browser) => {
    const all = new Set();
    for (let count = 0; count < 100; count++) {
      const page = await browser.newContext().newPage();
      all.add(await race(origin)(page));
      expect(page.warnings()).toEqual([]);
      await page.context().close();
    }
    return all;
  });
  expect([...outputs]).toEqual([output]);
});

test('a replay may read the page in other ways, and names the first request that it cannot answer', async () => {
  const { origin, file, output } = await record({ '/': RACE, '/slow': slow }, race);
  await run({ replay: file }, async (page) => {
    await page.goto(origin);
    await page.view('markdown');
    await page.click('button');
    expect([await page.view('text'), page.warnings()]).toEqual([JSON.parse(output)[0], []]);
    await page.evaluate('Promise.allSettled([fetch("/new"), fetch("/newer")])');
    expect(page.warnings()).toContainEqual({
      code: 'REPLAY_DIVERGED',
      message: expect.stringMatching(/no answer to GET .*\/new$/),
    });
  });
  await expect(run({ replay: file }, (page) => page.goto(`${origin}/other`))).rejects.toMatchObject({
    code: 'REPLAY_DIVERGED',
  });
});

const LOGIN =
  '<form action=/home><input name=user aria-label=User><input type=password name=pass aria-label=Password><button>Sign in</button></form>';

const signIn = (origin) => async (page) => {
  await page.goto(origin);
  await page.view();
  await page.type('e1', 'ada');
  await page.type('e2', 'hunter 2!');
  await page.click('e3');
  return page.view('text');
};

const home = (request, response) => response.end(request.url.endsWith('pass=hunter+2%21') ? 'Welcome' : 'Wrong');

test('a recording holds a placeholder for a password, and its calls are made again offline or live', async () => {
  const state = { login: LOGIN };
  const { file, stop } = await record({ '/': (_, response) => response.end(state.login), '/home': home }, signIn);
  expect(`${gunzipSync(fs.readFileSync(file))}`).not.toContain('hunter');
  const ending = async (options) => {
    const { steps, divergence } = await replay(file, { workers: 1, ...options });
    return [steps.at(-1).value, divergence];
  };
  const secrets = { pass: 'hunter 2!' };
  state.login = `<a href=#new>Refs have moved</a>${LOGIN}`;
  expect(await ending({ live: true, secrets })).toEqual(['Welcome', null]);
  await expect(ending({ live: true })).rejects.toThrow("needs the secret 'pass'");
  state.login = LOGIN.replace('Sign in', 'Enter');
  expect((await ending({ live: true, secrets }))[1]).toBe(
    'step 5 (click button "Sign in"): failed with NO_MATCH: nothing matches button "Sign in"',
  );
  stop();
  expect([await ending({}), await ending({ secrets })]).toEqual([
    ['Welcome', null],
    ['Welcome', null],
  ]);
});

test('forks, restores and popups are recorded and replayed', async () => {
  const explore = (origin) => async (page) => {
    await page.goto(origin);
    const before = await page.snapshot();
    const branch = await page.fork();
    await branch.click('button');
    await branch.evaluate('void fetch("/slow", { method: "POST" }).then((r) => r.text()).then(note)');
    await branch.heldRequests[0].release();
    await page.click('button');
    await page.restore(before);
    await page.evaluate('void window.open("/")');
    const popup = page.context().pages()[1];
    await popup.click('button');
    return [await branch.view('text'), await page.view('text'), await popup.view('text')];
  };
  const { origin, file, output, stop } = await record({ '/': RACE, '/slow': slow }, explore);
  stop();
  expect(await run({ replay: file }, explore(origin))).toEqual(output);
  const { steps, divergence } = await replay(file, { workers: 1 });
  expect([steps.slice(-3).map(({ value }) => value), divergence]).toEqual([output, null]);
});

test('a HAR file replays', async () => {
  const { origin, server } = await serve({
    '/': '<script src=/a.js></script>',
    '/a.js': 'document.title = Math.random()',
  });
  const file = scratchFile('run.har');
  await run({}, async (_, browser) => {
    const page = await browser.newContext({ har: true }).newPage();
    await page.goto(origin);
    fs.writeFileSync(file, JSON.stringify(page.har()));
  });
  server.close().closeAllConnections();
  const title = () => run({ replay: file }, (page) => page.goto(origin).then(() => page.title()));
  const first = await title();
  expect([first, await title()]).toEqual([expect.stringMatching(/^0\.\d+$/), first]);
});

test('what a page did between calls, in a fork and after hibernation is replayed exactly', async () => {
  const routes = {
    '/': `<button>Help</button><pre id=out></pre><script>const note = (...words) => out.append(words.join(' ') + '\\n');
      setInterval(async () => note(Date.now(), await (await fetch('/slow')).text(), performance.now(), localStorage.id = crypto.randomUUID()), 500)</script>`,
    '/slow': slow,
  };
  const { origin, file, output, stop } = await record(routes, (url) => (page) => live(page, url, 700));
  stop();
  expect(output[0]).not.toBe(output[1]);
  expect(await run({ replay: file }, (page) => live(page, origin, 0))).toEqual(output);
  expect((await replay(file, { workers: 1 })).divergence).toBe(null);

  async function live(page, url, pauseMs) {
    const views = [];
    const look = async (each) => views.push(await sleep(pauseMs).then(() => each.view('text')));
    await page.goto(url);
    await look(page);
    const snapshot = await page.snapshot();
    await look(page);
    await page.hibernate();
    await look(page);
    await look(await page.fork());
    await page.view();
    await page.restore(snapshot);
    await look(page);
    return views;
  }
});

const SAMPLE = fileURLToPath(new URL('samples/recording-v1.lbr', import.meta.url));

test('a recording of version 1 replays', async () => {
  const { steps, divergence } = await replay(SAMPLE, { workers: 1 });
  expect([steps.at(-1).value, divergence]).toEqual([['1 of stock 5', 'lamp', 'seen=1', '1'], null]);
});

test('a page that follows an old recording has the user agent that it had then', async () => {
  const { steps } = await replay(SAMPLE, { workers: 1 });
  const browser = await launch({ workers: 1, network: { replay: SAMPLE } });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(steps[0].description.replace('goto ', ''));
  expect(await page.evaluate('[navigator.userAgent, "userAgentData" in navigator]')).toEqual([
    expect.stringMatching(/Gecko\) lb\/1\.0 Safari/),
    false,
  ]);
});

test('a recording of version 2 replays', async () => {
  const { steps, divergence } = await replay(SAMPLE.replace('v1.lbr', 'v2.lbr'), { workers: 1 });
  const { value } = steps.find(({ command }) => command === 'evaluate');
  expect([value, divergence]).toEqual([
    ['1', 'stock 2', 'lamp', 'seen=1', 'efb538ac-6564-4900-8eec-c2ac55e9d6a2'],
    null,
  ]);
});

test.each([
  ['cut short', 'BAD_RECORDING', (bytes) => bytes.subarray(0, -20)],
  ['corrupt', 'BAD_RECORDING', (bytes) => bytes.fill(0, bytes.length - 8)],
  ['not a recording', 'BAD_RECORDING', () => 'hello'],
  ['not a whole HAR', 'BAD_RECORDING', () => '{"log": {'],
  ['of version 9', 'NEWER_VERSION', () => gzipSync('{"format": "lb-recording", "version": 9}')],
])('a file that is %s is refused', async (words, code, damage) => {
  const file = scratchFile('bad.lbr');
  fs.writeFileSync(file, damage(fs.readFileSync(SAMPLE)));
  await expect(launch({ network: { replay: file } })).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});

test('a recording from when the tree had fewer controls clicks what it did, and its PDF is still a download', async () => {
  const { steps, divergence } = await replay(
    fileURLToPath(new URL('samples/recording-first-refs.lbr', import.meta.url)),
  );
  const [link, paper] = steps.map(({ value }) => value).filter((value) => value?.downloads);
  expect([divergence, link.navigation.url.split('/').at(-1)]).toEqual([null, 'one.html']);
  expect(paper).toMatchObject({ navigation: null, downloads: [{ name: 'a.pdf' }] });
});
