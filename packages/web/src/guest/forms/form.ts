import { computedSource, HTMLCollectionImpl, LiveIds, membersOf, NodeListImpl } from '../dom/collections.js';
import type { ElementImpl } from '../dom/element.js';
import { nodesOf } from '../dom/node-table.js';
import { host } from '../host.js';
import { HTMLElementImpl } from '../html/element.js';
import { focusElement } from '../html/focus.js';
import { type Control, checkValidity, formOf, isInvalid } from './control.js';
import { checkSubmitter, FormDataImpl, type FormEntry } from './form-data.js';
import { navigateByForm } from './submission.js';

export class RadioNodeListImpl extends NodeListImpl {
  get value(): string {
    const checked = this.radios().find(({ nodeId }) => host.isChecked(nodeId));
    return checked ? host.controlValue(checked.nodeId) : '';
  }

  set value(value: string) {
    const radio = this.radios().find(({ nodeId }) => host.controlValue(nodeId) === value);
    if (radio) host.setChecked(radio.nodeId, true);
  }

  private radios(): ElementImpl[] {
    return membersOf(this.source).filter(({ nodeId }) => host.inputType(nodeId) === 'radio');
  }
}

export class HTMLFormControlsCollectionImpl extends HTMLCollectionImpl {
  override namedItem(name: string): ElementImpl | RadioNodeListImpl | null {
    const found = this.allNamed(name);
    return found.length > 1 ? new RadioNodeListImpl(computedSource(() => this.allNamed(name))) : (found[0] ?? null);
  }
}

export class HTMLFormElementImpl extends HTMLElementImpl {
  declare private busyWith: Set<'entries' | 'submit' | 'reset'> | undefined;

  get elements(): HTMLFormControlsCollectionImpl {
    return this.sameObject('elements', () => new HTMLFormControlsCollectionImpl(new LiveIds('formControls', this)));
  }

  get length(): number {
    return this.elements.length;
  }

  item(index: number): unknown {
    return this.elements.item(index);
  }

  namedValue(name: string): unknown {
    // Every property that a script reads of a form comes by here, so the host is asked the cheap question first.
    if (!host.formHasName(this.nodeId, name)) return undefined;
    return this.elements.namedItem(name) ?? this.getElementsNamed(name)[0];
  }

  supportedNames(): string[] {
    return this.elements.supportedNames();
  }

  submit(): void {
    if (this.canSubmit()) navigateByForm(this, null);
  }

  requestSubmit(submitter: ElementImpl | null): void {
    if (submitter) checkSubmitter(this, submitter);
    this.submitFrom(submitter);
  }

  reset(): void {
    this.exclusively('reset', () => {
      if (!this.fire('reset', { bubbles: true, cancelable: true })) return;
      for (const control of this.controls()) control.resetControl?.();
    });
  }

  checkValidity(): boolean {
    const invalid = this.controls().filter(isInvalid);
    for (const control of invalid) checkValidity(control);
    return invalid.length === 0;
  }

  reportValidity(): boolean {
    const first = this.controls().find(isInvalid);
    const isValid = this.checkValidity();
    if (first) focusElement(first);
    return isValid;
  }

  /** https://html.spec.whatwg.org/#concept-form-submit, as a button or the user starts it. */
  submitFrom(submitter: ElementImpl | null): void {
    const skipsValidation =
      this.attribute('novalidate') !== null || typeof submitter?.attribute('formnovalidate') === 'string';
    const isAllowed = () =>
      (skipsValidation || this.reportValidity()) &&
      this.fire('submit', { bubbles: true, cancelable: true, submitter }, 'SubmitEvent');
    if (this.canSubmit() && this.exclusively('submit', isAllowed) && this.canSubmit()) navigateByForm(this, submitter);
  }

  /** https://html.spec.whatwg.org/#constructing-the-form-data-set; undefined if that is already under way. */
  entryList(submitter: ElementImpl | null): readonly FormEntry[] | undefined {
    return this.exclusively('entries', () => {
      const enabled = this.controls().filter(
        (control) => !host.isDisabled(control.nodeId) && !control.closest('datalist'),
      );
      const formData = new FormDataImpl(
        enabled.flatMap((control) => control.formEntries?.(control.attribute('name') ?? '', submitter) ?? []),
      );
      this.fire('formdata', { bubbles: true, formData }, 'FormDataEvent');
      return formData.pairs();
    });
  }

  private getElementsNamed(name: string): ElementImpl[] {
    const images = nodesOf<ElementImpl>(host.collect('tags', this.nodeId, 'img', null));
    return images.filter(
      (image) => formOf(image) === this && (image.attribute('id') === name || image.attribute('name') === name),
    );
  }

  private controls(): Control[] {
    return nodesOf(host.collect('formListed', this.nodeId, '', null));
  }

  private canSubmit(): boolean {
    return (
      this.isConnected && !this.busyWith?.has('entries') && host.sandboxAllows(host.windowOfNode(this.nodeId), 'forms')
    );
  }

  private exclusively<T>(activity: 'entries' | 'submit' | 'reset', run: () => T): T | undefined {
    this.busyWith ??= new Set();
    if (this.busyWith.has(activity)) return undefined;
    this.busyWith.add(activity);
    try {
      return run();
    } finally {
      this.busyWith.delete(activity);
    }
  }
}
