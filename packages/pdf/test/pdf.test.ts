import { deflateSync } from 'node:zlib';
import { PDFName } from '@cantoo/pdf-lib';
import { readPdf } from '@lb/pdf';
import { expect, test } from 'vitest';
import { addBookmark, addScan, makePdf } from './files.js';

const bodyOf = ({ markup }) => /<section[^>]*>(.*?)<\/section>/s.exec(markup)[1];

test('lines become headings, paragraphs, items and code', async () => {
  const file = await makePdf([
    [
      ['Lamps <b>', 50, 150, { size: 20 }],
      ['A well-lit room needs a lamp that is bright and depend-', 50, 180],
      ['able, so that it stays a pleasant and thoroughly well-', 50, 192],
      ['lit room.', 50, 204],
      ['10', 50, 230],
      ['6', 61.2, 226, { size: 7 }],
      ['hours', 68, 230],
      ['•', 50, 260],
      ['Shop', 62, 260, { href: 'https://shop.test/?a=1&b="' }],
      ['•', 50, 272],
      ['Trap', 62, 272, { href: 'javascript:alert(1)' }],
      ['if (on)', 50, 300, { font: 'Courier' }],
      ['shine();', 62, 312, { font: 'Courier' }],
    ],
  ]);
  const reading = await readPdf(file);
  expect(bodyOf(reading).split(/(?<=<\/(?:h1|p|ul)>)/)).toEqual([
    '<h1>Lamps &lt;b&gt;</h1>',
    '<p>A well-lit room needs a lamp that is bright and dependable, so that it stays a pleasant and thoroughly well-lit room.</p>',
    '<p>10<sup>6</sup> hours</p>',
    '<ul><li><a href="https://shop.test/?a=1&amp;b=%22">Shop</a></li><li>Trap</li></ul>',
    '<pre>if (on)\n  shine();</pre>',
  ]);
  expect([/<title>(.*)<\/title>/.exec(reading.markup)[1], reading.warnings]).toEqual(['Lamps &lt;b&gt;', []]);
});

test('figures stay in their columns, whether a cell is empty or has wrapped', async () => {
  const row = (y, ...texts) => texts.flatMap((text, x) => (text ? [[text, 50 + 120 * x, y]] : []));
  const wrapped = [
    ['Oak desk with', 50, 240],
    ['two drawers', 50, 252],
    ['300', 170, 240],
  ];
  const file = await makePdf([[...row(200, 'Item', 'Debit', 'Credit'), ...row(220, 'Refund', '', '20'), ...wrapped]]);
  expect(bodyOf(await readPdf(file))).toBe(
    '<table><tr><td>Item<td>Debit<td>Credit<tr><td>Refund<td><td>20<tr><td>Oak desk with two drawers<td>300</table>',
  );
});

test('it gives the outline, running heads, the values of a form, and which pages are scans', async () => {
  const page = (number, text) => [
    ['Annual report', 50, 40],
    [text, 50, 200],
    [`${number}`, 300, 770],
  ];
  const file = await makePdf([page(1, 'First'), page(2, 'Costs'), page(3, 'Last')], async (document) => {
    addBookmark(document, 'Costs', 1);
    const field = document.getForm().createTextField('Name');
    field.setText('Ada');
    field.addToPage(document.getPage(0));
    await addScan(document);
  });
  const reading = await readPdf(file);
  expect(bodyOf(reading)).toBe(
    '<header><p>[page 1]</p><p>Annual report</p></header><p>First</p><table><tr><th>Field<th>Value<tr><td>Name<td>Ada</table><footer>1</footer>',
  );
  expect(reading.markup).toMatch(
    /<nav aria-label=Outline><ul><li><a href="#page=2">Costs<\/a><\/li><\/ul><\/nav>.*<h2>Costs<\/h2>/s,
  );
  expect(reading.warnings).toEqual([
    { code: 'PDF_SCANNED', message: expect.stringMatching(/^page 4 of the PDF is scanned/) },
  ]);
});

const HELLO = [[['Hello', 50, 200]]];

function addBomb(document) {
  const stream = document.context.stream(deflateSync(Buffer.alloc(100e6, ' '), { level: 1 }), {
    Filter: 'FlateDecode',
  });
  document.getPage(0).node.set(PDFName.of('Contents'), document.context.register(stream));
}

test.each([
  [
    'locked',
    'PDF_LOCKED',
    () => makePdf(HELLO, (document) => document.encrypt({ userPassword: 'a', ownerPassword: 'b' })),
  ],
  ['scanned', 'PDF_SCANNED', () => makePdf([], addScan)],
  ['cut short', 'PDF_DAMAGED', async () => (await makePdf(HELLO)).subarray(0, 100)],
  ['does not begin as a PDF', 'PDF_DAMAGED', () => Buffer.from('<html>Sign in')],
  ['more than 64 MB', 'PDF_TOO_LARGE', () => makePdf(HELLO, addBomb)],
])('a file is refused as %s', async (words, code, make) => {
  await expect(readPdf(await make(), { memoryMb: 64 })).rejects.toMatchObject({
    code,
    message: expect.stringContaining(words),
  });
});

test('reading ends when it is cancelled or out of time', async () => {
  const file = await makePdf(HELLO);
  await expect(readPdf(file, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'CANCELLED' });
  await expect(readPdf(file, { timeout: 0 })).rejects.toMatchObject({ code: 'TIMEOUT' });
});
