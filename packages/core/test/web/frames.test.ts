import { expect, test } from 'vitest';
import { inPage, open, serve } from './site.js';

test('a frame of the same origin has its own globals, shares nodes, and delays the load of its parent', async () => {
  const { page } = await open({
    '/': '<iframe name=child src=/child></iframe><script>var log = []; onload = () => log.push("parent")</script>',
    '/child': '<button>Inside</button><script>onload = () => parent.log.push("child " + frameElement.name)</script>',
  });
  expect(await page.view()).toContain('button "Inside"');
  const facts = await page.evaluate(() => {
    const button = window.child.document.querySelector('button');
    document.body.append(button);
    return [
      window.log,
      frames.length,
      frames[0].Array === Array,
      button instanceof frames[0].Element,
      button.ownerDocument === document,
    ];
  });
  expect(facts).toEqual([['child child', 'parent'], 1, false, true, true]);
});

test('a frame that shows an image loads, and is no download', async () => {
  const { page } = await open({
    '/': '<iframe src="data:image/gif;base64,R0lGODlhAQABAAAAACw=" onload="document.title = `loaded`"></iframe>',
  });
  expect([await page.title(), page.downloads()]).toEqual(['loaded', []]);
});

test('a frame of another origin can be sent messages and nothing else', async () => {
  const other = await serve({
    '/': `<script>localStorage.secret = 1; onmessage = ({ data, source, origin, ports }) => {
      let reach; try { reach = source.document } catch (error) { reach = error.name }
      ports[0].postMessage([data.get('n') + 1, origin, reach]); source.postMessage('wrong origin', 'https://else.test'); source.postMessage('done', '*') }</script>`,
  });
  const { page, origin } = await open({ '/': `<iframe src=${other.origin}></iframe>` });
  const results = await page.evaluate(async () => {
    const { contentWindow, contentDocument } = document.querySelector('iframe');
    const reaches = [
      () => contentWindow.document,
      () => contentWindow.location.href,
      () => contentWindow.constructor,
    ].map((reach) => {
      try {
        return reach();
      } catch (error) {
        return error.name;
      }
    });
    const { port1, port2 } = new MessageChannel();
    const next = (target) => new Promise((resolve) => Object.assign(target, { onmessage: resolve }));
    contentWindow.postMessage(new Map([['n', 1]]), '*', [port2]);
    const [reply, last] = await Promise.all([next(port1), next(window)]);
    const isOwn = contentWindow.postMessage.constructor === Function;
    return [contentDocument, reaches, isOwn, reply.data, last.data, last.source === contentWindow, localStorage.length];
  });
  expect(results).toEqual([null, Array(3).fill('SecurityError'), true, [2, origin, 'SecurityError'], 'done', true, 0]);
});

test('a window on its way to another origin takes calls, and once there, only those that cross origins', async () => {
  const other = await serve({ '/': '<p>Other' });
  const { page } = await open({ '/': '<p>Home' });
  const results = await page.evaluate(async (src) => {
    const outcome = (call) => {
      try {
        return call() ?? 'ok';
      } catch (error) {
        return error.name;
      }
    };
    const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { src }));
    const { contentWindow } = frame;
    const popup = window.open(src);
    const early = [
      () => contentWindow.postMessage('hello', '*'),
      () => contentWindow.postMessage(outcome, '*'),
      () => contentWindow.addEventListener('load', console.log),
      () => popup.focus(),
      () => popup.close(),
    ].map(outcome);
    await new Promise((resolve) => frame.addEventListener('load', resolve));
    const isRefused = outcome(() => addEventListener.call(contentWindow, 'message', console.log)) !== 'ok';
    return [early, outcome(() => contentWindow.postMessage('hello', '*')), isRefused];
  }, other.origin);
  expect(results).toEqual([['ok', 'DataCloneError', 'ok', 'ok', 'ok'], 'ok', true]);
});

test('a sandbox, X-Frame-Options and a file URL each keep a frame out', async () => {
  const other = await serve({ '/': ['<p>framed', { 'x-frame-options': 'SAMEORIGIN' }] });
  const { page } = await open({
    '/': `<iframe sandbox srcdoc="<p>boxed<script>document.write(' ran')</script>"></iframe><iframe src=${other.origin}></iframe><iframe src="${import.meta.url}"></iframe>`,
  });
  const tree = await page.view();
  expect([/boxed$/m.test(tree), tree.includes('framed'), tree.includes('vitest')]).toEqual([true, false, false]);
  expect(await page.evaluate('[...document.querySelectorAll("iframe")].map((frame) => frame.contentDocument)')).toEqual(
    [null, null, null],
  );
});

