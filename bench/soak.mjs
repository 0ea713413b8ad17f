// Opens 10,000 mixed pages in one `lb serve`, and fails if its memory grows by more than 15% after the second thousand.
// Usage: node bench/soak.mjs [PAGES] [--library]. With `--library`, the server is `serve()` in a program of its own.
import assert from 'node:assert';
import { parseArgs } from 'node:util';
import puppeteer from 'puppeteer-core';
import { serve } from './harness.mjs';
import { PAGE_KINDS, pageOf } from './pages.mjs';
import { memoryMb, startEndpoint } from './processes.mjs';

const { values, positionals } = parseArgs({ options: { library: { type: 'boolean' } }, allowPositionals: true });
const total = Number(positionals[0] ?? 10_000);
const [STRETCH, AT_ONCE, SAMPLES, MOST_GROWTH] = [total / 10, 6, 20, 0.15];

/** Pages that leave things behind them. */
const UNTIDY = [
  '<script>setInterval(() => console.log(Date.now()), 20); fetch("/never"); null.fault</script>',
  '<iframe srcdoc="<script>parent.postMessage(1)</script>"></iframe>',
  '<script>new Worker(URL.createObjectURL(new Blob(["postMessage(1)"])))</script>',
  '<script>document.cookie = "seen=" + Math.random(); localStorage.seen = location; window.kept = new Array(2e5).fill(0)</script>',
  '<link rel=stylesheet href=sheet.css><script src=code.js></script>',
  '<form><input name=q><select><option>One</select></form>',
  '<table><tr><td>A<td>B</table>',
];

const origin = await serve(({ url }, response) => {
  const [, number, file] = url.split('/');
  if (number === 'never') return;
  const [type, body] =
    file === 'sheet.css'
      ? ['css', `.n${number} { color: red }`]
      : file === 'code.js'
        ? ['javascript', `var n${number} = '${'x'.repeat(20_000)}'`]
        : [
            'html',
            number % 10 < UNTIDY.length
              ? `${UNTIDY[number % 10]}<p>end of page ${number}`
              : pageOf(PAGE_KINDS[(number % 10) - UNTIDY.length], number),
          ];
  response.writeHead(200, { 'content-type': `text/${type}`, 'cache-control': 'max-age=600' }).end(body);
});

const { url, pid, stop } = await startEndpoint(values.library ? 'serve()' : 'lb');
const browser = await puppeteer.connect({ browserURL: url });
const samples = [];
const numbers = Array(total).keys();

/** Every third page has a context of its own. */
async function work() {
  for (const number of numbers) {
    const context = number % 3 === 0 ? await browser.createBrowserContext() : undefined;
    const page = await (context ?? browser).newPage();
    await page.goto(`${origin}/${number}/`);
    assert((await page.evaluate('document.body.innerText')).includes(`end of page ${number}`));
    await (context ?? page).close();
    if (number % (STRETCH / SAMPLES) === 0) samples.push(memoryMb(pid));
  }
}

await Promise.all(Array.from({ length: AT_ONCE }, work));
await browser.disconnect();
await stop();
// Memory rises and falls with garbage collection, so a stretch has the median of its samples.
const stretches = Array.from(
  { length: 10 },
  (_, at) => samples.slice(at * SAMPLES, (at + 1) * SAMPLES).sort((a, b) => a - b)[SAMPLES / 2],
);
const growth = stretches[9] / stretches[1] - 1;
console.log(
  `MB in each ${STRETCH} pages: ${stretches.map(Math.round).join(' ')}; growth ${(100 * growth).toFixed(1)}%`,
);
if (growth > MOST_GROWTH) process.exitCode = 1;
