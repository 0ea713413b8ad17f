import { expect, test } from 'vitest';
import { inPage, open } from './site.js';

const form = `<meta charset=utf-8><form action=/echo method=post><input name=q value="a é"><input type=checkbox name=c checked><input name=off disabled>
  <input type=radio name=r value=1 checked><input type=radio name=r value=2 checked><select name=s><option>x<option selected value=y>Y</select>
  <textarea name=t>1\n2</textarea><button name=go value=plain>Go</button><button id=text formenctype=text/plain></button>
  <button id=multi formenctype=multipart/form-data></button><button id=get formmethod=get></button></form>`;

async function submit(button, markup = form) {
  const { page } = await open({ '/': markup });
  await page.evaluate(`document.querySelector('${button}').click()`);
  return { url: page.url(), ...JSON.parse(await page.view('text')) };
}

test('a form is sent in each encoding, as its submitter says', async () => {
  const query = 'q=a+%C3%A9&c=on&r=2&s=y&t=1%0D%0A2';
  expect((await submit('button')).body).toBe(`${query}&go=plain`);
  expect((await submit('#get')).url).toContain(`/echo?${query}`);
  expect((await submit('#text')).body).toMatch(/^q=a é\r\nc=on\r\n/);
  const { headers, body } = await submit('#multi');
  expect(body).toContain(
    `--${headers['content-type'].split('=')[1]}\r\nContent-Disposition: form-data; name="s"\r\n\r\ny\r\n`,
  );
});

test("a form is sent in its page's legacy encoding", async () => {
  const { body } = await submit(
    'button',
    '<meta charset=gbk><form action=/echo method=post><input name=q value="&#23665;&#128512;"><button>',
  );
  expect(body).toBe('q=%C9%BD%26%23128512%3B');
});

test('an invalid form is not submitted, and values follow their types', async () => {
  const results = await inPage(() => {
    document.body.innerHTML = `<form><input required><input type=email value=a><input type=number min=1 step=0.1 value=1.25>
      <input type=range min=0 max=9 step=2 value=50><input type=date value=2024-02-30><input type=week value=2020-W53></form>`;
    const [owner] = document.forms;
    const events = [];
    for (const type of ['invalid', 'submit']) owner.addEventListener(type, () => events.push(type), true);
    owner.requestSubmit();
    const faults = [owner[0].validity.valueMissing, owner[1].validity.typeMismatch, owner[2].validity.stepMismatch];
    owner[2].stepUp();
    return [
      events,
      faults,
      [...owner].slice(2).map(({ value }) => value),
      owner[5].valueAsDate.toISOString(),
      document.activeElement === owner[0],
    ];
  });
  expect(results).toEqual([
    Array(3).fill('invalid'),
    [true, true, true],
    ['1.3', '8', '', '2020-W53'],
    '2020-12-28T00:00:00.000Z',
    true,
  ]);
});

test('clicks toggle through labels, are undone when cancelled, and a reset restores the markup', async () => {
  const states = await inPage(() => {
    document.body.innerHTML =
      '<form><label>Agree <input type=checkbox></label><select><option>a<option>b</select></form>';
    const [box, select] = document.forms[0];
    const log = [];
    box.onchange = () => log.push('change');
    box.labels[0].click();
    box.onclick = () => false;
    box.click();
    select.value = 'none';
    log.push(box.checked, select.selectedIndex);
    box.form.reset();
    return [...log, box.checked, select.value];
  });
  expect(states).toEqual(['change', true, -1, false, 'a']);
});

test("entered text reaches a field past a framework's own value property, and editable content", async () => {
  const results = await inPage(() => {
    document.body.innerHTML = '<input value=ad maxlength=4><div contenteditable><p><br></p></div>';
    const [input, editor] = document.body.children;
    const log = [];
    const { get } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');
    Object.defineProperty(input, 'value', { get, set: () => log.push('setter') });
    for (const type of ['input', 'change']) addEventListener(type, (event) => log.push(`${type} ${event.isTrusted}`));
    input.focus();
    input.setSelectionRange(1, 1);
    document.execCommand('insertText', false, 'bcx');
    editor.focus();
    for (const text of ['he', 'llo']) document.execCommand('insertText', false, text);
    document.execCommand('delete');
    return [log.slice(0, 3), input.value, input.selectionStart, editor.innerHTML];
  });
  expect(results).toEqual([['input true', 'change true', 'input true'], 'abcd', 3, '<p>hell</p>']);
});

test('dialogs, popovers and details open, take focus and close', async () => {
  const { page } = await open({
    '/': `<button popovertarget=tip>Help</button><p id=tip popover>Tip</p><details><summary>More</summary>Detail</details>
      <dialog><form method=dialog><button value=yes>Yes</button></form></dialog>`,
  });
  await page.evaluate('document.querySelector("button").click(); document.querySelector("summary").click()');
  expect(await page.view('text')).toMatch(/Tip\s+More\s+Detail$/);
  const closed = await page.evaluate(() => {
    const dialog = document.querySelector('dialog');
    dialog.showModal();
    document.querySelector('button').focus();
    document.activeElement.click();
    return new Promise((resolve) => dialog.addEventListener('close', () => resolve([dialog.open, dialog.returnValue])));
  });
  expect(closed).toEqual([false, 'yes']);
});

test('an inserted option or radio button that is on takes over, and a hidden field loses the focus', async () => {
  const results = await inPage(async () => {
    document.body.innerHTML =
      '<form><input type=radio name=r value=1 checked><select><option selected>a</select></form>';
    const [radio, select] = document.forms[0];
    select.prepend(new Option('b', 'b', true, true));
    radio.before(Object.assign(radio.cloneNode(), { value: 2, checked: true }));
    select.focus();
    select.hidden = true;
    await new Promise((resolve) => setTimeout(resolve, 50));
    return [select.value, radio.checked, document.activeElement.localName];
  });
  expect(results).toEqual(['b', false, 'body']);
});
