import fs from 'node:fs';
import { chromium } from 'playwright-core';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { ENGINES, scratchFile, startSite } from './site.js';

const site = await startSite();

describe.each(ENGINES)('Playwright on $name', async ({ start }) => {
  const server = await start();
  const browser = await chromium.connectOverCDP(server.url);
  afterAll(async () => {
    await browser.close();
    await server.close();
  });

  async function open(path = '/', options = {}) {
    const context = await browser.newContext(options);
    context.setDefaultTimeout(20_000);
    onTestFinished(() => context.close());
    const page = await context.newPage();
    await page.goto(site + path);
    return page;
  }

  test('locators fill, tick, choose, scroll and click', async () => {
    const page = await open();
    await page.getByLabel('Gift wrap').check();
    await page.getByRole('combobox', { name: 'Size' }).selectOption({ label: 'Large' });
    await page.getByRole('button', { name: 'Add' }).dblclick();
    await page.getByText('Far').click();
    expect([await page.isChecked('#gift'), await page.inputValue('select')]).toEqual([true, 'l']);
    expect(await page.locator('#count, #out').allTextContents()).toEqual(['Clicked 2 true', 'far']);
    await page.getByRole('textbox', { name: 'Search' }).fill('desk lamp');
    await page.keyboard.press('Enter');
    await page.waitForURL('**/search?q=desk+lamp');
    expect(await page.locator('body').ariaSnapshot()).toBe('- heading "Results" [level=1]\n- text: "?q=desk+lamp"');
    await page.goBack();
    expect(await page.title()).toBe('Shop');
  });

  test('frames of either origin can be clicked in', async () => {
    const page = await open('/frames');
    for (const name of ['near', 'far']) await page.frameLocator(`[name=${name}]`).getByRole('button').click();
    const texts = await Promise.all(
      ['near', 'far'].map((name) => page.frameLocator(`[name=${name}]`).locator('button').textContent()),
    );
    expect(texts).toEqual(['127.0.0.1', 'localhost']);
  });

  test('a popup is a page that can reach its opener, and outlives it', async () => {
    const page = await open();
    const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Open').click()]);
    await popup.getByText('Tell').click();
    expect([await page.textContent('#out'), await popup.opener()]).toEqual(['from popup', page]);
    const [tab] = await Promise.all([page.context().waitForEvent('page'), page.getByText('Help').click()]);
    await tab.waitForLoadState();
    await page.close();
    await popup.goto(`${site}/search`);
    expect([await tab.title(), await popup.title(), popup.context().pages().length]).toEqual(['Popup', 'Results', 2]);
  });

  test('routes answer, change and refuse requests', async () => {
    const page = await open();
    await page.route('**/api', (route) => route.fulfill({ json: { sent: route.request().postData() } }));
    await page.route('**/headers', (route) =>
      route.continue({ headers: { ...route.request().headers(), 'x-added': 'yes' } }),
    );
    await page.route('**/search', (route) => route.abort());
    const results = await page.evaluate(async () => [
      await (await fetch('/api', { method: 'POST', body: 'lamp' })).json(),
      (await (await fetch('/headers')).json())['x-added'],
      await fetch('/search').catch((error) => error.name),
    ]);
    expect(results).toEqual([{ sent: 'lamp' }, 'yes', 'TypeError']);
  });

  test('a response tells of its redirect and body, and a failure of its cause', async () => {
    const page = await open();
    const response = await page.goto(`${site}/moved`, { waitUntil: 'networkidle' });
    const redirect = await response.request().redirectedFrom().response();
    expect([redirect.status(), await redirect.headerValue('set-cookie'), response.status()]).toEqual([
      302,
      'seen=1; HttpOnly',
      200,
    ]);
    expect(await response.text()).toContain('<h1>Results</h1>');
    await page.context().setOffline(true);
    await expect(page.goto(site)).rejects.toThrow('net::ERR_INTERNET_DISCONNECTED');
  });

  test('a dialog holds its page until it is answered, and no other page', async () => {
    const [page, other] = [await open(), await open()];
    const click = page.getByText('Ask').click();
    const dialog = await page.waitForEvent('dialog');
    await other.goto(`${site}/search`);
    expect([dialog.type(), dialog.message(), dialog.defaultValue(), await other.title()]).toEqual([
      'prompt',
      'Name?',
      'Ada',
      'Results',
    ]);
    await dialog.accept('Grace');
    await click;
    expect(await page.textContent('#out')).toBe('Grace');
  });

  test('files go up and come down', async () => {
    const page = await open();
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByLabel('Attach').click()]);
    await chooser.setFiles(scratchFile('note.txt', 'hello'));
    await page.getByText('note.txt: hello').waitFor();
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Report').click()]);
    expect([download.suggestedFilename(), fs.readFileSync(await download.path(), 'utf8')]).toEqual(['q3.csv', 'a,b\n']);
  });

  test('stored state carries over to a new context, and to no other', async () => {
    const page = await open('/moved');
    await page.evaluate(() => localStorage.setItem('basket', 'lamp'));
    const read = async (each) => [
      await each.evaluate(() => localStorage.getItem('basket')),
      await each.evaluate(async () => (await (await fetch('/headers')).json()).cookie),
    ];
    expect(await read(await open('/', { storageState: await page.context().storageState() }))).toEqual([
      'lamp',
      'seen=1',
    ]);
    expect(await read(await open())).toEqual([null, undefined]);
  });

  test('a context sets the device, the place and the credentials', async () => {
    const page = await open('/private', {
      viewport: { width: 400, height: 700 },
      locale: 'de-DE',
      timezoneId: 'Asia/Tokyo',
      colorScheme: 'dark',
      userAgent: 'Shopper',
      httpCredentials: { username: 'ada', password: 'key' },
    });
    const seen = await page.evaluate(() => [
      document.body.textContent,
      innerWidth,
      (1234.5).toLocaleString(),
      new Date(0).getHours(),
      matchMedia('(prefers-color-scheme: dark)').matches,
      navigator.userAgent,
    ]);
    expect(seen).toEqual(['in', 400, '1.234,5', 9, true, 'Shopper']);
  });

  test("a service worker's answer is a response like any other, unless a client has it bypassed", async () => {
    const page = await open();
    await page.evaluate('navigator.serviceWorker.register("/sw.js"), navigator.serviceWorker.ready.then(() => 1)');
    const response = await page.reload();
    expect([response.fromServiceWorker(), await response.text()]).toEqual([true, 'stored']);
    const session = await page.context().newCDPSession(page);
    await session.send('Network.enable');
    await session.send('Network.setBypassServiceWorker', { bypass: true });
    expect([(await page.reload()).fromServiceWorker(), await page.title()]).toEqual([false, 'Shop']);
  });

  test('an overridden user agent takes its client hints along', async () => {
    const page = await open();
    const session = await page.context().newCDPSession(page);
    const brands = [{ brand: 'Shopper', version: '3' }];
    const system = { platform: 'Fuchsia', platformVersion: '1', architecture: 'arm', model: '', mobile: true };
    await session.send('Emulation.setUserAgentOverride', { userAgent: 'S', userAgentMetadata: { brands, ...system } });
    await page.reload();
    expect(await page.evaluate('navigator.userAgentData.toJSON()')).toEqual({
      brands,
      mobile: true,
      platform: 'Fuchsia',
    });
  });

  test('scripts, bindings, handles, errors and workers cross over', async () => {
    const page = await open();
    await page.addInitScript('window.early = document.readyState');
    await page.exposeFunction('double', (number) => number * 2);
    await page.goto(`${site}/strict`);
    expect(await page.evaluate('double(21).then((answer) => [answer, early])')).toEqual([42, 'loading']);
    await page.goto(site);
    const [message, error, worker] = await Promise.all([
      page.waitForEvent('console', (each) => each.type() === 'warning'),
      page.waitForEvent('pageerror'),
      page.waitForEvent('worker'),
      page.evaluate(() => {
        console.warn('stock', { lamps: 3 }, [1n]);
        setTimeout(() => Promise.reject(new RangeError('none left')));
        new Worker(URL.createObjectURL(new Blob(['self.role = "helper"'])));
      }),
    ]);
    expect([message.text(), await message.args()[1].jsonValue()]).toEqual(['stock {lamps: 3} [1n]', { lamps: 3 }]);
    expect([error.name, error.message, await worker.evaluate('role')]).toEqual(['RangeError', 'none left', 'helper']);
  });

  test("locators are not misled by a page's patched built-ins", async () => {
    const page = await open();
    await page.setContent(`<button onclick="this.textContent = 'done'">Go</button>
      <script>Element.prototype.getBoundingClientRect = Document.prototype.querySelectorAll = Array.prototype.map = null</script>`);
    await page.getByRole('button').click();
    expect(await page.textContent('button')).toBe('done');
  });

  test('an element is dragged to another', async () => {
    const page = await open('/drag');
    await page.dragAndDrop('#from', '#to');
    expect(await page.textContent('#to')).toBe('lamp');
  });
});
