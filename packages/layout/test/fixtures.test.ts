import fs from 'node:fs';
import path from 'node:path';
import { createLayout } from '@lb/layout';
import { loadYogaSolver } from '@lb/layout/yoga';
import { expect, test } from 'vitest';
import { page } from './page.js';

const folder = path.join(import.meta.dirname, 'fixtures');
const read = (name) => fs.readFileSync(path.join(folder, name), 'utf8');
const TOLERANCE = 0.51;

/** Both lists as an indented tree, with lb's box written as Chromium's where the two agree, so that a failure shows only faults. */
function compare(name, create = createLayout) {
  const { dom, layout, findAll } = page(read(name), create);
  const recorded = JSON.parse(read(name.replace(/html$/, 'json')));
  for (const image of findAll('img[src$=".missing"]')) layout.setNaturalSize(image, 'broken');
  const elements = findAll('html, body, body *');
  const depth = (node) => (dom.isElement(node) ? depth(dom.parent(node)) + 1 : -1);
  const label = (element, text) => `${'  '.repeat(depth(element))}${text} ${dom.attribute(element, 'style') ?? ''}`;
  const ours = elements.map((element, index) => {
    const { x = 0, y = 0, width = 0, height = 0 } = layout.boundingRect(element) ?? {};
    const theirs = recorded[index].split(' ').slice(1);
    const agrees = [x, y, width, height].every((value, i) => Math.abs(value - theirs[i]) < TOLERANCE);
    return label(element, agrees ? recorded[index] : `${dom.localName(element)} ${x} ${y} ${width} ${height}`);
  });
  expect(ours).toEqual(elements.map((element, index) => label(element, recorded[index])));
}

test.each(fs.readdirSync(folder).filter((name) => name.endsWith('.html')))(
  '%s has the boxes that Chromium gives it',
  (name) => compare(name),
);

test('Yoga can stand in as the flex solver', async () => {
  const flexSolver = await loadYogaSolver();
  compare('flex-alignment.html', (dom, document, styles) => createLayout(dom, document, styles, { flexSolver }));
});
