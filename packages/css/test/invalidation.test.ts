import { StyleEngine, serializeComputed } from '@lb/css';
import { containsShadowIncluding, followingShadowIncluding, State, setChecked } from '@lb/dom';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { page } from './page.js';

const SELECTORS = `.a, .a .b, .a > p, .a + .b, .a ~ p, .a + * + .b, .a + div p, p:first-child, :last-child > .b,
  :first-child + p, :nth-child(2n), :nth-last-child(2) .a, :nth-child(2 of .a), :nth-child(1 of .b) p, p:only-of-type, :empty,
  :empty + p, :hover, :hover .a, :hover ~ div > p, :not(.a) > .b, :is(.a .b) > p, div:has(.a), :has(> .b) p, :has(+ .a),
  :has(~ div .b) + p, :has(:hover), :has(:empty), :has(> .a:last-child), :checked, :checked + p, :has(:checked) .b,
  [title] p, #x .a, :lang(fr), :host(.a) p, ::slotted(.b), .a ::slotted(p)`.split(/,\s+/);
const SHEET = `${SELECTORS.map((selector, i) => `${selector}{--r${i}:y}`).join('')} .b::before{content:"b"} .a{font-size:2em}`;
const TREE =
  '<div><p></p><p class=a></p><div class=b><p></p><input type=radio name=r><p class=b></p></div><p></p></div>';
const HOST = `<div><template shadowrootmode=open><style>${SHEET}</style><p></p><div><slot></slot></div></template><p></p></div>`;

function elementsOf({ dom, find }) {
  const elements = [];
  const body = find('body');
  for (let node = body; node; node = followingShadowIncluding(dom, node, body)) {
    if (dom.isElement(node) && dom.tag(node) !== 'style') elements.push(node);
  }
  return elements;
}

function mutate(current, [kind, first, second]) {
  const { dom, document } = current;
  const elements = elementsOf(current);
  const [node, other] = [elements[first % elements.length], elements[second % elements.length]];
  const toggle = (name, value) =>
    dom.hasAttribute(node, name) ? dom.removeAttribute(node, name) : dom.setAttribute(node, name, value);
  const isBody = node === elements[0];
  if (kind < 3) dom.setAttribute(node, 'class', ['', 'a', 'b', 'a b'][second % 4]);
  else if (kind === 3) toggle(['title', 'id', 'lang', 'slot'][second % 4], second % 4 === 2 ? 'fr' : 'x');
  else if (kind === 4) dom.setState(node, State.Hover, !dom.hasState(node, State.Hover));
  else if (kind === 5 && !isBody) dom.insert(dom.parent(node), dom.createElement(document, 'p'), node);
  else if (kind === 6 && !isBody) dom.remove(node);
  else if (kind === 7 && !containsShadowIncluding(dom, node, other)) dom.insert(other, node);
  else if (kind === 8) dom.insert(node, dom.createText(document, 'x'));
  else if (kind === 9)
    for (const radio of elements.filter((each) => dom.tag(each) === 'input').slice(first % 2))
      setChecked(dom, radio, true);
}

const describeStyles = (current, engine) =>
  elementsOf(current).map((element) => {
    const style = engine.computed(element);
    const matched = SELECTORS.filter((_, i) =>
      style.source.rules.winners(false).variables.some((own) => own.has(`--r${i}`)),
    );
    return `${matched} ${serializeComputed(style, 'font-size')} ${engine.generated(element, 'before')?.fontSize}`;
  });

test('after any changes, styles are those that a new engine computes', () => {
  const batches = fc.array(fc.array(fc.tuple(fc.nat(9), fc.nat(99), fc.nat(99)), { maxLength: 4 }), { maxLength: 8 });
  const property = fc.property(batches, (steps) => {
    const current = page(`<style>${SHEET}</style><body>${TREE}${HOST}${TREE}`);
    describeStyles(current, current.engine);
    for (const batch of steps) {
      for (const step of batch) mutate(current, step);
      const fresh = new StyleEngine(current.dom, current.document, current.engine.viewport);
      expect(describeStyles(current, current.engine)).toEqual(describeStyles(current, fresh));
      fresh.dispose();
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 150) });
});

