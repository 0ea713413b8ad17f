import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from '@lb/chromium';
import { launch } from '@lb/core';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../core/test/scratch.js';
import { serve } from '../../core/test/server.js';
import { FILL, LOGGED_IN, READ } from '../../core/test/stored-site.js';

const allowedDomains = ['127.0.0.1', 'localhost'];
const [real, own] = await Promise.all([
  launch({ engine: chromium(), allowedDomains }),
  launch({ fallback: chromium(), allowedDomains, workers: 1 }),
]);
afterAll(() => Promise.all([real.close(), own.close()]));

async function open(browser, url, options) {
  const context = browser.newContext(options);
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

const sizeOfPng = (bytes) => [16, 20].map((at) => Buffer.from(bytes).readUInt32BE(at));
const isAlive = (pid) => fs.existsSync(`/proc/${pid}`) && !/\) Z/.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));

/** Stands in for a program, and notes the id of its process. */
function wrapper(name, command) {
  const file = path.join(scratchFolder(), name);
  fs.writeFileSync(file, `#!/bin/sh\necho $$ > "$0.pid"\nexec ${command} "$@"\n`, { mode: 0o755 });
  return { file, pid: () => Number(fs.readFileSync(`${file}.pid`, 'utf8')) };
}

test('both engines give the same tree, refs and all', async () => {
  const { origin } = await serve({
    '/': `<!doctype html><style>.sr { position: absolute; width: 1px; height: 1px; overflow: hidden } b::before { content: "New " }</style>
      <h1>Lamps <span class=sr>hidden</span></h1><a href=/a><b>offer</b></a><p style="opacity: 0">Faded<p style="position: absolute; left: -999px">Off</p>
      <div style="height: 0; overflow: hidden"><button>Clipped</button></div><details><summary>More</summary>Folded</details>
      <label>Name <input value=Ada required></label><select title=Size><option>S<option selected>M</select><div id=d>Listener</div>
      <div style="position: relative"><button>Under</button><div style="position: absolute; inset: 0">Veil</div></div>
      <x-card><i slot=top>Slotted</i>Default</x-card><iframe srcdoc="<button>Framed</button>"></iframe><svg><title>Icon</title><a href=/s><text y=20>Drawn</text></a></svg>
      <div style="overflow: hidden"><textarea aria-label=Code style="display: block; height: 1px; padding: 0; border: 0"></textarea>Lines</div>
      <table><tr><th>A<th>B<tr><td>1<td>2</table><div style="height: 2000px"></div><button>Far</button>
      <div style="position: fixed; bottom: 0; left: 300px">Bar</div>
      <script>d.addEventListener('click', () => 0); document.querySelector('input').value = 'Grace';
      document.querySelector('x-card').attachShadow({ mode: 'closed' }).innerHTML = '<h2><slot name=top></slot></h2><slot></slot><button>Inner</button>'</script>`,
  });
  const [ours, theirs] = await Promise.all([own, real].map(async (browser) => (await open(browser, origin)).view()));
  expect(ours).toContain('button "Under" [ref=e6] [covered by');
  expect(theirs).toBe(ours);
});

test('a frame of another site, in another process, is read and worked', async () => {
  const inner = await serve({ '/': `<button onclick="this.textContent = 'Paid'">Pay</button>` });
  const { origin } = await serve({
    '/': `<div style="height: 1500px"></div><iframe src="${inner.origin.replace('127.0.0.1', 'localhost')}" style="border: 30px solid"></iframe>`,
  });
  const page = await open(real, origin);
  expect((await page.click({ role: 'button', name: 'Pay' })).changes.text).toContain('button "Paid"');
});

