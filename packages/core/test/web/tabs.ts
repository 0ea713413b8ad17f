import { launch } from '@lb/core';
import { onTestFinished } from 'vitest';
import { serve } from '../server.js';

/** A site, and a way to start browsers whose pages share one context. */
export async function siteWithTabs(routes) {
  const site = await serve(routes);
  const start = async (options) => {
    const browser = await launch({ workers: 1, engine: process.env.LB_TEST_ENGINE, timeout: 20_000, ...options });
    onTestFinished(() => browser.close());
    const open = async (path = '/') => {
      const page = await browser.newPage();
      await page.goto(site.origin + path);
      return page;
    };
    return { browser, open };
  };
  return { ...site, start };
}
