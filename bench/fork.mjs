// Forking a settled React app, beside reaching the same state again in a warm Chromium. CHROMIUM names the executable.
import assert from 'node:assert';
import { launch } from '@lb/core';
import puppeteer from 'puppeteer-core';
import { serveApp, shop } from './app.mjs';
import { medians } from './harness.mjs';
import { CHROMIUM } from './processes.mjs';

const [WARM_UPS, RUNS] = [10, 21];
const url = await serveApp();

/** The time until a page has that state and has shown it to a script. */
async function time(open) {
  const started = performance.now();
  const page = await open();
  assert.deepEqual(
    await page.evaluate('[document.querySelectorAll("li").length, document.querySelector("output").value]'),
    [50, '2'],
  );
  const ms = performance.now() - started;
  await page.close();
  return { ms };
}

const lb = await launch({ allowedDomains: ['127.0.0.1'] });
const original = await lb.newPage();
await shop(original, url);
const fork = await medians(WARM_UPS, RUNS, () => time(() => original.fork()));
await lb.close();

assert(CHROMIUM, 'Put Chromium on the PATH or name it in CHROMIUM.');
const args = ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
if (process.getuid?.() === 0) args.push('--no-sandbox');
const chromium = await puppeteer.launch({
  executablePath: CHROMIUM,
  args,
  defaultViewport: { width: 1280, height: 800 },
});
const reach = async () => {
  const page = await chromium.newPage();
  await shop(page, url);
  return page;
};
const again = await medians(WARM_UPS, RUNS, () => time(reach)).finally(() => chromium.close());

console.log(
  `fork: ${fork.ms} ms; the same state in a new tab of Chromium: ${again.ms} ms; ${(again.ms / fork.ms).toFixed(1)} times`,
);
assert(again.ms >= 10 * fork.ms, 'A fork should be at least 10 times faster.');
