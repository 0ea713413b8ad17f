// A warm lb beside a warm Chromium, a page at a time, with the time of each stage. CHROMIUM names the executable.
import assert from 'node:assert';
import { launch } from '@lb/core';
import puppeteer from 'puppeteer-core';
import { medians, serve } from './harness.mjs';
import { PAGE_KINDS, pageOf } from './pages.mjs';
import { CHROMIUM, chromiumFlags } from './processes.mjs';

const [WARM_UPS, RUNS] = [10, 21];

const origin = await serve((request, response) => {
  const [, kind, number] = request.url.split('/');
  if (PAGE_KINDS.includes(kind)) response.writeHead(200, { 'content-type': 'text/html' }).end(pageOf(kind, number));
  else response.writeHead(404).end();
});

async function measureLb(rows) {
  const browser = await launch();
  for (const kind of PAGE_KINDS) {
    rows[`${kind}, lb`] = await medians(WARM_UPS, RUNS, async (number) => {
      const started = performance.now();
      const page = await browser.newPage();
      await page.goto(`${origin}/${kind}/${number}`);
      const { parse, script, style, layout, semantic } = (await page.report()).timings;
      const total = performance.now() - started;
      assert((await page.view('text')).includes(`end of page ${number}`));
      await page.close();
      return { parse, script, style, layout, tree: semantic, total };
    });
  }
  await browser.close();
}

/** Chromium keeps one tab, which is its cheapest way. Its `loaded` is the total without the accessibility tree. */
async function measureChromium(rows, executablePath) {
  const args = chromiumFlags();
  const browser = await puppeteer.launch({ executablePath, args, defaultViewport: { width: 1280, height: 800 } });
  try {
    const page = await browser.newPage();
    const session = await page.createCDPSession();
    for (const kind of PAGE_KINDS) {
      rows[`${kind}, Chromium`] = await medians(WARM_UPS, RUNS, async (number) => {
        const started = performance.now();
        await page.goto(`${origin}/${kind}/${number}`);
        assert((await page.evaluate('document.body.innerText')).includes(`end of page ${number}`));
        const loaded = performance.now() - started;
        await session.send('Accessibility.getFullAXTree');
        const total = performance.now() - started;
        // The counters start again with each navigation.
        const { ScriptDuration, RecalcStyleDuration, LayoutDuration } = await page.metrics();
        const [script, style, layout] = [ScriptDuration, RecalcStyleDuration, LayoutDuration].map(
          (seconds) => seconds * 1000,
        );
        return { script, style, layout, tree: total - loaded, total, loaded };
      });
    }
  } finally {
    await browser.close();
  }
}

const rows = {};
await measureLb(rows);
if (CHROMIUM) await measureChromium(rows, CHROMIUM);
else console.error('Chromium is not measured: put it on the PATH or name it in CHROMIUM.');
console.log(`Milliseconds a page, the median of ${RUNS} after ${WARM_UPS} to warm up`);
console.table(Object.fromEntries(Object.entries(rows).sort(([a], [b]) => a.localeCompare(b))), [
  'parse',
  'script',
  'style',
  'layout',
  'tree',
  'loaded',
  'total',
]);
