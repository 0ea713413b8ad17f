import { historyOf } from '../editing/undo.js';
import { host } from '../host.js';
import { HTMLElementImpl } from '../html/element.js';
import { domException } from '../webidl/dom-exception.js';

const SELECTABLE_TYPES = ['', 'text', 'search', 'url', 'tel', 'password'];

/** What inputs and textareas share: a value with a selection in it, which the user can edit. */
export class TextControl extends HTMLElementImpl {
  declare private selection: { start: number; end: number; direction: string } | undefined;
  /** The value before the user's first edit since the last `change`. */
  declare private committed: string | undefined;
  declare private isChangeQueued: boolean | undefined;

  get value(): string {
    return host.controlValue(this.nodeId);
  }

  set value(value: string) {
    const before = this.value;
    host.setControlValue(this.nodeId, value);
    const after = this.value;
    if (after === before) return;
    this.selection = { start: after.length, end: after.length, direction: 'forward' };
    this.committed = undefined;
    historyOf(this.nodeDocument).forget(this);
  }

  get selectionStart(): number | null {
    return this.hasSelection ? this.selected().start : null;
  }

  set selectionStart(start: number | null) {
    const { end, direction } = this.selected();
    this.setSelectionRange(start ?? 0, Math.max(end, start ?? 0), direction);
  }

  get selectionEnd(): number | null {
    return this.hasSelection ? this.selected().end : null;
  }

  set selectionEnd(end: number | null) {
    const { start, direction } = this.selected();
    this.setSelectionRange(start, end ?? 0, direction);
  }

  get selectionDirection(): string | null {
    return this.hasSelection ? this.selected().direction : null;
  }

  set selectionDirection(direction: string | null) {
    const { start, end } = this.selected();
    this.setSelectionRange(start, end, direction ?? undefined);
  }

  select(): void {
    this.moveSelection(0, Number.POSITIVE_INFINITY);
  }

  setSelectionRange(start: number, end: number, direction?: string): void {
    this.requireSelection();
    this.moveSelection(start, end, direction);
  }

  /** https://html.spec.whatwg.org/#dom-textarea/input-setrangetext */
  setRangeText(text: string, givenStart?: number, givenEnd?: number, mode = 'preserve'): void {
    this.requireSelection();
    const { value } = this;
    const old = this.selected();
    if ((givenStart ?? 0) > (givenEnd ?? 0)) throw domException('IndexSizeError', 'The start is after the end.');
    const [start, end] = [Math.min(givenStart ?? old.start, value.length), Math.min(givenEnd ?? old.end, value.length)];
    host.setControlValue(this.nodeId, value.slice(0, start) + text + value.slice(end));
    const newEnd = start + text.length;
    const shift = (point: number, inside: number) =>
      point > end ? point + newEnd - end : point > start ? inside : point;
    if (mode === 'preserve') this.moveSelection(shift(old.start, start), shift(old.end, newEnd));
    else this.moveSelection(mode === 'end' ? newEnd : start, mode === 'start' ? start : newEnd);
  }

  selectAsUser(anchor: number, focus: number): void {
    if (anchor !== focus) {
      this.moveSelection(Math.min(anchor, focus), Math.max(anchor, focus), focus < anchor ? 'backward' : 'forward');
    } else {
      this.selection = { start: focus, end: focus, direction: 'forward' };
      this.selectionChanged();
    }
  }

  noteEdit(valueBefore: string): void {
    this.committed ??= valueBefore;
  }

  /** Fires `change` if the user's edits since the last one have changed the value. */
  commitEdit(): void {
    const { committed = this.value } = this;
    this.committed = undefined;
    if (committed !== this.value) this.fire('change', { bubbles: true });
  }

  resetControl(): void {
    host.resetControl(this.nodeId);
    this.committed = undefined;
  }

  /** https://html.spec.whatwg.org/#attr-fe-dirname */
  protected directionEntry(): [string, string][] {
    const name = this.attribute('dirname');
    return name ? [[name, this.matches(':dir(rtl)') ? 'rtl' : 'ltr']] : [];
  }

  protected forgetSelectionUnless(keeps: boolean): void {
    if (!keeps) this.selection = undefined;
  }

  protected get hasSelection(): boolean {
    return SELECTABLE_TYPES.includes(host.inputType(this.nodeId));
  }

  private requireSelection(): void {
    if (!this.hasSelection) throw domException('InvalidStateError', 'This type of input has no selection.');
  }

  selected(): { start: number; end: number; direction: string } {
    const { start = 0, end = 0, direction = 'forward' } = this.selection ?? {};
    const { length } = host.typedValue(this.nodeId);
    return { start: Math.min(start, length), end: Math.min(end, length), direction };
  }

  private moveSelection(start: number, end: number, direction?: string): void {
    const before = JSON.stringify(this.selected());
    this.selection = { start: Math.min(start, end), end, direction: direction === 'backward' ? direction : 'forward' };
    this.selection = this.selected();
    if (JSON.stringify(this.selection) === before) return;
    this.nodeDocument.defaultView?.queueTask(() => this.fire('select', { bubbles: true }));
    this.selectionChanged();
  }

  private selectionChanged(): void {
    const { nodeDocument, selection } = this;
    if (selection) host.noteFieldSelection(this.nodeId, selection.start, selection.end);
    if (this.isChangeQueued || !(this.hasListeners('selectionchange') || nodeDocument.hasListeners('selectionchange')))
      return;
    this.isChangeQueued = true;
    nodeDocument.defaultView?.queueTask(() => {
      this.isChangeQueued = false;
      this.fire('selectionchange', { bubbles: true });
    });
  }
}

export class HTMLTextAreaElementImpl extends TextControl {
  get type(): string {
    return 'textarea';
  }

  get defaultValue(): string {
    return host.textContent(this.nodeId);
  }

  set defaultValue(text: string) {
    this.textContent = text;
  }

  get textLength(): number {
    return this.value.length;
  }

  formEntries(name: string): [string, string][] {
    return name ? [[name, this.value], ...this.directionEntry()] : [];
  }
}
