import { StyleEngine } from '@lb/css';
import { containsShadowIncluding, followingShadowIncluding, isText } from '@lb/dom';
import { serializeNode } from '@lb/html';
import { createLayout } from '@lb/layout';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { page, VIEWPORT } from './page.js';

const STYLES = `; display:none; display:contents; display:inline; display:inline-block; display:flex; display:grid
  ; display:flex,flex-direction:column; display:flex,flex-wrap:wrap,height:90px; display:grid,grid-template-columns:1fr auto
  ; display:table; display:table-cell; display:table-row; display:table,border-collapse:collapse,border:4px solid
  ; display:list-item,list-style:inside decimal; float:left; float:right,width:30%; clear:both; position:relative,left:5px
  ; position:absolute; position:absolute,inset:10%; position:fixed,top:0; width:100px; height:50px; height:50%; min-height:70px
  ; margin:10px; margin:5% -3px; padding:7px; padding:2%; font-size:2em; color:red; white-space:pre; overflow:hidden
  ; flex:1; order:-1; columns:2; column-span:all; transform:scale(2); aspect-ratio:3; text-align:center; container-type:inline-size,width:50%
  ; display:grid,grid-template-rows:subgrid,grid-row:span 2; vertical-align:top; content-visibility:hidden`
  .split(';')
  .map((style) => style.replaceAll(',', ';'));
const SHEET =
  '.a::before{content:counter(n) attr(title);counter-increment:n}.b>*{padding-left:9px}@container (width<300px){p{margin:0}}';
const TREE =
  '<div>one <span>two <b>three</b></span><div><p>four five</p> <p class=a>six</p></div><i><canvas width=9 height=9></canvas></i></div>';
const HOST = '<div><template shadowrootmode=open><p>in</p><div><slot>fallback</slot></div></template><b>out</b></div>';

function nodesOf({ dom, find }) {
  const nodes = [];
  const body = find('body');
  for (let node = body; node; node = followingShadowIncluding(dom, node, body))
    if (!dom.shadowHost(node)) nodes.push(node);
  return nodes;
}

function mutate(current, [kind, first, second]) {
  const { dom, document } = current;
  const nodes = nodesOf(current);
  const elements = nodes.filter((each) => dom.isElement(each));
  const [node, element, other] = [
    nodes[first % nodes.length],
    elements[first % elements.length],
    elements[second % elements.length],
  ];
  if (kind < 6) dom.setAttribute(element, 'style', STYLES[second % STYLES.length]);
  else if (kind === 6) dom.setAttribute(element, second % 4 === 3 ? 'title' : 'class', ['', 'a', 'b', 'x'][second % 4]);
  else if (kind === 7 && isText(dom, node)) dom.setData(node, ['', ' ', 'many more words '.repeat(9)][second % 3]);
  else if (kind === 8 && node !== nodes[0]) dom.remove(node);
  else if (kind === 9 && !containsShadowIncluding(dom, node, other))
    dom.insert(other, node, second % 2 ? (dom.firstChild(other) === node ? 0 : dom.firstChild(other)) : 0);
  else if (kind === 10)
    dom.insert(element, second % 2 ? dom.createText(document, ' new') : dom.createElement(document, 'hr'));
}

const describeBoxes = (current, layout) =>
  nodesOf(current).map((node) => {
    const rects = layout
      .clientRects(node)
      .map((rect) => Object.values(rect).map((value) => Math.round(value * 8) / 8 + 0));
    const { width, height } = layout.scrollMetrics(node);
    return `${current.dom.localName(node)} ${rects.join(' ')} ${layout.hiddenBy(node)?.reason} ${width} ${height}`;
  });

test('after any changes, boxes are those that a new layout gives', () => {
  const step = fc.tuple(fc.nat(10), fc.nat(999), fc.nat(999));
  const batches = fc.array(fc.array(step, { maxLength: 5 }), { maxLength: 12, size: 'max' });
  const property = fc.property(fc.boolean(), batches, (quirks, steps) => {
    const current = page(`${quirks ? '<!---->' : ''}<style>${SHEET}</style><body>${TREE}${HOST}${TREE}`);
    describeBoxes(current, current.layout);
    for (const batch of steps) {
      for (const each of batch) mutate(current, each);
      const styles = new StyleEngine(current.dom, current.document, VIEWPORT);
      const fresh = describeBoxes(current, createLayout(current.dom, current.document, styles));
      const markup = serializeNode(current.dom, current.find('body'));
      expect(describeBoxes(current, current.layout), markup).toEqual(fresh);
      expect(fresh.join(), markup).not.toMatch(/NaN|Infinity/);
      styles.dispose();
    }
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 100) });
});

