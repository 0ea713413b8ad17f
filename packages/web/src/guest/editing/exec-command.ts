// https://w3c.github.io/editing/docs/execCommand/
import { DocumentImpl } from '../dom/document.js';
import type { ElementImpl } from '../dom/element.js';
import { TextControl } from '../forms/text-control.js';
import { host } from '../host.js';
import { focusedIn } from '../html/focus.js';
import { activationOf } from '../input/activation.js';
import { focusedTarget } from '../input/keyboard.js';
import { selectionOf } from '../selection/selection.js';
import { copy } from './clipboard.js';
import { ContentEditor, modeOf } from './content-editor.js';
import { ContextEditor } from './edit-context.js';
import { type Editor, editingHostOf, editorOf } from './editor.js';
import { historyOf } from './undo.js';
import { deleteBy, selectAll } from './user-edits.js';

/** The commands that edit, each with the `inputType` that it reports. */
const EDITS = new Map(
  `insertText insertParagraph insertLineBreak insertHTML: insertImage: insertHorizontalRule insertOrderedList
  insertUnorderedList delete:deleteContentBackward forwardDelete:deleteContentForward bold:formatBold italic:formatItalic
  underline:formatUnderline strikeThrough:formatStrikeThrough subscript:formatSubscript superscript:formatSuperscript
  foreColor: backColor: hiliteColor: fontName: fontSize:
  createLink:insertLink unlink: removeFormat:formatRemove formatBlock: indent:formatIndent outdent:formatOutdent
  justifyLeft:formatJustifyLeft justifyCenter:formatJustifyCenter justifyRight:formatJustifyRight justifyFull:formatJustifyFull`
    .split(/\s+/)
    .map((entry): [string, string] => {
      const [command, inputType = command] = entry.split(':');
      return [command.toLowerCase(), inputType];
    }),
);
const FOR_FIELDS = /^(insert(text|paragraph|linebreak|html)|(forward)?delete)$/;
const OTHERS = /^(undo|redo|copy|cut|selectall|unselect|stylewithcss|usecss|defaultparagraphseparator)$/;

/** Where an edit would go: the focused field, or the editable content that has the focus or the selection. */
function editorIn(document: DocumentImpl): Editor | undefined {
  const focused = document.defaultView && focusedIn(document.defaultView);
  const target =
    focused instanceof TextControl
      ? focused
      : (editingHostOf(selectionOf(document)?.anchorNode) ?? editingHostOf(focused));
  return target ? editorOf(target) : undefined;
}

function query(document: DocumentImpl, command: string): { state: boolean | 'mixed'; value: string } {
  const { usesCss, separator } = modeOf(document);
  const range = selectionOf(document)?.range;
  if (command === 'stylewithcss') return { state: usesCss, value: `${usesCss}` };
  if (command === 'defaultparagraphseparator') return { state: false, value: separator };
  const editor = editorIn(document);
  const root =
    editor instanceof ContentEditor
      ? editor.element
      : (range?.commonAncestorContainer.parentElement as ElementImpl | null);
  if (!range || !root?.isConnected) return { state: false, value: '' };
  const found = JSON.parse(host.queryEdit(root.nodeId, range.rangeId, command));
  const pending = editor instanceof ContentEditor ? editor.pendingFormats.get(command) : undefined;
  if (pending === undefined) return found;
  return pending === '' ? { state: !found.state, value: `${!found.state}` } : { state: false, value: pending };
}

/** @idl Document */
export class DocumentEditing extends DocumentImpl {
  execCommand(written: string, _showsUi: boolean, value: string): boolean {
    const command = written.toLowerCase();
    const window = this.defaultView;
    if (!window || !this.queryCommandEnabled(command)) return false;
    const editor = editorIn(this);
    const inputType = EDITS.get(command);
    const isOn = value.toLowerCase() !== 'false';
    if (editor && inputType !== undefined) {
      if (!command.endsWith('delete'))
        return editor.apply(command, value, { inputType, data: command === 'inserttext' ? value : null });
      deleteBy(editor, 'character', command === 'delete', inputType);
    } else if (command === 'undo' || command === 'redo') historyOf(this).go(command);
    else if (command === 'copy' || command === 'cut') copy(editor?.element ?? focusedTarget(window), editor, command);
    else if (command === 'selectall') selectAll(focusedTarget(window), editor);
    else if (command === 'unselect') selectionOf(this)?.removeAllRanges();
    else if (command.endsWith('css')) modeOf(this).usesCss = isOn === (command === 'stylewithcss');
    else if (/^(p|div)$/i.test(value)) modeOf(this).separator = value.toLowerCase();
    return true;
  }

  queryCommandSupported(command: string): boolean {
    return EDITS.has(command.toLowerCase()) || OTHERS.test(command.toLowerCase());
  }

  queryCommandEnabled(written: string): boolean {
    const command = written.toLowerCase();
    if (command === 'undo' || command === 'redo') return historyOf(this)[command].length > 0;
    if (command === 'copy' || command === 'cut') return !!this.defaultView && activationOf(this.defaultView).isActive;
    if (!EDITS.has(command)) return OTHERS.test(command);
    const editor = editorIn(this);
    if (!editor || editor.isReadOnly || editor instanceof ContextEditor) return false;
    return editor instanceof ContentEditor || FOR_FIELDS.test(command);
  }

  queryCommandState(command: string): boolean {
    return query(this, command.toLowerCase()).state === true;
  }

  queryCommandIndeterm(command: string): boolean {
    return query(this, command.toLowerCase()).state === 'mixed';
  }

  queryCommandValue(command: string): string {
    return query(this, command.toLowerCase()).value;
  }
}
