// What `article` adds to a page's time, and takes from its Markdown. FOLDER has a folder for each page, with one HTML file to start from.
import fs from 'node:fs';
import path from 'node:path';
import { launch } from '@lb/core';
import { serve, serveFolder } from './harness.mjs';
import { pageOf } from './pages.mjs';

const ROUNDS = 7;
const WAYS = { whole: {}, article: { article: true }, 'article, no links': { article: true, links: 'none' } };

async function urlsIn(folder) {
  const origin = await serveFolder(folder);
  const start = (name) => ['index.html', 'source.html'].find((file) => fs.existsSync(path.join(folder, name, file)));
  return fs.readdirSync(folder).flatMap((name) => (start(name) ? `${origin}/${name}/${start(name)}` : []));
}

async function generatedUrls() {
  const origin = await serve(({ url }, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(pageOf('article', url.slice(1))),
  );
  return Array.from({ length: 50 }, (_, number) => `${origin}/${number}`);
}

const [folder] = process.argv.slice(2);
const urls = folder ? await urlsIn(folder) : await generatedUrls();
// Without scripts a page costs least, so the share is at its largest.
const browser = await launch({ workers: 1, scripts: false, allowedDomains: ['127.0.0.1'] });

async function read(url, options) {
  const started = process.cpuUsage();
  const page = await browser.newPage();
  await page.goto(url);
  const { length } = await page.view('markdown', options);
  const { user, system } = process.cpuUsage(started);
  const ms = (user + system) / 1000;
  await page.close();
  return { ms, length };
}

const rows = Object.fromEntries(Object.keys(WAYS).map((way) => [way, { ms: 0, characters: 0 }]));
for (const url of urls) {
  const runs = Object.fromEntries(Object.keys(WAYS).map((way) => [way, []]));
  // The ways take turns, so that each meets the same load on the machine.
  for (let round = 0; round < ROUNDS; round++) for (const way in WAYS) runs[way].push(await read(url, WAYS[way]));
  for (const way in WAYS) {
    const { ms, length } = runs[way].sort((a, b) => a.ms - b.ms)[ROUNDS >> 1];
    rows[way].ms += ms / urls.length;
    rows[way].characters += length / urls.length;
  }
}
await browser.close();

console.log(`CPU time of all threads: the mean of ${urls.length} pages, each the median of ${ROUNDS} runs`);
const shown = ({ ms, characters }) => ({
  ms: +ms.toFixed(1),
  ratio: +(ms / rows.whole.ms).toFixed(2),
  characters: Math.round(characters),
});
console.table(Object.fromEntries(Object.entries(rows).map(([way, row]) => [way, shown(row)])));
