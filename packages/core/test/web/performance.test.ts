import { expect, test } from 'vitest';
import { inPage, open } from './site.js';

test('marks and measures are kept and observed, and loading is timed', async () => {
  const run = async () => {
    performance.mark('a', { startTime: 10, detail: { n: 1 } });
    performance.measure('span', { start: 'a', duration: 5 });
    const seen = await new Promise((done) => {
      new PerformanceObserver((list) => done(list.getEntries())).observe({ type: 'measure', buffered: true });
    });
    const { detail } = performance.getEntriesByName('a')[0];
    performance.clearMarks();
    const [{ loadEventEnd, domInteractive }] = performance.getEntriesByType('navigation');
    const { timing } = performance.toJSON();
    return [
      seen,
      detail,
      performance.getEntriesByType('mark'),
      loadEventEnd - domInteractive >= 20,
      timing.loadEventEnd > timing.navigationStart,
    ];
  };
  const page = '<script>onload = () => { for (const end = Date.now() + 25; Date.now() < end; ); }</script>';
  expect(await inPage(run, { '/': page })).toMatchObject([
    [{ name: 'span', startTime: 10, duration: 5 }],
    { n: 1 },
    [],
    true,
    true,
  ]);
});

test('resources are listed and observed', async () => {
  const run = async () => {
    fetch('/echo');
    const [seen] = await new Promise((done) => {
      new PerformanceObserver((list) => done(list.getEntries())).observe({ entryTypes: ['resource'] });
    });
    const all = performance
      .getEntriesByType('resource')
      .map(({ name, initiatorType }) => [new URL(name).pathname, initiatorType]);
    return [all, seen.responseEnd > seen.fetchStart];
  };
  expect(await inPage(run, { '/': '<script src=a.js></script>', '/a.js': '' })).toEqual([
    [
      ['/a.js', 'script'],
      ['/echo', 'fetch'],
    ],
    true,
  ]);
});

test('a page that loaded without scripts has a time for its load', async () => {
  const { page } = await open();
  expect(await page.evaluate('performance.timing.loadEventEnd - performance.timing.navigationStart')).toBe(0);
});
