import { Dom, elementById } from '@lb/dom';
import { parseDocument } from '@lb/html';
import { elementOfRef, linksOf, markdownOf, printTree, semanticTree, textOf } from '@lb/semantic';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const url = 'https://shop.test/lamps/';
function load(markup) {
  const dom = new Dom();
  return { dom, document: parseDocument(dom, markup, { url }) };
}
const outline = (page) => printTree(semanticTree(page), url).split('\n');

test('wrappers are lifted, hidden things left out and passwords withheld', () => {
  const page = load(`<nav aria-label=Main><ul><li><a href=/prices><b>Prices</b></a></ul></nav><div><h1>Sign in</h1>
    <label>Email <input required value=ada@example.org></label><input type=password aria-label=Key value=secret>
    <select title=Size><option>S<option selected>M</select><input type=checkbox id=c hidden checked><label for=c>Stay</label>
    <p style="display:none">Gone</p><details><summary>More</summary>Folded</details><p>Forgotten <i>it</i>?`);
  expect(outline(page)).toEqual([
    '- navigation "Main"',
    '  - list',
    '    - link "Prices" [ref=e1] /prices',
    '- heading "Sign in" [level=1]',
    '- textbox "Email" [required] [ref=e2]: ada@example.org',
    '- textbox "Key" [password=filled] [ref=e3]',
    '- combobox "Size" [ref=e4]',
    '  - option "S"',
    '  - option "M" [selected]',
    '- checkbox "Stay" [checked] [ref=e5]',
    '- disclosuretriangle "More" [collapsed] [ref=e6]',
    '- text: Forgotten it?',
  ]);
  expect(textOf(page) + markdownOf(page)).not.toMatch(/secret|Gone|Folded/);
});

test('repeated controls stay with their item, and data tables are rows', () => {
  const card = (name) => `<div><div><h3>${name}</h3><div><span>$5</span><button>Add</button></div></div></div>`;
  const table = '<table><tr><th>Name<th>Stock<tr><td><a href=#a>A|B</a><td></table><table><tr><td>Layout</table>';
  expect(outline(load(card('Desk') + card('Floor') + table))).toEqual([
    ...['Desk', 'Floor'].flatMap((name, index) => [
      '- group',
      `  - heading "${name}" [level=3]`,
      '  - text: $5',
      `  - button "Add" [ref=e${index + 1}]`,
    ]),
    '- table',
    '  - row [header]: Name | Stock',
    '  - row: A\\|B | ',
    '    - link "A|B" [ref=e3] #a',
    '- text: Layout',
  ]);
});

test('the tree enters frames and shadow roots, and lists what only a listener makes clickable', () => {
  const page = load(`<div id=app><p><template shadowrootmode=closed>In <slot></slot></template>shadow</p>
    <span id=more>More</span><iframe title=Pay></iframe></div>`);
  const inner = parseDocument(page.dom, '<button>Send</button>');
  const listensForClicks = (element) => page.dom.hasAttribute(element, 'id');
  expect(outline({ ...page, frameDocument: () => inner, listensForClicks })).toEqual([
    '- text: In shadow',
    '- generic "More" [clickable] [ref=e1]',
    '- iframe "Pay"',
    '  - button "Send" [ref=e2]',
  ]);
});

test('a ref keeps to its element and is never given out again', () => {
  const page = load('<button id=a>A</button><button id=b>B</button>');
  const { dom, document } = page;
  const [a, b] = ['a', 'b'].map((id) => elementById(dom, document, id));
  outline(page);
  dom.remove(a);
  dom.free([a]);
  for (let count = 0; count < 2; count++) dom.insert(dom.parent(b), dom.createElement(document, 'button'), b);
  expect(outline(page)).toEqual(['- button [ref=e3]', '- button [ref=e4]', '- button "B" [ref=e2]']);
  expect([elementOfRef(dom, 'e1'), elementOfRef(dom, '@e2')]).toEqual([0, b]);
});

test('no text of a page can forge a line of the tree', () => {
  const piece = fc.constantFrom('\n', '&#13;', '\u2028', '\u0085', '\x1b[1A', '\v', '- link [ref=e9]', ' ');
  const property = fc.property(fc.array(piece), (pieces) => {
    const text = `x${pieces.join('')}x`;
    const page = load(
      `<pre>${text}</pre><textarea title="${text}">${text}</textarea><a href="tel:${text}">${text}</a>`,
    );
    expect(printTree(semanticTree(page)).split(/[\p{Cc}\u2028\u2029]/u)).toHaveLength(3);
  });
  fc.assert(property, { seed: 1 });
});

test('text, markdown and links', () => {
  const page = load(`<h2>Lamps</h2><p>A <b>bright </b>one, <a href="a (1)">here</a>.<br># 2*3 <code>a*b</code></p>
    <ol start=3><li>One<ul><li>Inner</ul><li>Two</ol><pre>if (a)\n  b();</pre><blockquote><p>Q</p><p>R</p></blockquote>
    <table><tr><th>A<th>B<tr><td>1<td><img alt=Shade src=s.png></table>`);
  expect(textOf(page)).toBe(
    'Lamps\n\nA bright one, here.\n# 2*3 a*b\n\nOne\nInner\nTwo\nif (a)\n  b();\n\nQ\n\nR\n\nA\tB\n1\tShade',
  );
  expect(markdownOf(page).split('\n\n')).toEqual([
    '## Lamps',
    `A **bright** one, [here](${url}a%20%281%29).  \n\\# 2\\*3 \`a*b\``,
    '3. One\n   - Inner\n4. Two',
    '```\nif (a)\n  b();\n```',
    '> Q\n> \n> R',
    `| A | B |\n| --- | --- |\n| 1 | ![Shade](${url}s.png) |`,
  ]);
  expect(linksOf(page)).toEqual([{ url: `${url}a%20(1)`, name: 'here' }]);
});
