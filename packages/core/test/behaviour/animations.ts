import { expect, test } from 'vitest';

/** Keyframes, options, a time, and what a property is then. */
const SAMPLES = [
  [{ opacity: [0, 1] }, {}, 250, 'opacity', '0.25'],
  [{ opacity: [0, 1] }, { easing: 'ease-in-out', direction: 'alternate', iterations: 2 }, 1500, 'opacity', '0.5'],
  [{ opacity: [0, 1] }, { easing: 'steps(4, start)' }, 300, 'opacity', '0.5'],
  [{ opacity: [0, 1] }, { easing: 'linear(0, 0.8 20%, 1)' }, 600, 'opacity', '0.9'],
  [{ opacity: [0.2, 1] }, { delay: 500, fill: 'backwards' }, 100, 'opacity', '0.2'],
  [{ width: '200px' }, {}, 500, 'width', '150px'],
  [{ width: ['0px', '2em', '50%'] }, {}, 750, 'width', '116px'],
  [[{ padding: '0px' }, { padding: '10px', offset: 0.2 }, { padding: '20px' }], {}, 600, 'padding-left', '15px'],
  [{ color: ['red', 'rgba(0, 0, 255, 0)'] }, {}, 500, 'color', 'rgba(255, 0, 0, 0.5)'],
  [{ transform: ['none', 'translateX(100%) scale(3)'] }, {}, 500, 'transform', 'matrix(2, 0, 0, 2, 50, 0)'],
  [{ transform: ['scale(2)', 'translateY(10px)'] }, {}, 500, 'transform', 'matrix(1.5, 0, 0, 1.5, 0, 5)'],
  [{ visibility: ['visible', 'hidden'] }, {}, 900, 'visibility', 'visible'],
  [{ textAlign: ['left', 'right'] }, {}, 600, 'text-align', 'right'],
];

export function animations({ open }) {
  test('an animation has its value at its time', async () => {
    const { page } = await open('<div style="width: 400px"><p id=box style="width: 100px">x</p></div>');
    const values = await page.evaluate(
      (samples) =>
        samples.map(([keyframes, options, time, property]) => {
          const animation = box.animate(keyframes, { duration: 1000, ...options });
          animation.pause();
          animation.currentTime = time;
          const value = getComputedStyle(box).getPropertyValue(property);
          animation.cancel();
          return value;
        }),
      SAMPLES,
    );
    expect(values).toEqual(SAMPLES.map((sample) => sample.at(-1)));
  });

  test('transitions and CSS animations are under way for a script that looks later', async () => {
    const { page } = await open(`<style>
      @keyframes slide { from { margin-left: 0 } to { margin-left: 1000px } }
      #bar { height: 0; transition: height 100s linear }
      #dot { animation: slide 100s linear -50s forwards }
      </style><div id=bar></div><p id=dot>x</p><script>
      const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      async function look() {
        await wait(100);
        bar.style.height = '1000px';
        await wait(400);
        return [parseFloat(getComputedStyle(bar).height), dot.getBoundingClientRect().x - 508, dot.offsetTop - bar.offsetHeight];
      }</script>`);
    const [height, moved, gap] = await page.evaluate('look()');
    expect([height > 2 && height < 200, moved > 2 && moved < 400, gap < 30]).toEqual([true, true, true]);
    const found = await page.evaluate(() => {
      const [transition, animation] = document.getAnimations();
      animation.pause();
      animation.currentTime = 0;
      transition.finish();
      return [transition.transitionProperty, animation.animationName, bar.offsetHeight, dot.offsetLeft];
    });
    expect(found).toEqual(['height', 'slide', 1000, 508]);
  });

  test('a transition starts from where the last one is, and none starts from a keyword', async () => {
    const { page } = await open('<p id=box style="transition: all .1s linear; opacity: 0">x</p>');
    const found = await page.evaluate(async () => {
      const log = [];
      for (const type of ['transitionrun', 'transitioncancel', 'transitionend'])
        box.addEventListener(type, ({ propertyName }) => log.push(`${type} ${propertyName}`));
      const opacity = () => getComputedStyle(box).opacity;
      opacity();
      box.style.cssText += 'opacity: 1; height: 50px';
      const atStart = [opacity(), box.offsetHeight];
      const [first] = box.getAnimations();
      first.pause();
      first.currentTime = 50;
      await new Promise((resolve) => box.addEventListener('transitionrun', resolve));
      box.style.opacity = 0.1;
      const atTurn = opacity();
      await new Promise((resolve) => box.addEventListener('transitionend', resolve));
      return [atStart, atTurn, opacity(), log];
    });
    expect(found).toEqual([
      ['0', 50],
      '0.5',
      '0.1',
      ['transitionrun opacity', 'transitioncancel opacity', 'transitionrun opacity', 'transitionend opacity'],
    ]);
  });
}
