import { filterElements, followingShadowIncluding } from '@lb/dom';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { page } from './page.js';

const styles = (list) => list.split(';').map((style) => style.trim().replaceAll(',', ';'));
const PLAIN = styles(`; display:none; display:contents; display:inline; display:inline-block; display:flex; display:grid
  ; display:flex,flex-direction:column,height:0; display:flex,flex-wrap:wrap,justify-content:space-between,width:0; display:table
  ; display:table-cell,vertical-align:middle; display:table-row; display:table,table-layout:fixed,width:0; display:table-caption
  ; display:list-item; display:ruby; float:left; width:0; height:0; width:5000px,margin:auto; height:900px,margin:auto; max-width:0
  ; line-height:0; line-height:0,vertical-align:900px; vertical-align:top,font-size:90px; text-align:right,white-space:nowrap,width:0
  ; text-align:center,width:0; visibility:hidden; visibility:visible; font-size:6px; padding:0,border:0; white-space:pre
  ; display:flex,align-items:baseline; display:grid,grid:0/0; unicode-bidi:bidi-override; text-transform:uppercase; order:-1`);
const OTHERS =
  styles(`margin-left:-3000px; margin-top:-99px; text-indent:-999px; letter-spacing:-99px; overflow:hidden,height:0
  ; position:absolute,inset:0; position:relative,left:-3000px; opacity:0; scale:0; font-size:0; direction:rtl,width:0,white-space:nowrap
  ; float:right,width:5000px; display:flex,justify-content:center,width:0; display:flex,flex-direction:row-reverse,width:0
  ; display:table-column; visibility:collapse; content-visibility:hidden; contain:strict; clip-path:inset(50%); writing-mode:vertical-rl`);
const LEAVES = [
  'word',
  'two words',
  'i',
  ' ',
  '&shy;',
  '&nbsp;',
  '\u200b',
  'שלום a',
  '<br>',
  '<hr>',
  '<input>',
  '<img>',
  '<svg></svg>',
  '<select><option>one</select>',
  '<textarea>text</textarea>',
  '<input type=checkbox>',
  'a<br>b<br>c<br>d<br>e',
];
const TAGS = ['div', 'span', 'a', 'button', 'fieldset', 'legend', 'details', 'summary', 'li', 'center'];

const style = fc.oneof({ arbitrary: fc.constantFrom(...PLAIN), weight: 12 }, fc.constantFrom(...OTHERS));
const { content } = fc.letrec((tie) => ({
  content: fc
    .array(fc.oneof({ maxDepth: 3 }, fc.constantFrom(...LEAVES), tie('element'), tie('element')), {
      maxLength: 2,
      minLength: 1,
    })
    .map((parts) => parts.join('')),
  element: fc
    .tuple(fc.constantFrom(...TAGS), style, style, tie('content'))
    .map(([tag, first, second, inner]) => `<${tag} style="${first};${second}">${inner}</${tag}>`),
}));

function nodesOf({ dom, find }) {
  const nodes = [];
  const body = find('body');
  for (let node = body; node; node = followingShadowIncluding(dom, node, body)) nodes.push(node);
  return nodes;
}

test('what is visible and what is covered are the same before and after a page has been laid out', () => {
  let spared = 0;
  const property = fc.property(content, (markup) => {
    const html = `<body style="margin:0">${markup}`;
    const laidOut = page(html);
    laidOut.layout.scrollMetrics(laidOut.document);
    const answerOf = ({ dom, layout }, node) => [layout.hiddenBy(node), dom.isElement(node) && layout.coveredBy(node)];
    let fresh = page(html);
    for (const node of nodesOf(laidOut)) {
      expect(answerOf(fresh, node), markup).toEqual(answerOf(laidOut, node));
      if (fresh.layout.work.built === 0) spared++;
      else fresh = page(html);
    }
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 150) });
  expect(spared).toBeGreaterThan(100);
});

test('a plain page says what is visible without a box', () => {
  const { dom, layout, find } = page(
    '<h1>Title</h1><p>Text <a href=/>link</a> <i hidden>gone</i><table><tr><td><input>',
  );
  const hidden = filterElements(dom, find('body'), (each) => layout.hiddenBy(each) !== null);
  expect([hidden, layout.coveredBy(find('a')), layout.work.built]).toEqual([[find('i')], 0, 0]);
  dom.setAttribute(find('p'), 'style', 'margin-left:-9000px;width:90px');
  expect(layout.hiddenBy(find('a')).reason).toBe('off-page');
});
