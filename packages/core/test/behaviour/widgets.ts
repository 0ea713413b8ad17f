// What pages build in place of the browser's own controls.
import { expect, test } from 'vitest';

const UNSEEN = 'position: absolute; width: 1px; height: 1px; margin: -1px; overflow: hidden; clip-path: inset(50%)';

export function widgets({ open }) {
  test('whatever the tree prints for a node is a target', async () => {
    const { page } =
      await open(`<body onclick="hits.push(event.target.closest('[id]').id); return false"><script>hits = []</script>
      <h1 id=title>Say "hi" [ref=e9]</h1><h2 id=sub>Say "hi" [ref=e9]</h2><a id=link href="/a?b:c">Link: one</a>
      <button id=long>${'Very long '.repeat(30)}</button><ul><li id=lamp>Lamp<li id=desk>Lamp desk</ul>
      <pre id=lines>One\ntwo</pre><p id=text>Some <b>bold</b> text</p><div role=status id=status>Saved</div>`);
    const lines = (await page.view()).split('\n').filter((line) => !/- list$|text: Very/.test(line));
    for (const line of lines) await page.click(line);
    const starts = ['link "Link: one"', "link 'link'", '"Link: one"', '[ref=e1]', 'button "Very long…"', 'status'];
    for (const start of [...starts, `button "${'Very long '.repeat(30)}"`, '"bold"']) await page.click(start);
    expect((await page.evaluate('hits')).join(' ')).toBe(
      'title sub link long lamp desk lines text status link link link link long status long text',
    );
    await expect(page.click('listitem: Chair')).rejects.toMatchObject({ code: 'NO_MATCH' });
    await expect(page.click('- listitem')).rejects.toMatchObject({ code: 'AMBIGUOUS' });
    await expect(page.click('- link "Link: one" [ref=e99]')).rejects.toMatchObject({ code: 'STALE_REF' });
    await expect(page.click('li:nope')).rejects.toMatchObject({ code: 'BAD_SELECTOR' });
  });

  test('a control that a person works through its drawing is in the tree, and a trap for robots is not', async () => {
    const { page } = await open(`
      <div style="width: 20px; height: 20px"><div style="${UNSEEN}"><input type=range aria-label=Count value=2></div></div>
      <div style="height: 20px" onclick="this.firstChild.focus()"><input role=combobox aria-label=Size style="opacity: 0; width: 1px"></div>
      <label><input type=radio style="opacity: 0; width: 0; height: 0">Cash</label>
      <div style="position: relative; height: 40px; cursor: text"><textarea aria-label=Shell style="position: absolute; left: -9999px"></textarea>
        <div aria-hidden=true><div style="position: absolute; top: 20px">second</div><div>first <b>line</b></div></div></div>
      <div>Leave these empty<input aria-label=Site style="${UNSEEN}"><textarea aria-label=Note style="${UNSEEN}"></textarea></div>
      <div role=tooltip>A hint</div>`);
    await page.press('ArrowRight', { target: 'slider "Count"' });
    await page.check('radio "Cash"');
    await page.click('combobox "Size"');
    await page.type(null, 'L');
    expect((await page.view()).replace(/ \[ref=e\d+\]/g, '').split('\n')).toEqual([
      '- slider "Count": 3',
      '- combobox "Size" [focused]: L',
      '- radio "Cash" [checked]',
      '- textbox "Shell": "first line\\nsecond"',
      '- text: Leave these empty',
      '- tooltip "A hint"',
    ]);
  });

  test('a button in a shadow tree takes a click on its slotted text, and its animation is waited for', async () => {
    const { page } = await open(`<div id=host style="display: inline-block">Close</div><script>
      host.attachShadow({ mode: 'open' }).innerHTML = '<button><slot></slot></button><p>Menu</p>';
      const [button, menu] = host.shadowRoot.children;
      button.onclick = () => menu.animate({ scale: [1, 0.5] }, 400).finished.then(() => menu.remove());
    </script>`);
    expect((await page.click('button "Close"')).changes.text).toBe('- text: Menu');
  });

  test('a shape far into a drawing is scrolled to and clicked, through a caption that takes no pointer', async () => {
    const { page } =
      await open(`<div style="overflow: auto; height: 300px"><svg width=5000 height=5000 style="pointer-events: none">
      <g transform="translate(4000 4000)" style="pointer-events: auto"><rect width=99 height=30 onclick="document.title += 'hit'"/>
      <text y=20 style="pointer-events: none">Start</text></g></svg></div><div><button style="pointer-events: none">Off</button></div>`);
    await page.click('text: Start');
    expect(await page.title()).toBe('hit');
    await expect(page.click('button')).rejects.toMatchObject({ code: 'COVERED' });
  });

  test('an upload answers the chooser of an input that is in no document', async () => {
    const { page } = await open(`<button>Attach</button><p>Nothing</p><script>
      const onchange = async ({ target }) => document.body.append(await target.files[0].text());
      document.querySelector('button').onclick = () => Object.assign(document.createElement('input'), { type: 'file', onchange }).click();
    </script>`);
    const note = { name: 'note.txt', content: 'Arrived' };
    await expect(page.upload('button', [note, note])).rejects.toMatchObject({ code: 'BAD_VALUE' });
    await expect(page.upload('p', note)).rejects.toMatchObject({ code: 'NO_CHOOSER' });
    await page.upload('button', note);
    await page.waitForText('Arrived');
  });

  test('a box that scrolls back because its content shrank says so', async () => {
    const { page } = await open(`<button onclick="rows.style.height = '150px'">Filter</button><p id=out></p>
      <div id=box style="height: 100px; overflow: auto" onscroll="out.textContent = scrollTop"><div id=rows style="height: 900px"></div></div>`);
    await page.scroll({ target: '#box', y: 400 });
    await page.click('button');
    expect(await page.evaluate('out.textContent')).toBe('50');
  });

  test('an editor hears of its selection before the first key, and gets a frame for each new line', async () => {
    const { page } = await open(`<div id=editor contenteditable>Old text</div><script>
      let [selected, isDrawn, early] = ['', true, 0];
      document.onselectionchange = () => { selected = getSelection().toString(); };
      editor.onkeydown = ({ key }) => {
        if (!isDrawn || (key === 'a' && selected !== 'Old text')) early++;
        isDrawn = key !== 'Enter';
        if (!isDrawn) requestAnimationFrame(() => { isDrawn = true; });
      };
    </script>`);
    await page.type('#editor', 'a\nb\nc\nd\ne', { clear: true });
    expect(await page.evaluate('[early, editor.innerText]')).toEqual([0, 'a\nb\nc\nd\ne']);
    await page.evaluate('void (editor.onkeydown = () => false)');
    await expect(page.clear('#editor')).rejects.toThrow('kept its old text');
  });

  test("a frame's editable body takes the focus from a person, and not from its own selection", async () => {
    const { page } = await open(`<input autofocus><iframe srcdoc="<body contenteditable>Text"></iframe>`);
    await page.evaluate('frames[0].getSelection().collapse(frames[0].document.body)');
    expect(await page.evaluate('document.activeElement.localName')).toBe('input');
    await page.type('[contenteditable]', ' one');
    await page.type(null, ' two');
    expect(await page.view()).toMatch(/\[editable\] \[focused\].*: Text one two/);
  });

  test('typing fails if an editor scrambles the text, but not if it makes a list or an emoji of it', async () => {
    const { page } = await open(`<div id=backwards contenteditable oninput="getSelection().collapse(this, 0)"></div>
      <div id=smart contenteditable oninput="innerText = innerText.replace(/^1\\.\\s|:sun:/, '☀'); getSelection().collapse(this, 1)"></div>`);
    await expect(page.type('#backwards', 'lamp')).rejects.toMatchObject({ code: 'NOT_TYPED' });
    await page.type('#smart', '1. lamp:sun:');
    expect(await page.evaluate('smart.textContent')).toBe('☀lamp☀');
  });
}
