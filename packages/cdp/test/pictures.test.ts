import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { readPng } from '../../core/test/png.js';
import { ENGINES } from './site.js';

const server = await ENGINES[0].start();
const browser = await chromium.connectOverCDP(server.url);
afterAll(async () => {
  await browser.close();
  await server.close();
});

const SQUARE = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="lime"/></svg>`;

async function open(options = {}) {
  const context = await browser.newContext({ viewport: { width: 200, height: 100 }, ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.route('**/square.svg', (route) => route.fulfill({ contentType: 'image/svg+xml', body: SQUARE }));
  await page.setContent(`<body style="margin: 0"><div style="width: 50px; height: 300px; background: red"></div>
    <div id=last style="width: 30px; height: 20px; background: url(http://127.0.0.1:9999/square.svg)"></div>`);
  return page;
}

test('the viewport, the page, an element and a bare background are pictured, at the device scale', async () => {
  const page = await open({ deviceScaleFactor: 2 });
  const view = readPng(await page.screenshot({ omitBackground: true }));
  expect([view.width, view.height, view.at(99, 0), view.alphaAt(100, 0)]).toEqual([400, 200, [255, 0, 0], 0]);
  const whole = readPng(await page.screenshot({ fullPage: true, scale: 'css' }));
  expect([whole.width, whole.height, whole.at(60, 310)]).toEqual([200, 320, [255, 255, 255]]);
  const last = readPng(await page.locator('#last').screenshot());
  expect([last.width, last.height, last.at(0, 0), last.at(59, 39)]).toEqual([60, 40, ...Array(2).fill([0, 255, 0])]);
});

test('a screencast sends a frame for each change that shows', async () => {
  const page = await open();
  const session = await page.context().newCDPSession(page);
  const next = async () => {
    const { data, sessionId } = await new Promise((resolve) => session.once('Page.screencastFrame', resolve));
    await session.send('Page.screencastFrameAck', { sessionId });
    const { width, at } = readPng(Buffer.from(data, 'base64'));
    return [width, at(0, 0)];
  };
  const [first] = await Promise.all([next(), session.send('Page.startScreencast', { maxWidth: 100 })]);
  const [second] = await Promise.all([
    next(),
    page.evaluate(`document.querySelector('div').style.background = 'blue'`),
  ]);
  expect([first, second]).toEqual([
    [100, [255, 0, 0]],
    [100, [0, 0, 255]],
  ]);
});

test("a PDF takes the page's own size, and page ranges", async () => {
  const page = await open();
  await page.addStyleTag({ content: '@page { size: 4in 1in; margin: 0 }' });
  const boxesOf = async (options) => (await page.pdf(options)).toString('latin1').match(/MediaBox.*/g);
  expect(await boxesOf({ preferCSSPageSize: true, pageRanges: '2-' })).toEqual(Array(3).fill('MediaBox [0 0 288 72]'));
  expect(await boxesOf({ displayHeaderFooter: true })).toEqual(['MediaBox [0 0 612 792]']);
  await expect(page.pdf({ pageRanges: '9' })).rejects.toThrow('Page range exceeds page count');
});
