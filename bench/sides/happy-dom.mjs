import { Browser } from 'happy-dom';
import { eightOf, runBatch } from './batch.mjs';

const browser = new Browser({
  settings: { enableJavaScriptEvaluation: true, suppressInsecureJavaScriptEnvironmentWarning: true },
});

async function read(url) {
  const page = browser.newPage();
  await page.goto(url);
  await page.waitUntilComplete();
  const text = page.mainFrame.document.body.textContent;
  await page.close();
  return text;
}

await runBatch(await eightOf(() => read));
await browser.close();
