import type { Caret, Unit } from '../../bridge/editing.js';
import type { TextControl } from '../forms/text-control.js';
import { host } from '../host.js';
import { type Editor, fireInput, type InputDetails, type Offsets } from './editor.js';
import { historyOf, type Reversal } from './undo.js';

const BREAKS = /^insert(linebreak|paragraph)$/;

/** Edits the value of an input or a textarea. */
export class FieldEditor implements Editor {
  constructor(readonly element: TextControl) {}

  get text(): string {
    return host.typedValue(this.element.nodeId);
  }

  get isReadOnly(): boolean {
    return !this.element.matches(':read-write');
  }

  get selection(): Offsets {
    const { start, end, direction } = this.element.selected();
    return direction === 'backward' ? { anchor: end, focus: start } : { anchor: start, focus: end };
  }

  select(anchor: number, focus: number): void {
    this.element.selectAsUser(anchor, focus);
  }

  step(caret: Caret, unit: Unit, isBack: boolean): Caret {
    return JSON.parse(host.stepCaret(this.element.nodeId, JSON.stringify(caret), unit, isBack));
  }

  targetRanges(): [] {
    return [];
  }

  apply(command: string, value: string, details: InputDetails): boolean {
    if (!BREAKS.test(command) && !/^(inserttext|inserthtml|delete)$/.test(command)) return false;
    const { element, text: old } = this;
    const { start, end } = element.selected();
    const typed = BREAKS.test(command) ? '\n' : command === 'delete' ? '' : value.replace(/\r\n?/g, '\n');
    const isNumber = host.inputType(element.nodeId) === 'number';
    const limit = isNumber || details.isComposing ? -1 : Number.parseInt(element.attribute('maxlength') ?? '', 10);
    const room = limit >= 0 ? Math.max(0, limit - old.length + end - start) : undefined;
    const line = isNumber ? typed.replace(/[^\d.eE+-]/g, '') : typed.replace(/\n+/g, ' ');
    const text = (element.localName === 'input' ? line : typed).slice(0, room);
    if (text === '' && (start === end || (isNumber && typed !== ''))) return true;
    const caret = start + text.length;
    const reversal = this.replace(start, end, text, { anchor: caret, focus: caret });
    historyOf(element.nodeDocument).add(element, details.inputType, `${start} ${end}`, `${caret} ${caret}`, reversal);
    fireInput(element, {
      ...details,
      data: /^insert(Text|FromPaste|CompositionText)/.test(details.inputType) ? text : null,
    });
    return true;
  }

  private replace(start: number, end: number, text: string, { anchor, focus }: Offsets): Reversal {
    const { element, text: old, selection } = this;
    const replaced = old.slice(start, end);
    element.noteEdit(element.value);
    host.setTypedValue(element.nodeId, old.slice(0, start) + text + old.slice(end));
    this.select(anchor, focus);
    return () => this.replace(start, start + text.length, replaced, selection);
  }
}
