// https://w3c.github.io/uievents/#events-compositionevents: text that an input method builds up before it is committed.
import type { ElementImpl } from '../dom/element.js';
import { fireAsUser } from '../input/events.js';
import { ContextEditor } from './edit-context.js';
import { type Editor, editorOf } from './editor.js';
import { announce } from './user-edits.js';

interface Composition {
  readonly start: number;
  text: string;
}

const slotOf = (target: ElementImpl) =>
  target.sameObject('composition', () => ({ current: null as Composition | null }));

export const isComposing = (target: ElementImpl): boolean => slotOf(target).current !== null;

function tell(editor: Editor, type: string, data: string): boolean {
  if (!(editor instanceof ContextEditor)) return fireAsUser(editor.element, 'CompositionEvent', type, { data });
  return type === 'compositionupdate' || editor.context.fire(type, { data }, 'CompositionEvent');
}

/** Replaces the text that is being composed. Committing it, or emptying it, ends the composition. */
export function compose(target: ElementImpl, text: string, commits: boolean, caret = text.length): void {
  const editor = editorOf(target);
  const slot = slotOf(target);
  if (!editor || editor.isReadOnly || (!slot.current && text === '')) return;
  if (!slot.current) {
    if (!tell(editor, 'compositionstart', editor.text.substring(editor.selection.anchor, editor.selection.focus)))
      return;
    slot.current = { start: Math.min(editor.selection.anchor, editor.selection.focus), text: '' };
  } else editor.select(slot.current.start, slot.current.start + slot.current.text.length);
  const { current } = slot;
  const details = { inputType: 'insertCompositionText', data: text, isComposing: true };
  tell(editor, 'compositionupdate', text);
  if (!(editor instanceof ContextEditor)) {
    announce(editor, { ...details, cancelable: false });
    if (commits) fireAsUser(target, 'TextEvent', 'textInput', { data: text });
  }
  current.text = text;
  if (!target.isConnected) return;
  editor.apply('inserttext', text, details);
  if (commits || text === '') endComposition(target);
  else if (caret < text.length) editor.select(current.start + caret, current.start + caret);
}

/** Keeps what has been composed so far, as when the focus leaves. */
export function endComposition(target: ElementImpl): void {
  const slot = slotOf(target);
  const { current } = slot;
  const editor = current && editorOf(target);
  slot.current = null;
  if (editor) tell(editor, 'compositionend', current.text);
}
