import { randomBytes } from 'node:crypto';
import { chromium } from '@lb/chromium';
import { expect, test } from 'vitest';
import { ifChromium } from '../../../test/programs.js';
import { makePdf } from '../../pdf/test/files.js';
import { crawled, redirect, serve, to } from './sites.js';

const token = () => randomBytes(16).toString('hex');
const PATHS = ['/', '/a', '/b'];

test.each([
  ['PHPSESSID', (path) => `${path}?PHPSESSID=${token()}`],
  ['jsessionid', (path) => `${path};jsessionid=${token()}.node1`],
  ["ASP.NET's id", (path) => `/(S(${token()}))${path}`],
  ['sid', (path) => `${path}?sid=${token()}`],
])('%s is dropped from links', async (_, link) => {
  const site = await serve({}, (url) => (PATHS.includes(url) ? token() + to(...PATHS.map(link)) : undefined));
  expect((await crawled(site, { limit: 30 })).paths).toEqual(PATHS);
});

test('a token under any name ends, and one that chooses a page is kept', async () => {
  const stories = [token(), token()].map((id) => `/story?sid=${id}`).sort();
  const site = await serve({}, (url) => {
    const path = url.split('?')[0];
    const links = to(...PATHS.map((each) => `${each}?zz=${token()}`), ...stories);
    return path === '/story' ? url + links : PATHS.includes(path) ? path + links : undefined;
  });
  const { paths, left } = await crawled(site, { limit: 50, sitemaps: false });
  expect(paths.map((path) => path.replace(/zz=.*/, ''))).toEqual(['/', '/?', '/a?', '/b?', ...stories]);
  expect(left).toBe(0);
});

test('rules of robots.txt match however they and the links are escaped or ordered', async () => {
  const forbidden = {
    '/%7Ejoe/': '/~joe/notes',
    '/~ann/': '/%7eann/notes',
    '/ツ': '/%E3%83%84',
    '/star-%2A': '/star-*',
    '/cost-%24': '/cost-$',
    '/list[1]': '/list[1]',
    '/go?to=https://a.test': '/go?to=https%3A%2F%2Fa.test',
    '/out?to=https%3A%2F%2Fa.test': '/out?to=https://a.test',
    '/*next=/admin': '/login?next=/admin',
    '/*/drafts/': '/blog/drafts/1',
    '/*?sort=': '/list?sort=price&page=2',
    '/a/b': '/a/b',
  };
  const allowed = ['/a%2Fb', '/list?page=2&sort=price', '/list?z=1&sort=price', '/star-x'];
  const rules = Object.keys(forbidden).map((rule) => `Disallow: ${rule} # why\r\n`);
  const site = await serve(
    { '/robots.txt': `User-agent: *\r\n${rules.join('')}`, '/': to(...Object.values(forbidden), ...allowed) },
    () => 'Text',
  );
  expect((await crawled(site, { sitemaps: false })).paths).toEqual(['/', ...allowed]);
  expect(site.asked.map(({ url }) => url).sort()).toEqual(['/', '/robots.txt', ...allowed].sort());
});

test.each([['lb', undefined], ...ifChromium(['Chromium', chromium()])])(
  'on %s, X-Robots-Tag is obeyed where it is meant for lb',
  async (_, engine) => {
    const tagged = (tag, link) => (response) => response.setHeader('x-robots-tag', tag).end(to(link));
    const site = await serve({
      '/': to('/moved', '/ours', '/theirs'),
      '/moved': redirect('/all'),
      '/all': tagged(['otherbot: noindex', 'noindex, NoFollow'], '/never'),
      '/ours': tagged('lb: none', '/never'),
      '/theirs': tagged('max-image-preview: none, otherbot: noindex, nofollow', '/on'),
    });
    expect((await crawled(site, { browser: { engine } })).paths).toEqual(['/', '/all', '/on', '/ours', '/theirs']);
  },
);

test("a feed's entries are read as a sitemap's pages", async () => {
  const pages = { '/': 'Home', '/robots.txt': 'Sitemap: /rss\nSitemap: /atom\nSitemap: /rdf' };
  const site = await serve(pages);
  pages['/rss'] = `<rss><channel><link>/channel</link><image><link>/logo</link></image>
    <item><guid>${site.origin}/?p=1</guid><link><![CDATA[${site.origin}/item]]></link><atom:link href="/self"/></item>
    <item><guid>${site.origin}/guid</guid></item><item><guid isPermaLink="false">${site.origin}/id</guid></item></channel></rss>`;
  pages['/atom'] =
    `<feed xml:base="/blog/"><link href="/feed"/><entry><link href="entry"/><link rel="edit" href="/edit"/></entry></feed>`;
  pages['/rdf'] = `<rdf:RDF><item><link>${site.origin}/old</link></item></rdf:RDF>`;
  expect((await crawled(site)).paths).toEqual(['/', '/blog/entry', '/guid', '/item', '/old']);
});

test('a crawl reads articles and PDFs, and follows the links round the one and inside the other', async () => {
  const text = 'A lamp of oak gives a warm light to read by. '.repeat(9).trim();
  const file = await makePdf([[['More', 50, 200, { href: 'last' }]]]);
  const site = await serve({
    '/': `<nav>${to('/a.pdf')}</nav><p>${text}`,
    '/a.pdf': (response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end(file),
    '/last': 'End',
  });
  const { lines } = await crawled(site, { task: { dump: 'text', read: { article: true } } });
  expect(lines.map(({ output, warnings }) => [output, warnings?.[0].code])).toEqual([
    [text, undefined],
    ['More', undefined],
    ['End', 'NO_ARTICLE'],
  ]);
});
