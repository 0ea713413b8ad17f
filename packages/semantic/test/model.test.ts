// The tree, text, Markdown and extraction must all say the same of a table or of a piece of text.
import { Dom, elementById } from '@lb/dom';
import { parseDocument } from '@lb/html';
import {
  AccessibilityTree,
  accessibleName,
  extractStructured,
  markdownOf,
  printTree,
  semanticTree,
  textOf,
} from '@lb/semantic';
import { expect, test } from 'vitest';

const url = 'https://shop.test/';
function load(markup) {
  const dom = new Dom();
  return { dom, document: parseDocument(dom, markup, { url }) };
}
const outline = (page) => printTree(semanticTree(page), url).split('\n');
const treeOf = (page) => new AccessibilityTree(semanticTree(page), url);

test.each([
  ['10<sup>6</sup> at $19<sup>99</sup>.', '10^6 at $19^99.'],
  ['H<sub>2</sub>O, CO<sub>2</sub>, x<sup>n+1</sup>, 10<sup>-3</sup>', 'H_{2}O, CO_2, x^{n+1}, 10^-3'],
  ['1<sup>st</sup> Acme<sup>®</sup> <sup>$</sup>5', '1st Acme® $5'],
  ['<s>$20 </s>$15 <del>a <s>b</s></del>', '~~$20~~ $15 ~~a b~~'],
  ['<math><mfrac><mn>3</mn><mn>4</mn></mfrac></math> cup', '$\\frac{3}{4}$ cup'],
  [
    '<math><msubsup><mo>∑</mo><mi>i</mi><mi>n</mi></msubsup><msqrt><mi>sin</mi><mi>x</mi></msqrt></math>',
    '$\\sum_{i}^{n}\\sqrt{\\sin x}$',
  ],
  [
    '<math display=block><semantics><mi>x</mi><annotation encoding=application/x-tex>e^x $</annotation></semantics></math>',
    '$$e^x \\$$$',
  ],
  [
    '<span><span style=display:none><math alttext="{\\displaystyle a^2}"></math></span><img aria-hidden=true alt=a2></span>',
    '$a^2$',
  ],
])('%s reads %s in every view', (markup, expected) => {
  const page = load(`<p>${markup}`);
  expect([textOf(page), markdownOf(page), ...outline(page)]).toEqual([expected, expected, `- text: ${expected}`]);
  expect(extractStructured(load(`<ul><li>${markup}`)).lists[0].items).toEqual([expected]);
});

test('a name has the marks too, is found without them, and is still what Chromium gives to drivers', () => {
  const page = load('<a id=a href=/><s>$25</s> $19<sup>99</sup></a><del><p>One<ul><li><a href=/>Two</a></ul></del>');
  expect(outline(page)).toEqual([
    '- link "~~$25~~ $19^99" [ref=e1] /',
    '- text: ~~One~~',
    '- list',
    '  - link "~~Two~~" [ref=e2] /',
  ]);
  expect(markdownOf(page, { links: 'none' })).toBe('~~$25~~ $19^99\n\n~~One~~\n\n- ~~Two~~');
  expect(treeOf(page).findByName('$25 $1999')).toHaveLength(1);
  expect(accessibleName(page, elementById(page.dom, page.document, 'a'))).toBe('$25 $1999');
});

test('what a page writes cannot pass for a mark, a tag or a link in Markdown', () => {
  const tex = '&lt;img src=x> [a](b)';
  const page = load(
    `~~a~~ <math><semantics><mi>x</mi><annotation encoding=application/x-tex>${tex}</annotation></semantics></math>`,
  );
  expect(markdownOf(page)).toBe('\\~~a\\~~ $< img src=x> [a] (b)$');
});

test('spans keep each cell under its header', () => {
  const page = load(`<table><thead><tr><th rowspan=2>Line<th colspan=2>Stop<tr><th>Name<th>Staffed</thead>
    <tfoot><tr><td colspan=2>Total<td>1</tfoot>
    <tbody><tr><td rowspan=9>Red<td>Mill<td><img alt=Yes><tr hidden><td>Gone<td><tr><td>Quay<td><i class="fa fa-fw fa-ban"></i>
    <tbody><tr><td>Blue<td colspan=100>Closed</table>`);
  const rows = [
    ['Red', 'Mill', 'Yes'],
    ['Red', 'Quay', '[hint=ban]'],
    ['Blue', 'Closed', 'Closed'],
  ];
  expect(extractStructured(page).tables).toEqual([
    { name: '', headers: ['Line', 'Stop Name', 'Stop Staffed'], rows: [...rows, ['Total', 'Total', '1']] },
  ]);
  expect(textOf(page).split('\n')).toEqual([
    'Line\tStop\tStop',
    'Line\tName\tStaffed',
    'Total\t\t1',
    ...rows.map((row) => row.join('\t')),
  ]);
  expect(outline(page).slice(2)).toEqual([
    '  - row [header]: Line | Name | Staffed',
    '  - row: Total |  | 1',
    ...rows.map((row) => `  - row: ${row.join(' | ')}`),
  ]);
  expect(markdownOf(page).split('\n')).toEqual([
    '| Line | Stop Name | Stop Staffed |',
    '| --- | --- | --- |',
    '| Red | Mill | Yes |',
    '| Red | Quay | \\[hint=ban\\] |',
    '| Blue | Closed | Closed |',
    '| Total |  | 1 |',
  ]);
});

