// What the preload scan gains: a page of 40 blocking scripts that each take 40 ms to arrive.
import assert from 'node:assert';
import { launch } from '@lb/core';
import { medians, serve } from './harness.mjs';

const [DELAY_MS, GOAL] = [40, 6];
const numbers = Array.from({ length: 40 }, (_, index) => index);
const markup = `<!doctype html><script>order = []</script>${numbers.map((number) => `<script src="/${number}"></script>`).join('')}`;

const origin = await serve(({ url }, response) => {
  if (url === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end(markup);
  setTimeout(
    () => response.writeHead(200, { 'content-type': 'text/javascript' }).end(`order.push(${url.slice(1)})`),
    DELAY_MS,
  );
});

const browser = await launch();
const timeWith = (connections) =>
  medians(1, 5, async () => {
    const context = browser.newContext({ connections });
    const page = await context.newPage();
    const started = performance.now();
    await page.goto(origin);
    const ms = performance.now() - started;
    assert.deepStrictEqual(await page.evaluate('order'), numbers);
    await context.close();
    return { ms };
  });
const [one, eight] = [await timeWith(1), await timeWith(8)];
await browser.close();

const gain = one.ms / eight.ms;
console.log(
  `${numbers.length} scripts at ${DELAY_MS} ms: ${one.ms} ms on 1 connection, ${eight.ms} ms on 8, ${gain.toFixed(1)}x faster`,
);
process.exitCode = gain >= GOAL ? 0 : 1;
