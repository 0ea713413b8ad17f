// `lb serve` beside Chromium: the time until the endpoint answers, and the cost of a task under each driver.
import assert from 'node:assert';
import { chromium } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { medians, serve } from './harness.mjs';
import { pageOf } from './pages.mjs';
import { cpuMs, startEndpoint, watchMemory } from './processes.mjs';

const [WARM_UPS, TASKS] = [5, 15];
const FORM =
  '<!doctype html><title>Search</title><form action="/results"><input name="q"><button>Search</button></form>';

const origin = await serve((request, response) => {
  const query = new URL(request.url, origin).searchParams.get('q');
  response.writeHead(200, { 'content-type': 'text/html' }).end(query ? pageOf('catalogue', query) : FORM);
});

/** A task opens a context and a page, fills in a form, submits it, reads the result and closes the context. */
const DRIVERS = {
  async Playwright(url) {
    const browser = await chromium.connectOverCDP(url);
    async function task(number) {
      const context = await browser.newContext();
      const page = await context.newPage();
      await page.goto(origin);
      await page.fill('input', `${number}`);
      await Promise.all([page.waitForURL('**/results*'), page.click('button')]);
      assert((await page.innerText('body')).includes(`end of page ${number}`));
      await context.close();
    }
    return { task, leave: () => browser.close() };
  },
  async Puppeteer(browserURL) {
    const browser = await puppeteer.connect({ browserURL });
    async function task(number) {
      const context = await browser.createBrowserContext();
      const page = await context.newPage();
      await page.goto(origin);
      await page.type('input', `${number}`);
      await Promise.all([page.waitForNavigation(), page.click('button')]);
      assert((await page.evaluate('document.body.innerText')).includes(`end of page ${number}`));
      await context.close();
    }
    return { task, leave: () => browser.disconnect() };
  },
};

async function costOfTasks(side, connect) {
  const { url, pid, stop } = await startEndpoint(side);
  const { task, leave } = await connect(url);
  const peak = watchMemory(pid);
  for (let number = 0; number < WARM_UPS; number++) await task(number);
  const peakMb = Math.round(peak());
  const [cpu, started] = [cpuMs(pid), performance.now()];
  for (let number = 0; number < TASKS; number++) await task(number);
  const row = {
    'ms a task': Math.round((performance.now() - started) / TASKS),
    'CPU ms a task': Math.round((cpuMs(pid) - cpu) / TASKS),
    'peak MB': peakMb,
  };
  await leave();
  await stop();
  return row;
}

export async function measureCdp() {
  const rows = {};
  const ready = await medians(1, 5, async () => {
    const times = {};
    for (const side of ['lb', 'Chromium']) {
      const { readyMs, stop } = await startEndpoint(side);
      times[side] = readyMs;
      await stop();
    }
    return times;
  });
  for (const [driver, connect] of Object.entries(DRIVERS)) {
    for (const side of ['lb', 'Chromium'])
      rows[`${driver} on ${side}`] = { 'ms to answer': ready[side], ...(await costOfTasks(side, connect)) };
  }
  return rows;
}

if (process.argv[1] === import.meta.filename) console.table(await measureCdp());
