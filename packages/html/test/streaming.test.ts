import { Readable } from 'node:stream';
import { extractMetadata, rewriteHtml, stripForAgent } from '@lb/html';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const PAGE = `<!doctype html><html lang=fr><head><meta charset=utf-8><title> Lampe &amp; café </title>
<meta name=Description content="A lamp"><meta property=og:image content=/l.png><link rel=canonical href=/lamp>
<script type="application/ld+json">{"price": 20}</script><style>p { color: red }</style></head>
<body><!-- note --><svg><title>Icon</title><path d="M0"/></svg><p class=ad>Buy <b>now</b><p hidden>Gone</p>
<ul><li><A HREF="/a?x=1&amp;y" onclick="go()" class=x>One   <span>link</span></A ><li>Two &lt; 3</ul>
<input type=password value=hunter2><pre> a
 b</pre></body></html>`;
const RULES = [
  { selector: 'p.ad, script, svg', remove: true },
  {
    selector: 'li:first-child > a[href^="/"]',
    attributes: { onclick: null },
    element: ({ attributes }) => ({ after: ` (${attributes.class})` }),
  },
  { selector: 'a span', unwrap: true },
  { selector: 'li + li', text: '<2>', append: '!' },
  { selector: 'pre', rename: 'div' },
];
const joined = async (stream) => (await Readable.from(stream).toArray()).join('');

test('metadata is read from the markup, and the rest of a stream is left unread when only the head is wanted', async () => {
  expect(extractMetadata(PAGE, { url: 'https://shop.test/x' })).toMatchObject({
    title: 'Lampe & café',
    description: 'A lamp',
    language: 'fr',
    canonical: 'https://shop.test/lamp',
    openGraph: { image: '/l.png' },
    jsonLd: [{ price: 20 }],
  });
  async function* endless() {
    for (;;) yield Buffer.from('<meta charset=latin1><title>caf\xe9</title><p>More and more', 'latin1');
  }
  expect((await extractMetadata(endless(), { headOnly: true })).title).toBe('café');
});

test('stripping keeps content and controls, and drops passwords', () => {
  expect(stripForAgent(PAGE)).toBe(
    '<html lang="fr"><title>Lampe &amp; café </title><p>Buy <b>now</b></p> <ul><li><a href="/a?x=1&amp;y">One link</a></li>' +
      '<li>Two &lt; 3</li></ul> <input type="password"><pre> a\n b</pre></html>',
  );
});

test('rules change what they select and nothing else', () => {
  expect(rewriteHtml(PAGE, [{ selector: '*' }])).toBe(PAGE);
  expect(rewriteHtml(PAGE, RULES).split('<body>')[1]).toBe(`<!-- note --><p hidden>Gone</p>
<ul><li><a href="/a?x=1&amp;y" class="x">One   link</A > (x)<li>&lt;2&gt;!</ul>
<input type=password value=hunter2><div> a
 b</div></body></html>`);
  expect(() => rewriteHtml(PAGE, [{ selector: 'p:has(b)' }])).toThrow('depends on what comes after');
});

test('the output does not depend on where the bytes are cut', async () => {
  const bytes = Buffer.from(PAGE);
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 60 }), async (size) => {
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
      bytes.subarray(i * size, (i + 1) * size),
    );
    expect(await joined(rewriteHtml(Readable.from(chunks), RULES))).toBe(rewriteHtml(PAGE, RULES));
    expect(await joined(stripForAgent(Readable.from(chunks)))).toBe(stripForAgent(PAGE));
    expect(await extractMetadata(Readable.from(chunks))).toEqual(extractMetadata(PAGE));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
