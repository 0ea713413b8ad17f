import { importsOf, Sheet } from '@lb/css';
import { describe, expect, test } from 'vitest';
import { page } from './page.js';

const widthUnder = (css, attributes = '') =>
  page(`<style>${css}</style><div class=outer><p id=p class="a b" ${attributes}></div>`).value('p', 'width');

describe('the cascade', () => {
  test.each([
    ['specificity', '#p{width:1px} .a.b{width:2px}'],
    ['order', '.b{width:2px} .a{width:1px}'],
    ['importance', 'p{width:1px!important} #p{width:2px}'],
    ['an invalid value', 'p{width:1px;width:-2px;width:red}'],
    ['an invalid selector in a list', 'p{width:1px} p,:nope{width:2px}'],
    ['layer order', '@layer x,y; @layer y{p{width:1px}} @layer x{#p{width:2px}}'],
    ['unlayered rules', 'p{width:1px} @layer x{#p{width:2px}}'],
    ['important layers', '@layer x{p{width:1px!important}} #p{width:2px!important}'],
    ['revert-layer', '@layer x{p{width:1px}} @layer y{p{width:2px} #p{width:revert-layer}}'],
    [':where()', 'p{width:1px} :where(#p){width:2px}'],
    ['nesting', '.outer{width:9px; > p{width:3px; &.a{width:2px; @media (width>0px){width:1px}}}}'],
    ['declarations after a nested rule', 'p{width:2px; .x{width:3px} width:1px}'],
    ['@media', '@media (1000px<=width<1281px){p{width:1px}} @media print,(max-width:40em){p{width:2px}}'],
    ['@supports', '@supports (display:grid) and (not (float:up)){p{width:1px}} @supports (a:b){p{width:2px}}'],
    ['@scope', '@scope (.outer){p{width:1px}} @scope (body) to (.outer){p{width:2px}}'],
    ['logical properties', 'p{width:2px;inline-size:1px}'],
    ['variables', ':root{--a:2px} .outer{--b:calc(var(--a)/2)} p{--a:8px;width:var(--none,var(--b))}'],
    [':root', ':ROOT:not(p){--a:1px} p:root,:root.a{--a:2px} :root p{width:var(--a)} :host{--a:2px}'],
    ['a cycle of variables', 'p{--a:var(--b);--b:var(--a);width:var(--a,1px)}'],
    ['@property', '@property --a{syntax:"<length>";inherits:false;initial-value:1px} div{--a:2px} p{width:var(--a)}'],
    ['math', 'p{font-size:10px;width:clamp(.1em,1vw - 20px,max(2in,1rem))}'],
    ['an animation that has ended', '@keyframes k{to{width:1px}} p{width:2px;animation:k 1s ease forwards}'],
    ['an animation with no fill', '@keyframes k{to{width:2px}} p{width:1px;animation:k 1s}'],
    ['braces in strings, comments and URLs', 'p{content:"}";/*}*/background:url(a}\'b);--x:{;};width:1px}'],
    ['escapes and comments in selectors', '.x\\,y,/*,*/[a=","],.out\\65 r>.\\61{width:1px}'],
    ['an unclosed block', '@unknown x{p{width:2px}} p{width:1px'],
  ])('heeds %s', (_, css) => expect(widthUnder(css)).toBe('1px'));

  test('ranks the style attribute between normal and important rules', () => {
    expect(widthUnder('#p{width:2px}', 'style=width:1px')).toBe('1px');
    expect(widthUnder('p{width:1px!important}', 'style=width:2px')).toBe('1px');
    expect(widthUnder('p{width:2px!important}', 'style=width:1px!important')).toBe('1px');
  });

  test('gives up on variables that double at each step', () => {
    const doubling = Array.from({ length: 40 }, (_, i) => `--v${i + 1}:var(--v${i}) var(--v${i});`).join('');
    expect(widthUnder(`p{--v0:aaaa;${doubling}width:var(--v40)}`)).toBe('auto');
  });

  test('gives up on nested selectors that double at each level', () => {
    expect(widthUnder(`p{width:1px;${'&,&{order:1;'.repeat(60)}width:2px`)).toBe('1px');
  });

  test('computes values as Chromium writes them', () => {
    const { value } = page(`<div style="color:#f008;font:italic 20px/1.5 Arial,'Open Sans'">
      <p style="border:.1em solid;margin:1em 10%;background:url(a.png) hsl(120 100% 25%)"><code>x</code></p></div><pre></pre>`);
    expect(value('p', 'border-top')).toBe('2px solid rgba(255, 0, 0, 0.533)');
    expect(value('p', 'margin')).toBe('20px 10%');
    expect(value('p', 'font')).toBe('italic 20px / 30px Arial, "Open Sans"');
    expect(value('p', 'background-color')).toBe('rgb(0, 128, 0)');
    expect([value('code', 'font-size'), value('pre', 'font-size')]).toEqual(['20px', '13px']);
  });

  test('reads presentational attributes, and bare numbers in quirks mode', () => {
    const { value } = page('<table cellpadding=5 width=50%><td align=right style=width:30></table><p hidden>', {
      doctype: '',
    });
    expect([value('table', 'width'), value('td', 'padding'), value('td', 'width')]).toEqual(['50%', '5px', '30px']);
    expect([value('td', 'text-align'), value('p', 'display')]).toEqual(['-webkit-right', 'none']);
  });

  test('styles shadow trees from inside and outside', () => {
    const { value, find, dom } = page(`<style>b{order:9} div::part(x){order:3} div{top:2px}</style>
      <div><template shadowrootmode=open><style>:host{order:1;top:1px} ::slotted(i){order:2} b{order:8}
      slot{font-size:7px}</style><b part=x></b><slot></slot></template><i></i></div>`);
    const inner = find('b', dom.shadowRoot(find('div')));
    expect([value('div', 'order'), value('i', 'order'), value(inner, 'order')]).toEqual(['1', '2', '3']);
    expect([value('div', 'top'), value('i', 'font-size')]).toEqual(['2px', '7px']);
  });
});

