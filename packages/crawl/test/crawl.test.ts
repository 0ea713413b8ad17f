import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@lb/chromium';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ifChromium } from '../../../test/programs.js';
import { faultySite, redisProgram, shortfall, startRedis, untilLines } from './rig.mjs';
import { crawled, newFile, redirect, serve, start, to } from './sites.js';

test('each page of the starting host has one line, however links and redirects spell it', async () => {
  const other = await serve({});
  const site = await serve({
    '/': `${to('/a?y=2&x=1#top', '/%61?x=1&y=2&utm_source=z', '/old', '/older', '/away', '/gone', other.origin, 'mailto:a@b.test')}<nav hidden>${to('/menu')}</nav>`,
    '/a?x=1&y=2': `<base href="/deep/">${to('../', 'b')}`,
    '/deep/b': `<meta name=robots content=nofollow>${to('/never')}`,
    '/menu': `<p id=host></p><script>host.attachShadow({mode: 'open'}).innerHTML = '${to('/shadow')}'</script>`,
    '/shadow': '<h1>Shadow</h1>',
    '/old': redirect('/new'),
    '/older': redirect('/new'),
    '/new': '<h1>New</h1>',
    '/away': redirect(other.origin),
  });
  const { paths, lines, failures } = await crawled(site, { task: { dump: 'markdown' } });
  expect(paths).toEqual(['/', '/a?x=1&y=2', '/away', '/deep/b', '/gone', '/menu', '/new', '/shadow']);
  expect(lines).toContainEqual({ url: `${site.origin}/new`, ok: true, status: 200, output: '# New' });
  expect([failures, other.asked]).toEqual([{ HTTP_404: 1, OUT_OF_SCOPE: 1 }, []]);
});

test('depth counts the shortest way, even if that is found last', async () => {
  const site = await serve({
    '/': to('/slow', '/one'),
    '/one': to('/two'),
    '/two': to('/meet'),
    '/meet': to('/beyond'),
    '/beyond': to('/too-far'),
    '/slow': async (response) => {
      await untilLines(out, 4);
      response.end(to('/meet'));
    },
  });
  const out = newFile();
  expect((await crawled(site, { out, depth: 3 })).paths).toEqual(['/', '/beyond', '/meet', '/one', '/slow', '/two']);
});

test('patterns choose the links, and a higher limit carries on', async () => {
  const pages = Object.fromEntries(
    ['/docs/a', '/docs/b', '/docs/b.pdf', '/docs/b.pdf.html', '/blog'].map((url) => [url, 'Text']),
  );
  const site = await serve({ '/': to(...Object.keys(pages)), ...pages });
  const options = { out: newFile(), include: ['/docs/'], exclude: ['/docs/*.pdf$'] };
  expect(await crawled(site, { ...options, limit: 2 })).toMatchObject({ pages: 2, left: 2 });
  expect((await crawled(site, options)).paths).toEqual(['/', '/docs/a', '/docs/b', '/docs/b.pdf.html']);
  await expect(crawled(site, { out: options.out })).rejects.toThrow(/holds a crawl with other URLs or options/);
  fs.truncateSync(options.out, fs.statSync(options.out).size - 5);
  expect((await crawled(site, options)).paths).toHaveLength(4);
});

test('robots.txt is obeyed, through redirects too, and its sitemaps are read', async () => {
  const pages = { '/': to('/private/a', '/sneak'), '/sneak': redirect('/private/b'), '/listed?a=1&b=2': 'Listed' };
  const site = await serve(pages);
  pages['/robots.txt'] =
    `\ufeffUser-agent: *\r\nDisallow: /\r\n\r\nUser-agent: lb\r\nDisallow: /private\r\nSitemap: ${site.origin}/index.xml`;
  pages['/index.xml'] = `<sitemapindex><sitemap><loc>${site.origin}/map.gz</loc></sitemap></sitemapindex>`;
  pages['/map.gz'] = gzipSync(
    `<urlset><url><loc> ${site.origin}/listed?a=1&amp;b=2 </loc><image:image><image:loc>${site.origin}/a.png</image:loc></image:image></url></urlset>`,
  );
  expect(await crawled(site)).toMatchObject({ paths: ['/', '/listed?a=1&b=2'], skipped: { ROBOTS: 2 } });
  expect(site.timesOf('/private')).toEqual([]);
  expect((await crawled(site, { robots: false, sitemaps: false })).paths).toEqual(['/', '/private/a', '/private/b']);
  pages['/robots.txt'] = (response) => response.writeHead(503).end();
  expect((await crawled(site, { retries: 0 })).lines[0].error.message).toMatch(/robots.txt answered with status 503/);
});

test.each([['lb', undefined], ...ifChromium(['Chromium', chromium()])])(
  'on %s, a retry waits for as long as the server asks, and the last failure is reported',
  async (_, engine) => {
    const site = await serve({
      '/': to('/busy', '/down'),
      '/busy': (response, before) => response.writeHead(before ? 200 : 429, { 'retry-after': 2 }).end('Busy'),
      '/down': (response) => response.writeHead(503).end(),
    });
    expect(await crawled(site, { retries: 1, browser: { engine } })).toMatchObject({
      pages: 3,
      failures: { HTTP_503: 1 },
    });
    const [first, second] = site.timesOf('/busy');
    expect([second - first >= 1990, site.timesOf('/down').length]).toEqual([true, 2]);
  },
);

test('files that are not its own are left alone', async () => {
  const [site, out] = [await serve({}), newFile()];
  fs.writeFileSync(out, 'precious\n');
  await expect(crawled(site, { out })).rejects.toThrow(/is not empty/);
  fs.writeFileSync(`${out}.sqlite`, 'something else');
  await expect(crawled(site, { out })).rejects.toThrow(/is not an lb crawl/);
  expect(fs.readFileSync(out, 'utf8')).toBe('precious\n');
});

