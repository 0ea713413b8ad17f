import { Dom, elementById } from '@lb/dom';
import { parseDocument } from '@lb/html';
import { accessibleName, exposedTree, roleOf } from '@lb/semantic';
import { expect, test } from 'vitest';

// Each answer is the one in Chromium's accessibility tree.
test.each([
  ['<a id=x href=#>x<img alt=a>y</a>', 'link x a y'],
  ['<a id=x href=#>x<img alt="" title=t>y</a>', 'link x y'],
  ['<a id=x href=#>x<span aria-label=l>z</span>y</a>', 'link x l y'],
  ['<a id=x href=#>x <nav>nav</nav><footer>footer</footer></a>', 'link x footer'],
  ['<a id=x href=#>x<table><tr><th>a<th>b<tr><td>c<td>d</table></a>', 'link x'],
  ['<a id=x href=#>a<wbr>b<br>c</a>', 'link a b c'],
  ['<a id=x href=#><svg><title>st</title></svg></a>', 'link st'],
  ['<a id=x href=# title=t> </a>', 'link t'],
  ['<input id=x title=t placeholder=p>', 'textbox t'],
  ['<input id=x list=none aria-label=l>', 'textbox l'],
  ['<input id=x list=d aria-label=l><datalist id=d><option>a</datalist>', 'combobox l'],
  ['<input id=x type=image>', 'button Submit'],
  ['<label>L<button id=x>b</button></label>', 'button L'],
  [
    '<label><input id=x type=checkbox> Every <input value=5> days <select><option>a</select></label>',
    'checkbox Every 5 days a',
  ],
  ['<span id=h hidden>a <b hidden>b</b></span><button id=x aria-labelledby="h x">c</button>', 'button a b c'],
  ['<button id=x role=none>n</button>', 'button n'],
  ['<div id=x role=menuitem>m<div role=menu><div role=menuitem>n</div></div></div>', 'menuitem m'],
])('%s is %s', (markup, expected) => {
  const dom = new Dom();
  const document = parseDocument(dom, markup);
  const element = elementById(dom, document, 'x');
  expect(`${roleOf(dom, element)} ${accessibleName({ dom, document }, element)}`).toBe(expected);
});

test('the tree for drivers keeps the spaces in a name that are not ASCII', () => {
  const dom = new Dom();
  const document = parseDocument(dom, '<button> <span>&nbsp;</span>Go </button>');
  expect(JSON.stringify(exposedTree({ dom, document }))).toContain('"role":"button","name":"\u00a0Go"');
});
