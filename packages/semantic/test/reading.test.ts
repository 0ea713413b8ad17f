import { Dom } from '@lb/dom';
import { parseDocument } from '@lb/html';
import {
  AccessibilityTree,
  elementOfRef,
  estimateTokens,
  extractStructured,
  formsOf,
  semanticTree,
  signsOf,
  validateForm,
} from '@lb/semantic';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const url = 'https://shop.test/';
function load(markup) {
  const dom = new Dom();
  return { dom, document: parseDocument(dom, markup, { url }) };
}
const treeOf = (markup) => new AccessibilityTree(semanticTree(load(markup)), url);
const SHOP = `<h1>Lamps</h1><nav aria-label=Main><a href=/cart>Cart</a></nav><p>Welcome
  <ul><li><h2>Desk lamp</h2>$20 <button>Add</button><li><h2>Floor lamp</h2>$50 <button>Add</button></ul>`;

test('the interactive tree keeps what tells identical controls apart', () => {
  expect(treeOf(SHOP).serialize({ interactive: true }).split('\n')).toEqual([
    '- link "Cart" [ref=e1] /cart',
    '- listitem: Desk lamp $20',
    '  - button "Add" [ref=e2]',
    '- listitem: Floor lamp $50',
    '  - button "Add" [ref=e3]',
  ]);
});

test('a tree is narrowed by scope and depth, and searched by role and name', () => {
  const tree = treeOf(SHOP);
  expect(tree.serialize({ scope: '@e3' })).toBe('- button "Add" [ref=e3]');
  expect(tree.serialize({ scope: { role: 'list' }, depth: 1 })).toBe('- list [children=2]');
  expect(() => tree.serialize({ scope: 'e9' })).toThrow('the tree has no e9');
  expect(tree.findByRole('heading', 'lamps').map(({ name }) => name)).toEqual(['Lamps']);
  expect(tree.findByName(/ lamp$/).map(({ name }) => name)).toEqual(['Desk lamp', 'Floor lamp']);
});

test('pages stay within their budget and lose nothing', () => {
  const texts = fc.array(
    fc.string({ unit: fc.constantFrom('a', 'b', '語', '😀'), minLength: 1, maxLength: 300, size: 'max' }),
  );
  const property = fc.property(texts, fc.integer({ min: 32, max: 200 }), (children, maxTokens) => {
    const tree = new AccessibilityTree(children);
    const count = Number(/of (\d+)/.exec(tree.serialize({ maxTokens }))?.[1] ?? 1);
    const pages = Array.from({ length: count }, (_, index) => tree.serialize({ maxTokens, page: index + 1 }));
    for (const page of pages) expect(estimateTokens(page)).toBeLessThanOrEqual(maxTokens);
    expect(
      pages
        .join('\n')
        .replace(/\n\[page.*/g, '')
        .replaceAll('\n… ', ''),
    ).toBe(tree.serialize());
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a diff shows what changed inside its context, and notices a new order', () => {
  const before = treeOf('<h1>Cart</h1><main><input aria-label=Code><p role=status>Empty</p><p>Old</main>');
  const after = treeOf(
    '<h1>Cart</h1><main><input aria-label=Code value=X><p role=status>1 item</p><button>Pay</button></main>',
  );
  expect(before.diff(after).text.split('\n')).toEqual([
    '= main',
    '  - text: Old',
    '  ~ textbox "Code" [ref=e1]: X',
    '  ~ status: 1 item',
    '  + button "Pay" [ref=e2]',
  ]);
  expect(before.diff(before).text).toBe('');
  expect(treeOf('<p>A<p>B<p>C').diff(treeOf('<p>C<p>A<p>B')).text).toBe('- text: C\n+ text: C');
});

test('tables, lists, links and headings come out as data', () => {
  const page =
    load(`<h2>Stock</h2><table><caption>Lamps</caption><tr><th rowspan=2>Name<th colspan=2>Price<tr><th>Net<th>Gross
    <tr><td><a href=/desk>Desk</a><td colspan=2>20<tr hidden><td>Gone<td>0<td>0</table><ol><li>One<ul><li>Inner</ul><li>Two</ol>`);
  expect(extractStructured(page)).toEqual({
    tables: [{ name: 'Lamps', headers: ['Name', 'Price Net', 'Price Gross'], rows: [['Desk', '20', '20']] }],
    lists: [
      { name: '', ordered: true, items: ['One', 'Two'] },
      { name: '', ordered: false, items: ['Inner'] },
    ],
    forms: [],
    links: [{ name: 'Desk', url: `${url}desk`, ref: 'e1' }],
    headings: [{ level: 2, text: 'Stock' }],
  });
});

test('a form gives its data and faults, and never its password', () => {
  const page = load(`<form id=join method=post action=/join><label>Email <input name=email type=email value=ada></label>
    <input type=password name=key value=hunter2 pattern="\\d+"><input type=checkbox name=tag value=a checked>
    <input type=checkbox name=tag value=b checked><input name=off disabled required><button>Join</button></form>`);
  const [form] = formsOf(page);
  expect(form).toMatchObject({ name: 'join', method: 'POST', action: `${url}join` });
  expect(form.data).toEqual({ email: 'ada', key: '********', tag: ['a', 'b'] });
  const { valid, errors } = validateForm(page, elementOfRef(page.dom, form.ref));
  expect([valid, ...errors.map(({ name, message }) => `${name} ${message}`)]).toEqual([
    false,
    'email is not a valid email address',
    'key must match \\d+',
  ]);
  expect(JSON.stringify([form, errors])).not.toContain('hunter2');
});

test('an empty main landmark hints that a page is unfinished, whether it is one by tag or by role', () => {
  const pages = ['<main></main>', '<div role=main></div>', '<div role=main>Launcher</div>'];
  const signs = pages.map((main) => signsOf(load(`<button>File</button>${main}`), undefined).length);
  expect(signs).toEqual([1, 1, 0]);
});
