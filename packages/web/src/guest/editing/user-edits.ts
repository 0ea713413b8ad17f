// What keys and editing commands do in a field or in editable content.
import type { Caret, Unit } from '../../bridge/editing.js';
import { Modifier } from '../../bridge/input.js';
import type { ElementImpl } from '../dom/element.js';
import { nodeOrNull } from '../dom/node-table.js';
import { TextControl } from '../forms/text-control.js';
import { host } from '../host.js';
import { fireAsUser } from '../input/events.js';
import { selectionOf } from '../selection/selection.js';
import { copy, paste, pastedData } from './clipboard.js';
import { ContextEditor } from './edit-context.js';
import { type Editor, editorOf, type InputDetails, type Offsets } from './editor.js';
import { historyOf } from './undo.js';

const DIRECTIONS: Record<string, [Unit, isBack: boolean] | undefined> = {
  Left: ['character', true],
  Right: ['character', false],
  Backward: ['character', true],
  Forward: ['character', false],
  Up: ['line', true],
  Down: ['line', false],
  WordLeft: ['word', true],
  WordRight: ['word', false],
  WordBackward: ['word', true],
  WordForward: ['word', false],
  ToBeginningOfLine: ['lineboundary', true],
  ToEndOfLine: ['lineboundary', false],
  ToBeginningOfParagraph: ['paragraphboundary', true],
  ToEndOfParagraph: ['paragraphboundary', false],
  ToBeginningOfDocument: ['documentboundary', true],
  ToEndOfDocument: ['documentboundary', false],
};

/** The command of each key on Linux: alone, with Control, and where Shift changes those. */
const BINDINGS: Record<string, [plain: string, control: string, shift?: string, controlShift?: string] | undefined> = {
  ArrowLeft: ['moveLeft', 'moveWordLeft'],
  ArrowRight: ['moveRight', 'moveWordRight'],
  ArrowUp: ['moveUp', 'moveToBeginningOfParagraph'],
  ArrowDown: ['moveDown', 'moveToEndOfParagraph'],
  Home: ['moveToBeginningOfLine', 'moveToBeginningOfDocument'],
  End: ['moveToEndOfLine', 'moveToEndOfDocument'],
  Backspace: ['deleteBackward', 'deleteWordBackward', undefined, 'deleteToBeginningOfLine'],
  Delete: ['deleteForward', 'deleteWordForward', 'cut', 'deleteToEndOfLine'],
  Insert: ['', 'copy', 'paste'],
  a: ['', 'selectAll'],
  b: ['', 'toggleBold', '', ''],
  i: ['', 'toggleItalic', '', ''],
  u: ['', 'toggleUnderline', '', ''],
  c: ['', 'copy'],
  x: ['', 'cut'],
  v: ['', 'paste', '', 'pasteAndMatchStyle'],
  y: ['', 'redo'],
  z: ['', 'undo', '', 'redo'],
};

export function commandOfKey(key: string, modifiers: number): string {
  if (modifiers & (Modifier.Alt | Modifier.Meta)) return '';
  const binding = BINDINGS[key.length === 1 ? key.toLowerCase() : key] ?? [];
  const column = modifiers & Modifier.Control ? 1 : 0;
  const command = binding[column] ?? '';
  if (!(modifiers & Modifier.Shift)) return command;
  return binding[column + 2] ?? (command.startsWith('move') ? `${command}AndModifySelection` : command);
}

/** Fires `beforeinput`, and says whether the edit may go on. */
export function announce(editor: Editor, fields: InputDetails & Record<string, unknown>, offsets?: Offsets): boolean {
  if (editor.isReadOnly) return false;
  const targetRanges = editor.targetRanges(offsets);
  return (
    fireAsUser(editor.element, 'InputEvent', 'beforeinput', { view: null, targetRanges, ...fields }) &&
    editor.element.isConnected
  );
}

/** Enters text where an element's caret is. False if the element takes none. */
export function enterText(target: ElementImpl, text: string, inputType = 'insertText'): boolean {
  const editor = editorOf(target);
  if (!editor) return false;
  const details = { inputType, data: inputType === 'insertText' ? text : null };
  const isAllowed =
    announce(editor, details) &&
    (editor instanceof ContextEditor || fireAsUser(target, 'TextEvent', 'textInput', { data: text }));
  if (isAllowed && target.isConnected) editor.apply(inputType.toLowerCase(), text, details);
  return true;
}

