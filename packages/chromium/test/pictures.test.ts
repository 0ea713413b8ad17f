import fs from 'node:fs';
import { chromium } from '@lb/chromium';
import { launch } from '@lb/core';
import { expect, onTestFinished, test } from 'vitest';
import { readPng } from '../../core/test/png.js';
import { serve } from '../../core/test/server.js';

const GALLERY = fs.readFileSync(new URL('../../../examples/gallery.html', import.meta.url), 'utf8');
const [TILE_WIDTH, TILE_HEIGHT, CELL] = [160, 96, 8];

function meanOf(picture, left, top, size) {
  const sums = [0, 0, 0];
  for (let i = 0; i < size * size; i++)
    for (const [channel, value] of picture.at(left + (i % size), top + Math.floor(i / size)).entries())
      sums[channel] += value;
  return sums.map((sum) => sum / size / size);
}

/** Of a tile's cells that are not white in either picture, the share whose mean colours are near. */
function agreement(pictures, tile, scale) {
  let [inked, agreed] = [0, 0];
  for (let y = 0; y < TILE_HEIGHT; y += CELL) {
    for (let x = 0; x < TILE_WIDTH; x += CELL) {
      const [left, top] = [(tile % 5) * TILE_WIDTH + x, Math.floor(tile / 5) * TILE_HEIGHT + y];
      const [ours, theirs] = pictures.map((picture) => meanOf(picture, left * scale, top * scale, CELL * scale));
      if (Math.min(...ours, ...theirs) > 231) continue;
      inked++;
      agreed += Number(ours.every((value, channel) => Math.abs(value - theirs[channel]) <= 24));
    }
  }
  return agreed / inked;
}

async function picturesOf(url, options, request) {
  const take = async (engine) => {
    const browser = await launch({ engine, workers: 1, allowedDomains: ['127.0.0.1'], ...options });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(url);
    return readPng(await page.screenshot(request));
  };
  return Promise.all([take('quickjs'), take(chromium())]);
}

test("each tile of the gallery looks as it does in Chromium's picture", async () => {
  const { origin } = await serve({ '/': GALLERY });
  const pictures = await picturesOf(origin, { viewport: { width: 800, height: 384 } });
  const names = [...GALLERY.matchAll(/<section id="(\w+)"/g)].map(([, name]) => name);
  const scores = names.map((name, tile) => [name, agreement(pictures, tile, 1)]);
  expect(scores.filter(([, score]) => !(score >= 0.9))).toEqual([]);
});

test('a clip of the whole page at twice the density is the same part in both', async () => {
  const { origin } = await serve({ '/': GALLERY });
  const options = { viewport: { width: 800, height: 50 }, deviceScaleFactor: 2 };
  const pictures = await picturesOf(origin, options, {
    fullPage: true,
    clip: { x: 160, y: 96, width: 160, height: 96 },
  });
  expect(pictures.map(({ width, height }) => [width, height])).toEqual([
    [320, 192],
    [320, 192],
  ]);
  expect(agreement(pictures, 0, 2)).toBeGreaterThan(0.9);
});
