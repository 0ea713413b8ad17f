// Tries each button of a page in a fork, and reports what it would do. Nothing is written to the server.
import { launch } from 'lb-browser';
import { openShop } from './shop/server.mjs';

const shop = await openShop();
const browser = await launch({ allowedDomains: ['127.0.0.1'] });
const page = await browser.newPage();
await page.goto(`${shop.url}/cart`);

const pathOf = (url) => new URL(url).pathname;

for (const button of (await page.accessibilityTree()).findByRole('button')) {
  const branch = await page.fork();
  const { navigation, dialogs, changes } = await branch.click(button);
  const outcomes = [
    ...branch.heldRequests.map(({ method, url }) => `would send ${method} ${pathOf(url)}`),
    ...dialogs.map(({ message }) => `asks "${message}"`),
    ...(navigation
      ? [`goes to ${pathOf(navigation.url)}`]
      : changes.added.map((added) => `shows "${added.name ?? added}"`)),
  ];
  console.log(`${button.name}: ${outcomes.join(', ') || 'does nothing'}`);
  await branch.close();
}
console.log(`Writes that reached the server: ${shop.writes.length}`);

await browser.close();
shop.close();
