import type { Caret, Unit } from '../../bridge/editing.js';
import type { ElementImpl } from '../dom/element.js';
import type { NodeImpl } from '../dom/node.js';
import { nodeOrNull } from '../dom/node-table.js';
import type { StaticRangeImpl } from '../dom/range.js';
import { TextControl } from '../forms/text-control.js';
import { host } from '../host.js';
import { ContentEditor } from './content-editor.js';
import { ContextEditor, editContextOf } from './edit-context.js';
import { FieldEditor } from './field-editor.js';

export interface Offsets {
  readonly anchor: number;
  readonly focus: number;
}

/** The members of an `input` event that say what was done. */
export interface InputDetails {
  readonly inputType: string;
  readonly data?: string | null;
  readonly isComposing?: boolean;
}

/** A field, editable content or an `EditContext`, as a string with a selection in it. */
export interface Editor {
  readonly element: ElementImpl;
  readonly text: string;
  readonly isReadOnly: boolean;
  readonly selection: Offsets;
  select(anchor: number, focus: number): void;
  step(caret: Caret, unit: Unit, isBack: boolean): Caret;
  /** What `getTargetRanges` gives for an edit of these offsets, or else of the selection. */
  targetRanges(offsets?: Offsets): StaticRangeImpl[];
  /** Runs one of `execCommand`'s commands on the selection, and tells the page. False if it has no such command. */
  apply(command: string, value: string, details: InputDetails): boolean;
}

const TYPED_INTO = ['', 'text', 'search', 'url', 'tel', 'email', 'password', 'number'];

export const editingHostOf = (node: NodeImpl | null | undefined): ElementImpl | null =>
  node?.nodeId && node.isConnected && node.nodeDocument.defaultView ? nodeOrNull(host.editingHost(node.nodeId)) : null;

export function editorOf(element: ElementImpl): Editor | undefined {
  if (element instanceof TextControl) {
    return TYPED_INTO.includes(host.inputType(element.nodeId)) ? new FieldEditor(element) : undefined;
  }
  const root = editingHostOf(element);
  const context = root && editContextOf(root);
  return root ? (context ? new ContextEditor(root, context) : new ContentEditor(root)) : undefined;
}

export function fireInput(element: ElementImpl, details: InputDetails): void {
  element.fire('input', { bubbles: true, composed: true, ...details }, 'InputEvent');
}
