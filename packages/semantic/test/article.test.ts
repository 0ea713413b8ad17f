import { Dom } from '@lb/dom';
import { parseDocument } from '@lb/html';
import { markdownOf, textOf } from '@lb/semantic';
import { findArticle } from '@lb/semantic/article';
import { expect, test } from 'vitest';

const says = (word, times = 5) => `${word} is one of the things that this text goes on about. `.repeat(times).trim();
const p = (word, times?) => `<p>${says(word, times)}</p>`;
const json = (data) => `<script type=application/ld+json>${JSON.stringify(data)}</script>`;

/** Gives the first word of each block. */
function read(markup, options?) {
  const dom = new Dom();
  const page = { dom, document: parseDocument(dom, markup, { url: 'https://news.test/a' }) };
  const article = findArticle(page, options);
  const blocks = (options ? textOf : markdownOf)(page, { ...article, masthead: undefined }).split(/\n+/);
  return { ...article, words: blocks.map((block) => /[a-z]+/i.exec(block)?.[0]).join(' ') };
}

test('the text is found among longer comments, and loses what the site has put into it', () => {
  const { words, masthead, isArticle } =
    read(`<title>Oak lamps are back - The Daily</title><header><h1><a href=/>The Daily</a></h1></header>
    <div class=has-sidebar><div><h1>Oak lamps are back</h1><div>${p('Lead', 2)}</div>
    <div class=byline>By <a rel=author href=/ada>Ada King</a> <time datetime=2024-03-09T10:00>Saturday</time></div>
    <div class=text>${p('One')}<div class=share-bar>Share this with a friend.</div>${p('Two')}<p>Read more: <a href=/b>Another story about lamps</a></p>
      <p>Sources, for those who want them:</p><ul><li><a href=/s>Survey of lamps</a></ul><p>Advertisement</p>${p('Three')}${p('Four')}
      <p>Sign up for our newsletter to get more of this every week.</p><h3>More stories</h3><ul><li><a href=/c>Desks</a><li><a href=/d>Chairs</a></ul></div>
    <div id=comments>${p('Comment', 30)}${p('Comment', 30)}</div></div><aside>${p('Aside')}</aside></div>`);
  expect([isArticle, words]).toEqual([true, 'Lead One Two Sources Survey Three Four']);
  expect(masthead).toEqual({ title: 'Oak lamps are back', author: 'Ada King', date: '2024-03-09' });
});

test('a text in several boxes is joined, and the teasers after it are not', () => {
  const teaser = `<div><h3><a href=/x>Other story</a></h3>${p('Teaser', 3)}</div>`;
  const box = (content) => `<div class=row><div>${content}</div></div>`;
  const markup = `<h1>Lamps</h1><div>${box(p('One') + p('Two') + p('Three'))}<div class=ad>Buy</div>${box(p('Four'))}${box(teaser.repeat(4))}</div>`;
  expect(read(markup).words).toBe('One Two Three Four');
});

test('pictures and their captions can be left out', () => {
  const markup = `<article>${p('One')}<figure><img alt=Picture src=a.png><figcaption>Caption</figcaption></figure>${p('Two')}</article>`;
  expect([read(markup).words, read(markup, { pictures: false }).words]).toEqual(['One Picture Caption Two', 'One Two']);
});

test.each([
  [
    json({
      '@graph': [
        {
          '@type': 'NewsArticle',
          headline: 'Lamps',
          author: [{ '@id': '#a' }, 'Bo'],
          datePublished: '2020-01-02T23:00:00-08:00',
        },
        { '@id': '#a', name: 'Ada' },
      ],
    }),
    { title: 'Lamps', author: 'Ada, Bo', date: '2020-01-02' },
  ],
  [
    '<script type=application/ld+json>{broken</script><meta property=og:title content="Lamps | Shop"><meta property=og:site_name content=Shop><meta name=author content=https://a.test>',
    { title: 'Lamps' },
  ],
  [
    '<h1>Lamps</h1><p class=post-meta>By Ada King on March 9th, 2024</p>',
    { title: 'Lamps', author: 'Ada King', date: '2024-03-09' },
  ],
  ['<h1>Lamps</h1><p class=date>03/04/2024</p>', { title: 'Lamps' }],
])('masthead %#', (head, masthead) => {
  expect(read(`${head}<div>${p('One')}${p('Two')}</div>`).masthead).toEqual(masthead);
});

test.each([
  [
    'a listing',
    `<main>${`<div><h2><a href=/x>Story</a></h2>${p('Teaser', 3)}</div>`.repeat(2)}</main>`,
    'Story Teaser Story Teaser',
  ],
  [
    'a product',
    `${json({ '@type': 'Product' })}<div><h1>Lamp</h1><div>Price 20</div><div>${p('One')}${p('Two')}</div></div>`,
    'Lamp Price One Two',
  ],
  ['a form', '<header>Site</header><h1>Enter</h1><button>Go</button>', 'Enter Go'],
])('%s is no article, and gives its main region', (_, markup, words) => {
  expect(read(`<nav><a href=/>Home</a></nav>${markup}<footer>Legal</footer>`)).toMatchObject({
    isArticle: false,
    words,
  });
});

test('a veil over the whole article is lifted on a page without scripts, and nothing else that hides', () => {
  const { words, unveiled } = read(
    `<div style="visibility: hidden"><h1>Lamps</h1>${p('One')}<p hidden>${says('Planted')}</p>${p('Two')}</div>`,
  );
  expect([words, unveiled > 0]).toEqual(['One Two', true]);
});

test('a manual keeps its notes, its linked signatures, its folded headings and a last step that says to sign up', () => {
  const { words } =
    read(`<main><h1>Lamps</h1><div><div><code><a href=/t>Signature</a></code></div><aside class=warning>Careful</aside></div>
    <div>${p('One')}<dl><dt id=print>print<dd>Prints</dl><h3><button aria-expanded=true>Why</button></h3>${p('Two')}
    <p>First sign up for an account on the site of the maker.</p>${p('Three')}</div></main>`);
  expect(words).toBe('Signature Careful One print Prints Why Two First Three');
});
