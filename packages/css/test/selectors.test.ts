import { closest, matches, parseSelector, querySelectorAll, serializeSelector } from '@lb/css/selectors';
import { Dom, State } from '@lb/dom';
import { createXmlParser } from '@lb/html';
import { expect, test } from 'vitest';
import { page } from './page.js';

test.each([
  ...['', 'a>', '>a', 'a,,b', '#1a', '.1', '[a=1]', 'a[b=c s]', 'x|a', 'a:not()', ':has(:has(a))', ':not(::before)'],
  ...['a::before b', 'a::before:hover', '::slotted(a b)', ':nth-child(+ 2n)', ':nth-of-type(2 of a)', 'a/**/b'],
  ...[':first', ':contains(a)', ':-webkit-foo', ':lang("en")', '::-moz-selection'],
])('%j is invalid, as in Chromium', (text) => expect(parseSelector(text)).toBe(null));

test.each([
  ['A>b:BEFORE', 'A > b::before'],
  ['[a', '[a]'],
  ['*.a[B=c i]', '.a[b="c" i]'],
  [':is(a,:unknown)', ':is(a)'],
  [':nth-child( odd of a,b)', ':nth-child(2n+1 of a, b)'],
  ['::part(a):hover', '::part(a):hover'],
  ['#\\31 a', '#\\31 a'],
])('%j is written as %j', (text, written) => expect(serializeSelector(parseSelector(text))).toBe(written));

const idsOf = ({ dom, document }, selector, root = document) =>
  querySelectorAll(dom, root, parseSelector(selector))
    .map((element) => dom.attribute(element, 'id'))
    .join('');

test.each([
  ['ul > :nth-child(-n+2)', 'bc'],
  ['li:nth-last-child(1 of .x)', 'd'],
  ['.x ~ li:not(:empty)', 'c'],
  ['li:has(+ .x, > b)', 'c'],
  ['[id]:has(li b)', 'a'],
  ['[lang|=en] [title~=two]', 'b'],
  ['li:lang(EN):dir(rtl)', 'd'],
  ['[type=CHECKBOX]:checked', 'g'],
  [':disabled', 'fg'],
  [':required:invalid:placeholder-shown', 'h'],
  ['form:invalid :in-range', 'i'],
  ['linearGradient, :any-link', 'jk'],
  ['.X, li::before', ''],
])('%s finds %j', (selector, ids) => {
  const current =
    page(`<ul id=a lang=en-GB><li id=b class=x title="one two"><li id=c><b></b><li id=d class=x dir=rtl></ul>
    <form><fieldset id=f disabled><input id=g type=checkbox checked></fieldset><input id=h required placeholder=p>
    <input id=i type=number min=1 value=2></form><svg><linearGradient id=j /></svg><a id=k href></a>`);
  expect(idsOf(current, selector)).toBe(ids);
});

test('scope, state, quirks mode and XML', () => {
  const current = page('<div id=a class=Box><p id=b><i id=c></i></p></div>', { doctype: '' });
  const { dom, find } = current;
  expect([idsOf(current, ':scope > *', find('div')), idsOf(current, '.box #C')]).toEqual(['b', 'c']);
  dom.setState(find('i'), State.Focus, true);
  expect(matches(dom, find('i'), parseSelector('div :focus'))).toBe(true);
  expect(closest(dom, find('i'), parseSelector(':has(:focus)'))).toBe(find('p'));

  const xml = new Dom();
  const document = xml.createDocument({ isHtml: false });
  const parser = createXmlParser(xml, document);
  parser.append('<Feed id="a" Kind="x"/>');
  parser.end();
  parser.run();
  expect(['Feed[Kind]', 'feed', '[kind]'].map((text) => idsOf({ dom: xml, document }, text))).toEqual(['a', '', '']);
});

test('a selector that cannot match fails at once on a deep tree', () => {
  expect(idsOf(page('<div>'.repeat(200)), `p ${'div '.repeat(50)}`)).toBe('');
});
