// Each small grammar that lb parses itself is fed by a page, as it would be in use.
import { launch } from '@lb/core';
import { imageSize } from '@lb/layout';
import { mockTransport } from '@lb/net';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { damage, dice, runs, scale, soupOf, timeout } from '../../../test/fuzz.js';

const site = 'https://shop.test/';
let answer = {};
const browser = await launch({ workers: 1, transport: mockTransport({ [site]: () => answer }) });
afterAll(() => browser.close());
const page = await browser.newPage();

const words = (text) => [
  ...text.split(/\s+/),
  'constructor',
  '__proto__',
  ' ',
  ' ',
  ',',
  ';',
  '"',
  '(',
  ')',
  '\\',
  '0',
  '1',
  '-1',
  '1e999',
  '.5',
];
const each = (write) => (texts) => ({
  body: texts.map((text) => write(text.replace(/[&"]/g, (mark) => `&#${mark.charCodeAt(0)};`))).join(''),
});
const inScript = (code) => (texts) => ({
  body: `<body><p>a</p><script>const p = document.querySelector('p');
    for (const text of ${JSON.stringify(texts).replaceAll('<', '\\u003c')}) { ${code.map((line) => `try { ${line} } catch {}`).join('\n')} }</script>`,
});
const header = (text) => text.replace(/[^ -~]/g, '');

const GRAMMARS = {
  selectors: [
    'p * > + ~ | & # . [ ] = ^= :is( :not( :has( :nth-child( 2n+1 of :lang( :host( ::slotted( ::part( ::before :scope :dir(',
    inScript(['document.querySelector(text)', 'p.closest(text)', 'CSS.supports("selector(" + text + ")")']),
  ],
  conditions: [
    'not and or only screen (width (min-width: (aspect-ratio: (color: < >= = / 1px 2em calc( style( selector( red',
    inScript(['matchMedia(text).media', 'matchMedia(text).matches', 'CSS.supports(text)']),
  ],
  values: [
    'calc( min( clamp( var(--a rgb( hsl( color-mix( repeat( minmax( rotate( matrix( counter( span auto auto-fill [a] / * + 1px 50% 1fr 9deg #fff',
    inScript(
      'width color grid grid-area transform font content flex inset columns --a'
        .split(' ')
        .map(
          (name) =>
            `p.style.cssText = 'display: grid;${name}:' + text; getComputedStyle(p).getPropertyValue('${name}'); p.offsetWidth`,
        ),
    ),
  ],
  XML: [
    `<a <b:c </a> /> > xmlns:b="u" xmlns="" x="1" &e; &#0; &#x110000; <![CDATA[ ]]> <!-- --> <?p ?> <!DOCTYPE [ ] <!ENTITY e "&e;"`,
    inScript(["new XMLSerializer().serializeToString(new DOMParser().parseFromString(text, 'text/xml'))"]),
  ],
  cookies: [
    'a = Max-Age= Expires= Domain= Path= / shop.test . SameSite= None Secure __Host- 1970',
    inScript(['document.cookie = text; document.cookie']),
  ],
  'data: URLs': [
    'text/html base64 charset= utf-16 % %00 %ff = == YQ #',
    inScript(["fetch('data:' + text).then((response) => response.text()).catch(() => {})"]),
  ],
  'form values': [
    '2024 - 02 29 T : W53 275760 e + # any',
    inScript(
      'date month week time datetime-local number range color'.split(' ').map(
        (
          type,
        ) => `const input = Object.assign(document.createElement('input'), { type: '${type}', min: text, step: text, value: text });
          input.checkValidity(); input.valueAsNumber; input.stepUp()`,
      ),
    ),
  ],
  attributes: [
    'a.png 2x 100w 50vw (min-width: % * M L C A Z h z rotate( scale( #f00 + 99999999999',
    each(
      (text) => `<img srcset="${text}" sizes="${text}" width="${text}"><font size="${text}" color="${text}">a</font>
        <table border="${text}"><td colspan="${text}" rowspan="${text}">a</table><ol start="${text}"><li value="${text}">a</ol>
        <svg viewBox="${text}"><a href=/><path d="${text}" transform="${text}"/><polygon points="${text}"/></a></svg>`,
    ),
  ],
  'import maps': [
    '{"imports":{ {"scopes":{ "a": "a/": "/": "./b" "//" null [] { } }}',
    ([text]) => ({ body: `<script type=importmap>${text}</script><script type=module>import 'a'</script>` }),
  ],
  'policies and other headers': [
    `script-src default-src frame-ancestors sandbox 'self' 'none' 'nonce- 'sha256- ' * *. https: :// :443 / % max-age= url= #`,
    (texts) => ({
      headers: Object.fromEntries(
        ['content-security-policy', 'cache-control', 'referrer-policy', 'expires', 'vary', 'set-cookie'].map(
          (name, at) => [name, header(texts[at])],
        ),
      ),
      body: `<meta http-equiv=refresh content='99${texts[6]}'><script>1</script><script src=/a.js></script><iframe src=/f></iframe>`,
    }),
  ],
  encodings: [
    `<meta charset= http-equiv=content-type content= ' > <!-- --> <?xml encoding= utf-16 shift_jis iso-2022-jp x-user-defined é`,
    ([first, second]) => ({ headers: { 'content-type': `text/html;${header(second)}` }, body: first }),
  ],
};

test.each(Object.entries(GRAMMARS))('no text in %s makes lb fail', { timeout }, async (_, [pieces, respond]) => {
  const texts = fc.array(soupOf(words(pieces)), { minLength: 20, maxLength: 20 });
  const property = fc.asyncProperty(texts, async (given) => {
    answer = respond(given);
    await page.goto(site);
    await page.view();
    expect(page.warnings().filter(({ code }) => /INTERNAL|_LIMIT|FAULT/.test(code))).toEqual([]);
  });
  await fc.assert(property, { ...runs(10), endOnFailure: true });
});

test.each(['constructor', '__proto__'])('a page may use the word %s anywhere', async (word) => {
  const names = 'role type dir align lang rel as method loading crossorigin name id popover aria-checked aria-haspopup';
  const attributes = names.replace(/\S+/g, `$&=${word}`);
  const tags = `${word} input a img link form table ol font svg button iframe script`;
  const properties = 'display color font content width list-style position transform animation';
  answer = {
    headers: { 'content-security-policy': `script-src ${word}: ${word}://a 'unsafe-inline'`, 'referrer-policy': word },
    body: `<script src=/a.js></script>${tags.replace(/\S+/g, `<$& ${attributes}>&${word};</$&>`)}<p>End
      <style>@${word} {} :${word} {} ::${word} {} @media (${word}: 1${word}) {}
      * { ${properties.replace(/\S+/g, `$&: ${word}; $&: 1${word}; $&: ${word}(1);`)} ${word}: 1 }</style>`,
  };
  await page.goto(site);
  for (const view of ['semantic', 'markdown', 'text']) expect(await page.view(view)).toContain('End');
  expect(page.warnings().filter(({ code }) => code === 'INTERNAL_ERROR')).toEqual([]);
  await expect(page.press(word)).rejects.toMatchObject({ code: 'BAD_KEY' });
});

test('a damaged image has a size or none', { timeout }, () => {
  const random = dice();
  const starts = [
    '\x89PNG\r\n\x1a\n',
    'GIF89a',
    '\xff\xd8\xff\xe0\0\x02\xff\xc0',
    'BM',
    '\0\0\x01\0',
    '\0\0\0\x18ftypavifispe',
  ];
  starts.push(
    ...['VP8 ', 'VP8L', 'VP8X'].map((kind) => `RIFF\0\0\0\0WEBP${kind}`),
    '<svg width="1" viewBox="0 0 1 2">',
  );
  for (let count = 0; count < 5000 * scale; count++) {
    const size = imageSize(damage(Buffer.from(random.pick(starts) + '\x01'.repeat(24), 'latin1'), random));
    expect(Object.values(size ?? {})).not.toContain(Number.NaN);
  }
});

test('no name that a server suggests takes a download out of its folder', async () => {
  const names = {
    '../../a.txt': '_.._a.txt',
    '..': 'download',
    'C:\\a\x1b[2J\u2028': 'C__a_[2J_',
    'nul.txt': '_nul.txt',
    [`a.${'b'.repeat(199)}`]: 'b'.repeat(199),
    [`${'語'.repeat(200)}.txt`]: `${'語'.repeat(65)}.txt`,
  };
  for (const [suggested, name] of Object.entries(names)) {
    answer = { body: '<a href="?file">Get</a>' };
    await page.goto(site);
    answer = { headers: { 'content-disposition': `attachment; filename*=utf-8''${encodeURIComponent(suggested)}` } };
    expect((await page.click('a')).downloads).toMatchObject([{ name }]);
  }
});
