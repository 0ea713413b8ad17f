// Each job runs on lb and on Chromium, against the same expected values.
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { chromium } from '../../packages/chromium/dist/index.js';
import { launch } from '../../packages/core/dist/index.js';
import { editors } from './jobs/editors.js';
import { forms } from './jobs/forms.js';
import { pointing } from './jobs/pointing.js';
import { siteOf } from './site.js';

const engine = process.env.LB_TEST_ENGINE === 'chromium' ? chromium() : process.env.LB_TEST_ENGINE;
const browser = await launch({ engine, allowedDomains: ['127.0.0.1'], timeout: 60_000 });
afterAll(() => browser.close());

test.each(Object.entries({ ...editors, ...forms, ...pointing }))('%s', async (_, { entries, job }) => {
  const page = await browser.newPage();
  onTestFinished(async ({ task }) => {
    if (task.result.state === 'fail') console.error(await page.view(), page.warnings());
    await page.close();
  });
  await page.goto(await siteOf(entries));
  await job(page, () => page.evaluate('state()'));
  expect(page.errors()).toEqual([]);
});
