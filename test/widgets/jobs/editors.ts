import { expect } from 'vitest';

async function press(page, keys) {
  for (const key of keys.split(' ')) await page.press(key);
}

const INDENTED = 'if (lamp) {\n  light("é");\n}';

export const editors = {
  'CodeMirror 6': {
    entries: ['codemirror.js'],
    async job(page, state) {
      await page.type('textbox "Code"', '\nlight(la');
      await page.click('option "lamp"');
      expect(await state()).toBe('const lamp = 1;\nlight(lamp)');
      await press(page, 'ArrowUp Home Shift+End Control+x Delete Control+End Enter Control+v');
      expect(await state()).toBe('light(lamp)\nconst lamp = 1;');
      await page.type('textbox "Code"', INDENTED, { clear: true });
      expect(await state()).toBe(INDENTED);
      await page.press('Control+z');
      expect(await state()).toBe('light(lamp)\nconst lamp = 1;');
      await page.type('textbox "Code"', 'open(["a', { clear: true });
      expect(await state()).toBe('open(["a');
    },
  },
  Monaco: {
    entries: ['monaco.js', 'monaco-worker.js'],
    async job(page, state) {
      for (const [index, editor] of ['textbox "Modern"', 'textbox "Classic"'].entries()) {
        await page.type(editor, ' second');
        await press(page, 'Control+Shift+ArrowLeft Control+x Home Control+v');
        expect((await state())[index]).toBe('secondfirst ');
        await page.type(editor, INDENTED, { clear: true });
      }
      expect(await state()).toEqual([INDENTED, INDENTED]);
    },
  },
  Tiptap: {
    entries: ['tiptap.js'],
    async job(page, state) {
      await page.type('textbox', 'A lamp gives light', { clear: true });
      await press(page, 'Control+Shift+ArrowLeft Control+b');
      await page.type('textbox', '\n- one\ntwo');
      await press(page, 'Backspace Home');
      await page.type(null, 'é ');
      expect(await state()).toBe(
        '<p>A lamp gives <strong>light</strong></p><ul><li><p>one</p></li><li><p>é tw</p></li></ul><p></p>',
      );
    },
  },
  Lexical: {
    entries: ['lexical.js'],
    async job(page, state) {
      await page.type('textbox', 'A lamp\ngives light');
      await press(page, 'Control+Shift+ArrowLeft Control+b ArrowUp Home Delete');
      await page.type(null, 'The');
      expect(await state()).toEqual(['The lamp', 'gives *light*']);
      await page.type('textbox', 'Anew', { clear: true });
      await page.press('Backspace');
      expect(await state()).toEqual(['Ane']);
    },
  },
  Quill: {
    entries: ['quill.js'],
    async job(page, state) {
      await page.type('.ql-editor', 'Lamps\ngive light');
      await page.press('Control+Shift+ArrowLeft');
      await page.click('button "bold"');
      await page.click('text: Lamps');
      await page.click('button "Normal"');
      await page.click('button "Heading 1"');
      expect(await state()).toEqual([
        { insert: 'Lamps' },
        { insert: '\n', attributes: { header: 1 } },
        { insert: 'give ' },
        { insert: 'light', attributes: { bold: true } },
        { insert: '\n' },
      ]);
    },
  },
  'xterm.js': {
    entries: ['xterm.js'],
    async job(page, state) {
      await page.type('textbox "Terminal input"', 'echo Lamp', { submit: true });
      await press(page, 'ArrowUp Control+c');
      expect(await state()).toBe('echo Lamp\r\x1b[A\x03');
      expect(await page.view('text')).toMatch(/\$ echo Lamp\s+ECHO LAMP/);
    },
  },
};
