// Each round leaves a megabyte behind what it replaced. Kept, that would pass the limit of the heap several times over.
import { expect, test } from 'vitest';
import { open } from './site.js';

const ROUNDS = 80;

const holders = {
  'its handler': 'item.onclick = () => data',
  'a property of its class list': 'item.classList.data = data',
  'its mutation observer': 'new MutationObserver(() => data).observe(item, { childList: true })',
  'its resize observer': 'new ResizeObserver(() => data).observe(item)',
  'an intersection observer of all rounds': 'item.data = data; shared.observe(item)',
  'its endless animation':
    'item.data = data; item.animate({ opacity: [0, 1] }, { duration: 99, iterations: Infinity })',
  'a function that waits for it':
    "(async () => { await new Promise((resolve) => item.addEventListener('close', resolve)); return data; })()",
  'its generator': '(item.steps = (function* () { yield 1; yield data; })()).next()',
  'a frame with a timer and a channel': `const { contentWindow: frame } = item.appendChild(document.createElement('iframe'));
    frame.eval('self.data = new ArrayBuffer(2 ** 20); setInterval(() => data, 9999); new BroadcastChannel("news")')`,
};

test.each(Object.entries(holders))('what was replaced is freed, though held by %s', async (_holder, hold) => {
  const { page } = await open({ '/': '<main></main>' }, { heapMb: 32 });
  const rounds = await page.evaluate(`(async () => {
    const shared = new IntersectionObserver(() => {});
    const replace = () => {
      const [item, data] = [document.createElement('p'), new ArrayBuffer(2 ** 20)];
      document.querySelector('main').replaceChildren(item);
      ${hold};
    };
    let round = 0;
    for (; round < ${ROUNDS}; round++) await new Promise((resolve) => setTimeout(resolve, 0, replace()));
    return round;
  })()`);
  expect(rounds).toBe(ROUNDS);
});

test('observers and animations of a detached node that is still held outlast a collection', async () => {
  const { page } = await open({ '/': '<main></main>' }, { heapMb: 32 });
  const heard = await page.evaluate(async () => {
    const heard = new Set();
    const held = document.createElement('p');
    new MutationObserver(() => heard.add('mutation')).observe(held, { childList: true });
    new ResizeObserver(([{ contentRect }]) => contentRect.width && heard.add('resize')).observe(held);
    held.animate({ opacity: [0, 1] }, { duration: 99, iterations: Infinity });
    for (let round = 0; round < 40; round++) {
      document.createElement('i').data = new ArrayBuffer(2 ** 20);
      await new Promise((resolve) => setTimeout(resolve));
    }
    document.body.appendChild(held).append('text');
    await new Promise((resolve) => setTimeout(resolve, 100));
    return [...heard, held.getAnimations().length];
  });
  expect(heard).toEqual(['mutation', 'resize', 1]);
});
