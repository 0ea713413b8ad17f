import { once } from 'node:events';
import { JSDOM } from 'jsdom';
import { eightOf, runBatch } from './batch.mjs';

async function read(url) {
  const { window } = await JSDOM.fromURL(url, { runScripts: 'dangerously', resources: 'usable' });
  if (window.document.readyState !== 'complete') await once(window, 'load');
  const text = window.document.body.textContent;
  window.close();
  return text;
}

await runBatch(await eightOf(() => read));
