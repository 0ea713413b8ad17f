import { launch, rulesPlugin } from '@lb/core';
import puppeteer from '@lb/core/puppeteer';
import { expect, onTestFinished, test } from 'vitest';

async function open(html, options = {}) {
  const browser = await launch({ workers: 1, network: { mock: { 'https://shop.test/': html } }, ...options });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto('https://shop.test/');
  return page;
}

test.each([
  ['<div id=root></div><script>throw new Error("no")</script>', 'its app never mounted'],
  ['<canvas></canvas><script>document.querySelector("canvas").getContext("webgl2")</script>', 'it draws with WebGL'],
  ['<h1>Editor</h1><script>new WebAssembly.Memory({ initial: 60000 })</script>', 'it needs WebAssembly'],
  ['<div id=root></div><script>root.textContent = "Lamps"</script>', undefined],
  ['<h1>Lamps</h1><script>document.createElement("canvas").getContext("webgl")</script>', undefined],
])('%s is incomplete because: %s', async (html, reason) => {
  const doubt = (await open(html)).warnings().find(({ code }) => code === 'INCOMPLETE');
  expect(doubt?.message).toBe(reason && `the page looks incomplete: ${reason}`);
});

test('rules make a page interactive with its scripts off', async () => {
  const rules = [{ selector: '#more', show: '.menu', hide: '#more', set: { selector: 'h1', text: 'Open' } }];
  const html =
    '<style>.menu { display: none }</style><h1>Shut</h1><div id=more>More</div><p class=menu>Lamps<script>document.title = "Ran"</script>';
  const page = await open(html, { scripts: false, plugins: [rulesPlugin(rules)] });
  expect(await page.view()).toContain('generic "More" [clickable]');
  await page.click('#more');
  expect([await page.view('text'), await page.title()]).toEqual(['Open\n\nLamps', '']);
  await expect(launch({ plugins: [rulesPlugin([{ selector: 'a', shows: 'b' }])] })).rejects.toThrow(
    "rule 1 has the unknown field 'shows'",
  );
});

test.each([{ device: 'Nokia' }, { headerProfile: 'mosaic' }, { locale: 'no such' }, { timeZone: 'Mars/Base' }])(
  '%o is refused',
  (options) => expect(launch(options)).rejects.toMatchObject({ code: 'BAD_OPTION' }),
);

test.each(['allowDomains', 'allowDomain', 'allowed_domains', 'allowedHosts'])(
  'the guard is not silently left off by calling it %s',
  (name) => expect(launch({ [name]: ['127.0.0.1'] })).rejects.toThrow('it is called allowedDomains'),
);

test("a program in Puppeteer's shape runs", async () => {
  const mock = {
    'https://shop.test/':
      '<form action=/find><input name=q><select name=size><option>S<option value=m>M</select><button>Go</button><button>Other</button></form>',
    'https://shop.test/find': '<li>Desk<li>Floor<script>setTimeout(() => (window.ready = true), 9000)</script>',
  };
  const browser = await puppeteer.launch({ workers: 1, network: { mock } });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  expect((await page.goto('https://shop.test/')).ok()).toBe(true);
  await page.type('input', 'lamp');
  await page.select('select', 'm');
  const [response] = await Promise.all([page.waitForNavigation(), page.click('button')]);
  expect(response.url()).toBe('https://shop.test/find?q=lamp&size=m');
  await page.waitForFunction(() => window.ready);
  expect(await page.$$eval('li', (items) => items.length)).toBe(2);
  expect(await (await page.$$('li'))[1].evaluate((item, end) => item.textContent.slice(0, end), 5)).toBe('Floor');
  await page.setCookie({ name: 'a', value: '1' });
  expect(await page.cookies()).toMatchObject([{ name: 'a', domain: 'shop.test', expires: -1 }]);
});