describe('sheets', () => {
  test('arrive by URL, with their imports, and explain themselves', () => {
    const { engine, value, find } = page('<link rel=stylesheet href=a/main.css><p class=off><b>');
    expect(value('p', 'visibility')).toBe('visible');
    const main = '@import "main.css"; @import url(more.css) screen;';
    expect(importsOf(main, 'https://example.org/a/main.css')[1]).toBe('https://example.org/a/more.css');
    engine.provideSheet('https://example.org/a/main.css', main);
    engine.provideSheet('https://example.org/a/more.css', 'p.off { visibility: hidden }');
    expect(engine.explain(find('b'), 'visibility')).toMatchObject({
      element: find('p'),
      selector: 'p.off',
      value: 'hidden',
      sheet: 'https://example.org/a/more.css',
    });
  });

  test('can be edited without touching another page with the same text', () => {
    const [first, second] = [page('<style>p{order:1}</style><p>'), page('<style>p{order:1}</style><p>')];
    expect(first.value('p', 'order')).toBe('1');
    const sheet = first.engine.sheetOf(first.find('style'));
    const rule = sheet.insertRule('p{order:2}', 1);
    expect([first.value('p', 'order'), second.value('p', 'order')]).toEqual(['2', '1']);
    sheet.updateRule(rule, { declarations: 'order:3' });
    expect(first.value('p', 'order')).toBe('3');
    expect(() => sheet.insertRule('p:nope{}', 0)).toThrow(expect.objectContaining({ code: 'SyntaxError' }));
    sheet.disabled = true;
    expect(first.value('p', 'order')).toBe('0');
    first.engine.setAdoptedSheets(first.document, [new Sheet('p{order:4}')]);
    expect(first.value('p', 'order')).toBe('4');
  });

  test('follow the viewport', () => {
    const { engine, value } = page('<style media="(max-width:600px)">p{width:10vw}</style><p>');
    expect(value('p', 'width')).toBe('auto');
    engine.setViewport({ width: 500, height: 500 });
    expect(value('p', 'width')).toBe('50px');
  });
});

test('among hundreds of rules for one kind of element, each is found, and a change to an ancestor is seen', () => {
  const rules = Array.from({ length: 300 }, (_, i) => `.a${i} p{width:${i}px} p[data-k="K${i}"]{height:${i}px}`);
  const { value, dom, find } = page(
    `<style>${rules.join('')}</style><div id=d class="a7"><p id=p class=a9 data-k=K12>`,
  );
  expect([value('p', 'width'), value('p', 'height')]).toEqual(['7px', '12px']);
  dom.setAttribute(find('div'), 'class', 'a250 a3');
  dom.setAttribute(find('p'), 'data-k', 'k12');
  expect([value('p', 'width'), value('p', 'height')]).toEqual(['250px', 'auto']);
});
