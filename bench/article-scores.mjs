// Scores `article` on a checkout of mozilla/readability or of scrapinghub/article-extraction-benchmark, by runs of four words.
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { launch } from '@lb/core';
import { serve } from './harness.mjs';

const [checkout] = process.argv.slice(2);
if (!checkout) throw new Error('usage: node bench/article-scores.mjs CHECKOUT');
const read = (...parts) => fs.readFileSync(path.join(checkout, ...parts));

function loadCases() {
  if (fs.existsSync(path.join(checkout, 'ground-truth.json')))
    return Object.entries(JSON.parse(read('ground-truth.json'))).map(([id, { articleBody }]) => ({
      html: gunzipSync(read('html', `${id}.html.gz`)),
      expected: articleBody,
    }));
  const untagged = (html) =>
    html.replace(/<\/?(a|b|i|em|strong|span|code|abbr|u|small)\b[^>]*>/g, '').replace(/<[^>]*>|&#?\w+;/g, ' ');
  return fs.readdirSync(path.join(checkout, 'test/test-pages')).map((name) => ({
    html: read('test/test-pages', name, 'source.html'),
    expected: untagged(read('test/test-pages', name, 'expected.html').toString()),
  }));
}

function shinglesOf(text) {
  const words = text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  return words.slice(0, Math.max(words.length - 3, 1)).map((_, at) => words.slice(at, at + 4).join(' '));
}

function score(text, expected) {
  const [ours, theirs] = [shinglesOf(text), shinglesOf(expected)];
  const left = new Map();
  for (const shingle of theirs) left.set(shingle, (left.get(shingle) ?? 0) + 1);
  const common = ours.filter((shingle) => left.set(shingle, (left.get(shingle) ?? 0) - 1).get(shingle) >= 0).length;
  return { precision: common / (ours.length || 1), recall: common / (theirs.length || 1) };
}

/** Neither set counts the title and the byline as part of an article. */
const withoutMasthead = (text) => text.replace(/^.*\n\n((By .*|\d{4}-\d\d-\d\d)\n\n)?/, '');

const cases = loadCases();
const origin = await serve(({ url }, response) =>
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(cases[url.slice(1)]?.html),
);
const browser = await launch({ scripts: false, external: false, allowedDomains: ['127.0.0.1'] });
const scores = { 'whole text': [], article: [], 'article, less its title and byline': [] };
for (const [index, { expected }] of cases.entries()) {
  const page = await browser.newPage();
  await page.goto(`${origin}/${index}`);
  const [whole, article] = [await page.view('text'), await page.view('text', { article: true })];
  const isArticle = !page.warnings().some(({ code }) => code === 'NO_ARTICLE');
  const texts = [whole, article, isArticle ? withoutMasthead(article) : article];
  for (const [at, list] of Object.values(scores).entries()) list.push(score(texts[at], expected));
  await page.close();
}
await browser.close();

function summary(list) {
  const [precision, recall] = ['precision', 'recall'].map(
    (name) => list.reduce((sum, each) => sum + each[name], 0) / list.length,
  );
  const figures = { F1: (2 * precision * recall) / (precision + recall), precision, recall };
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, +value.toFixed(3)]));
}
console.log(`${cases.length} pages`);
console.table(Object.fromEntries(Object.entries(scores).map(([way, list]) => [way, summary(list)])));
