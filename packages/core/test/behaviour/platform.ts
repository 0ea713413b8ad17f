import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../scratch.js';

export function platform({ open, engine }) {
  test('a player can set up its text tracks, and finds no voice and no full screen', async () => {
    const { page } = await open('<video id=film><track kind=captions srclang=de></video>');
    const found = await page.evaluate(async () => {
      const track = film.addTextTrack('subtitles', 'English', 'en');
      for (const start of [5, 1]) track.addCue(new VTTCue(start, start + 1, `at ${start}`));
      const utterance = new SpeechSynthesisUtterance('hello');
      const silence = new Promise((done) => utterance.addEventListener('error', done));
      speechSynthesis.speak(utterance);
      return [
        Array.from(film.textTracks, ({ kind, language, mode }) => `${kind} ${language} ${mode}`),
        Array.from(track.cues, ({ text }) => text),
        [MediaError.MEDIA_ERR_SRC_NOT_SUPPORTED, speechSynthesis.getVoices(), (await silence).utterance === utterance],
        await document.exitFullscreen().catch(({ name }) => name),
      ];
    });
    expect(found).toEqual([
      ['captions de disabled', 'subtitles en hidden'],
      ['at 1', 'at 5'],
      [4, [], true],
      'TypeError',
    ]);
  });

  test("old libraries find the ends of a selection, and a mouse event's layer and elements", async () => {
    const { page } = await open(
      `<div style="position: absolute; left: 30px; top: 20px"><p id=word style="margin: 10px">word</div>`,
    );
    const found = await page.evaluate(() => {
      const selection = getSelection();
      selection.setBaseAndExtent(word.firstChild, 3, word.firstChild, 1);
      let seen = [];
      word.onmouseout = (event) => {
        seen = [event.layerX, event.layerY, event.fromElement.id, event.toElement.localName];
      };
      word.dispatchEvent(
        new MouseEvent('mouseout', { clientX: 45, clientY: 36, view: window, relatedTarget: document.body }),
      );
      return [selection.baseOffset, selection.extentOffset, seen, toolbar.visible, navigator.doNotTrack];
    });
    expect(found).toEqual([3, 1, [15, 16, 'word', 'body'], true, null]);
  });

  test('a router on the Navigation API keeps the document, its entries and their states', async () => {
    const { page, origin } = await open(`<a href=/orders>Orders</a> <a href=/banned>Banned</a><p id=view></p><script>
      const log = [];
      navigation.onnavigate = (event) => {
        const { pathname } = new URL(event.destination.url);
        log.push([event.navigationType, pathname, event.userInitiated, event.info].join());
        if (pathname === '/banned') return event.preventDefault();
        event.intercept({ async handler() { await 0; view.textContent = pathname; } });
      };
      for (const type of ['navigatesuccess', 'navigateerror']) navigation.addEventListener(type, () => log.push(type));
    </script>`);
    await page.click('a[href="/orders"]');
    await page.click('a[href="/banned"]');
    expect([page.url(), await page.evaluate('view.textContent')]).toEqual([`${origin}/orders`, '/orders']);
    const found = await page.evaluate(async () => {
      await navigation.navigate('/cart', { state: { items: 2 }, info: 'why' }).finished;
      const state = navigation.currentEntry.getState();
      await navigation.back().finished;
      const paths = navigation.entries().map(({ url }) => new URL(url).pathname);
      return [state, paths, navigation.currentEntry.index, navigation.canGoForward, view.textContent];
    });
    expect(found).toEqual([{ items: 2 }, ['/', '/orders', '/cart'], 1, true, '/orders']);
    expect((await page.evaluate('log')).join(' ')).toBe(
      'push,/orders,true, navigatesuccess push,/banned,true, navigateerror push,/cart,false,why navigatesuccess traverse,/orders,false, navigatesuccess',
    );
  });

  test('Trusted Types are required where the policy says so, and a default policy is asked', async () => {
    const script = `const said = [], attempt = (run) => { try { said.push(run()) } catch ({ name }) { said.push(name) } };
      attempt(() => { out.innerHTML = '<b>plain</b>' });
      attempt(() => trustedTypes.createPolicy('other', {}));
      const shop = trustedTypes.createPolicy('shop', { createHTML: (text) => text.toUpperCase() });
      attempt(() => { out.innerHTML = shop.createHTML('<b>a</b>'); return out.innerHTML });
      trustedTypes.createPolicy('default', { createHTML: (text) => text + '!' });
      attempt(() => { out.insertAdjacentHTML('beforeend', 'b'); return out.textContent });`;
    const policy = "require-trusted-types-for 'script'; trusted-types shop default";
    const { page } = await open('', {
      '/': [`<p id=out></p><script>${script}</script>`, { 'content-security-policy': policy }],
    });
    expect(await page.evaluate('said')).toEqual(['TypeError', 'TypeError', '<b>A</b>', 'Ab!']);
  });

  test('the scheduler runs tasks by priority, and drops one that is aborted', async () => {
    const { page } = await open('');
    const order = await page.evaluate(async () => {
      const done = [];
      const [raised, dropped] = [new TaskController({ priority: 'background' }), new TaskController()];
      const post = (name, options) =>
        scheduler.postTask(() => done.push(name), options).catch((error) => done.push(error.name));
      const tasks = [
        post('last', { priority: 'background' }),
        post('usual'),
        post('raised', { signal: raised.signal }),
        post('never', { signal: dropped.signal }),
      ];
      raised.setPriority('user-blocking');
      dropped.abort();
      await Promise.all(tasks);
      return done;
    });
    expect(order).toEqual(['AbortError', 'raised', 'usual', 'last']);
  });

  test.skipIf(engine === 'v8')('document.all passes for undefined, and finds elements', async () => {
    const { page } = await open('<p id=price>');
    const found = await page.evaluate(() => {
      const { all } = document;
      return [typeof all, !all, all === undefined, all.price.id, all[0].localName, all('price').id];
    });
    expect(found).toEqual(['undefined', true, false, 'price', 'html', 'price']);
  });

  test('URLPattern, moveBefore and wheelDelta', async () => {
    const { page } = await open(`<div id=a><input id=field><x-y></x-y></div><div id=b></div><script>
      const log = [];
      customElements.define('x-y', class extends HTMLElement {
        disconnectedCallback() { log.push('left') }
        connectedMoveCallback() { log.push('moved') }
      });
    </script>`);
    const found = await page.evaluate(() => {
      const route = new URLPattern({ pathname: '/books/:id(\\d+)' });
      field.focus();
      b.moveBefore(field, null);
      b.moveBefore(a.firstChild, field);
      return [
        [route.exec('https://a.test/books/12').pathname.groups.id, route.test('https://a.test/books/x')],
        [document.activeElement.id, b.children.length, ...log],
        new WheelEvent('wheel', { deltaY: 100 }).wheelDelta,
      ];
    });
    expect(found).toEqual([['12', false], ['field', 2, 'moved'], 100]);
  });

  test('patterns that are made alike are apart, and those that differ in one part do not match alike', async () => {
    const { page } = await open('');
    const found = await page.evaluate(() => {
      const [first, second] = [1, 2].map(() => new URLPattern({ pathname: '/Books' }));
      const others = [
        new URLPattern({ pathname: '/Books' }, { ignoreCase: true }),
        new URLPattern('/books', 'https://a.test'),
        new URLPattern('/books', 'https://b.test'),
      ];
      return [
        first === second,
        second.pathname,
        ...[second, ...others].map((each) => each.test('https://a.test/books')),
      ];
    });
    expect(found).toEqual([false, '/Books', false, true, true, false]);
  });

  test("RegExp's statics outlast a change to the match", async () => {
    const { page } = await open('');
    const found = await page.evaluate(() => {
      /(\d+)(px)/.exec('a 12px b').fill('');
      /never/.test('');
      return [RegExp.$1, RegExp.lastParen, RegExp.lastMatch, RegExp.leftContext, RegExp.rightContext, RegExp.input];
    });
    expect(found).toEqual(['12', 'px', '12px', 'a ', ' b', 'a 12px b']);
  });

  test('an object and an embed show documents, and a javascript: URL gives one', async () => {
    const { page } = await open(
      `<object data=/menu type=text/html></object><embed src=/wine type=text/html>
      <iframe src="javascript:'<button>Made</button>'"></iframe>`,
      { '/menu': '<button onclick="this.textContent = `Ordered`">Soup</button>', '/wine': '<p>Red</p>' },
    );
    await page.click({ role: 'button', name: 'Soup' });
    expect((await page.accessibilityTree()).serialize()).toMatch(/Ordered[\s\S]*Red[\s\S]*Made/);
    expect(await page.evaluate('document.querySelector("object").contentDocument.body.textContent')).toBe('Ordered');
  });

  test('a folder input takes a folder, and only it does', async () => {
    const folder = path.join(scratchFolder(), 'photos');
    fs.mkdirSync(path.join(folder, 'old'), { recursive: true });
    for (const name of ['a.txt', 'old/b.txt']) fs.writeFileSync(path.join(folder, name), name);
    const { page } = await open('<input id=many type=file webkitdirectory><input id=one type=file>');
    await page.upload('#many', folder);
    const read = () =>
      Promise.all([...many.files].map(async (file) => `${file.webkitRelativePath}: ${await file.text()}`));
    expect((await page.evaluate(read)).sort()).toEqual(['photos/a.txt: a.txt', 'photos/old/b.txt: old/b.txt']);
    await expect(page.upload('#one', folder)).rejects.toMatchObject({ code: 'BAD_VALUE' });
  });

  test('audio, cameras and notifications are those of a browser with no devices', async () => {
    const { page } = await open('');
    const found = await page.evaluate(async () => {
      const audio = new AudioContext();
      const gain = audio.createGain();
      gain.gain.value = 0.5;
      const isChained = audio.createOscillator().connect(gain) === gain;
      await audio.close();
      const camera = await navigator.mediaDevices.getUserMedia({ video: true }).catch(({ name }) => name);
      const notice = new Notification('Hello', { body: 'there' });
      await new Promise((resolve) => notice.addEventListener('error', resolve));
      return [isChained, gain.gain.value, audio.state, camera, notice.body, Notification.permission === 'granted'];
    });
    expect(found).toEqual([true, 0.5, 'closed', 'NotFoundError', 'there', false]);
  });
}
