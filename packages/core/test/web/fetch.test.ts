import { expect, test } from 'vitest';
import { inPage, open, serve } from './site.js';

test('fetch sends each kind of body, and drops forbidden headers', async () => {
  const sent = await inPage(async () => {
    const form = new FormData();
    form.append('file', new Blob(['é']), 'a.txt');
    const parsed = await new Response(form).formData();
    const results = [[parsed.get('file').name, await parsed.get('file').text()]];
    for (const body of ['é', new URLSearchParams({ a: 'b c' }), new Uint8Array([104, 105])]) {
      const response = await fetch('/echo', { method: 'post', body, headers: { cookie: 'a=1', 'x-a': '1' } });
      const { headers, body: text } = await response.json();
      results.push([text, headers['content-type'], headers.cookie, headers['x-a']]);
    }
    return results;
  });
  expect(sent).toEqual([
    ['a.txt', 'é'],
    ['é', 'text/plain;charset=UTF-8', null, '1'],
    ['a=b+c', 'application/x-www-form-urlencoded;charset=UTF-8', null, '1'],
    ['hi', null, null, '1'],
  ]);
});

test('another origin is read only as far as CORS allows', async () => {
  const { origin } = await serve({
    '/closed': 'secret',
    '/open': ['shared', { 'access-control-allow-origin': '*', 'x-private': '1' }],
  });
  const run = async (other) => {
    const read = (path, init) =>
      fetch(other + path, init).then(
        async (response) => [response.type, response.status, await response.text(), response.headers.get('x-private')],
        (error) => error.name,
      );
    return Promise.all([
      read('/open'),
      read('/closed'),
      read('/closed', { mode: 'no-cors' }),
      read('/open', { credentials: 'include' }),
      read('/open', { mode: 'same-origin' }),
    ]);
  };
  expect(await inPage(run, {}, origin)).toEqual([
    ['cors', 200, 'shared', null],
    'TypeError',
    ['opaque', 0, '', null],
    'TypeError',
    'TypeError',
  ]);
});

test('a body streams before it ends, can be cloned, and fails when aborted', async () => {
  const run = async () => {
    const controller = new AbortController();
    const response = await fetch('/slow', { signal: controller.signal });
    const copy = response.clone();
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    const { value } = await reader.read();
    controller.abort();
    const own = new Response(new Blob(['a', 'b']).stream());
    return [value, response.bodyUsed, await copy.text().catch((error) => error.name), await own.text()];
  };
  expect(await inPage(run, { '/slow': (_, response) => response.write('first') })).toEqual([
    'first',
    true,
    'AbortError',
    'ab',
  ]);
});

test('XMLHttpRequest goes through its states, times out, and can block', async () => {
  const run = async () => {
    const trace = (path, settings) =>
      new Promise((done) => {
        const [request, seen] = [new XMLHttpRequest(), []];
        request.onreadystatechange = () => seen.push(request.readyState);
        for (const type of ['load', 'error', 'timeout']) request.addEventListener(type, () => seen.push(type));
        request.onloadend = () => done([seen.join(), request.response?.title ?? request.response]);
        request.open('GET', path);
        Object.assign(request, settings).send();
      });
    const blocking = new XMLHttpRequest();
    blocking.open('PUT', '/echo', false);
    blocking.send('body');
    return [
      await trace('/page', { responseType: 'document' }),
      await trace('/never', { timeout: 20 }),
      JSON.parse(blocking.responseText).body,
    ];
  };
  expect(await inPage(run, { '/page': '<title>Hi</title>', '/never': () => undefined })).toEqual([
    ['1,2,3,4,load', 'Hi'],
    ['1,4,timeout', ''],
    'body',
  ]);
});

test('a decoder holds back an unfinished character', async () => {
  const run = () =>
    [
      ['utf-8', [0xef, 0xbb, 0xbf, 0xe2, 0x82, 0xac]],
      ['shift_jis', [0x82, 0xa0]],
      ['utf-16le', [0x3d, 0xd8, 0x00, 0xde]],
      ['latin1', [0x80]],
    ].map(([label, bytes]) => {
      const decoder = new TextDecoder(label);
      return bytes.map((byte) => decoder.decode(new Uint8Array([byte]), { stream: true })).join('');
    });
  expect(await inPage(run)).toEqual(['€', 'あ', '😀', '€']);
});

test('a beacon sent while the page unloads still arrives', async () => {
  const bodies = [];
  const { page, origin } = await open({
    '/': '<script>onpagehide = () => navigator.sendBeacon("/log", "bye")</script>',
    '/log': async (request, response) =>
      response.end(`${bodies.push(Buffer.concat(await request.toArray()).toString())}`),
  });
  await page.goto(`${origin}/echo`);
  await expect.poll(() => bodies, { timeout: 10_000 }).toEqual(['bye']);
});

test('an unknown response type is ignored', async () => {
  const run = () =>
    Object.assign(new XMLHttpRequest(), { responseType: 'json' }, { responseType: 'moz-blob' }).responseType;
  expect(await inPage(run)).toBe('json');
});
