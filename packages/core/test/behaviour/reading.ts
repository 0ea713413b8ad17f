import { expect, test } from 'vitest';

export function reading({ open }) {
  test('the title, the markup, and content that is set', async () => {
    const { page, origin } = await open('<title>Shop</title><p id=a>One');
    expect([await page.title(), await page.html('#a')]).toEqual(['Shop', '<p id="a">One</p>']);
    await page.setContent('<h1>New</h1><script>document.title = "Set"</script>');
    expect(await page.content()).toContain('<body><h1>New</h1>');
    expect([await page.title(), page.url()]).toEqual(['Set', `${origin}/`]);
    expect(await page.evaluate((a, b) => Promise.resolve(a + b), 2, 3)).toBe(5);
  });

  test('the tree after an action follows what changes no node: rules, listeners and the viewport', async () => {
    const { page } = await open(`<style>@media (width < 500px) { #wide { display: none } }</style>
      <button>Go</button><p id=ruled>Ruled</p><p id=wide>Wide</p><div id=plain>Plain</div>`);
    await page.click('button');
    const after = async (change) => {
      await page.view();
      await change();
      return page.view();
    };
    const addRule = () => page.evaluate(() => document.styleSheets[0].insertRule('#ruled { display: none }'));
    expect(await after(addRule)).not.toContain('Ruled');
    expect(await after(() => page.evaluate(() => plain.addEventListener('click', close)))).toMatch(/Plain.*e2/);
    expect(await after(() => page.setViewport({ width: 400, height: 600 }))).not.toContain('Wide');
  });

  test('text that styles raise or strike is marked, and can be waited for without the marks', async () => {
    const { page } =
      await open(`<p><span style="text-decoration: line-through">$25</span> $19<span style="font-size: 60%">99</span>,
      2<span style="vertical-align: super">n</span>
      <p><span style="position: absolute; opacity: 0">$7.50</span><span aria-hidden=true>$7<small style="font-size: 9px">50</small></span>`);
    expect(await page.view('text')).toBe('~~$25~~ $19^99, 2^n\n\n$7^50');
    expect(await page.view()).toBe('- text: ~~$25~~ $19^99, 2^n\n- text: $7^50');
    await page.waitForText('$25 $1999', { timeout: 1000 });
    await page.waitForText('$19^99', { timeout: 1000 });
  });

  test('what waits to fade in on scroll is read, and what is merely hidden is not', async () => {
    const { page } = await open(`<style>.off { opacity: 0 } .eases { transition: opacity 1s }</style>
      <p class="off eases">Dismissed</p><h1 style="height: 2000px">Top</h1><p class=off id=watched>Watched</p>
      <section class="off eases">Eased <b class=off>Nested</b><b style="position: absolute; left: -999px">Away</b></section>
      <p style="visibility: hidden; animation-name: none"><a href=/w>Held</a></p><p class=off>Planted</p><p class=off data-sr-id=1>Marked</p>
      <p class="off eases" style="position: absolute">Tooltip</p><div class="off eases"><button>Hovered</button></div>
      <script>new IntersectionObserver(() => {}).observe(watched)</script>`);
    expect((await page.view('text')).split(/\n+/)).toEqual(['Top', 'Watched', 'Eased', 'Held', 'Marked']);
    expect(await page.view()).toContain('link "Held"');
  });

  test('a control that waits to fade in is scrolled to, and then clicked', async () => {
    const { page } =
      await open(`<h1 style="height: 2000px">Top</h1><p id=box style="visibility: hidden"><button onclick="document.title = 'Hit'">Buy</button></p>
      <script>new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && (box.style = '')).observe(box)</script>`);
    await page.click('button "Buy"');
    expect(await page.title()).toBe('Hit');
  });

  test('one rule says what clips, scrolling and the edge of the page hide', async () => {
    const { page } =
      await open(`<div style="overflow: auto; height: 40px; position: relative"><p style="margin-top: 300px">Scrolled</p>
      <p style="position: absolute; top: -500px">Before the start</p></div>
      <p style="clip-path: inset(0 100% 0 0)">Wiped</p><p style="clip-path: polygon(0 0, 0 0, 0 0)">Folded</p>
      <div style="height: 0"><p>Overflowing</p></div><details><summary>Open</summary>Shut</details>
      <p style="position: fixed; top: 900px">Below</p><p style="position: absolute; left: 3000px">Far</p>
      <style>body { overflow-x: hidden }</style>`);
    expect((await page.view('text')).split(/\n+/)).toEqual(['Scrolled', 'Overflowing', 'Open']);
  });

  test('controls come from ElementInternals and from listeners on ancestors, and a file input names its files', async () => {
    const { page } = await open(`<x-tick>✓</x-tick><div class=pick style="cursor: pointer"><b>Size</b></div>
      <div style="cursor: pointer"><a href=/card>Card</a> text</div><input type=file aria-label=Photo><script>
      customElements.define('x-tick', class extends HTMLElement {
        own = Object.assign(this.attachInternals(), { role: 'checkbox', ariaLabel: 'Wrap', ariaChecked: 'true' });
      });
      document.addEventListener('click', ({ target }) => target.own && (target.own.ariaChecked = 'false'))</script>`);
    expect((await page.view()).split('\n')).toEqual([
      '- checkbox "Wrap" [checked] [ref=e1]: ✓',
      '- generic "Size" [clickable] [ref=e2]',
      '- link "Card" [ref=e3] /card',
      '- text: text',
      '- button "Photo" [ref=e4]',
    ]);
    expect((await page.click('e1')).changes.text).toBe('~ checkbox "Wrap" [not checked] [ref=e1]: ✓');
    expect((await page.upload('e4', { name: 'cat.png', content: 'x' })).changes.text).toMatch(
      /^~ button "Photo".*: cat.png$/,
    );
  });

  test('an element handle reads its element as it is now', async () => {
    const { page } =
      await open(`<ul style="position: absolute; left: 10px; top: 20px; width: 200px; height: 50px; margin: 0; padding: 0; color: red">
      <li data-id=7>One<span hidden> more</span><li><input value=a></ul>`);
    const list = await page.querySelector('ul');
    const [item, other] = await list.querySelectorAll('li');
    const input = await other.querySelector('input');
    expect(await list.box()).toEqual({ x: 10, y: 20, width: 200, height: 50 });
    expect([await item.text(), await item.textContent(), await item.tagName()]).toEqual(['One', 'One more', 'li']);
    expect([await item.attribute('data-id'), await item.attribute('x'), await item.style('color')]).toEqual([
      '7',
      null,
      'rgb(255, 0, 0)',
    ]);
    await page.type(input, 'b');
    expect([await input.value(), await input.attributes(), await input.isVisible()]).toEqual([
      'ab',
      { value: 'a' },
      true,
    ]);
    expect([await page.querySelector('table'), await page.querySelectorAll('table')]).toEqual([null, []]);
  });

  test('forms give their data and can be validated', async () => {
    const { page } = await open(
      '<form><label>Email <input name=email type=email required></label><input name=n value=1></form>',
    );
    const [form] = await page.forms();
    expect(await form.validate()).toMatchObject({
      valid: false,
      errors: [{ name: 'email', reasons: ['valueMissing'] }],
    });
    await page.type(form.fields[0], 'ada@example.org');
    expect(await form.validate()).toEqual({ valid: true, errors: [] });
    expect((await page.forms())[0].data).toEqual({ email: 'ada@example.org', n: '1' });
  });

  test('the tree is serialized, searched and compared, and structure is extracted', async () => {
    const { page } = await open('<h1>Cart</h1><ul><li>Lamp</ul><button onclick="this.disabled = true">Pay</button>');
    const before = await page.accessibilityTree();
    expect(before.serialize({ interactive: true })).toContain('- button "Pay" [ref=e1]');
    await page.click(before.findByName('Pay')[0]);
    expect(before.diff(await page.accessibilityTree()).text).toBe('~ button "Pay" [disabled] [ref=e1]');
    expect(await page.extractStructured({ kinds: ['lists', 'headings'] })).toMatchObject({
      lists: [{ items: ['Lamp'] }],
      headings: [{ level: 1 }],
    });
  });

  test('console messages and exceptions are kept', async () => {
    const { page } = await open(
      '<script>console.warn("low", 3); Promise.reject(Error("late"))</script><script>null.x</script>',
    );
    expect(page.consoleMessages()).toMatchObject([{ text: 'low 3' }]);
    expect(
      page
        .errors()
        .map(({ message }) => /late|null/.exec(message)[0])
        .sort(),
    ).toEqual(['late', 'null']);
  });

  test('dialogs follow the policy', async () => {
    const { page } = await open('', {}, { dialogs: 'accept' });
    const ask = () => page.evaluate('[confirm("Sure?"), prompt("Name?", "Ada")]');
    expect(await ask()).toEqual([true, 'Ada']);
    await page.setDialogPolicy({ text: 'Bob' });
    expect(await ask()).toEqual([true, 'Bob']);
    await page.setDialogPolicy('dismiss');
    expect(await ask()).toEqual([false, null]);
    expect(page.dialogs().map(({ accepted }) => accepted)).toEqual([true, true, true, true, false, false]);
  });

  test('the viewport can change', async () => {
    const { page } = await open(
      '<style>@media (max-width: 500px) { p { display: none } }</style><p>Wide',
      {},
      { viewport: { width: 900, height: 600 } },
    );
    expect(await page.view()).toBe('- text: Wide');
    await page.setViewport({ width: 400, height: 600 });
    expect([await page.view(), await page.evaluate('innerWidth')]).toEqual(['', 400]);
  });
}
