import { expect, test } from 'vitest';

export function drawing({ open }) {
  test("SVG's lists and values read and write their attributes", async () => {
    const { page } = await open(`<svg id=svg width=200 height=100 viewBox="0 0 100 50">
      <g id=group transform="translate(10, 20) rotate(90)"><rect id=rect x="1em" width="50%" height=5 /></g>
      <polygon id=shape points="0,0 10,0 10,10" /><linearGradient id=fade /></svg>`);
    const found = await page.evaluate(() => {
      const list = group.transform.baseVal;
      const read = [list.numberOfItems, list[1].type, list[1].angle, rect.x.baseVal.value, rect.width.baseVal.value];
      list.getItem(0).matrix.e = 5;
      const scale = svg.createSVGTransform();
      list.appendItem(scale);
      scale.setScale(2, 3);
      const appended = group.getAttribute('transform');
      const { a, b, c, d, e, f } = list.consolidate().matrix;
      shape.points.getItem(1).x = 7;
      shape.points.removeItem(0);
      shape.points.appendItem(Object.assign(svg.createSVGPoint(), { x: 1, y: 2 }));
      rect.width.baseVal.convertToSpecifiedUnits(SVGLength.SVG_LENGTHTYPE_PX);
      svg.viewBox.baseVal.width = 400;
      rect.className.baseVal = 'bar';
      const written = [shape.getAttribute('points'), rect.getAttribute('width'), svg.getAttribute('viewBox')];
      const initial = [
        fade.x2.baseVal.valueAsString,
        fade.gradientUnits.baseVal,
        svg.preserveAspectRatio.baseVal.align,
      ];
      return [
        read,
        appended,
        [a, b, c, d, e, f].map((each) => Math.round(each) + 0),
        written,
        rect.classList[0],
        initial,
      ];
    });
    expect(found).toEqual([
      [2, 4, 90, 16, 50],
      'matrix(1 0 0 1 5 20) rotate(90) scale(2 3)',
      [0, 2, -3, 0, 5, 20],
      ['7 0 10 10 1 2', '50px', '0 0 400 50'],
      'bar',
      ['100%', 2, 6],
    ]);
  });

  test('shapes have exact lengths and bounds, and are hit where they are painted', async () => {
    const { page } =
      await open(`<svg width=200 height=200 viewBox="0 0 100 100" style="position: absolute; left: 10px; top: 20px">
      <path id=curve d="M0 50 C 0 10, 40 10, 40 50" fill=none stroke=red stroke-width=4 />
      <g transform="translate(70 70)"><circle id=dot r=20 /></g></svg>`);
    const found = await page.evaluate(() => {
      const round = (...values) => values.map((value) => Math.round(value * 10) / 10);
      const [{ y, height }, middle, toScreen] = [curve.getBBox(), curve.getPointAtLength(40), dot.getScreenCTM()];
      const at = (left, top) => document.elementFromPoint(10 + 2 * left, 20 + 2 * top).localName;
      return [
        round(curve.getTotalLength(), y, height, middle.x, middle.y),
        round(toScreen.a, toScreen.e, toScreen.f),
        [at(20, 21), at(20, 40), at(70, 70), at(52, 52)],
      ];
    });
    expect(found).toEqual([
      [80, 20, 30, 20, 20],
      [2, 150, 160],
      ['path', 'svg', 'circle', 'svg'],
    ]);
  });

  test('matrices have three dimensions', async () => {
    const { page } = await open('<p id=card style="transform: perspective(100px) translate3d(1px, 2px, 50px)">');
    const found = await page.evaluate(() => {
      const computed = getComputedStyle(card).transform;
      const turned = new DOMMatrix('translateX(5px) rotateY(90deg)');
      const { x, z } = turned.transformPoint({ x: 1 });
      const flat = new DOMMatrix().scaleSelf(2).translate(3, 4);
      const bounds = DOMQuad.fromRect({ x: 1, y: 2, width: 3, height: 4 }).getBounds();
      return [
        computed,
        turned.is2D,
        x,
        z,
        turned.multiply(turned.inverse()).isIdentity,
        `${structuredClone(flat)}`,
        bounds.bottom,
      ];
    });
    expect(found).toEqual([
      'matrix3d(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -0.01, 1, 2, 50, 0.5)',
      ...[false, 5, -1, true, 'matrix(2, 0, 0, 2, 6, 8)', 6],
    ]);
  });

  test('the typed OM reads, calculates and writes', async () => {
    const { page } = await open('<p id=box style="--gap: 2px; margin-top: calc(1em + var(--gap, 1px))">');
    const found = await page.evaluate(() => {
      const map = box.attributeStyleMap;
      map.set('width', CSS.em(5).sub(CSS.px(4)));
      map.set('transform', new CSSTransformValue([new CSSTranslate(CSS.px(1), CSS.em(2)), new CSSRotate(CSS.deg(5))]));
      map.append('transition-duration', CSS.s(0), '0ms');
      const parsed = CSSStyleValue.parse('transform', 'scale(2) translateY(3px)');
      let refusal = 'none';
      try {
        map.set('width', CSS.deg(1));
      } catch ({ name }) {
        refusal = name;
      }
      return [
        [box.style.width, box.style.transform, map.getAll('transition-duration').length, refusal],
        [map.get('margin-top')[1].variable, box.computedStyleMap().get('margin-top').value],
        [CSS.in(1).add(CSS.px(4)).to('px').value, `${CSSNumericValue.parse('calc(1px + 2em)').mul(2)}`],
        [parsed[1].y.value, parsed.toMatrix().f],
      ];
    });
    expect(found).toEqual([
      ['calc(5em - 4px)', 'translate(1px, 2em) rotate(5deg)', 2, 'TypeError'],
      ['--gap', 18],
      [100, 'calc((1px + 2em) * 2)'],
      [3, 6],
    ]);
  });

  test('a popover is placed by the button that opened it, and follows it as the page scrolls', async () => {
    const { page } = await open(`<style>button { position: absolute; top: 300px; width: 80px; height: 20px }</style>
      <button popovertarget=menu style="left: 100px">One</button><button popovertarget=menu style="left: 300px">Two</button>
      <div id=menu popover style="position-area: bottom span-right; width: 150px; margin: 4px 0">Menu</div><p style="height: 2000px">`);
    await page.click({ role: 'button', name: 'Two' });
    const place = () => [menu.getBoundingClientRect().x, menu.getBoundingClientRect().y];
    expect(await page.evaluate(place)).toEqual([300, 324]);
    await page.evaluate(async () => {
      scrollTo(0, 100);
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    });
    expect(await page.evaluate(place)).toEqual([300, 224]);
  });

  test('a field grows with its text, a zoomed box measures in its own pixels, and options take clicks', async () => {
    const { page } =
      await open(`<textarea id=note style="field-sizing: content; line-height: 20px; padding: 0; border: 0"></textarea>
      <p id=big style="zoom: 2; width: 50px; height: 10px"></p>
      <select id=list size=2><option>One<option>Two<option id=last>Three</select>`);
    await page.type('#note', 'a\nb\nc');
    await page.click('#last');
    const found = await page.evaluate(() => [
      note.offsetHeight,
      [big.offsetWidth, getComputedStyle(big).width, big.getBoundingClientRect().width, big.currentCSSZoom],
      list.value,
    ]);
    expect(found).toEqual([60, [50, '50px', 100, 2], 'Three']);
  });
}
