import { launch } from '@lb/core';
import { afterAll, onTestFinished } from 'vitest';
import { serve } from '../server.js';

export { serve };

const browser = await launch({ workers: 1, engine: process.env.LB_TEST_ENGINE });
afterAll(() => browser.close());

/** Opens the root of a new site in a new context. */
export async function open(routes, options) {
  const site = await serve(routes);
  return { ...site, page: await visit(site.origin, options) };
}

export async function visit(url, options) {
  const context = await browser.newContext({ allowedDomains: ['127.0.0.1'], timeout: 20_000, ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Runs a function in an empty page, and gives its result. */
export async function inPage(run, routes, ...args) {
  return (await open(routes)).page.evaluate(run, ...args);
}
