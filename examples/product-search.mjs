// Searches a shop and prints what it finds as JSON: node examples/product-search.mjs [QUERY]
import { launch } from 'lb-browser';
import { openShop } from './shop/server.mjs';

const shop = await openShop();
const browser = await launch({ allowedDomains: ['127.0.0.1'] });
const page = await browser.newPage();
await page.goto(shop.url);

const effect = await page.type({ role: 'searchbox', name: 'Search' }, process.argv[2] ?? 'lamp', { submit: true });
const { tables } = await page.extractStructured({ kinds: ['tables'] });
const products = (tables[0]?.rows ?? []).map(([name, price]) => ({ name, price }));
console.log(JSON.stringify({ page: new URL(effect.navigation.url).search, products }, null, 2));

await browser.close();
shop.close();
