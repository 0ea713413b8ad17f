import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { addBookmark, addScan, makePdf } from '../../../pdf/test/files.js';
import { scratchFolder } from '../scratch.js';

const PROSE = 'The shade is made of linen and the foot of oak, and both have lasted well. '.repeat(4).trim();
const PDF = { 'content-type': 'application/pdf' };

export function documents({ open, engine }) {
  test('an article leaves out the column beside it, and a page without one says so for as long as that holds', async () => {
    const { page } =
      await open(`<title>Lamps | Shop</title><nav><a href=/>Home</a></nav><h1>Lamps</h1><p>By Ada King</p>
      <div style="display: flex"><div style="flex: 3"><p id=a>Soon</p><p id=b></p><p id=c></p></div><div style="flex: 1"><p id=d></p></div></div>`);
    expect(await page.view('text', { article: true })).toBe('Lamps\n\nBy Ada King\n\nSoon');
    expect(page.warnings().map(({ code }) => code)).toEqual(['NO_ARTICLE']);
    await page.evaluate(
      (text) => ['a', 'b', 'c', 'd'].map((id) => (document.getElementById(id).textContent = `${id} ${text}`)),
      PROSE,
    );
    expect((await page.view('markdown', { article: true })).split('\n\n')).toEqual([
      '# Lamps',
      'By Ada King',
      ...[...'abc'].map((id) => `${id} ${PROSE}`),
    ]);
    expect(page.warnings()).toEqual([]);
    await expect(page.view('text', { article: true, select: 'p' })).rejects.toMatchObject({ code: 'BAD_OPTION' });
  });

  test('a PDF is a page, by a link, by its address and as a file', async () => {
    const texts = [
      ['Lamp guide', 50, 150, { size: 20 }],
      ['See the shop', 50, 200, { href: 'https://shop.test/' }],
    ];
    const file = await makePdf([texts, [['Care', 50, 200]]], async (document) => {
      addBookmark(document, 'Care', 1);
      await addScan(document);
    });
    const { page, origin } = await open('<a href=/guide>Guide</a><a href=/cut>Cut</a>', {
      '/guide': [file, PDF],
      '/saved.pdf': [file, { 'content-type': 'application/octet-stream', 'content-disposition': 'attachment' }],
      '/cut': [file.subarray(0, 100), PDF],
    });
    expect((await page.click('link "Cut"')).warnings).toEqual([
      { code: 'NAVIGATION_FAILED', message: expect.stringContaining('the PDF is damaged') },
    ]);
    const { navigation, downloads, warnings } = await page.click('link "Guide"');
    expect([navigation.url, await page.title(), ...warnings.map(({ code }) => code)]).toEqual([
      `${origin}/guide`,
      'Lamp guide',
      'PDF_SCANNED',
    ]);
    if (!engine) expect(Buffer.from(downloads[0].bytes)).toEqual(file);
    expect(await page.view('links')).toBe(`${origin}/guide#page=2\tCare\nhttps://shop.test/\tSee the shop`);
    const article = '# Lamp guide\n\n[See the shop](https://shop.test/)\n\n## Care\n\n\\[this page is scanned\\]';
    const local = path.join(scratchFolder(), 'guide.pdf');
    writeFileSync(local, file);
    for (const url of [`${origin}/saved.pdf`, pathToFileURL(local).href]) {
      await page.goto(url);
      expect(await page.view('markdown', { article: true })).toBe(article);
    }
    await expect(page.goto(`${origin}/cut`)).rejects.toMatchObject({ code: 'PDF_DAMAGED' });
  });

  test('outlinks has the links that are hidden, and those of shadow trees and of frames that are shown', async () => {
    const { page, origin } = await open(
      `<meta name=robots content=noindex><base href=/in/><a hidden href=a></a><iframe src=/shown></iframe><iframe hidden src=/unseen></iframe>
      <p><template shadowrootmode=open><a href=b>B</a></template></p>`,
      { '/shown': '<a href=c>C</a>', '/unseen': '<a href=d>D</a>' },
    );
    expect(await page.outlinks()).toEqual({
      urls: ['in/a', 'in/b', 'c'].map((each) => `${origin}/${each}`),
      robots: ['noindex'],
    });
  });
}