test('a change matches again only the elements that it can reach', () => {
  const current = page(`<style>.open .menu{display:block} li:last-child{order:1} li:hover{order:2}</style>
    <div class=menu></div><ul>${'<li><a>x</a>'.repeat(500)}</ul>`);
  const { dom, document, engine, find } = current;
  const cost = (change) => {
    const before = engine.work.matched;
    change();
    for (const element of elementsOf(current)) engine.computed(element);
    return engine.work.matched - before;
  };
  expect(cost(() => engine.version)).toBeGreaterThan(1000);
  expect(engine.work.computed).toBeLessThan(10);
  expect(cost(() => dom.setAttribute(find('body'), 'class', 'open'))).toBe(2);
  expect(cost(() => dom.insert(find('ul'), dom.createElement(document, 'li')))).toBe(2);
  expect(cost(() => dom.setState(find('li'), State.Hover, true))).toBe(1);
  expect(cost(() => dom.setAttribute(find('ul'), 'style', 'font-size:9px'))).toBe(1);
});

/** Rules that compete for one property, so that their order shows. */
const ruleOf = (number) => {
  const selector = [...SELECTORS, ':root', 'p', '.b'][number % (SELECTORS.length + 3)];
  return [
    `${selector}{order:${number};--r0:y}`,
    `${selector}{order:${number} !important}`,
    `@media screen{.a{order:${number}}}`,
    `${selector}::before{content:"";font-size:${number}px}`,
    `@keyframes k{to{order:${number}}}`,
    `@layer l${number % 2}{.b{order:${number}}}`,
    `p{order:${number}}`,
  ][number % 7];
};

function editSheets({ dom, document, engine, find }, [kind, first, second]) {
  const sheets = engine.sheetsOf(document);
  const { owner, sheet } = sheets[first % sheets.length];
  if (kind === 10) sheet.insertRule(ruleOf(second), second % (sheet.rules.length + 1));
  else if (kind === 11 && sheet.rules.length > 0) sheet.deleteRule(0);
  else if (kind < 15) sheet.insertRule(ruleOf(second), sheet.rules.length);
  else {
    const style = dom.createElement(document, 'style');
    dom.insert(style, dom.createText(document, kind === 15 ? '' : ruleOf(second)));
    dom.insert(find('head'), style, ...(kind === 16 ? [] : [owner]));
  }
}

test('after sheets have gained and lost rules, styles are those that a new engine computes', () => {
  const step = fc.tuple(fc.integer({ min: 0, max: 18 }), fc.nat(99), fc.nat(299));
  const describe = (current, engine) => [
    describeStyles(current, engine),
    elementsOf(current).map((element) => engine.computed(element).order),
  ];
  const property = fc.property(fc.array(fc.array(step, { maxLength: 3 }), { minLength: 6, maxLength: 12 }), (steps) => {
    const current = page(`<style>.a{order:1} .b{animation:k forwards}</style><body>${TREE}${TREE}`);
    describe(current, current.engine);
    for (const batch of steps) {
      for (const each of batch) (each[0] < 10 ? mutate : editSheets)(current, each);
      const fresh = new StyleEngine(current.dom, current.document, current.engine.viewport);
      fresh.sheetState = current.engine.sheetState;
      expect(describe(current, current.engine)).toEqual(describe(current, fresh));
      fresh.dispose();
    }
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 150) });
});

test('a rule that is added matches again only the elements that it names', () => {
  const current = page(`<style>li{order:1}</style><style></style><p class=new></p><ul>${'<li>x'.repeat(500)}</ul>`);
  const { document, engine, find } = current;
  for (const element of elementsOf(current)) engine.computed(element);
  const before = engine.work.matched;
  engine.sheetsOf(document)[1].sheet.insertRule('.new{order:2}', 0);
  expect([engine.computed(find('p')).order, engine.work.matched - before]).toEqual([2, 1]);
});
