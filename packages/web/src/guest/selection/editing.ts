// https://w3c.github.io/editing/docs/execCommand/, for the commands that enter and delete text.
import { DocumentImpl } from '../dom/document.js';
import { TextControl } from '../forms/text-control.js';
import { focusedIn } from '../html/focus.js';
import { editingHostOf } from '../input/content-editor.js';
import { selectForDeletion } from '../input/editing.js';
import { type Editor, editorOf } from '../input/editors.js';
import { selectionOf } from './selection.js';

interface Edit {
  readonly inputType: string;
  /** What it enters, if not the caller's value. */
  readonly text?: string;
  /** How far a caret reaches to delete. */
  readonly reach?: number;
}

const EDITS = new Map<string, Edit>([
  ['inserttext', { inputType: 'insertText' }],
  ['inserthtml', { inputType: '' }],
  ['insertlinebreak', { inputType: 'insertLineBreak', text: '\n' }],
  ['insertparagraph', { inputType: 'insertParagraph', text: '\n' }],
  ['delete', { inputType: 'deleteContentBackward', text: '', reach: -1 }],
  ['forwarddelete', { inputType: 'deleteContentForward', text: '', reach: 1 }],
]);

/** Where an edit would go: the focused field, or the editable content that has the focus or the selection. */
function editorIn(document: DocumentImpl): Editor | undefined {
  const focused = document.defaultView && focusedIn(document.defaultView);
  const target =
    focused instanceof TextControl
      ? focused
      : (editingHostOf(focused) ?? editingHostOf(selectionOf(document)?.anchorNode));
  const editor = target ? editorOf(target) : undefined;
  return editor?.isReadOnly ? undefined : editor;
}

/** @idl Document */
export class DocumentEditing extends DocumentImpl {
  execCommand(command: string, _showsUi: boolean, value: string): boolean {
    const editor = editorIn(this);
    const selection = selectionOf(this);
    const edit = EDITS.get(command.toLowerCase());
    if (!selection || !this.queryCommandEnabled(command)) return false;
    if (!edit || !editor) {
      if (editor?.element instanceof TextControl) editor.element.select();
      else selection.selectAllChildren(editor?.element ?? this.documentElement ?? this);
    } else if (!edit.reach || selectForDeletion(editor, 'character', edit.reach)) {
      editor.replace(edit.inputType, edit.text ?? value);
    }
    return true;
  }

  queryCommandSupported(command: string): boolean {
    return EDITS.has(command.toLowerCase()) || command.toLowerCase() === 'selectall';
  }

  queryCommandEnabled(command: string): boolean {
    return EDITS.has(command.toLowerCase()) ? editorIn(this) !== undefined : this.queryCommandSupported(command);
  }

  // No supported command has a state or a value.

  queryCommandState(): boolean {
    return false;
  }

  queryCommandIndeterm(): boolean {
    return false;
  }

  queryCommandValue(): string {
    return '';
  }
}