describe('the work of layout', () => {
  test('is none until geometry is asked for', () => {
    const { layout, find } = page('<p>text');
    expect([layout.hasBox(find('p')), layout.resolvedValue(find('p'), 'margin-top')]).toEqual([true, '16px']);
    expect(layout.work).toEqual({ built: 0, laidOut: 0 });
  });

  test('is small for each of 1,000 writes and reads on a page of 10,000 elements', () => {
    const { dom, layout, findAll } = page(
      `<section>${'<div><h2>Title</h2><p>Some <b>words</b> <a>here</a></p></div>'.repeat(20)}</section>`.repeat(100),
    );
    const paragraphs = findAll('p');
    layout.boundingRect(paragraphs[0]);
    const before = { ...layout.work, ...layout.styles.work };
    for (let i = 0; i < 1000; i++) {
      dom.setAttribute(paragraphs[i * 2], 'style', `height:${i}px`);
      expect(layout.offsetMetrics(paragraphs[i * 2]).height).toBe(i);
    }
    expect(layout.work.laidOut - before.laidOut).toBeLessThanOrEqual(6000);
    expect(layout.work.built).toBe(before.built);
    expect(layout.styles.work.matched - before.matched).toBe(1000);
  });

  test('is none for a change of colour or transform', () => {
    const { dom, layout, find } = page('<div><p>text</p></div>');
    const { x } = layout.boundingRect(find('p'));
    const { laidOut } = layout.work;
    dom.setAttribute(find('div'), 'style', 'color:red;transform:translateX(5px)');
    expect([layout.boundingRect(find('p')).x, layout.work.laidOut]).toEqual([x + 5, laidOut]);
  });

  test.each([
    ['rows', ['display:flex']],
    ['columns', ['display:flex;flex-direction:column;flex:1']],
    ['rows and columns', ['display:flex;min-height:100%', 'display:flex;flex-direction:column;flex:1']],
    ['grids', ['display:grid;grid-template-rows:auto 1fr;height:100%']],
    [
      'grids, flex boxes and tables',
      ['display:grid', 'display:flex;flex-wrap:wrap;max-height:200%', 'display:table', 'float:left'],
    ],
  ])('grows no faster than the square of the depth of nested %s', (_, styles) => {
    const depth = 60;
    const levels = Array.from(
      { length: depth },
      (_, i) => `<div style="${styles[i % styles.length]}"><p style="height:${i}px">text</p>`,
    );
    const { layout, document } = page(levels.join(''));
    layout.scrollMetrics(document);
    expect(layout.work.laidOut).toBeLessThan(depth * depth);
  });

  test.each([
    [
      'grid lines',
      '<div style="display:grid;grid-template-columns:repeat(99999999,1px)"><p style="grid-area:9999999/9999999">far',
    ],
    ['table spans', `<table>${'<tr><td colspan=1000 rowspan=65534><p>far'.repeat(500)}`],
    ['grid spans', `<div style="display:grid"><p>far</p>${'<i style="grid-row:span 9999"></i>'.repeat(5000)}`],
    ['columns', '<div style="columns:99999999 0px;gap:0"><p>far'],
  ])('stays bounded with huge %s', (_, html) => {
    const { layout, find } = page(html);
    expect(layout.boundingRect(find('p')).height).toBe(18);
  });
});

test('a style waits for layout only if it depends on the size of a container', () => {
  const { layout, find } = page(`<style>@container (width<300px){p{order:1}}</style><p></p>
    <main style="container-type:inline-size;width:200px"><p id=inside></p></main>`);
  expect([layout.style(find('p')).order, layout.hasBox(find('p')), layout.work.laidOut]).toEqual([0, true, 0]);
  expect(layout.style(find('#inside')).order).toBe(1);
  const sized = page('<main style="container-type:inline-size;width:200px"><p style="font-size:10cqw"></p></main>');
  expect(sized.layout.resolvedValue(sized.find('p'), 'font-size')).toBe('20px');
});
