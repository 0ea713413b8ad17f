// Puppeteer's common calls, in process. For all of its API, connect it to `lb serve`.
import { launch as launchLb } from '../api/browser.js';
import type { Page } from '../api/page.js';
import type { LaunchOptions } from '../engine/engine.js';
import { PuppeteerPage } from './page.js';

export { PuppeteerPage };

export async function launch(options: LaunchOptions = {}) {
  const browser = await launchLb(options);
  const adapters = new WeakMap<Page, PuppeteerPage>();
  const adapt = (page: Page) =>
    adapters.get(page) ?? (adapters.set(page, new PuppeteerPage(page)).get(page) as PuppeteerPage);
  return {
    newPage: async () => adapt(await browser.newPage()),
    pages: async () => browser.pages().map(adapt),
    close: () => browser.close(),
  };
}

export default { launch };
