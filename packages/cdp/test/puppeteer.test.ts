import fs from 'node:fs';
import path from 'node:path';
import puppeteer from 'puppeteer-core';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { ENGINES, scratchFile, startSite } from './site.js';

const site = await startSite();
const textOf = (frame, selector) => frame.$eval(selector, (element) => element.textContent);

describe.each(ENGINES)('Puppeteer on $name', async ({ start }) => {
  const server = await start();
  const browser = await puppeteer.connect({ browserURL: server.url });
  afterAll(async () => {
    await browser.disconnect();
    await server.close();
  });

  async function open(address = '/', options = {}) {
    const context = await browser.createBrowserContext(options);
    onTestFinished(() => context.close());
    const page = await context.newPage();
    await page.goto(site + address);
    return page;
  }

  test('one blank page is open at the start', async () => {
    expect((await browser.pages()).map((page) => page.url())).toEqual(['about:blank']);
  });

  test('locators find by role and name, type and click', async () => {
    const page = await open();
    await page.locator('::-p-aria([name="Add"][role="button"])').click();
    await page.locator('::-p-text(Far)').click();
    expect([await textOf(page, '#count'), await textOf(page, '#out')]).toEqual(['Clicked 1 true', 'far']);
    await page.type('[name=q]', 'lamps');
    await page.keyboard.press('Backspace');
    await Promise.all([page.waitForNavigation({ waitUntil: 'networkidle0' }), page.click('form button')]);
    expect(page.url()).toBe(`${site}/search?q=lamp`);
  });

  test('the accessibility snapshot has roles, names and states', async () => {
    const page = await open();
    await page.click('#gift');
    const { role, name, children } = await page.accessibility.snapshot();
    expect([role, name]).toEqual(['RootWebArea', 'Shop']);
    expect(children).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ role: 'heading', name: 'Shop', level: 1 }),
        expect.objectContaining({ role: 'checkbox', name: 'Gift wrap', checked: true, focused: true }),
        expect.objectContaining({ role: 'combobox', name: 'Size', value: 'Small' }),
      ]),
    );
  });

  test('frames and popups are followed', async () => {
    const page = await open('/frames');
    const far = await page.waitForFrame((frame) => frame.url().includes('localhost'));
    await far.locator('button').click();
    await far.waitForFunction(() => document.body.textContent === 'localhost');
    await page.goto(site);
    const [popup] = await Promise.all([
      new Promise((resolve) => page.once('popup', resolve)),
      page.click('::-p-text(Open)'),
    ]);
    await popup.locator('button').click();
    expect([await textOf(page, '#out'), page.frames().length]).toEqual(['from popup', 1]);
  });

  test('requests are intercepted, and cookies read', async () => {
    const page = await open('/moved');
    await page.setRequestInterception(true);
    page.on('request', (request) =>
      request.url().endsWith('/made-up')
        ? request.respond({ status: 201, contentType: 'text/html', body: '<h1>Made up' })
        : request.continue(),
    );
    const response = await page.goto(`${site}/made-up`);
    expect([response.status(), await textOf(page, 'h1')]).toEqual([201, 'Made up']);
    expect(await page.browserContext().cookies()).toMatchObject([
      { name: 'seen', value: '1', httpOnly: true, session: true },
    ]);
  });

  test('dialogs, uploads and downloads work', async () => {
    const file = scratchFile('note.txt', 'hello');
    const page = await open('/', { downloadBehavior: { policy: 'allow', downloadPath: path.dirname(file) } });
    page.on('dialog', (dialog) => dialog.accept('Grace'));
    await page.click('::-p-text(Ask)');
    expect(await textOf(page, '#out')).toBe('Grace');
    await (await page.$('[type=file]')).uploadFile(file);
    await page.waitForFunction(() => out.textContent === 'note.txt: hello');
    await page.click('::-p-text(Report)');
    await expect
      .poll(() => fs.readFileSync(path.join(path.dirname(file), 'q3.csv'), 'utf8'), { timeout: 20_000 })
      .toBe('a,b\n');
  });
});