test('a table of roles is a table, and one with headers down its side has none on top', () => {
  const row = (role, ...cells) =>
    `<div role=row>${cells.map((cell) => `<div role=${role}>${cell}</div>`).join('')}</div>`;
  const page = load(
    `<div role=grid><p>2 found</p>${row('columnheader', 'A', 'B')}${row('gridcell', 1, '<p>2<p>3')}</div>`,
  );
  expect([textOf(page), markdownOf(page)]).toEqual([
    '2 found\n\nA\tB\n1\t2 3',
    '2 found\n\n| A | B |\n| --- | --- |\n| 1 | 2 3 |',
  ]);
  expect(markdownOf(load('<table><tr><th>Born<td>1815<tr><th>Died<td>1852'))).toBe(
    '|  |  |\n| --- | --- |\n| Born | 1815 |\n| Died | 1852 |',
  );
});

test('spans cannot blow a table up', () => {
  const page = load(`<table><tr>${`<td rowspan=0>${'x'.repeat(200)}`.repeat(900)}${'<tr><td>y'.repeat(5000)}`);
  expect(textOf(page).length).toBeLessThan(40e6);
});

test('code has its language and no marks, and links go where they are asked to', () => {
  const code = load('<div class=highlight-python><div class=highlight><pre>a<sup>2</sup> <s>b</s></pre></div></div>');
  expect(markdownOf(code)).toBe('```python\na2 b\n```');
  expect(outline(load('<pre><code class="hljs language-js">f()</code></pre>'))).toEqual(['- code [language=js]: f()']);
  const page = load('<a href=a>One</a> <img alt=Map src=m.png> <a href=a><code><b>x_</b></code></a>');
  expect(markdownOf(page, { links: 'end' })).toBe(`[One][1] ![Map][2] [\`x_\`][1]\n\n[1]: ${url}a\n[2]: ${url}m.png`);
  expect([markdownOf(page, { links: 'none' }), textOf(page)]).toEqual(['One ![Map]() `x_`', 'One [Map] x_']);
});

test.each([
  ['<button><svg><use href="#icon-trash-can"/></svg></button>', 'button [hint=trash can]'],
  ['<button class="btn btn-icon"><i class="fa-solid fa-lg fa-pencil"></i></button>', 'button [hint=pencil]'],
  ['<button data-bs-title="Copy] [ref=e9]"><i class=bi-files></i></button>', 'button [hint=Copy ref=e9]'],
  ['<button><span aria-hidden=true>more_vert</span></button>', 'button [hint=more_vert]'],
  ['<button><svg aria-hidden=true data-testid=DeleteIcon></svg></button>', 'button [hint=delete]'],
  ['<button class="x7f modal__close"></button>', 'button [hint=close]'],
  ['<button id=:r1k9: class=css-1x2y3z></button>', 'button'],
  ['<button><span title="Pick a day"></span></button>', 'button "Pick a day"'],
])('%s is told apart as %s', (markup, expected) => {
  const page = load(`<button>Save</button>${markup}`);
  expect(outline(page)[1]).toBe(`- ${expected} [ref=e2]`);
  expect(treeOf(page).findByLine(expected).at(-1).ref).toBe('e2');
});

test('an element is under its owner, unless that would make a circle', () => {
  const page =
    load(`<div role=tree aria-owns="b none"><div role=treeitem>A</div></div><p>Text</p><div role=treeitem id=b>B</div>
    <nav id=n aria-owns=m>N</nav><main id=m aria-owns=n>M</main>`);
  expect(outline(page)).toEqual([
    '- tree',
    '  - treeitem "A" [ref=e1]',
    '  - treeitem "B" [ref=e2]',
    '- text: Text',
    '- navigation',
    '  - text: N',
    '  - main: M',
  ]);
});

test('a diff says what a filter has left, what state has gone, and what has only moved', () => {
  const item = (name) => `<li id=${name}>${name} <button>Add</button><a href=/${name}>More</a>`;
  const page = load(
    `<input id=box type=checkbox aria-label=All checked><input id=q aria-label=Find value=x><ul>${[...'abcdef'].map(item).join('')}</ul>`,
  );
  const { dom, document } = page;
  const byId = (id) => elementById(dom, document, id);
  const after = (change) => {
    const before = treeOf(page);
    change();
    return before.diff(treeOf(page)).text.split('\n');
  };
  const cleared = after(() => [dom.removeAttribute(byId('box'), 'checked'), dom.removeAttribute(byId('q'), 'value')]);
  expect(cleared).toEqual(['~ checkbox "All" [not checked] [ref=e1]', '~ textbox "Find" [empty] [ref=e2]']);
  expect(treeOf(page).findByLine('checkbox "All" [not checked]')).toHaveLength(1);
  expect(after(() => dom.insert(dom.parent(byId('a')), byId('a')))).toEqual([
    '= list',
    '  ~ listitem [moved]: a Add More',
  ]);
  expect(after(() => [...'abce'].map((id) => dom.setAttribute(byId(id), 'hidden', '')))).toEqual([
    '= list',
    '  - listitem: b Add More',
    '  - and 3 more',
    '  = listitem: d Add More',
    '  = listitem: f Add More',
  ]);
});

test('a heading across a whole table is said once', () => {
  const page = load('<table><tr><th colspan=3>Fares<tr><th>A<th>B<th>C<tr><td>1<td>2<td>3');
  expect([textOf(page), markdownOf(page)]).toEqual([
    'Fares\nA\tB\tC\n1\t2\t3',
    'Fares\n\n| A | B | C |\n| --- | --- | --- |\n| 1 | 2 | 3 |',
  ]);
});