test('screenshots and PDF', async () => {
  const { origin } = await serve({
    '/': '<!doctype html><body style="margin: 0; height: 1200px"><button style="margin-top: 900px; width: 80px; height: 40px">Buy</button>',
  });
  const page = await open(real, origin, { viewport: { width: 400, height: 300 } });
  const [whole, marked] = [
    await page.screenshot({ fullPage: true }),
    await page.annotatedScreenshot({ fullPage: true }),
  ];
  expect([await page.screenshot(), whole, marked, await page.screenshot({ target: 'button' })].map(sizeOfPng)).toEqual([
    [400, 300],
    [400, 1200],
    [400, 1200],
    [80, 40],
  ]);
  expect(Buffer.from(marked).equals(whole)).toBe(false);
  expect(await page.evaluate('document.documentElement.children.length')).toBe(2);
  const file = path.join(scratchFolder(), 'page.jpg');
  await page.screenshot({ path: file });
  expect(fs.readFileSync(file).toString('latin1', 6, 10)).toBe('JFIF');
  expect(Buffer.from(await page.pdf({ paper: 'Letter', margin: '1in', landscape: true })).toString('latin1')).toMatch(
    /^%PDF.*MediaBox \[0 0 792 612\]/s,
  );
});

test('a page that lb cannot finish is handed over with its cookies and storage, and cookies come back', async () => {
  const { origin } = await serve({
    '/call':
      '<div id=root></div><script>RTCPeerConnection.name; document.cookie = "back=1"; root.innerHTML = "<button>Ready</button>"</script>',
  });
  const page = await open(own, origin);
  await page.evaluate(`sessionStorage.step = 2, ${FILL}`);
  const { ref } = await page.element('body');
  await page.goto(`${origin}/call`);
  expect(page.warnings().map(({ code }) => code)).toEqual(['HANDED_OVER']);
  expect(await page.evaluate(READ)).toEqual({ ...LOGGED_IN, cookie: 'user=ada; back=1' });
  expect(await page.evaluate('sessionStorage.step')).toBe('2');
  expect(
    page
      .context()
      .cookies()
      .map(({ name }) => name),
  ).toEqual(['user', 'back']);
  await page.view();
  await expect(page.click(ref)).rejects.toMatchObject({ code: 'STALE_REF' });
});

test("a real browser's state goes to lb's engine, as JSON and through a store", async () => {
  const { origin } = await serve();
  const persistence = { path: path.join(scratchFolder(), 'shop.sqlite') };
  const page = await open(real, origin, { persistence });
  await page.evaluate(FILL);
  const storageState = await page.context().storageState({ indexedDB: true });
  await page.context().close();
  expect(await (await open(own, origin, { storageState })).evaluate(READ)).toEqual(LOGGED_IN);
  for (const browser of [own, real])
    expect(await (await open(browser, origin, { persistence })).evaluate(READ)).toEqual({
      ...LOGGED_IN,
      order: undefined,
    });
});

test('a worker whose script is never seen to arrive holds up no call', async () => {
  const { origin } = await serve({
    '/': '<button>Save</button><script>new SharedWorker("/events.js")</script>',
    '/events.js': 'onconnect = () => {}',
  });
  const page = await open(real, origin);
  expect([(await page.click('button')).settled, page.warnings()]).toEqual([true, []]);
});

test('a poll that is waiting for its answer is named as one that is between two', async () => {
  let asked = 0;
  const { origin } = await serve({
    '/': `<button>Help</button><script>
      (async function poll() { await (await fetch('/job')).text(); setTimeout(poll, 500) })()</script>`,
    '/job': (_, response) => ++asked < 5 && response.end('wait'),
  });
  const page = await open(real, origin);
  await expect.poll(() => asked, { timeout: 20_000 }).toBe(5);
  await page.view();
  expect(page.warnings()).toEqual([{ code: expect.any(String), message: expect.stringContaining(`${origin}/job`) }]);
});

