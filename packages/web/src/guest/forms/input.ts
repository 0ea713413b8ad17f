import type { Activatable } from '../dom/dispatch.js';
import type { ElementImpl } from '../dom/element.js';
import { FileImpl, FileListImpl } from '../file/blob.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { activateButton } from './button.js';
import { type Control, fireInputAndChange } from './control.js';
import type { FormEntry } from './form-data.js';
import { TextControl } from './text-control.js';

const DATE_TYPES = ['date', 'month', 'week', 'time'];

export class HTMLInputElementImpl extends TextControl implements Activatable, Control {
  declare private chosenFiles: FileListImpl | undefined;

  get type(): string {
    return host.inputType(this.nodeId);
  }

  set type(type: string) {
    this.forgetSelectionUnless(this.hasSelection);
    this.setOrRemove('type', type);
  }

  override get value(): string {
    const file = this.chosenFiles && this.files?.item(0);
    return file ? `C:\\fakepath\\${file.name}` : super.value;
  }

  override set value(value: string) {
    if (this.type !== 'file') super.value = value;
    else if (value === '') this.files = new FileListImpl();
    else throw domException('InvalidStateError', "A file input's value can only be cleared.");
  }

  get checked(): boolean {
    return host.isChecked(this.nodeId);
  }

  set checked(on: boolean) {
    host.setChecked(this.nodeId, on);
  }

  get indeterminate(): boolean {
    return host.hasState(this.nodeId, 'Indeterminate');
  }

  set indeterminate(on: boolean) {
    host.setState(this.nodeId, 'Indeterminate', on);
  }

  get files(): FileListImpl | null {
    if (this.type !== 'file') return null;
    this.chosenFiles ??= new FileListImpl();
    return this.chosenFiles;
  }

  set files(files: FileListImpl | null) {
    if (!files || this.type !== 'file') return;
    this.chosenFiles = files;
    host.setFileNames(
      this.nodeId,
      JSON.stringify(Array.from({ length: files.length }, (_, at) => files.item(at)?.name)),
    );
  }

  get list(): ElementImpl | null {
    const list = this.referencedElement('list');
    return list?.localName === 'datalist' ? list : null;
  }

  get valueAsNumber(): number {
    return host.valueAsNumber(this.nodeId);
  }

  set valueAsNumber(value: number) {
    if (Math.abs(value) === Number.POSITIVE_INFINITY) throw new TypeError('The value is infinite.');
    host.setValueAsNumber(this.nodeId, value);
  }

  get valueAsDate(): Date | null {
    const { type, valueAsNumber } = this;
    if (!DATE_TYPES.includes(type) || Number.isNaN(valueAsNumber)) return null;
    return new Date(type === 'month' ? Date.UTC(1970, valueAsNumber) : valueAsNumber);
  }

  set valueAsDate(given: Date | null) {
    if (!DATE_TYPES.includes(this.type)) throw domException('InvalidStateError', 'This type of input has no date.');
    const date = new Date(given ? Date.prototype.getTime.call(given) : Number.NaN);
    this.valueAsNumber =
      this.type === 'month' ? (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth() : date.getTime();
  }

  stepUp(count: number): void {
    host.stepInput(this.nodeId, count);
  }

  stepDown(count: number): void {
    host.stepInput(this.nodeId, -count);
  }

  /** Only the file chooser is heard of outside the page; the other pickers would merely be painted. */
  showPicker(): void {
    if (host.isDisabled(this.nodeId)) throw domException('InvalidStateError', 'The input is disabled.');
    if (this.type === 'file') host.chooseFiles(this.nodeId);
  }

  formEntries(name: string, submitter: ElementImpl | null): FormEntry[] {
    const { type, value } = this;
    if (type === 'image')
      return submitter === this ? ['x', 'y'].map((axis) => [name ? `${name}.${axis}` : axis, '0']) : [];
    if (!name || type === 'reset' || type === 'button') return [];
    if (type === 'submit') return submitter === this ? [[name, this.attribute('value') ?? 'Submit']] : [];
    if (type === 'checkbox' || type === 'radio') return this.checked ? [[name, value]] : [];
    if (type === 'hidden' && name.toLowerCase() === '_charset_') return [[name, this.nodeDocument.characterSet]];
    if (!this.files) return [[name, value], ...this.directionEntry()];
    const files =
      this.files.length > 0 ? this.files.files : [new FileImpl([], '', { type: 'application/octet-stream' })];
    return files.map((file) => [name, file]);
  }

  override resetControl(): void {
    super.resetControl();
    this.chosenFiles = undefined;
  }

  beginActivation(): ((isCancelled: boolean) => void) | undefined {
    const { type } = this;
    if (type === 'checkbox' || type === 'radio') return this.beginToggle(type);
    if (type === 'file') return (isCancelled) => void (isCancelled || this.showPicker());
    if (!/^(submit|image|reset|button)$/.test(type)) return undefined;
    return (isCancelled) => void (isCancelled || activateButton(this, this.type === 'image' ? 'submit' : this.type));
  }

  /** https://html.spec.whatwg.org/#the-input-element:legacy-pre-activation-behavior */
  private beginToggle(type: 'checkbox' | 'radio'): (isCancelled: boolean) => void {
    const { checked, indeterminate } = this;
    const previous = type === 'radio' && host.checkedInGroup(this.nodeId);
    this.checked = type === 'radio' || !checked;
    if (type === 'checkbox') this.indeterminate = false;
    return (isCancelled) => {
      if (isCancelled) {
        Object.assign(this, { checked, indeterminate });
        if (previous) host.setChecked(previous, true);
      } else if (this.isConnected && (type === 'checkbox' || !checked)) fireInputAndChange(this);
    };
  }
}
