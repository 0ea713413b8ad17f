import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../packages/core/test/scratch.js';
import { makePdf } from '../../../packages/pdf/test/files.js';
import { run } from './run.js';

test('the code for articles and for PDFs is in no bundle but its own', () => {
  const dist = path.join(import.meta.dirname, '../dist');
  const bundles = fs.readdirSync(dist).filter((file) => file.endsWith('.bundle.js'));
  const having = (words) => bundles.filter((file) => fs.readFileSync(path.join(dist, file), 'utf8').includes(words));
  expect([having('DiscussionForumPosting'), having('pdfium.wasm')]).toEqual([
    ['library--lb-semantic-article.bundle.js'],
    ['library--lb-pdf.bundle.js'],
  ]);
});

test('--article reads a page and a PDF as Markdown', async () => {
  const [page, pdf] = ['a.html', 'a.pdf'].map((name) => path.join(scratchFolder(), name));
  const text = 'A lamp of oak gives a warm light to read by. '.repeat(9);
  fs.writeFileSync(page, `<nav>Menu</nav><h1>Lamps</h1><p>${text}<a href=/>Home</a>`);
  fs.writeFileSync(pdf, await makePdf([[['Hello', 50, 200]]], (document) => document.setAuthor('Ada')));
  const { out } = await run(
    ['--batch', '-', '--concurrency', '1', '--article', '--links', 'none'],
    {},
    `${page}\n${pdf}`,
  );
  expect(
    out
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).output),
  ).toEqual([`# Lamps\n\n${text}Home`, 'By Ada\n\nHello']);
});
