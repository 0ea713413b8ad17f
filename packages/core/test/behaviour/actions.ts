import { expect, test } from 'vitest';
import { LIBRARIES, REACT } from '../libraries.js';

const refusal = (code, words = '') => ({ code, message: expect.stringContaining(words) });

export function actions({ open }) {
  test('a target is a ref, a selector, a role and name, an element or a node of the tree', async () => {
    const { page } = await open('<button onclick="out.append(1)">Add</button><p id=out></p>');
    const [node] = (await page.accessibilityTree()).findByRole('button');
    const targets = [
      node.ref,
      `@${node.ref}`,
      'button',
      { role: 'button', name: 'add' },
      await page.querySelector('button'),
      node,
    ];
    for (const target of targets) await page.click(target);
    expect(await page.evaluate('out.textContent')).toBe('111111');
  });

  test('a target that cannot be acted on is refused with the reason, and nothing happens', async () => {
    const { page } = await open(`<script>clicks = 0; addEventListener('pointerdown', () => clicks++, true)</script>
      <button id=gone>Gone</button><button disabled>Off</button><button>Buy</button><button>Buy</button>
      <button id=hidden hidden>Hidden</button><input readonly aria-label=Fixed>
      <div style="position: relative; margin-top: 2000px"><button id=under>Under</button>
      <div role=dialog aria-label=Cookies style="position: absolute; inset: 0">We use cookies</div></div>`);
    const gone = await page.querySelector('#gone');
    await page.evaluate('gone.remove()');
    await expect(page.click(gone)).rejects.toMatchObject(refusal('STALE_REF', 'removed'));
    await expect(page.click('e9999')).rejects.toMatchObject(refusal('STALE_REF'));
    await expect(page.click({ role: 'button', name: 'Off' })).rejects.toMatchObject(
      refusal('DISABLED', 'button "Off"'),
    );
    await expect(page.click({ role: 'button', name: 'Buy' })).rejects.toMatchObject(
      refusal('AMBIGUOUS', '2 elements: button "Buy" [ref='),
    );
    await expect(page.click('#hidden')).rejects.toMatchObject(refusal('NOT_VISIBLE'));
    await expect(page.click('#under')).rejects.toMatchObject(refusal('COVERED', 'dialog "Cookies"'));
    await expect(page.click('#none')).rejects.toMatchObject(refusal('NO_MATCH'));
    await expect(page.click('p[')).rejects.toMatchObject(refusal('BAD_SELECTOR'));
    await expect(page.click(7)).rejects.toMatchObject(refusal('BAD_TARGET'));
    await expect(page.type('input', 'a')).rejects.toMatchObject(refusal('NOT_EDITABLE', 'read-only'));
    await expect(page.press('Contrl+a')).rejects.toMatchObject(refusal('BAD_KEY'));
    expect(await page.evaluate('[clicks, scrollY]')).toEqual([0, 0]);
    await page.click({ role: 'button', name: 'Buy', nth: 1 });
    expect(await page.evaluate('clicks')).toBe(1);
  });

  test('a ref of the last document is stale in the next', async () => {
    const { page, origin } = await open('<a href=/next>Next</a>', { '/next': '<a href=/>Back</a>' });
    const link = await page.querySelector('a');
    const effect = await page.click(link);
    expect(effect.navigation).toEqual({ url: `${origin}/next`, status: 200, sameDocument: false });
    await expect(page.click(link)).rejects.toMatchObject(refusal('STALE_REF'));
  });

  test('an effect waits for a debounce and its request, and tells what changed', async () => {
    const { page, origin } = await open(
      `<input type=search aria-label=Search><ul></ul><script>let timer;
      document.querySelector('input').oninput = ({ target }) => { clearTimeout(timer); timer = setTimeout(async () => {
        document.querySelector('ul').innerHTML = await (await fetch('/find?q=' + target.value)).text() }, 300) }</script>`,
      { '/find': (_, response) => setTimeout(() => response.end('<li>Desk lamp'), 100) },
    );
    const effect = await page.type({ role: 'searchbox', name: 'Search' }, 'lamp');
    expect(effect.requests).toEqual([{ method: 'GET', url: `${origin}/find?q=lamp`, type: 'fetch', status: 200 }]);
    expect(effect.changes.text).toMatch(/~ searchbox "Search".*: lamp\n\+ list\n {2}\+ listitem: Desk lamp/);
    expect(effect).toMatchObject({ navigation: null, dialogs: [], errors: [], settled: true });
  });

  test('an effect tells of dialogs, errors and moves within the document', async () => {
    const { page, origin } = await open(
      `<button onclick="history.pushState(0, '', '/two'); alert('Hi'); missing()">Go</button>`,
    );
    expect(await page.click('button')).toMatchObject({
      navigation: { url: `${origin}/two`, sameDocument: true },
      dialogs: [{ type: 'alert', message: 'Hi', accepted: false }],
      errors: [{ message: expect.stringContaining('missing') }],
    });
  });

  test('controlled React inputs see typing, clearing, selecting and checking', async () => {
    const { page } = await open(
      `<div id=root></div>${REACT}<script>const h = React.createElement;
      function App() {
        const [state, set] = React.useState({ text: '', size: 's', gift: false });
        const bind = (key, field = 'value') => ({ [field]: state[key], onChange: (e) => set({ ...state, [key]: e.target[field] }) });
        return [h('input', { id: 'text', ...bind('text'), value: state.text.toUpperCase() }),
          h('select', bind('size'), h('option', { value: 's' }, 'Small'), h('option', { value: 'l' }, 'Large')),
          h('input', { type: 'checkbox', ...bind('gift', 'checked') }), h('output', null, JSON.stringify(state))];
      }
      ReactDOM.createRoot(root).render(h(App))</script>`,
      LIBRARIES,
    );
    const state = async () => JSON.parse(await (await page.querySelector('output')).text());
    await page.type('#text', 'ab');
    await page.type('#text', 'é!');
    await page.select('select', 'Large');
    await page.check('[type=checkbox]');
    await page.check('[type=checkbox]');
    expect(await state()).toEqual({ text: 'ABÉ!', size: 'l', gift: true });
    await page.clear('#text');
    await page.select('select', { value: 's' });
    await page.uncheck('[type=checkbox]');
    expect(await state()).toEqual({ text: '', size: 's', gift: false });
    await page.click({ role: 'option', name: 'Large' });
    expect(await state()).toMatchObject({ size: 'l' });
    await expect(page.select('select', 'Huge')).rejects.toMatchObject(refusal('NO_OPTION', '"Small", "Large"'));
  });

  test('a checkbox that is styled out of sight is worked by its label, and one that resists says so', async () => {
    const { page } = await open(
      `<input id=a type=checkbox hidden><label for=a>Agree</label><input id=b type=checkbox onclick="return false">`,
    );
    await page.check('#a');
    expect(await page.evaluate('a.checked')).toBe(true);
    await expect(page.check('#b')).rejects.toMatchObject(refusal('NOT_CHANGED'));
  });

  test('typing keeps to maxlength, and fills numbers, dates, text areas and editable content', async () => {
    const { page } =
      await open(`<input id=a maxlength=3><input id=n type=number><input id=d type=date><textarea id=t>old</textarea>
      <div id=e contenteditable>Hi</div>`);
    await expect(page.type('#a', 'abcdef')).rejects.toMatchObject(refusal('NOT_TYPED'));
    await page.type('#n', '-1.5');
    await page.type('#d', '2024-02-29');
    await page.type('#t', 'one\ntwo', { clear: true });
    await page.type('#e', ' you\nthere');
    expect(await page.evaluate('[a.value, n.valueAsNumber, d.value, t.value, e.innerHTML]')).toEqual([
      'abc',
      -1.5,
      '2024-02-29',
      'one\ntwo',
      'Hi you<div>there</div>',
    ]);
    await expect(page.type('#d', 'Monday')).rejects.toMatchObject(refusal('BAD_VALUE'));
  });

  test('links and forms work with scripts off, and executeScripts runs them later', async () => {
    const form =
      '<form method=post action=/echo><input name=q onkeydown="return false"></form><script>document.title = "ran"</script>';
    const { page } = await open('<a href=/form>Form</a>', { '/form': form }, { scripts: false });
    await page.click('a');
    await page.type('input', 'a b', { submit: true });
    expect(await page.view('text')).toContain('"body":"q=a+b"');
    await page.goBack();
    expect(await page.title()).toBe('');
    await page.executeScripts();
    expect(await page.title()).toBe('ran');
  });

  test('a shape in a drawing takes the click', async () => {
    const { page } = await open(
      `<svg><rect width=50 height=50 onclick="document.title = 'square'"/><circle cx=100 cy=25 r=20 onclick="document.title = 'disc'"/></svg>`,
    );
    await page.click('circle');
    expect(await page.title()).toBe('disc');
  });

  test('hover opens a menu made of styles', async () => {
    const { page } = await open(
      '<style>nav:not(:hover) a { display: none }</style><nav>Menu <a href=#x>Item</a></nav>',
    );
    expect((await page.hover('nav')).changes.text).toContain('+ link "Item"');
  });

  test('actions reach into shadow trees, and into frames below the fold', async () => {
    const { page } = await open(
      `<div id=host></div><script>host.attachShadow({ mode: 'open' }).innerHTML = '<input aria-label=Inner>'</script>
      <iframe style="margin-top: 1500px; border: 9px solid" src=/frame></iframe>`,
      { '/frame': '<button style="margin-top: 600px" onclick="this.textContent = event.isTrusted">Pay</button>' },
    );
    await page.type({ role: 'textbox', name: 'Inner' }, 'deep');
    await page.click({ role: 'button', name: 'Pay' });
    expect(await page.view()).toMatch(/textbox "Inner".*: deep.*button "true"/s);
  });

  test('scrolling moves the page or a box in it, and loads what comes into view', async () => {
    const { page } =
      await open(`<div id=box style="height: 100px; overflow: auto"><p style="height: 900px">Tall</p></div>
      <p id=end style="margin-top: 3000px">End</p>
      <script>new IntersectionObserver(([e]) => e.isIntersecting && end.append(' and more')).observe(end)</script>`);
    await page.scroll({ target: '#box', y: 120 });
    await page.scroll({ y: 300 });
    expect(await page.evaluate('[box.scrollTop, scrollY]')).toEqual([120, 300]);
    expect((await page.scroll({ target: '#end' })).changes.text).toContain('End and more');
  });

  test('drag works with HTML drag and drop, and with plain pointer events', async () => {
    const { page } =
      await open(`<p id=card draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>
      <p id=knob onpointerdown="this.setPointerCapture(event.pointerId)" onpointerup="this.textContent = event.clientY > 100">Knob</p>
      <p id=bin style="margin-top: 200px" ondragover="return false" ondrop="this.append(event.dataTransfer.getData('text'))">Bin </p>`);
    await page.drag('#card', '#bin');
    await page.drag('#knob', '#bin');
    expect(await page.evaluate('[bin.textContent, knob.textContent]')).toEqual(['Bin card', 'true']);
  });

  test('uploaded files are sent with their form', async () => {
    const { page } = await open(
      '<form method=post action=/echo enctype=multipart/form-data><input type=file name=f hidden><button>Send</button></form>',
    );
    await expect(page.upload('input', '/no/such/file')).rejects.toMatchObject(refusal('FILE', '/no/such/file'));
    await page.upload('input', { name: 'note.txt', content: 'hello' });
    await page.click('button');
    expect(JSON.parse(await page.view('text')).body).toContain(
      'filename="note.txt"\r\nContent-Type: text/plain\r\n\r\nhello',
    );
  });

  test('waits end when their condition holds, and time out without harming the page', async () => {
    const { page, origin } = await open(
      `<p id=spinner>Wait</p><button onclick="fetch('/slow').then(() => { spinner.hidden = true; out.append('All done'); location.hash = 'ok' })">Go</button><p id=out>`,
      { '/slow': (_, response) => setTimeout(() => response.end(), 100) },
    );
    await expect(page.waitForText('All done', { timeout: 100 })).rejects.toMatchObject(refusal('TIMEOUT', 'All done'));
    await page.click('button');
    await page.waitForText(/all DONE/i);
    await page.waitForSelector('#spinner', { state: 'hidden' });
    await page.waitForURL('**/#ok');
    await page.waitForNetworkIdle();
    expect(page.url()).toBe(`${origin}/#ok`);
  });

  test('a password shows in no tree, effect, transcript or error', async () => {
    const { page } = await open(`<form><input type=password name=p aria-label=Password><input id=user></form>
      <button onclick="p = document.forms[0].p; p.type = 'text'; console.log(p.value); fetch('/echo?p=' + encodeURIComponent(p.value)); throw Error(p.value)">Show</button>`);
    const seen = [
      await page.type('[name=p]', 'hunter 2!'),
      await page.type('#user', 'ada'),
      await page.click('button'),
    ];
    seen.push(await page.type('#nowhere', 'other-secret').catch(({ message }) => message));
    seen.push(await page.evaluate('throw Error(p.value)').catch(({ message }) => message));
    seen.push(
      await page.view(),
      await page.tree(),
      await page.forms(),
      page.transcript(),
      page.consoleMessages(),
      page.errors(),
      page.requests(),
    );
    expect(JSON.stringify(seen)).not.toMatch(/hunter|other-secret/);
    expect(page.transcript().map(({ action, details, error }) => [action, details.text, error?.code])).toEqual([
      ['goto', undefined, undefined],
      ['type', '********', undefined],
      ['type', 'ada', undefined],
      ['click', undefined, undefined],
      ['type', '********', 'NO_MATCH'],
      ['evaluate', undefined, 'SCRIPT_ERROR'],
    ]);
  });
}
