import fs from 'node:fs';
import { launch } from '@lb/core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { compress } from 'woff2-encoder';
import { plainPng, readPng } from './png.js';
import { serve } from './server.js';

const [RED, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 0, 255],
  [255, 255, 255],
];
const FIXED_FONT = fs.readFileSync(new URL('../../paint/dist/pixels/mono-0.ttf', import.meta.url));
const OPTIONS = { workers: 1, allowedDomains: ['127.0.0.1'], viewport: { width: 200, height: 100 } };

const browser = await launch(OPTIONS);
afterAll(() => browser.close());

const file = (type, bytes) => (_request, response) => response.setHeader('content-type', type).end(bytes);

async function open(body, files = {}, options = {}, owner = browser) {
  const { origin } = await serve({ '/': `<!doctype html><body style="margin: 0">${body}`, ...files });
  const context = owner.newContext(options);
  onTestFinished(() => context.close());
  const page = await context.newPage();
  await page.goto(origin);
  return page;
}

const lacksOf = (page) =>
  page.warnings().flatMap(({ code, message }) => (code === 'PICTURE_INCOMPLETE' ? message : []));

test('a picture is of the viewport, the page, an element or a clip', async () => {
  const page = await open('<p style="margin: 300px 0 0 10px; width: 30px; height: 20px; background: red">');
  const requests = [{}, { fullPage: true }, { target: 'p' }, { clip: { x: 5, y: 75, width: 10, height: 10 } }];
  const pictures = [];
  for (const request of requests) pictures.push(readPng(await page.screenshot(request)));
  expect(pictures.map(({ width, height, at }) => [width, height, at(width - 1, height - 1)])).toEqual([
    [200, 100, WHITE],
    [200, 320, WHITE],
    [30, 20, RED],
    [10, 10, RED],
  ]);
  expect(pictures[1].at(10, 300)).toEqual(RED);
  expect(page.warnings().filter(({ code }) => code !== 'EMPTY_PAGE')).toEqual([]);
});

test('formats, density and marks', async () => {
  const page = await open('<button style="margin: 40px">Buy</button>', {}, { deviceScaleFactor: 2 });
  const start = async (format) => Buffer.from(await page.screenshot({ format })).toString('latin1', 0, 12);
  expect([await start('jpeg'), await start('webp')]).toEqual([
    expect.stringContaining('JFIF'),
    expect.stringContaining('WEBP'),
  ]);
  const [plain, marked] = [readPng(await page.screenshot()), readPng(await page.annotatedScreenshot())];
  expect([plain.width, plain.at(77, 100), marked.at(77, 100)]).toEqual([400, WHITE, [224, 0, 90]]);
});

test("images and fonts are fetched only for a picture, against their sheet's URL, and boxes then agree with it", async () => {
  const asked = [];
  const counted = (type, bytes) => (request, response) => {
    asked.push(request.url);
    file(type, bytes)(request, response);
  };
  const page = await open('<link rel=stylesheet href=/css/a.css><div></div><span>iiii</span><p>', {
    '/css/a.css': file(
      'text/css',
      `@font-face { font-family: Own; src: url(gone.woff2), url(own.ttf) } span { font: 20px Own, Arial }
       @font-face { font-family: Unused; src: url(unused.ttf) } div { height: 20px; background: url(red.png) }
       p { margin-top: 900px; height: 9px; background: url(far.png) }`,
    ),
    '/css/own.ttf': counted('font/ttf', FIXED_FONT),
    '/css/unused.ttf': counted('font/ttf', FIXED_FONT),
    '/css/red.png': counted('image/png', plainPng(4, 4, RED)),
    '/css/far.png': counted('image/png', plainPng(4, 4, RED)),
  });
  const width = () => page.evaluate('document.querySelector("span").offsetWidth');
  expect([asked, await width()]).toEqual([[], 16]);
  expect(readPng(await page.screenshot()).at(199, 10)).toEqual(RED);
  await page.screenshot();
  expect([asked.sort(), await width()]).toEqual([['/css/own.ttf', '/css/red.png'], 48]);
});

test('a fork shows what a click would do', async () => {
  const page = await open('<button onclick="document.body.style.background = \'blue\'">Paint</button>');
  const fork = await page.fork();
  await fork.click('button');
  expect([readPng(await fork.screenshot()).at(150, 90), readPng(await page.screenshot()).at(150, 90)]).toEqual([
    BLUE,
    WHITE,
  ]);
});

test('a password is drawn as dots', async () => {
  const page = await open('<input type=password value=horse><br><input type=password value=ZEBRA>');
  const shot = (nth) => page.screenshot({ target: `input:nth-of-type(${nth})` });
  expect(await shot(1)).toEqual(await shot(2));
});

test('gradients, selections and the fonts that a script adds are drawn', async () => {
  const page = await open(
    `<div style="height: 20px; background: linear-gradient(to right, red 50%, blue 50%)"></div>
     <style>p::selection { background: red }</style><p style="margin: 0; font: 20px Own">iiii</p><input value="   ">`,
    { '/own.ttf': file('font/ttf', FIXED_FONT) },
  );
  await page.evaluate(async () => {
    document.fonts.add(new FontFace('Own', await (await fetch('own.ttf')).arrayBuffer()));
    getSelection().selectAllChildren(document.querySelector('p'));
  });
  const { at } = readPng(await page.screenshot());
  expect([at(90, 10), at(110, 10), at(47, 21), at(48, 21)]).toEqual([RED, BLUE, RED, WHITE]);
  await page.evaluate('document.querySelector("input").focus(); document.querySelector("input").select()');
  expect(readPng(await page.screenshot({ target: 'input' })).at(8, 10)).toEqual([51, 103, 209]);
});

