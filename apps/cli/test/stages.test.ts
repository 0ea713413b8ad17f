import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { launch } from '@lb/core';
import puppeteer from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFile } from '../../../packages/core/test/scratch.js';
import { run, start } from './run.js';

const plugin = path.join(import.meta.dirname, 'fixtures/every-stage.mjs');
/** The plugin answers for the network, so nothing listens here. */
const url = 'http://127.0.0.1:8/';
const marks = `({
  network: document.title,
  document: document.querySelector('p').textContent,
  fragment: fragment.textContent,
  domParser: new DOMParser().parseFromString('UNPARSED', 'text/html').body.textContent,
  scriptEngine: Date.now(),
  style: document.querySelector('mark').getClientRects().length,
  layout: document.body.offsetWidth,
})`;
const fromEachStage = {
  network: 'network',
  document: 'parser',
  fragment: 'parser',
  domParser: 'parser',
  scriptEngine: 86_400_000,
  style: 0,
  layout: 123,
};

async function pageOfServer(...args) {
  const server = start(['serve', '--port', '0', ...args]);
  onTestFinished(() => void server.kill());
  const [line] = await once(server.stderr, 'data');
  return (await puppeteer.connect({ browserWSEndpoint: /ws:\S+/.exec(line)[0] })).newPage();
}

test('a plugin replaces every stage through launch, in a fork too', async () => {
  const browser = await launch({ plugins: [plugin] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  expect(await page.evaluate(marks)).toEqual(fromEachStage);
  expect(await page.view('semantic')).toBe('- text: parser');
  expect(Buffer.from(await page.screenshot()).toString()).toBe('painter');
  expect(await (await page.fork()).evaluate(marks)).toEqual(fromEachStage);
});

test('a plugin replaces every stage through the command line', async () => {
  const picture = scratchFile('page.png');
  const { out } = await run([url, '--plugin', plugin, '--step', marks, '--dump', 'semantic', '--screenshot', picture]);
  expect(out).toBe(`${JSON.stringify(fromEachStage)}\n- text: parser\n`);
  expect(fs.readFileSync(picture, 'utf8')).toBe('painter');
});

test('a plugin replaces every stage that lb serve has', async () => {
  const page = await pageOfServer('--plugin', plugin);
  await page.goto(url);
  expect(await page.evaluate(marks)).toEqual(fromEachStage);
  expect(Buffer.from(await page.screenshot()).toString()).toBe('painter');
});

test('flags choose Yoga and htmlparser2, for a page and for the server', async () => {
  // Yoga lets an item's frozen size count twice, and htmlparser2 adds no tbody.
  const page = `data:text/html,<div style="display:flex;width:300px"><p style="flex:1 1 0;min-width:200px"></p><p style="flex:1 1 0"></p></div>Lamps`;
  const probe = `[
    document.querySelector('p + p').offsetWidth,
    Object.assign(document.createElement('table'), { innerHTML: '<tr><td>A' }).innerHTML,
  ].join()`;
  const flags = ['--flex-solver', 'yoga', '--parser', 'htmlparser2'];
  const outputs = await Promise.all(
    [[], flags, [...flags, '--engine', 'v8']].map((more) => run([page, '--step', probe, ...more])),
  );
  const served = await pageOfServer(...flags);
  await served.goto(page);
  expect([...outputs.map(({ out, err }) => out.trim() + err), await served.evaluate(probe)]).toEqual([
    '100,<tbody><tr><td>A</td></tr></tbody>',
    ...Array(3).fill('50,<tr><td>A</td></tr>'),
  ]);
});
