import { launch } from '../dist/core.mjs';

const browser = await launch();
const page = await browser.newPage();
await page.goto(process.argv[2]);
await page.view('semantic');
await browser.close();
