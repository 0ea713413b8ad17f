import { UNITS } from '../../bridge/editing.js';
import type { ElementImpl } from '../dom/element.js';
import { ContentEditor } from '../editing/content-editor.js';
import { editingHostOf, editorOf } from '../editing/editor.js';
import { moveCaret } from '../editing/user-edits.js';
import { TextControl } from '../forms/text-control.js';
import { focusedIn } from '../html/focus.js';
import { SelectionImpl } from './selection.js';

/** @idl Selection */
export class SelectionModifying extends SelectionImpl {
  /** https://w3c.github.io/selection-api/#dom-selection-modify. A sentence is taken for its paragraph. */
  modify(alter = '', direction = '', granularity = ''): void {
    const unit = UNITS.find((each) => each === granularity.toLowerCase().replace('sentence', 'paragraph'));
    const isBack = /^(backward|left)$/i.test(direction);
    if (!unit || !/^(move|extend)$/i.test(alter) || (!isBack && !/^(forward|right)$/i.test(direction))) return;
    const focused = this.document.defaultView && focusedIn(this.document.defaultView);
    const root =
      editingHostOf(this.focusNode) ?? (this.focusNode?.getRootNode({ composed: false }) as ElementImpl | undefined);
    const editor = focused instanceof TextControl ? editorOf(focused) : root && new ContentEditor(root);
    if (editor) moveCaret(editor, unit, isBack, alter.toLowerCase() === 'extend');
  }
}
