// Screenshots beside Chromium's: node bench/pictures.mjs PAGES. PAGES holds a folder with an index.html for each page.
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from '@lb/chromium';
import { launch } from '@lb/core';
import { PNG } from 'pngjs';
import { medians, serveFolder } from './harness.mjs';

const [CELL, TOLERANCE] = [8, 24];
const [pages] = process.argv.slice(2);
if (!pages) throw new Error('usage: pictures.mjs PAGES');

function cellsOf(bytes) {
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes));
  const cells = Array.from({ length: (width * height) / CELL ** 2 }, () => [0, 0, 0]);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const cell = cells[Math.floor(pixel / width / CELL) * (width / CELL) + Math.floor((pixel % width) / CELL)];
    for (const channel of [0, 1, 2]) cell[channel] += data[4 * pixel + channel] / CELL ** 2;
  }
  return cells;
}

const isNear = (one, other) => one.every((value, channel) => Math.abs(value - other[channel]) <= TOLERANCE);
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function agreement(ours, theirs) {
  const paper = [0, 1, 2].map((channel) => median(theirs.map((cell) => cell[channel])));
  const inked = [...ours.keys()].filter((index) => !isNear(ours[index], paper) || !isNear(theirs[index], paper));
  return inked.filter((index) => isNear(ours[index], theirs[index])).length / inked.length;
}

const browsers = await Promise.all(
  ['quickjs', chromium()].map((engine) => launch({ engine, allowedDomains: ['127.0.0.1'] })),
);
const rows = [];
for (const name of fs.readdirSync(pages).sort()) {
  const url = `${await serveFolder(path.join(pages, name))}/index.html`;
  const sides = [];
  for (const browser of browsers) {
    const page = await browser.newPage();
    await page.goto(url);
    const cells = cellsOf(await page.screenshot());
    const { ms } = await medians(0, 3, async () => {
      const started = performance.now();
      await page.screenshot();
      return { ms: performance.now() - started };
    });
    sides.push({ cells, ms });
    await page.close();
  }
  const [lb, real] = sides;
  rows.push({ name, agrees: Math.round(1000 * agreement(lb.cells, real.cells)) / 10, lb: lb.ms, chromium: real.ms });
}
console.table(rows);
const column = (key) => rows.map((row) => row[key]);
console.log(`${(column('agrees').reduce((sum, value) => sum + value) / rows.length).toFixed(1)}% of inked cells agree`);
console.log(`A further screenshot takes ${median(column('lb'))} ms, and ${median(column('chromium'))} ms in Chromium`);
await Promise.all(browsers.map((browser) => browser.close()));
