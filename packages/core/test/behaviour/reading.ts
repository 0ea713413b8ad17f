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