/** Enter, where it makes a new line. */
export function enterLineBreak(target: ElementImpl, isSoft: boolean): boolean {
  const isPlain = target instanceof TextControl || target.attribute('contenteditable') === 'plaintext-only';
  return enterText(target, '\n', isSoft || isPlain ? 'insertLineBreak' : 'insertParagraph');
}

/** What a deletion takes: the selection, or else as far as the caret reaches. */
function reachOf(editor: Editor, unit: Unit, isBack: boolean): Offsets {
  const { anchor, focus } = editor.selection;
  return { anchor, focus: anchor === focus ? editor.step({ at: focus }, unit, isBack).at : focus };
}

export function deleteBy(editor: Editor, unit: Unit, isBack: boolean, inputType: string): void {
  const { anchor, focus } = reachOf(editor, unit, isBack);
  if (anchor === focus) return;
  editor.select(anchor, focus);
  editor.apply('delete', '', { inputType });
}

export function moveCaret(editor: Editor, unit: Unit, isBack: boolean, extends_: boolean): void {
  const { anchor, focus } = editor.selection;
  const { nodeDocument } = editor.element;
  const last = editor.element.sameObject('caret', (): { caret?: Caret } => ({}));
  const from = extends_ || anchor === focus || unit === 'word' ? focus : Math[isBack ? 'min' : 'max'](anchor, focus);
  const collapses = !extends_ && anchor !== focus && unit === 'character';
  last.caret = collapses
    ? { at: from }
    : editor.step(last.caret?.at === from ? last.caret : { at: from }, unit, isBack);
  const { at } = last.caret;
  historyOf(nodeDocument).close();
  editor.select(extends_ ? anchor : at, at);
}

export function selectAll(target: ElementImpl, editor: Editor | undefined): void {
  const { nodeDocument } = target;
  if (editor) editor.select(0, editor.text.length);
  else selectionOf(nodeDocument)?.selectAllChildren(nodeOrNull(host.body(nodeDocument.nodeId)) ?? nodeDocument);
}

/** Runs one of Chromium's editing commands. False if it means nothing here. */
export function runCommand(target: ElementImpl, name: string): boolean {
  const command = name.charAt(0).toLowerCase() + name.slice(1);
  const editor = editorOf(target);
  const [, verb, way, extends_] = /^(move|delete|toggle)(\w+?)(AndModifySelection)?$/.exec(command) ?? [];
  const [unit, isBack = false] = DIRECTIONS[way] ?? [];
  if (command === 'copy' || command === 'cut') copy(target, editor, command);
  else if (command.startsWith('paste')) paste(target, pastedData(command !== 'paste'));
  else if (command === 'selectAll') selectAll(target, editor);
  else if (command === 'undo' || command === 'redo') {
    const history = historyOf(target.nodeDocument);
    const undone = history[command].at(-1)?.element;
    const inputType = command === 'undo' ? 'historyUndo' : 'historyRedo';
    if (undone && fireAsUser(editor?.element ?? undone, 'InputEvent', 'beforeinput', { inputType, view: null }))
      history.go(command);
  } else if (editor && verb === 'toggle' && !(target instanceof TextControl)) {
    if (announce(editor, { inputType: `format${way}` }))
      editor.apply(way.toLowerCase(), '', { inputType: `format${way}` });
  } else if (!editor || !unit) return false;
  else if (verb === 'move') {
    if (!(editor instanceof ContextEditor)) moveCaret(editor, unit, isBack, !!extends_);
  } else {
    const { anchor, focus } = editor.selection;
    const what = unit === 'character' || anchor !== focus ? 'Content' : unit === 'word' ? 'Word' : 'SoftLine';
    const inputType = `delete${what}${isBack ? 'Backward' : 'Forward'}`;
    if (announce(editor, { inputType }, reachOf(editor, unit, isBack))) deleteBy(editor, unit, isBack, inputType);
  }
  return true;
}
