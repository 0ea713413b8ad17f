import type { DocumentImpl } from '../dom/document.js';
import type { ElementImpl } from '../dom/element.js';
import { fireInput } from './editor.js';

const STEPS_KEPT = 200;
const TYPING = /^(insert(Text|Paragraph|LineBreak|CompositionText)|delete(Content|Word)(Back|For)ward)$/;

/** Takes an edit back, and gives what takes that back in turn. */
export type Reversal = () => Reversal;

interface Step {
  readonly element: ElementImpl;
  /** In the order in which they are run. */
  readonly reversals: Reversal[];
}

/** The edits of a document that the user can undo and redo. */
export class UndoHistory {
  readonly undo: Step[] = [];
  readonly redo: Step[] = [];
  /** Where the last keystroke left the caret. Typing that goes on from there is part of the same step. */
  private caret: string | undefined;

  add(element: ElementImpl, inputType: string, before: string, after: string, reversal: Reversal): void {
    const last = this.undo.at(-1);
    const isTyping = TYPING.test(inputType);
    const goesOn = this.caret === before || (this.caret !== undefined && inputType !== 'insertText');
    if (isTyping && goesOn && last?.element === element) last.reversals.unshift(reversal);
    else if (this.undo.push({ element, reversals: [reversal] }) > STEPS_KEPT) this.undo.shift();
    this.caret = isTyping ? after : undefined;
    this.redo.length = 0;
  }

  /** Whatever comes next is a step of its own. */
  close(): void {
    this.caret = undefined;
  }

  /** A script has replaced what the steps were about. */
  forget(element: ElementImpl): void {
    for (const steps of [this.undo, this.redo])
      steps.splice(0, steps.length, ...steps.filter((step) => step.element !== element));
  }

  go(way: 'undo' | 'redo'): boolean {
    const step = this[way].pop();
    if (!step) return false;
    this.close();
    const reversals = step.reversals.map((reversal) => reversal()).reverse();
    this[way === 'undo' ? 'redo' : 'undo'].push({ element: step.element, reversals });
    fireInput(step.element, { inputType: way === 'undo' ? 'historyUndo' : 'historyRedo' });
    return true;
  }
}

export const historyOf = (document: DocumentImpl): UndoHistory =>
  document.sameObject('undo history', () => new UndoHistory());