test('scripts cannot see an HttpOnly cookie, nor the rules of a sheet from another origin', async () => {
  const other = await serve({ '/a.css': ['p { display: none }', { 'content-type': 'text/css' }] });
  const { page } = await open({
    '/': [
      `<link rel=stylesheet href=${other.origin}/a.css><p>hidden`,
      { 'set-cookie': ['session=1; HttpOnly', 'theme=2'] },
    ],
  });
  expect([await page.evaluate('document.cookie = "session=3"; document.cookie'), await page.view('text')]).toEqual([
    'theme=2',
    '',
  ]);
  await expect(page.evaluate('document.styleSheets[0].cssRules')).rejects.toThrow('SecurityError');
});

test('a Content Security Policy stops scripts, handlers, eval, frames and connections', async () => {
  const policy = "default-src 'none'; script-src 'nonce-n'";
  const { page } = await open({
    '/': [
      `<script nonce=n>var log = []; addEventListener('securitypolicyviolation', (event) => log.push(event.effectiveDirective))</script>
      <script>log.push('inline')</script><script src=/a.js></script><iframe src=/child></iframe><button onclick="log.push('handler')"></button>
      <script nonce=n>document.querySelector('button').click(); try { new Function('') } catch (error) { log.push(error.name) }
      fetch('/echo').catch(() => log.push('refused'))</script>`,
      { 'content-security-policy': policy },
    ],
    '/a.js': 'log.push("external")',
    '/child': '<script>parent.log.push("frame")</script>',
  });
  const expected = [
    'EvalError',
    'connect-src',
    'frame-src',
    'refused',
    'script-src',
    'script-src-attr',
    'script-src-elem',
    'script-src-elem',
  ];
  expect((await page.evaluate('log')).sort()).toEqual(expected);
});

test('history moves within a document and between documents', async () => {
  const { page, origin } = await open({ '/next': 'next' });
  const events = await page.evaluate(async () => {
    const next = (type) => new Promise((resolve) => addEventListener(type, resolve, { once: true }));
    history.pushState({ when: new Date(5) }, '', '/a');
    location.hash = 'b';
    const { newURL } = await next('hashchange');
    history.back();
    return [newURL, (await next('popstate')).state.when.getTime(), location.href, history.length];
  });
  expect(events).toEqual([`${origin}/a#b`, 5, `${origin}/a`, 3]);
  await page.evaluate('history.replaceState("kept", "", "/"); sessionStorage.a = 1; location = "/next"');
  expect(await page.view('text')).toBe('next');
  await page.evaluate('history.back()');
  expect(await page.evaluate('[location.pathname, history.state, sessionStorage.a]')).toEqual(['/', 'kept', '1']);
});

test('a popup keeps the window that its opener holds, and can answer it', async () => {
  const run = async () => {
    const popup = window.open('/popup');
    popup.given = 'hello';
    const { data, source } = await new Promise((resolve) => addEventListener('message', resolve));
    return [data, source === popup];
  };
  expect(
    await inPage(run, { '/popup': '<script>opener.postMessage(given + " " + location.pathname)</script>' }),
  ).toEqual(['hello /popup', true]);
});

test('a window that a script kept follows its frame, which hears of being resized', async () => {
  const run = async () => {
    const frame = Object.assign(document.createElement('iframe'), { src: '/child?1' });
    const loaded = () => new Promise((resolve) => Object.assign(frame, { onload: resolve }));
    document.body.append(frame);
    await loaded();
    const kept = frame.contentWindow;
    frame.src = '/child?2';
    await loaded();
    const list = frame.contentWindow.matchMedia('(min-width: 400px)');
    const changed = new Promise((resolve) => list.addListener(resolve));
    frame.width = 500;
    return [kept.location.search, kept.document === frame.contentDocument, (await changed).matches];
  };
  expect(await inPage(run, { '/child': 'child' })).toEqual(['?2', true, true]);
});

test('frames are numbered in the order that they were inserted', async () => {
  const run = () => {
    for (const name of ['old', 'new']) document.body.prepend(Object.assign(document.createElement('iframe'), { name }));
    return [frames[0].name, frames[1].name];
  };
  expect(await inPage(run)).toEqual(['old', 'new']);
});
