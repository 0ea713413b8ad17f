import { expect, test } from 'vitest';
import { inPage, open } from './site.js';

test('inserted rules, edited rules and adopted sheets restyle the page', async () => {
  const results = await inPage(() => {
    document.body.innerHTML = '<style></style><p>x</p>';
    const [{ sheet }, target] = document.body.children;
    const log = [];
    const note = () => log.push(target.offsetWidth);
    sheet.insertRule('@media (min-width:100px){p{width:10px;margin:1px 1px}}');
    note();
    sheet.cssRules[0].cssRules[0].style.width = '20px';
    note();
    const adopted = new CSSStyleSheet();
    document.adoptedStyleSheets = [adopted];
    adopted.replaceSync('p { width: 30px }');
    note();
    document.adoptedStyleSheets.pop();
    note();
    target.style.setProperty('--gap', '4px');
    target.style.padding = 'var(--gap)';
    return [
      log,
      sheet.cssRules[0].cssText,
      getComputedStyle(target).padding,
      matchMedia('(width > 1280px)').matches,
      CSS.supports('display', 'no'),
    ];
  });
  expect(results).toEqual([
    [10, 20, 30, 20],
    '@media (min-width: 100px) {\n  p { width: 20px; margin: 1px; }\n}',
    '4px',
    false,
    false,
  ]);
});

test('transitions and animations fire their events on time and stay at their ends', async () => {
  const results = await inPage(async () => {
    document.body.innerHTML =
      '<style>@keyframes in { to { opacity: 0.5 } } p { transition: width 0.2s; width: 0 }</style><p>x</p>';
    const target = document.querySelector('p');
    const next = (type) => new Promise((resolve) => addEventListener(type, resolve));
    const started = performance.now();
    target.getBoundingClientRect();
    target.style.cssText = 'width: 50px; animation: in 1s forwards';
    const [{ propertyName }, { animationName }] = await Promise.all([next('transitionend'), next('animationend')]);
    await target.animate({ height: ['0px', '70px'] }, { duration: 500, fill: 'forwards' }).finished;
    const tenths = Math.round((performance.now() - started) / 100);
    return [
      propertyName,
      animationName,
      tenths,
      getComputedStyle(target).opacity,
      target.offsetHeight,
      target.style.height,
    ];
  });
  expect(results).toEqual(['width', 'in', 15, '0.5', 70, '']);
});

test('observers see real geometry, and scrolling loads what waits below the fold', async () => {
  const { page } = await open({
    '/': `<!doctype html><div style="height: 2000px"></div><p id=p style="width: 50%; padding: 5px">waiting</p><script>var widths = [];
      new ResizeObserver(([entry]) => widths.push(entry.contentRect.width)).observe(p);
      new IntersectionObserver(([entry]) => entry.isIntersecting && Object.assign(p, { textContent: 'loaded', style: 'width: 9px' })).observe(p)</script>`,
  });
  expect([await page.view('text'), page.warnings().map(({ code }) => code)]).toEqual(['waiting', ['LAZY_CONTENT']]);
  await page.scroll();
  expect([await page.view('text'), await page.evaluate('widths'), page.warnings()]).toEqual(['loaded', [632, 9], []]);
});

test('SVG shapes have boxes and matrices', async () => {
  const results = await inPage(() => {
    document.body.innerHTML = `<svg width=200 height=200 viewBox="0 0 100 100"><g class=a><circle cx=5 cy=5 r=5 transform="translate(10 20)"/><path d="M0 0h3v40z"/></g></svg>`;
    const group = document.querySelector('g');
    const { x, y, width, height } = group.getBBox();
    return [
      x,
      y,
      width,
      height,
      group.firstChild.getCTM().f,
      group.lastChild.constructor.name,
      group.className.baseVal,
      group.ownerSVGElement.width.baseVal.value,
    ];
  });
  expect(results).toEqual([0, 0, 20, 40, 40, 'SVGPathElement', 'a', 200]);
});

test('a range measures part of a text node', async () => {
  const box = await inPage(() => {
    document.body.innerHTML = '<p style="font: 20px monospace">hello world</p>';
    const range = new Range();
    range.setStart(document.body.firstChild.firstChild, 6);
    range.setEnd(range.startContainer, 8);
    const { x, width } = range.getBoundingClientRect();
    return [x, width];
  });
  expect(box).toEqual([80, 24]);
});

test('registered properties are checked, and computed values come typed and with their attributes', async () => {
  const { page } = await open({
    '/': `<!doctype html><style>p { --gap: red; --wide: 2px 3px; width: 50% } p::before { content: "a" attr(id) }</style><p id="x"><b></b>`,
  });
  const values = await page.evaluate(() => {
    CSS.registerProperty({ name: '--gap', syntax: '<length> | auto', inherits: true, initialValue: '4px' });
    CSS.registerProperty({ name: '--wide', syntax: '<length>+', inherits: false, initialValue: '1px' });
    const [p, b] = document.querySelectorAll('p, b');
    const { value, unit } = p.computedStyleMap().get('width');
    const read = (element, name) => getComputedStyle(element).getPropertyValue(name);
    return [
      read(p, '--gap'),
      read(p, '--wide'),
      read(b, '--wide'),
      value,
      unit,
      getComputedStyle(p, '::before').content,
    ];
  });
  expect(values).toEqual(['4px', '2px 3px', '1px', 50, 'percent', '"a" "x"']);
  await expect(
    page.evaluate(`CSS.registerProperty({ name: '--n', syntax: '<number>', inherits: true })`),
  ).rejects.toThrow('SyntaxError');
});

test('a view transition updates the page later, and one that is overtaken is never ready', async () => {
  const run = async () => {
    const steps = [];
    const [first, second] = ['first', 'second'].map((name) => document.startViewTransition(() => steps.push(name)));
    steps.push(await first.ready.catch((error) => error.name));
    await second.finished;
    return steps;
  };
  expect((await (await open()).page.evaluate(run)).join()).toBe('AbortError,first,second');
});

test("what fades in as a page loads has come, when the user's script is the first to measure it", async () => {
  const { page } = await open({
    '/': '<style>@keyframes in { from { opacity: 0; translate: 0 90px } } p { margin: 0; animation: in 9s both }</style><p>Text',
  });
  const seen = await page.evaluate(() => {
    const text = document.querySelector('p');
    return [text.getBoundingClientRect().y, text.checkVisibility({ opacityProperty: true })];
  });
  expect(seen).toEqual([8, true]);
});
