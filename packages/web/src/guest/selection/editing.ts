// https://w3c.github.io/editing/docs/execCommand/, for the commands that enter and delete text.
import { TextImpl } from '../dom/character-data.js';
import { DocumentImpl } from '../dom/document.js';
import type { ElementImpl } from '../dom/element.js';
import type { NodeImpl } from '../dom/node.js';
import type { RangeImpl } from '../dom/range.js';
import { TextControl } from '../forms/text-control.js';
import { host } from '../host.js';
import { focusedIn } from '../html/focus.js';
import { type SelectionImpl, selectionOf } from './selection.js';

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
  ['delete', { inputType: 'deleteContentBackward', text: '', reach: -1 }],
  ['forwarddelete', { inputType: 'deleteContentForward', text: '', reach: 1 }],
]);

function editingHostOf(node: NodeImpl | null | undefined): ElementImpl | null {
  let found: ElementImpl | null = null;
  for (
    let each = node?.nodeType === 1 ? node : node?.parentElement;
    each && host.isContentEditable(each.nodeId);
    each = each.parentElement
  ) {
    found = each as ElementImpl;
  }
  return found;
}

/** Where an edit would go: the focused field, or the editable content that has the focus or the selection. */
function targetOf(document: DocumentImpl): ElementImpl | null {
  const focused = document.defaultView && focusedIn(document.defaultView);
  if (focused instanceof TextControl) return focused.matches(':read-write') ? focused : null;
  return editingHostOf(focused) ?? editingHostOf(selectionOf(document)?.anchorNode);
}

/** Focus puts the caret before the first thing that an editable element shows. */
function caretIn(root: ElementImpl, selection: SelectionImpl): RangeImpl {
  if (!root.contains(selection.anchorNode)) {
    let first: NodeImpl = root;
    while (first.firstChild && !/^(BR|IMG|HR|INPUT)$/.test(first.firstChild.nodeName)) first = first.firstChild;
    selection.collapse(first, 0);
  }
  return selection.getRangeAt(0);
}

function editContent(root: ElementImpl, selection: SelectionImpl, { inputType, reach = 0 }: Edit, value: string): void {
  const document = root.nodeDocument;
  const range = caretIn(root, selection);
  if (range.collapsed && range.startContainer instanceof TextImpl) {
    const { startContainer: text, startOffset: offset } = range;
    range[reach < 0 ? 'setStart' : 'setEnd'](text, Math.min(Math.max(offset + reach, 0), text.length));
  }
  const { startContainer: container, startOffset: offset } = range;
  range.deleteContents();
  if (container instanceof TextImpl && (inputType === 'insertText' || value === '')) {
    container.insertData(offset, value);
    selection.collapse(container, offset + value.length);
  } else if (value !== '') {
    // A lone line break only keeps an empty block open.
    const placeholder =
      container.childNodes.length === 1 && container.firstChild?.nodeName === 'BR' && container.firstChild;
    const lineBreak = inputType === 'insertLineBreak' && document.createElement('br');
    const added = lineBreak || (inputType ? document.createTextNode(value) : range.createContextualFragment(value));
    range.insertNode(added);
    if (placeholder && !lineBreak) host.remove(placeholder.nodeId);
    if (added instanceof TextImpl) selection.collapse(added, added.length);
    else selection.collapseToEnd();
  }
  root.fire(
    'input',
    { bubbles: true, composed: true, inputType, data: inputType === 'insertText' ? value : null },
    'InputEvent',
  );
}

/** @idl Document */
export class DocumentEditing extends DocumentImpl {
  execCommand(command: string, _showsUi: boolean, value: string): boolean {
    const target = targetOf(this);
    const selection = selectionOf(this);
    const edit = EDITS.get(command.toLowerCase());
    if (!selection || !this.queryCommandEnabled(command)) return false;
    if (target instanceof TextControl) {
      if (edit) target.edit(edit.inputType, edit.text ?? value, edit.reach);
      else target.select();
    } else if (edit && target) editContent(target, selection, edit, edit.text ?? value);
    else selection.selectAllChildren(target ?? this.documentElement ?? this);
    return true;
  }

  queryCommandSupported(command: string): boolean {
    return EDITS.has(command.toLowerCase()) || command.toLowerCase() === 'selectall';
  }

  queryCommandEnabled(command: string): boolean {
    return EDITS.has(command.toLowerCase()) ? targetOf(this) !== null : this.queryCommandSupported(command);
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
