import { expect, test } from 'vitest';

/** The content before, with the selection in brackets; keys, and commands after a `!`; and the content afterwards. */
const EDITS = `
  [] | a Space Space b Space | a_ b_[]
  <p><b>a[]b</b></p> | Enter | <p><b>a</b></p><p><b>[]b</b></p>
  ab[] | Enter x Enter Enter y | ab<div>x</div><div><br></div><div>y[]</div>
  <h1>ab[]</h1> | Enter x | <h1>ab</h1><div>x[]</div>
  <ul><li>a[]</li></ul> | Enter b Enter Enter c | <ul><li>a</li><li>b</li></ul><div>c[]</div>
  <p>ab[]</p> | Shift+Enter x | <p>ab<br>x[]</p>
  <p>a</p><p>[]b</p> | Backspace | <p>a[]b</p>
  a<br>b[] | Backspace | a<br>[]<br>
  <p>a[b</p><p>c]d</p> | x | <p>ax[]d</p>
  <p>one <b>[two]</b> three</p> | Delete | <p>one []_three</p>
  <p>a<span contenteditable="false">tag</span>[]b</p> | Backspace | <p>a[]b</p>
  <p><a href="/x">ab[]</a></p> | x | <p><a href="/x">ab</a>x[]</p>
  <p>one two three four five six seven ei[]ght</p> | Home x | <p>one two three four five six x[]seven eight</p>
  <p>one two</p><p>a</p><p>three f[]our</p> | ArrowUp ArrowUp x | <p>one twx[]o</p><p>a</p><p>three four</p>
  <p>a[]</p> | b Enter c Control+z | <p>a[]</p>
  <p>a[]</p> | b Control+z Control+Shift+z | <p>ab[]</p>
  <p>a<b>b[c]d</b></p> | Control+b | <p>a<b>b</b>[c]<b>d</b></p>
  <p>a[]</p> | Control+b b Control+b c | <p>a<b>b</b>c[]</p>
  <p>a[b]c</p> | !foreColor=#ff0000 !fontSize=5 | <p>a<font color="#ff0000" size="5">[b]</font>c</p>
  a[]b<br>c | !formatBlock=h2 | <h2>a[]b</h2>c
  <ul><li>a</li><li>b[]</li></ul> | !indent | <ul><li>a</li><ul><li>b[]</li></ul></ul>
  <p>a[]b</p> | !insertHTML=<p>x</p><p>y</p> | <p>ax</p><p>y[]b</p>
  <p>a[bc]d</p> | Control+x End Control+v | <p>adbc[]</p>`
  .trim()
  .split(/\n\s*/)
  .map((row) => row.split(' | '));

function setUp(markup) {
  const editor = document.querySelector('div');
  editor.innerHTML = markup;
  editor.focus();
  const points = [];
  const walker = document.createTreeWalker(editor, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    for (const bracket of '[]') {
      const at = walker.currentNode.data.indexOf(bracket);
      if (at >= 0) points.push(walker.currentNode, at);
      if (at >= 0) walker.currentNode.deleteData(at, 1);
    }
  }
  getSelection().setBaseAndExtent(...points);
}

function marked() {
  const { startContainer, startOffset, endContainer, endOffset } = getSelection().getRangeAt(0);
  const mark = (node, at) =>
    (node === startContainer && at === startOffset ? '[' : '') + (node === endContainer && at === endOffset ? ']' : '');
  const write = (node) => {
    const parts = node.data === undefined ? [...node.childNodes].map(outer) : [...node.data];
    return parts.map((part, at) => mark(node, at) + part).join('') + mark(node, parts.length);
  };
  const outer = (node) => node.cloneNode().outerHTML?.replace(/(<\/\w+>)?$/, (end) => write(node) + end) ?? write(node);
  return write(document.querySelector('div')).replaceAll('\u00a0', '_');
}

/** Its real input lies under its text, and holds none of it. */
const CODE_EDITOR = `<div id=editor style="position: relative; height: 99px" onmousedown="event.preventDefault(); relay.focus()">
  <textarea id=relay aria-label=Code style="position: absolute; width: 1px; z-index: -1; padding: 0; border: 0"></textarea>
  <pre id=code style="position: absolute; inset: 0; margin: 0">old</pre></div><script>
  let isAllSelected;
  const enter = (text) => { code.textContent = (isAllSelected ? '' : code.textContent) + text; isAllSelected = false; relay.value = ''; };
  relay.onkeydown = ({ ctrlKey, key }) => { isAllSelected ||= ctrlKey && key === 'a'; };
  relay.oninput = () => enter(relay.value.replace('\\n', '\\n  '));
  relay.onpaste = (event) => { event.preventDefault(); enter(event.clipboardData.getData('text/plain')); };
  </script>`;

