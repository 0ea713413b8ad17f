import { expect, test } from 'vitest';

const TYPES = `pointerover pointerdown pointerup pointermove pointerout pointercancel gotpointercapture
    lostpointercapture mouseover mousedown mouseup mousemove mouseout click dblclick auxclick contextmenu
    focus blur keydown keypress keyup beforeinput input change submit cancel`.split(/\s+/);

const LOG = `<script>log = []; for (const type of ${JSON.stringify(TYPES)}) addEventListener(type, (e) => e.target.id &&
  log.push(type + ':' + e.target.id + (e.isTrusted ? '' : '!') + (e.inputType ? '/' + e.inputType : '')), true)</script>`;

/** Each has a page, the calls, a value to read at the end, and the events and value that Chromium gave. */
const CASES = [
  [
    'a press on a range',
    '<input id=a type=range value=0>',
    [['click', '#a']],
    'a.value',
    `pointerover:a mouseover:a pointermove:a mousemove:a pointerdown:a mousedown:a input:a focus:a
    gotpointercapture:a pointerup:a mouseup:a change:a lostpointercapture:a click:a 50`,
  ],
  [
    'a click',
    '<input id=a><button id=b>B</button>',
    [
      ['click', '#a'],
      ['click', '#b'],
    ],
    '""',
    `pointerover:a mouseover:a pointermove:a mousemove:a pointerdown:a mousedown:a focus:a pointerup:a
    mouseup:a click:a pointerout:a pointerover:b mouseout:a mouseover:b pointermove:b mousemove:b
    pointerdown:b mousedown:b blur:a focus:b pointerup:b mouseup:b click:b`,
  ],
  [
    'a double and a right click',
    '<p id=a>A</p>',
    [
      ['click', '#a', { clickCount: 2 }],
      ['click', '#a', { button: 'right' }],
    ],
    '""',
    `pointerover:a mouseover:a pointermove:a mousemove:a pointerdown:a mousedown:a pointerup:a mouseup:a
    click:a pointerdown:a mousedown:a pointerup:a mouseup:a click:a dblclick:a pointermove:a mousemove:a
    pointerdown:a mousedown:a contextmenu:a pointerup:a mouseup:a auxclick:a`,
  ],
  [
    'a cancelled pointerdown',
    '<button id=a onpointerdown="event.preventDefault()">A</button>',
    [['click', '#a']],
    '""',
    `pointerover:a mouseover:a pointermove:a mousemove:a pointerdown:a pointerup:a click:a`,
  ],
  [
    'a label',
    '<label id=a for=b>A</label><input id=b type=checkbox>',
    [['click', '#a']],
    '""',
    `pointerover:a mouseover:a pointermove:a mousemove:a pointerdown:a mousedown:a pointerup:a mouseup:a
    click:a focus:b click:b input:b change:b`,
  ],
  [
    'pointer capture',
    '<p id=a onpointerdown="b.setPointerCapture(1)">A</p><p id=b>B</p>',
    [['click', '#a']],
    '""',
    `pointerover:a mouseover:a pointermove:a mousemove:a pointerdown:a mousedown:a pointerout:a pointerover:b
    gotpointercapture:b mouseout:a mouseover:b pointerup:b mouseup:b lostpointercapture:b click:b
    pointerout:b pointerover:a mouseout:b mouseover:a`,
  ],
  [
    'typing, deleting and Enter',
    '<form id=f onsubmit="return false"><input id=a><button id=b>B</button></form>',
    [
      ['focus', '#a'],
      ['press', 'x'],
      ['press', 'y'],
      ['press', 'Backspace'],
      ['press', 'Enter'],
    ],
    '""',
    `focus:a keydown:a keypress:a beforeinput:a/insertText input:a/insertText keyup:a keydown:a keypress:a
    beforeinput:a/insertText input:a/insertText keyup:a keydown:a beforeinput:a/deleteContentBackward
    input:a/deleteContentBackward keyup:a keydown:a keypress:a beforeinput:a/insertLineBreak change:a click:b
    submit:f keyup:a`,
  ],
  [
    'Tab order',
    '<input id=a><input id=x disabled><a id=b href=#>B</a><p id=c tabindex=1>C</p><input id=d type=radio name=r><input id=e type=radio name=r checked><input id=g>',
    [
      ['press', 'Tab'],
      ['press', 'Tab'],
      ['press', 'Tab'],
      ['press', 'Tab'],
      ['press', 'Shift+Tab'],
    ],
    '""',
    `focus:c keyup:c keydown:c blur:c focus:a keyup:a keydown:a blur:a focus:b keyup:b keydown:b blur:b
    focus:e keyup:e keydown:e keydown:e blur:e focus:b keyup:b keyup:b`,
  ],
  [
    'Space and Enter on a button',
    '<button id=a>A</button>',
    [
      ['focus', '#a'],
      ['press', 'Space'],
      ['press', 'Enter'],
    ],
    '""',
    `focus:a keydown:a keypress:a keyup:a click:a keydown:a keypress:a click:a keyup:a`,
  ],
  [
    'arrows on radios and a select',
    '<input id=a type=radio name=r><input id=b type=radio name=r><select id=s><option>1<option>2</select>',
    [
      ['focus', '#a'],
      ['press', 'ArrowDown'],
      ['focus', '#s'],
      ['press', 'ArrowDown'],
    ],
    '""',
    `focus:a keydown:a blur:a focus:b click:b input:b change:b keyup:b blur:b focus:s keydown:s input:s
    change:s keyup:s`,
  ],
  [
    'Escape on a dialog',
    '<button id=a onclick="d.showModal()">A</button><dialog id=d onclose="this.title = `closed`"><input id=b></dialog>',
    [
      ['focus', '#a'],
      ['press', 'Enter'],
      ['press', 'Escape'],
    ],
    // In Chromium `close` is a task that races with `keyup`, so it is kept out of the log.
    'd.title',
    `focus:a keydown:a keypress:a click:a blur:a focus:b keyup:b keydown:b cancel:d blur:b focus:a keyup:a closed`,
  ],
  [
    'editable content',
    '<div id=a contenteditable>one</div>',
    [
      ['focus', '#a'],
      ['press', 'End'],
      ['press', 'Enter'],
      ['press', 'x'],
      ['press', 'Home'],
      ['press', 'Backspace'],
      ['press', 'Control+a'],
      ['press', 'Delete'],
    ],
    'a.innerHTML',
    `focus:a keydown:a keyup:a keydown:a keypress:a beforeinput:a/insertParagraph input:a/insertParagraph
    keyup:a keydown:a keypress:a beforeinput:a/insertText input:a/insertText keyup:a keydown:a keyup:a
    keydown:a beforeinput:a/deleteContentBackward input:a/deleteContentBackward keyup:a keydown:a keydown:a
    keyup:a keyup:a keydown:a beforeinput:a/deleteContentForward input:a/deleteContentForward keyup:a <br>`,
  ],
  [
    'cut and paste',
    '<input id=a value="one two">',
    [
      ['focus', '#a'],
      ['press', 'End'],
      ['press', 'Control+Shift+ArrowLeft'],
      ['press', 'Control+x'],
      ['press', 'Home'],
      ['press', 'Control+v'],
    ],
    'a.value',
    `focus:a keydown:a keyup:a keydown:a keydown:a keydown:a keyup:a keyup:a keyup:a keydown:a keydown:a
    beforeinput:a/deleteByCut input:a/deleteByCut keyup:a keyup:a keydown:a keyup:a keydown:a keydown:a
    beforeinput:a/insertFromPaste input:a/insertFromPaste keyup:a keyup:a twoone`,
  ],
  [
    'digits in a date',
    '<input id=a type=date>',
    [
      ['focus', '#a'],
      ['press', '2'],
      ['press', '2'],
      ['press', '9'],
      ['press', '2'],
      ['press', '0'],
      ['press', '2'],
      ['press', '4'],
    ],
    'a.value',
    `focus:a keydown:a keypress:a keyup:a keydown:a keypress:a keyup:a keydown:a keypress:a keyup:a keydown:a
    keypress:a keyup:a keydown:a keypress:a input:a change:a keyup:a keydown:a keypress:a input:a change:a
    keyup:a keydown:a keypress:a input:a change:a keyup:a 2024-02-29`,
  ],
  [
    'arrows on a number and a range',
    '<input id=a type=number value=1><input id=b type=range>',
    [
      ['focus', '#a'],
      ['press', 'ArrowUp'],
      ['focus', '#b'],
      ['press', 'ArrowLeft'],
    ],
    'a.value + " " + b.value',
    `focus:a keydown:a beforeinput:a/insertText input:a change:a keyup:a blur:a focus:b keydown:b input:b
    change:b keyup:b 2 49`,
  ],
];

export function events({ open }) {
  test.each(CASES)('%s', async (_, html, calls, value, expected) => {
    const { page } = await open(html + LOG);
    for (const [method, ...args] of calls) await page[method](...args);
    expect((await page.evaluate(`log.join(' ') + ' ' + ${value}`)).trim()).toBe(expected.replace(/\s+/g, ' '));
  });
}
