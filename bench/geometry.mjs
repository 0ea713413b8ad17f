// The boxes of links and form controls beside Chromium's, on saved pages.
// Usage: node bench/geometry.mjs PAGES FONTS [yoga]. PAGES holds a folder with an index.html for each page, and FONTS
// holds the Liberation fonts. CHROMIUM names the executable.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '@lb/core';
import puppeteer from 'puppeteer-core';
import { serveFolder } from './harness.mjs';

const [pages, fonts, flexSolver] = process.argv.slice(2);
if (!fonts) throw new Error('usage: geometry.mjs PAGES FONTS [yoga]');

const FAMILIES = {
  Serif: ['serif', 'Times', 'Times New Roman'],
  Sans: ['sans', 'sans-serif', 'system-ui', 'Arial', 'Helvetica'],
  Mono: ['monospace', 'Courier', 'Courier New'],
};

function visibleBoxes() {
  return [...document.querySelectorAll('a[href], button, input, select, textarea')].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const shows = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return shows && Math.min(width, height) > 1 ? { x, y, width, height } : null;
  });
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function agreement(ours, theirs) {
  const row = { visibility: mean(theirs.map((box, index) => Number(!box === !ours[index]))) };
  for (const key of ['x', 'width', 'height', 'y']) {
    const isNear = (box, other) =>
      Math.abs(box[key] - other?.[key]) <= Math.max(5, key === 'y' ? Math.abs(box.y) / 100 : 0);
    row[key] = mean(theirs.flatMap((box, index) => (box ? [Number(isNear(box, ours[index]))] : [])));
  }
  return row;
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'lb-geometry-'));
const aliases = Object.entries(FAMILIES).flatMap(([face, names]) =>
  names.map(
    (name) =>
      `<alias binding="same"><family>${name}</family><prefer><family>Liberation ${face}</family></prefer></alias>`,
  ),
);
const fontConfig = path.join(scratch, 'fonts.conf');
fs.writeFileSync(
  fontConfig,
  `<fontconfig><dir>${path.resolve(fonts)}</dir><cachedir>${scratch}</cachedir>${aliases.join('')}</fontconfig>`,
);
const args = ['--disable-gpu', '--disable-remote-fonts', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
const chromium = await puppeteer.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: process.getuid?.() === 0 ? [...args, '--no-sandbox'] : args,
  env: { ...process.env, FONTCONFIG_FILE: fontConfig },
  defaultViewport: { width: 1280, height: 800 },
});
const lb = await launch({ flexSolver, allowedDomains: ['127.0.0.1'] });

const rows = {};
try {
  for (const name of fs.readdirSync(pages).sort()) {
    const url = `${await serveFolder(path.join(pages, name))}/index.html`;
    const boxesIn = async (browser) => {
      const page = await browser.newPage();
      await page.goto(url);
      // Chromium cannot tell when its lazy images have arrived.
      if (browser === chromium) await sleep(500);
      return page.evaluate(visibleBoxes).finally(() => page.close());
    };
    rows[name] = agreement(await boxesIn(lb), await boxesIn(chromium));
  }
} finally {
  await Promise.all([lb.close(), chromium.close()]);
  fs.rmSync(scratch, { recursive: true });
}
const all = Object.values(rows);
rows.mean = Object.fromEntries(Object.keys(all[0]).map((key) => [key, mean(all.map((row) => row[key]))]));
for (const row of Object.values(rows)) for (const key in row) row[key] = Math.round(row[key] * 1000) / 10;
console.table(rows);