export function editing({ open }) {
  test('keys and commands leave the markup and the selection that Chromium leaves', async () => {
    const { page } = await open('<div contenteditable style="width: 200px; font: 16px Arial"></div>');
    const results = [];
    for (const [before, steps] of EDITS) {
      await page.evaluate(setUp, before);
      for (const step of steps.split(' ')) {
        if (!step.startsWith('!')) await page.press(step);
        else await page.evaluate(([name, value]) => document.execCommand(name, false, value), step.slice(1).split('='));
      }
      results.push([before, steps, await page.evaluate(marked)]);
    }
    expect(results).toEqual(EDITS);
  }, 60_000);

  test('an edit is one step to observers, and says what it will change', async () => {
    const { page } = await open(`<div contenteditable></div><script>
      const [editor, log] = [document.querySelector('div'), []];
      editor.onbeforeinput = (event) => log.push(event.inputType + event.getTargetRanges().map((it) => it.startOffset + '-' + it.endOffset));
      new MutationObserver(() => log.push(editor.textContent + getSelection().focusOffset)).observe(editor, { childList: true, characterData: true, subtree: true });
    </script>`);
    expect(await page.evaluate('editor.offsetHeight')).toBe(18);
    await page.type('div', 'ab');
    await page.press('Backspace');
    expect(await page.evaluate('log')).toEqual([
      'insertText0-0',
      'a1',
      'insertText1-1',
      'ab2',
      'deleteContentBackward1-2',
      'a1',
    ]);
  });

  test('the pointer places the caret and selects, and ranges have exact rectangles', async () => {
    const { page } = await open(`<style>* { font: 20px monospace }</style>
      <div id=text contenteditable style="width: 132px">alpha beta gamma</div><p>two <span id=to>three</span></p>
      <input id=field value="0123456789" style="width: 120px; padding: 0">`);
    const selected = () => page.evaluate('[getSelection().toString(), getSelection().anchorOffset]');
    await page.click('#field');
    expect(await page.evaluate('field.selectionStart')).toBe(5);
    await page.click('#to', { clickCount: 2 });
    expect(await selected()).toEqual(['three', 0]);
    const found = await page.evaluate(() => {
      const range = new Range();
      range.setStart(text.firstChild, 6);
      range.setEnd(text.firstChild, 13);
      const { offset } = document.caretPositionFromPoint(8 + 25, 40);
      getSelection().collapse(text.firstChild, 0);
      getSelection().modify('extend', 'forward', 'word');
      return [
        [...range.getClientRects()].filter(({ width }) => width > 0).map(({ x, width }) => [x, width].map(Math.round)),
        offset,
        `${getSelection()}`,
      ];
    });
    expect(found).toEqual([
      [
        [80, 48],
        [8, 24],
      ],
      13,
      'alpha',
    ]);
  });

  test('a listener that puts the selection where it already is does not hear of it again', async () => {
    const { page } = await open(`<span contenteditable>day</span><input><script>
      let heard = 0;
      const [span, input] = document.body.children;
      document.onselectionchange = () => ++heard < 99 && (span.matches(':focus') ? getSelection().collapse(span) : input.setSelectionRange(0, 0));
    </script>`);
    await page.click('span');
    await page.type('input', 'a');
    expect(await page.evaluate('heard')).toBeLessThan(9);
  });

  test('dragging selects text', async () => {
    const { page } = await open('<p><span id=from>one</span> two <span id=to>three</span></p>');
    await page.drag('#from', '#to');
    expect(await page.evaluate('getSelection().toString()')).toMatch(/^n?e two thr?$/);
  });

  test('keys go to a field in a frame of another origin', async () => {
    const { origin } = await open('', { '/card': '<input aria-label=Card>' });
    const { page } = await open(`<input id=outer autofocus><iframe src="${origin}/card"></iframe>`);
    await page.type({ role: 'textbox', name: 'Card' }, '42');
    await page.type(null, '43');
    expect(await page.view()).toMatch(/textbox "Card".*4243/);
    expect(await page.evaluate('[outer.value, document.activeElement.localName]')).toEqual(['', 'iframe']);
  });

  test('typing reaches an editor whose input lies under its own text, and one with an EditContext', async () => {
    const { page } = await open(`${CODE_EDITOR}<div id=drawn role=textbox></div><script>
      drawn.editContext = new EditContext();
      drawn.style.height = '20px';
      drawn.editContext.ontextupdate = () => { drawn.textContent = drawn.editContext.text; };
    </script>`);
    await page.type({ role: 'textbox', name: 'Code' }, 'er');
    expect(await page.evaluate('code.textContent')).toBe('older');
    await page.type('#editor', 'if x:\n\ty', { clear: true });
    expect(await page.evaluate('code.textContent')).toBe('if x:\n\ty');
    await page.type('#drawn', 'abc');
    await page.press('Backspace');
    expect(await page.evaluate('drawn.textContent')).toBe('ab');
  });

  test('typing fails if the text does not arrive, but not if the page reformats it or moves it on', async () => {
    const { page } = await open(`<input id=deaf onkeydown="return false"><input id=short maxlength=3>
      <input id=phone oninput="value = value.replace(/\\D/g, '').replace(/(...)(?=.)/g, '$1-')">
      <input id=code maxlength=1 oninput="nextSibling.focus()"><input maxlength=1>
      <div><textarea id=trap style="position: absolute; left: -9999px"></textarea>Leave this empty</div>`);
    await expect(page.type('#deaf', 'word')).rejects.toMatchObject({ code: 'NOT_TYPED' });
    await expect(page.type('#short', 'abcdef')).rejects.toThrow('did not take all of the text, and holds "abc"');
    await expect(page.type('#trap', 'spam')).rejects.toMatchObject({ code: 'NOT_VISIBLE' });
    await page.type('#phone', '555 1234');
    await page.type('#code', '78');
    expect(await page.evaluate('[phone.value, code.nextSibling.value, trap.value]')).toEqual(['555-123-4', '8', '']);
  });
}
