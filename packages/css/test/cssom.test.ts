import {
  DeclarationBlock,
  matchesMedia,
  propertyNames,
  serializeMedia,
  supportsCondition,
  supportsDeclaration,
} from '@lb/css';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { page } from './page.js';

test.each([
  ['COLOR:#F00;width:0', 'color: rgb(255, 0, 0); width: 0px;'],
  ['margin:1px 2px;margin-top:3px', 'margin: 3px 2px 1px;'],
  ['top:1px!important;left:2px;top:3px', 'left: 2px; top: 1px !important;'],
  ['border:1px solid red', 'border: 1px solid red;'],
  ['flex:1', 'flex: 1 1 0%;'],
  ['font:bold 12px/2 "A B",serif', 'font: bold 12px / 2 "A B", serif;'],
  ['background:url(a.png) no-repeat left top', 'background: url("a.png") left top no-repeat;'],
  ['transition:opacity .5s,top 1s 2s', 'transition: opacity 0.5s, top 1s 2s;'],
  ['-webkit-transform:rotate(0) translatex(0)', 'transform: rotate(0deg) translateX(0px);'],
  ['grid-area:a', 'grid-area: a;'],
  ['clip:rect(0 0 0 0);opacity:80%', 'clip: rect(0px, 0px, 0px, 0px); opacity: 0.8;'],
  ['padding:var(--a) 0;--a: {b}', 'padding: var(--a) 0; --a: {b};'],
  ['width:10;colour:red;height:1px 2px;color:rgb(1)', ''],
])('%s is written as Chromium writes it', (text, written) =>
  expect(String(DeclarationBlock.parse(text))).toBe(written),
);

test('a block is edited by longhand', () => {
  const block = DeclarationBlock.parse('overflow: hidden');
  expect([block.length, block.item(1), block.get('overflow-x')]).toEqual([2, 'overflow-y', 'hidden']);
  expect([
    block.set('overflow-y', 'up'),
    block.set('overflow-y', 'hidden'),
    block.set('overflow-y', 'auto', true),
  ]).toEqual([false, false, true]);
  expect([block.get('overflow'), block.priority('overflow-y'), block.remove('overflow-x')]).toEqual([
    '',
    'important',
    'hidden',
  ]);
  expect(String(block)).toBe('overflow-y: auto !important;');
});

test('every property takes a CSS-wide keyword, and its own computed value', () => {
  const { value } = page('<p>');
  const refused = propertyNames().filter((name) => {
    const block = new DeclarationBlock();
    block.set(name, 'inherit');
    const computed = block.length === 1 ? value('p', name) : '';
    return block.get(name) !== 'inherit' || (computed !== '' && !supportsDeclaration(name, computed));
  });
  expect(refused).toEqual([]);
});

test('no text makes a sheet or a block throw', () => {
  const piece = fc.constantFrom(
    ...`p { } ( ) [ ] ; : , / " \\ ! & @media @layer @scope @import @container -- var( calc( url( 1 1px 1fr
    none auto span repeat( font grid background width transition transform content display inherit #f00 :is( ::`.split(
      /\s+/,
    ),
    ' ',
  );
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(' '));
  const property = fc.property(fc.constantFrom(...propertyNames()), text, text, (name, declared, sheet) => {
    const written = String(DeclarationBlock.parse(`${name}:${declared}`));
    expect(page(`<style>p{${written}}${sheet}</style><p>`).value('p', name)).toBeTypeOf('string');
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 500) });
});

test.each([
  ['', true],
  ['screen and (min-width: 80em)', true],
  ['(min-width: 1281px), print', false],
  ['not print', true],
  ['(400px < width <= 1280px) and (orientation: landscape)', true],
  ['(aspect-ratio: 8/5) or (unknown)', true],
  ['not (unknown)', false],
  ['(prefers-color-scheme: dark)', false],
  ['screen and', false],
])('the media query %j is %s', (query, expected) =>
  expect(matchesMedia(query, { width: 1280, height: 800 })).toBe(expected),
);

test('media queries are written in their standard form', () => {
  expect(serializeMedia('ALL and (Min-Width:10PX),(width>=1em), screen and')).toBe(
    '(min-width: 10px), (width >= 1em), not all',
  );
});

test('support is that of Chromium', () => {
  const conditions = [
    'display: grid',
    '(position: -webkit-sticky)',
    'selector(:has(a))',
    'selector(:is(:x))',
    'not (a: b)',
  ];
  expect(conditions.map((text) => supportsCondition(text))).toEqual([true, false, true, false, true]);
});
