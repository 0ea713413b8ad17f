// Usage: chromium.mjs LIST WAIT_MS [SCRIPT]. It reuses its tabs and reads only innerText, which is its cheapest way.
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { CHROMIUM, chromiumFlags } from '../processes.mjs';
import { eightOf, runBatch } from './batch.mjs';

const [waitMs, script = 'document.body.innerText'] = process.argv.slice(3);
const browser = await puppeteer.launch({
  executablePath: CHROMIUM,
  args: chromiumFlags(),
  defaultViewport: { width: 1280, height: 800 },
});

async function newReader() {
  // A tab in the background costs less than a window, but has its timers slowed, which a script would wait for.
  const page = await browser.newPage(process.argv[4] ? { type: 'window' } : undefined);
  return async (url) => {
    await page.goto(url, { timeout: 120_000 });
    if (Number(waitMs) > 0) await sleep(Number(waitMs));
    return page.evaluate(script);
  };
}

await runBatch(process.argv[4] ? [await newReader()] : await eightOf(newReader));
await browser.close();
