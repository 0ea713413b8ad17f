import type { ElementImpl } from '../dom/element.js';
import { TextControl } from '../forms/text-control.js';
import { host } from '../host.js';
import { ContentEditor, editingHostOf } from './content-editor.js';

/** A text control or editable content, as a string with a selection in it. */
export interface Editor {
  readonly element: ElementImpl;
  readonly text: string;
  readonly isReadOnly: boolean;
  readonly selection: { readonly anchor: number; readonly focus: number };
  /** The offset just after the text of an element inside. */
  endOf(inner: ElementImpl): number;
  select(anchor: number, focus: number): void;
  /** Replaces the selection, and fires `input`. */
  replace(inputType: string, text: string): void;
}

const TYPED_INTO = ['', 'text', 'search', 'url', 'tel', 'email', 'password', 'number'];

function controlEditor(element: TextControl): Editor {
  return {
    element,
    get text() {
      return host.typedValue(element.nodeId);
    },
    get isReadOnly() {
      return !element.matches(':read-write');
    },
    get selection() {
      const { start, end, direction } = element.selected();
      return direction === 'backward' ? { anchor: end, focus: start } : { anchor: start, focus: end };
    },
    endOf() {
      return this.text.length;
    },
    select: (anchor, focus) => element.selectAsUser(anchor, focus),
    replace: (inputType, text) => element.edit(inputType, text),
  };
}

export function editorOf(element: ElementImpl): Editor | undefined {
  if (element instanceof TextControl) {
    return TYPED_INTO.includes(host.inputType(element.nodeId)) ? controlEditor(element) : undefined;
  }
  const root = editingHostOf(element);
  return root ? new ContentEditor(root) : undefined;
}
