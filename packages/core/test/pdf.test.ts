import path from 'node:path';
import { launch, replay } from '@lb/core';
import { expect, onTestFinished, test } from 'vitest';
import { makePdf } from '../../pdf/test/files.js';
import { scratchFolder } from './scratch.js';
import { serve } from './server.js';

const type = { 'content-type': 'application/pdf' };

test('a PDF is recorded, forked and gone back to like any page, and an attachment stays a download', async () => {
  const file = await makePdf([[['Hello', 50, 200]]]);
  const { origin } = await serve({
    '/': '<a href=/file>File</a>',
    '/a.pdf': [file, type],
    '/file': [file, { ...type, 'content-disposition': 'attachment' }],
  });
  const record = path.join(scratchFolder(), 'run.lbr');
  const browser = await launch({ workers: 1, network: { record } });
  const page = await browser.newPage();
  await page.goto(`${origin}/a.pdf`);
  expect(await (await page.fork()).view('text')).toBe('Hello');
  await page.goto(origin);
  expect(await page.click('a')).toMatchObject({ navigation: null, downloads: [{ name: 'file' }] });
  await page.goBack();
  expect(await page.view('text')).toBe('Hello');
  await browser.close();
  const { steps, divergence } = await replay(record);
  expect([divergence, steps.at(-1).value]).toEqual([null, 'Hello']);
});

test('a file of more than half the heap is refused', async () => {
  const { origin } = await serve({ '/big': [Buffer.alloc(17 * 2 ** 20), type] });
  const browser = await launch({ workers: 1, heapMb: 32 });
  onTestFinished(() => browser.close());
  await expect((await browser.newPage()).goto(`${origin}/big`)).rejects.toMatchObject({ code: 'PDF_TOO_LARGE' });
});
