import { expect, test } from 'vitest';
import { open, serve, visit } from './site.js';

const hintsOf = (headers) => Object.fromEntries(Object.entries(headers).filter(([name]) => name.startsWith('sec-ch')));
const describe = async () => ({
  data: navigator.userAgentData?.toJSON(),
  headers: (await (await fetch('/echo')).json()).headers,
});

test("the user agent names Chrome and lb, and a window, a worker and the requests' hints agree", async () => {
  const { page } = await open({ '/w.js': `(${describe})().then(postMessage)` });
  const { data, headers } = await page.evaluate(describe);
  expect(headers['user-agent']).toMatch(/ Chrome\/156\.0\.0\.0 Safari\/537\.36 lb\/1\.0$/);
  expect(hintsOf(headers)).toEqual({
    'sec-ch-ua': '"Chromium";v="156", "Not=A?Brand";v="24", "lb";v="1"',
    'sec-ch-ua-mobile': '?0',
    'sec-ch-ua-platform': '"Linux"',
  });
  expect(data).toMatchObject({ brands: [{ brand: 'Chromium', version: '156' }, {}, { brand: 'lb' }], mobile: false });
  const inWorker = await page.evaluate('new Promise((done) => new Worker("w.js").onmessage = (e) => done(e.data))');
  expect([inWorker.data, hintsOf(inWorker.headers)]).toEqual([data, hintsOf(headers)]);
});

test("hints follow the user's own user agent, and one without Chrome's token has none", async () => {
  const edge = 'Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/131.0.0.0 Safari/537.36 Edg/131.0.2903.86';
  const { page, origin } = await open({}, { userAgent: edge });
  expect(hintsOf((await page.evaluate(describe)).headers)).toMatchObject({
    'sec-ch-ua': '"Chromium";v="131", "Not=A?Brand";v="24", "Microsoft Edge";v="131"',
    'sec-ch-ua-platform': '"Windows"',
  });
  expect(await page.evaluate('navigator.userAgentData.getHighEntropyValues(["platformVersion"])')).toEqual({
    brands: expect.any(Array),
    mobile: false,
    platform: 'Windows',
    platformVersion: '10.0.0',
  });
  const firefox = await visit(origin, { headerProfile: 'firefox-mac' });
  expect(hintsOf((await firefox.evaluate(describe)).headers)).toEqual({});
  expect(await firefox.evaluate('"userAgentData" in navigator')).toBe(false);
});

test('an origin gets the hints that it asks for, at once if they are critical, and a third party does not', async () => {
  const seen = [];
  const note = (request, response) => {
    seen.push(request.headers['sec-ch-ua-arch']);
    response.writeHead(200, { 'accept-ch': 'Sec-CH-UA-Arch', 'critical-ch': 'Sec-CH-UA-Arch' }).end('<p>');
  };
  const { page, origin } = await open({ '/': note, '/data': note });
  await page.evaluate('fetch("/data").then(() => 1)');
  await page.goto((await serve()).origin);
  await page.evaluate(`fetch("${origin}/data", { mode: "no-cors" }).then(() => 1)`);
  expect(seen).toEqual([undefined, '"x86"', '"x86"', undefined]);
});

test('a page on plain HTTP has no userAgentData', async () => {
  const page = await visit('http://shop.test/', {
    allowedDomains: ['shop.test'],
    network: { mock: { 'http://shop.test/': '<p>' } },
  });
  expect(await page.evaluate('[isSecureContext, "userAgentData" in navigator, typeof NavigatorUAData]')).toEqual([
    false,
    false,
    'undefined',
  ]);
});