test('a link that is cancelled is dropped, since the browser holds back every read until its answer', async () => {
  const controller = new AbortController();
  const { origin } = await serve({ '/': '<a href=/slow>Stay</a>', '/slow': () => controller.abort() });
  const page = await open(real, origin, { timeout: 600_000 });
  await expect(page.click('a', { signal: controller.signal })).rejects.toMatchObject({ code: 'CANCELLED' });
  expect([await page.view('text'), page.warnings()]).toEqual(['Stay', []]);
});

test('a virtual clock is refused, but a page that is handed over goes on in real time', async () => {
  const refusal = { code: 'BAD_OPTION', message: expect.stringContaining('real time') };
  await expect(launch({ engine: chromium(), clock: 'virtual' })).rejects.toMatchObject(refusal);
  expect(() => real.newContext({ clock: 'virtual' })).toThrow(expect.objectContaining(refusal));
  await expect(real.newPage({ clock: 'virtual' })).rejects.toMatchObject(refusal);
  const { origin } = await serve({ '/': '<a href=/?next>Next</a>' });
  const page = await open(own, origin, { clock: 'virtual' });
  await page.handOver();
  await page.click('a');
  expect(page.warnings().map(({ code }) => code)).toEqual(['HANDED_OVER']);
  expect((await page.goto(origin)).warnings.map(({ code }) => code)).toEqual(['HANDED_OVER']);
});

test('an endless script ends in a timeout, and the page can still be read', async () => {
  const { origin } = await serve({ '/': 'Lamps' });
  const page = await open(real, origin, { timeout: 1500 });
  await expect(page.evaluate('for (;;);')).rejects.toMatchObject({ code: 'TIMEOUT' });
  expect(await page.view('text')).toBe('Lamps');
  await expect(page.evaluate('new Promise(() => {})')).rejects.toMatchObject({ code: 'TIMEOUT' });
  expect(await page.evaluate('1 + 1')).toBe(2);
});

test('a page that runs away again and again is shown as it stood', async () => {
  const { origin } = await serve({ '/': 'Lamps<script>setInterval(() => { for (;;); }, 10)</script>' });
  const page = await open(real, origin, { timeout: 1500 });
  expect([await page.view('text'), page.warnings()[0].code]).toEqual(['Lamps', 'TIME_LIMIT']);
});

test.runIf(process.platform === 'linux')('the browser does not outlive a program that is killed', async () => {
  const { file, pid } = wrapper('browser', process.env.LB_CHROMIUM ?? 'chromium');
  const source = `const { chromium } = await import('@lb/chromium'); const { launch } = await import('@lb/core');
    await (await launch({ engine: chromium({ executablePath: ${JSON.stringify(file)} }) })).newPage(); console.log('open');`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', source], {
    cwd: import.meta.dirname,
    env: { ...process.env, TMPDIR: path.dirname(file) },
  });
  await once(child.stdout, 'data');
  expect(isAlive(pid())).toBe(true);
  child.kill('SIGKILL');
  await vi.waitFor(() => expect(isAlive(pid())).toBe(false), 15_000);
});

test.runIf(process.platform === 'linux')(
  'a browser that is started as Lightpanda is, by `serve --port`, is driven and ended',
  async () => {
    const { file, pid } = wrapper(
      'lightpanda',
      `${process.execPath} ${path.join(import.meta.dirname, '../../../apps/cli/bin/lb.js')}`,
    );
    const { origin } = await serve({ '/': `<button onclick="this.textContent = 'Done'">Go</button>` });
    const browser = await launch({ engine: chromium({ executablePath: file }) });
    try {
      const page = await browser.newPage();
      await page.goto(origin);
      expect((await page.click('button')).changes.text).toContain('button "Done"');
    } finally {
      await browser.close();
    }
    expect(isAlive(pid())).toBe(false);
  },
);

test('a browser that is missing is named', async () => {
  await expect(launch({ engine: chromium({ executablePath: '/no/such/chrome' }) })).rejects.toMatchObject({
    code: 'NO_BROWSER',
  });
});