test.each([1, 2])('a frontier of version %i carries on', async (version) => {
  const out = newFile();
  for (const end of ['', '.sqlite'])
    fs.copyFileSync(path.join(import.meta.dirname, `samples/v${version}.jsonl${end}`), out + end);
  const mock = { 'https://shop.test/b': '<h1>B</h1>' };
  const { lines } = await crawled(
    { origin: 'https://shop.test' },
    { out, robots: false, sitemaps: false, browser: { network: { mock } } },
  );
  expect(lines.map(({ url }) => url)).toEqual(['https://shop.test/', 'https://shop.test/a', 'https://shop.test/b']);
});

test('after kill -9 the same command finishes a faulty site, each page once', async () => {
  const [site, out] = [await faultySite(120, 10), newFile()];
  onTestFinished(site.close);
  const args = ['crawl', `${site.origin}/p/0`, '--out', out, '--dump', 'text', '--timeout', '3'];
  const first = start(...args);
  await untilLines(out, 30);
  await first.kill();
  fs.appendFileSync(out, '{"url":"half a li');
  expect(await start(...args).ended).toMatchObject({
    code: 0,
    err: expect.stringContaining('120 pages, 0 failed, 0 left'),
  });
  expect(shortfall(out, 120)).toEqual({ missing: 0, extra: 0 });
}, 90_000);

test('a page that kills the crawl three times is set aside', async () => {
  let child = null;
  const [site, out] = [
    await serve({ '/': to('/fatal', '/fine'), '/fine': 'Fine', '/fatal': () => child.kill() }),
    newFile(),
  ];
  const ends = [];
  for (let run = 0; run < 4; run++) {
    child = start('crawl', site.origin, '--out', out, '--concurrency', '1');
    ends.push(await child.ended);
  }
  expect(ends.map(({ code }) => code)).toEqual([null, null, null, 0]);
  expect(ends[3].err).toBe('lb: 3 pages, 1 failed, 0 left\nlb: 1 failed: SET_ASIDE\n');
}, 60_000);

if (!redisProgram)
  console.warn('Skipping the tests of crawls on Redis: there is no redis-server or valkey-server on the PATH');

describe.skipIf(!redisProgram)('on Redis', () => {
  async function startFleet(size) {
    const fleet = { redis: await startRedis() };
    onTestFinished(() => fleet.redis.kill());
    fleet.workers = Array.from({ length: size }, () =>
      start('worker', '--redis', fleet.redis.url, '--workers', '1', '--verbose'),
    );
    fleet.urls = await Promise.all(fleet.workers.map(async ({ started }) => JSON.parse(await started).url));
    return fleet;
  }

  test('workers finish a faulty site though one dies and Redis restarts empty', async () => {
    const [site, out, fleet] = [await faultySite(200, 15), newFile(), await startFleet(3)];
    onTestFinished(site.close);
    const { ended } = start(
      'crawl',
      `${site.origin}/p/0`,
      '--out',
      out,
      '--redis',
      fleet.redis.url,
      '--concurrency',
      '0',
      '--timeout',
      '5',
    );
    await untilLines(out, 30);
    await fleet.workers[0].kill();
    await untilLines(out, 80);
    await fleet.redis.kill();
    await expect.poll(async () => (await fetch(`${fleet.urls[1]}/health`)).status, { timeout: 5000 }).toBe(503);
    fleet.redis = await startRedis(fleet.redis.port);
    expect((await ended).code).toBe(0);
    // The other worker may have finished the crawl before this one tried Redis again.
    await expect.poll(async () => (await fetch(`${fleet.urls[1]}/health`)).status, { timeout: 30_000 }).toBe(200);
    expect(shortfall(out, 200)).toEqual({ missing: 0, extra: 0 });
    expect(await (await fetch(`${fleet.urls[1]}/metrics`)).text()).toMatch(/^lb_jobs_total{result="OK"} [1-9]/m);
    const { code, err } = await fleet.workers[1].kill('SIGTERM');
    const events = err
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).event);
    expect([code, events]).toEqual([
      0,
      expect.arrayContaining(['job_done', 'redis_lost', 'redis_back', 'worker_stopped']),
    ]);
  }, 120_000);

  test("workers share one rate, and a dead worker's page goes to another", async () => {
    const fleet = await startFleet(2);
    const pages = Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`/p${index}`, 'Text']));
    const site = await serve({
      '/': (response, before) => (before ? response.end(to(...Object.keys(pages))) : void killBusy()),
      ...pages,
    });
    async function killBusy() {
      const isBusy = /^lb_pages 1/m.test(await (await fetch(`${fleet.urls[0]}/metrics`)).text());
      await fleet.workers[isBusy ? 0 : 1].kill();
      start('worker', '--redis', fleet.redis.url, '--workers', '1');
    }
    expect(await crawled(site, { redis: fleet.redis.url, concurrency: 0, rate: 2, sitemaps: false })).toMatchObject({
      pages: 9,
      failures: {},
    });
    // Two workers with a rate each would take 1.5 s.
    expect(site.timesOf('/p').at(-1) - site.timesOf('/p')[0]).toBeGreaterThan(2500);
  }, 90_000);

  test('a server that is not there is named', async () => {
    const redis = await startRedis();
    await redis.kill();
    const { code, err } = await start('worker', '--redis', redis.url).ended;
    expect([code, err]).toEqual([
      1,
      expect.stringMatching(/cannot reach Redis at 127.0.0.1:\d+: connect ECONNREFUSED/),
    ]);
  });
});