test('an image from a host that is not allowed takes the room of its alternative text', async () => {
  const page = await open('<div><img src="https://cdn.test/a.png" width=100 height=400 alt=Lamp></div>');
  expect(await page.evaluate('document.querySelector("div").offsetHeight')).toBe(18);
});

test('with loadAssets, boxes have the metrics of web fonts before any picture', async () => {
  const page = await open(
    '<style>@font-face { font-family: Own; src: url(own.ttf) }</style><span style="font: 20px Own">iiii</span>',
    { '/own.ttf': file('font/ttf', FIXED_FONT) },
    { loadAssets: true },
  );
  expect(await page.evaluate('document.querySelector("span").offsetWidth')).toBe(48);
});

test('a PDF has print styles, pages and safe links, and leaves the page as it was', async () => {
  const page = await open(`<style>@media print { h1 { break-before: page } nav { display: none } }</style>
    <nav style="height: 5000px"><a href="https://shop.test/menu">Menu</a></nav>
    <h1>One</h1><a href="https://shop.test/terms">Terms</a> <a href="file:///etc/passwd">File</a><h1>Two</h1>`);
  await page.evaluate('scrollTo(0, 4000)');
  const pdf = Buffer.from(await page.pdf({ paper: 'Letter', landscape: true })).toString('latin1');
  expect(pdf.match(/MediaBox.*|\/URI \(.*|\/Title \(\w+\)/g).sort()).toEqual([
    '/Title (One)',
    '/Title (Two)',
    '/URI (https://shop.test/terms)',
    ...Array(2).fill('MediaBox [0 0 792 612]'),
  ]);
  expect(await page.evaluate('[scrollY, innerWidth, matchMedia("print").matches]')).toEqual([4000, 200, false]);
});

test("a PDF's text can be read, with each row whole and once, and the table's header on each page", async () => {
  const rows = Array.from({ length: 8 }, (_, index) => `<tr><td style="height: 40px">Row ${index}`).join('');
  const page = await open(
    `<table style="border-spacing: 0"><thead><tr><th style="height: 20px">Goods</thead>${rows}</table>`,
  );
  const pdf = Buffer.from(await page.pdf({ paper: { width: 300, height: 240 }, margin: 0 }));
  const { origin } = await serve({ '/': file('application/pdf', pdf) });
  await page.goto(origin);
  expect((await page.view('text')).replace(/\s+/g, ' ')).toBe(
    '[page 1] Goods Row 0 Row 1 Row 2 Row 3 Row 4 [page 2] Goods Row 5 Row 6 Row 7',
  );
});

test('the lowest quality gives the smallest file', async () => {
  const page = await open('Some text');
  const [least, most] = [
    await page.screenshot({ format: 'jpeg', quality: 0 }),
    await page.screenshot({ format: 'jpeg', quality: 100 }),
  ];
  expect(least.length).toBeLessThan(most.length / 2);
});

test('a picture says what it lacks, and damaged files spoil nothing else', async () => {
  const page = await open(
    `<style>@font-face { font-family: Bad; src: url(bad.woff2) }</style><canvas width=20 height=20></canvas>
     <script>document.querySelector('canvas').getContext('webgl')</script>
     <img src=cut.png width=20 height=20><img src=blue.png style="position: fixed; left: 100px"><p style="font-family: Bad">Text`,
    {
      '/bad.woff2': file('font/woff2', `wOF2${'?'.repeat(99)}`),
      '/cut.png': file('image/png', plainPng(20, 20, RED).subarray(0, 30)),
      '/blue.png': file('image/png', plainPng(20, 20, BLUE)),
    },
  );
  expect(readPng(await page.screenshot()).at(110, 10)).toEqual(BLUE);
  expect(lacksOf(page)).toEqual([
    'the picture lacks what WebGL would draw on a <canvas>',
    expect.stringMatching(/cut\.png, which is damaged$/),
  ]);
});

test('an image that never comes is named, and holds up nothing afterwards', async () => {
  const page = await open(
    '<p style="background: url(slow.png)">Text',
    { '/slow.png': () => undefined },
    { timeout: 1500 },
  );
  await page.screenshot();
  expect(lacksOf(page)).toEqual([expect.stringMatching(/slow\.png, which did not come in time$/)]);
  expect((await page.click('p')).settled).toBe(true);
});

test('what is too large or cannot be pictured is refused', async () => {
  const page = await open('<p style="height: 9000000px">Long');
  await expect(page.screenshot({ fullPage: true })).rejects.toMatchObject({ code: 'TOO_LARGE' });
  await expect(page.screenshot({ clip: { x: 0, y: 0, width: 0, height: 9 } })).rejects.toMatchObject({
    code: 'BAD_OPTION',
  });
  await expect(page.pdf({ margin: '20cm' })).rejects.toMatchObject({ code: 'BAD_OPTION' });
  await expect((await open('Text', {}, { layout: false })).screenshot()).rejects.toMatchObject({ code: 'NO_GEOMETRY' });
});

test('a page on V8 is pictured too', async () => {
  const v8 = await launch({ ...OPTIONS, engine: 'v8' });
  onTestFinished(() => v8.close());
  const page = await open(
    'Text ∰<script>document.body.style.background = "oklch(0.452 0.313214 264.052)"</script>',
    {},
    {},
    v8,
  );
  expect(readPng(await page.screenshot()).at(150, 90)).toEqual(BLUE);
  const withFont = await open(
    '<style>@font-face { font-family: Own; src: url(own.woff2) }</style><span style="font: 20px Own">iiii</span>',
    { '/own.woff2': file('font/woff2', Buffer.from(await compress(FIXED_FONT))) },
    {},
    v8,
  );
  await withFont.screenshot();
  expect(await withFont.evaluate('document.querySelector("span").offsetWidth')).toBe(48);
});
