// The memory of many open pages: node bench/density.mjs small|apps [COUNT]. It is the growth of the whole process's
// resident size, from before the first page, so threads, awake pages and garbage all count.
import assert from 'node:assert';
import { launch } from '@lb/core';
import { serveApp } from './app.mjs';
import { serve } from './harness.mjs';

const AT_ONCE = 4;

const smallPage = (
  number,
) => `<!doctype html><title>Item ${number}</title><nav><a href="/">Home</a> <a href="/cart">Cart</a></nav>
  <h1>Item ${number}</h1><p>${'A short description of the item. '.repeat(10)}</p><ul>${'<li>A feature</li>'.repeat(5)}</ul>
  <form action="/cart"><label>Count <input name="count" value="1"></label><button>Add</button></form>`;

const KINDS = {
  small: {
    count: 100_000,
    limitKb: 16,
    site: () =>
      serve((request, response) =>
        response.writeHead(200, { 'content-type': 'text/html' }).end(smallPage(request.url.slice(1))),
      ),
    load: (page, url, number) => page.goto(`${url}/${number}`),
    check: async (page, number) => assert.match(await page.view(), new RegExp(`heading "Item ${number}"`)),
  },
  apps: {
    count: 1000,
    limitKb: 1024,
    site: serveApp,
    async load(page, url) {
      await page.goto(url);
      await page.evaluate('add1.click()');
      assert(await page.hibernate());
    },
    check: async (page) => assert.match((await page.click('#add5')).changes.text, /status: 2/),
  },
};

const { site, load, check, limitKb, ...kind } =
  KINDS[process.argv[2]] ?? assert.fail('Name the kind of page: small or apps.');
const count = Number(process.argv[3] ?? kind.count);
const url = await site();
const before = process.memoryUsage.rss();
const started = performance.now();
const browser = await launch({ allowedDomains: ['127.0.0.1'] });
const pages = [];
let opened = 0;
async function openPages() {
  while (opened < count) {
    const number = opened++;
    pages[number] = await browser.newPage();
    await load(pages[number], url, number);
  }
}
await Promise.all(Array.from({ length: AT_ONCE }, openPages));
const kb = (process.memoryUsage.rss() - before) / count / 1024;
const seconds = (performance.now() - started) / 1000;
for (const number of [0, count >> 1, count - 1]) await check(pages[number], number);
console.log(`${browser.pages().length} pages open, at ${kb.toFixed(1)} KB each, in ${seconds.toFixed(0)} s`);
await browser.close();
assert(kb < limitKb, `Each should take under ${limitKb} KB.`);
