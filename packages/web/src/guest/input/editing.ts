// What keys and editing commands do in a text control or in editable content.
import { Modifier } from '../../bridge/input.js';
import type { ElementImpl } from '../dom/element.js';
import { TextControl } from '../forms/text-control.js';
import { host } from '../host.js';
import { DataTransferImpl } from '../html/data-transfer.js';
import { selectionOf } from '../selection/selection.js';
import { type Editor, editorOf } from './editors.js';
import { fireAsUser } from './events.js';
import { step, type Unit } from './text-steps.js';

const DIRECTIONS: Record<string, [Unit, number] | undefined> = {
  Left: ['character', -1],
  Right: ['character', 1],
  Backward: ['character', -1],
  Forward: ['character', 1],
  Up: ['line', -1],
  Down: ['line', 1],
  WordLeft: ['word', -1],
  WordRight: ['word', 1],
  WordBackward: ['word', -1],
  WordForward: ['word', 1],
  ToBeginningOfLine: ['lineBoundary', -1],
  ToEndOfLine: ['lineBoundary', 1],
  ToBeginningOfDocument: ['document', -1],
  ToEndOfDocument: ['document', 1],
};

/** The command of each key on Linux, alone and with Control. */
const BINDINGS: Record<string, [plain: string, withControl: string] | undefined> = {
  ArrowLeft: ['moveLeft', 'moveWordLeft'],
  ArrowRight: ['moveRight', 'moveWordRight'],
  ArrowUp: ['moveUp', 'moveUp'],
  ArrowDown: ['moveDown', 'moveDown'],
  Home: ['moveToBeginningOfLine', 'moveToBeginningOfDocument'],
  End: ['moveToEndOfLine', 'moveToEndOfDocument'],
  Backspace: ['deleteBackward', 'deleteWordBackward'],
  Delete: ['deleteForward', 'deleteWordForward'],
  a: ['', 'selectAll'],
  c: ['', 'copy'],
  x: ['', 'cut'],
  v: ['', 'paste'],
};

export function commandOfKey(key: string, modifiers: number): string {
  if (modifiers & (Modifier.Alt | Modifier.Meta)) return '';
  const command = BINDINGS[key.length === 1 ? key.toLowerCase() : key]?.[modifiers & Modifier.Control ? 1 : 0] ?? '';
  return modifiers & Modifier.Shift && command.startsWith('move') ? `${command}AndModifySelection` : command;
}

const selectedText = ({ text, selection: { anchor, focus } }: Editor) => text.substring(anchor, focus);

function announce({ element }: Editor, inputType: string, data: string | null): boolean {
  return fireAsUser(element, 'InputEvent', 'beforeinput', { inputType, data, view: null });
}

/** Enters text where an element's caret is. False if the element takes none. */
export function enterText(target: ElementImpl, text: string, inputType = 'insertText'): boolean {
  const editor = editorOf(target);
  if (!editor) return false;
  const isBreak = inputType === 'insertLineBreak' || inputType === 'insertParagraph';
  if (editor.isReadOnly || !announce(editor, inputType, isBreak ? null : text)) return true;
  if (!fireAsUser(target, 'TextEvent', 'textInput', { data: text })) return true;
  const accepted = host.inputType(target.nodeId) === 'number' ? text.replace(/[^\d.eE+-]/g, '') : text;
  if (accepted !== '' || text === '') editor.replace(inputType, accepted);
  return true;
}

/** Enter, where it makes a new line. */
export function enterLineBreak(target: ElementImpl, isSoft: boolean): boolean {
  return enterText(target, '\n', isSoft || target instanceof TextControl ? 'insertLineBreak' : 'insertParagraph');
}

/** Selects what a deletion would take, if nothing is selected. False if that is nothing. */
export function selectForDeletion(editor: Editor, unit: Unit, direction: number): boolean {
  const { anchor, focus } = editor.selection;
  const reached = anchor === focus ? step(editor.text, focus, unit, direction) : focus;
  if (anchor === focus) editor.select(anchor, reached);
  return anchor !== reached;
}

function useClipboard(target: ElementImpl, editor: Editor | undefined, command: string): void {
  const clipboardData = new DataTransferImpl();
  if (command === 'paste') {
    for (const [type, bytes] of JSON.parse(host.pastedContents()) as string[][]) {
      if (type.startsWith('text/')) clipboardData.setData(type, host.decodeUtf8(host.encodeLatin1(bytes)));
    }
  }
  const proceeds = fireAsUser(target, 'ClipboardEvent', command, { clipboardData });
  const window = target.nodeDocument.defaultView;
  if (command === 'paste') {
    const text = `${clipboardData.getData('text')}`;
    if (proceeds && text) enterText(target, text, 'insertFromPaste');
    return;
  }
  const text = editor ? selectedText(editor) : `${selectionOf(target.nodeDocument)}`;
  if (!window || (proceeds && (text === '' || host.inputType(target.nodeId) === 'password'))) return;
  if (proceeds) clipboardData.setData('text', text);
  const contents = clipboardData.types.map((type) => [
    type,
    host.decodeLatin1(host.encodeUtf8(`${clipboardData.getData(type)}`)),
  ]);
  host.writeClipboard(window.id, JSON.stringify(contents));
  if (proceeds && command === 'cut' && editor && !editor.isReadOnly && announce(editor, 'deleteByCut', null)) {
    editor.replace('deleteByCut', '');
  }
}

/** Runs one of Chromium's editing commands. False if it means nothing here. */
export function runCommand(target: ElementImpl, name: string): boolean {
  const command = name.charAt(0).toLowerCase() + name.slice(1);
  const editor = editorOf(target);
  if (command === 'copy' || command === 'cut' || command === 'paste') useClipboard(target, editor, command);
  else if (command === 'selectAll') {
    const { nodeDocument } = target;
    if (editor) editor.select(0, editor.text.length);
    else selectionOf(nodeDocument)?.selectAllChildren(nodeDocument.documentElement ?? nodeDocument);
  } else {
    const [, verb, way, extends_] = /^(move|delete)(\w+?)(AndModifySelection)?$/.exec(command) ?? [];
    const [unit, direction] = DIRECTIONS[way] ?? [];
    if (!editor || !unit || !direction) return false;
    if (verb === 'move') {
      const { anchor, focus } = editor.selection;
      const collapses = !extends_ && anchor !== focus && unit === 'character';
      const to = collapses
        ? Math[direction < 0 ? 'min' : 'max'](anchor, focus)
        : step(editor.text, focus, unit, direction);
      editor.select(extends_ ? anchor : to, to);
    } else {
      const what = unit === 'word' ? 'Word' : unit === 'character' ? 'Content' : 'SoftLine';
      const inputType = `delete${what}${direction < 0 ? 'Backward' : 'Forward'}`;
      if (!editor.isReadOnly && announce(editor, inputType, null) && selectForDeletion(editor, unit, direction)) {
        editor.replace(inputType, '');
      }
    }
  }
  return true;
}
