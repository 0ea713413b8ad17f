import { Impl } from '../bindings/impl.js';
import { LiveIds, NodeListImpl } from '../dom/collections.js';
import type { ElementImpl } from '../dom/element.js';
import { nodeOrNull } from '../dom/node-table.js';
import { host } from '../host.js';
import { HTMLElementImpl } from '../html/element.js';
import type { HTMLFormElementImpl } from './form.js';
import type { FormEntry } from './form-data.js';

/** What a form asks of its controls. */
export interface Control extends ElementImpl {
  formEntries?(name: string, submitter: ElementImpl | null): FormEntry[];
  resetControl?(): void;
}

/** In the order of the host's bits, with Chromium's wording. */
export const FAULTS = {
  valueMissing: 'Please fill out this field.',
  typeMismatch: 'Please enter a valid value.',
  patternMismatch: 'Please match the requested format.',
  tooLong: 'Please shorten this text.',
  tooShort: 'Please lengthen this text.',
  rangeUnderflow: 'Value is too low.',
  rangeOverflow: 'Value is too high.',
  stepMismatch: 'Please enter a valid value.',
  badInput: 'Please enter a valid value.',
  customError: '',
};

export class ValidityStateImpl extends Impl {
  constructor(private readonly element: ElementImpl) {
    super();
  }

  get valid(): boolean {
    return host.validity(this.element.nodeId) === 0;
  }

  get valueMissing(): boolean {
    return this.has('valueMissing');
  }

  get typeMismatch(): boolean {
    return this.has('typeMismatch');
  }

  get patternMismatch(): boolean {
    return this.has('patternMismatch');
  }

  get tooLong(): boolean {
    return this.has('tooLong');
  }

  get tooShort(): boolean {
    return this.has('tooShort');
  }

  get rangeUnderflow(): boolean {
    return this.has('rangeUnderflow');
  }

  get rangeOverflow(): boolean {
    return this.has('rangeOverflow');
  }

  get stepMismatch(): boolean {
    return this.has('stepMismatch');
  }

  get badInput(): boolean {
    return this.has('badInput');
  }

  get customError(): boolean {
    return this.has('customError');
  }

  has(fault: string): boolean {
    return (host.validity(this.element.nodeId) & (1 << Object.keys(FAULTS).indexOf(fault))) !== 0;
  }
}

export const formOf = ({ nodeId }: ElementImpl): HTMLFormElementImpl | null => nodeOrNull(host.formOwner(nodeId));

export const validityOf = (element: ElementImpl): ValidityStateImpl =>
  element.sameObject('validity', () => new ValidityStateImpl(element));

export const labelsOf = (element: ElementImpl): NodeListImpl =>
  element.sameObject('labels', () => new NodeListImpl(new LiveIds('labels', element)));

export const isInvalid = ({ nodeId }: ElementImpl): boolean => host.willValidate(nodeId) && host.validity(nodeId) !== 0;

/** https://html.spec.whatwg.org/#check-validity-steps */
export function checkValidity(element: ElementImpl): boolean {
  if (!isInvalid(element)) return true;
  element.fire('invalid', { cancelable: true });
  return false;
}

/** Fires what follows a change that the user has committed. */
export function fireInputAndChange(element: ElementImpl): void {
  element.fire('input', { bubbles: true, composed: true });
  element.fire('change', { bubbles: true });
}

/** @idl HTMLButtonElement HTMLFieldSetElement HTMLInputElement HTMLObjectElement HTMLOutputElement HTMLSelectElement HTMLTextAreaElement */
export class ListedElement extends HTMLElementImpl {
  get form(): HTMLFormElementImpl | null {
    return formOf(this);
  }

  get labels(): NodeListImpl | null {
    return host.inputType(this.nodeId) === 'hidden' ? null : labelsOf(this);
  }

  get willValidate(): boolean {
    return host.willValidate(this.nodeId);
  }

  get validity(): ValidityStateImpl {
    return validityOf(this);
  }

  get validationMessage(): string {
    if (!isInvalid(this)) return '';
    return (
      host.customValidity(this.nodeId) ||
      (Object.entries(FAULTS).find(([fault]) => this.validity.has(fault))?.[1] ?? '')
    );
  }

  checkValidity(): boolean {
    return checkValidity(this);
  }

  reportValidity(): boolean {
    return checkValidity(this);
  }

  setCustomValidity(message: string): void {
    host.setValidity(this.nodeId, message.replace(/\r\n?/g, '\n'), null);
  }
}
