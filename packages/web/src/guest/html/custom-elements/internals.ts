import { Impl } from '../../bindings/impl.js';
import type { NodeListImpl } from '../../dom/collections.js';
import type { ElementImpl } from '../../dom/element.js';
import type { ShadowRootImpl } from '../../dom/fragment.js';
import { nodeOrNull } from '../../dom/node-table.js';
import { checkValidity, FAULTS, formOf, labelsOf, type ValidityStateImpl, validityOf } from '../../forms/control.js';
import { FormDataImpl, type FormEntry, type FormValue } from '../../forms/form-data.js';
import { host } from '../../host.js';
import { domException } from '../../webidl/dom-exception.js';
import { HTMLElementImpl } from '../element.js';
import { callCustomCallback } from './reactions.js';

const internalsOf = new WeakMap<ElementImpl, ElementInternalsImpl>();

export class CustomStateSetImpl extends Impl {
  private readonly names = new Set<string>();

  constructor(private readonly element: ElementImpl) {
    super();
  }

  pairs(): [string, string][] {
    return [...this.names.entries()];
  }

  add(name: string): CustomStateSetImpl {
    this.publish(this.names.add(name));
    return this;
  }

  delete(name: string): boolean {
    return this.publish(this.names.delete(name));
  }

  clear(): void {
    this.publish(this.names.clear());
  }

  private publish<T>(result: T): T {
    host.setCustomStates(this.element.nodeId, JSON.stringify([...this.names]));
    return result;
  }
}

export class ElementInternalsImpl extends Impl {
  readonly states: CustomStateSetImpl;
  private readonly defaults = new Map<string, unknown>();
  formValue: FormValue | readonly FormEntry[] | null = null;

  constructor(private readonly target: ElementImpl) {
    super();
    this.states = new CustomStateSetImpl(target);
  }

  get shadowRoot(): ShadowRootImpl | null {
    const root = nodeOrNull<ShadowRootImpl>(host.shadowRoot(this.target.nodeId));
    return root && (root.isAvailableToInternals ?? true) ? root : null;
  }

  get form(): ElementImpl | null {
    return formOf(this.control);
  }

  get labels(): NodeListImpl {
    return labelsOf(this.control);
  }

  get willValidate(): boolean {
    return host.willValidate(this.control.nodeId);
  }

  get validity(): ValidityStateImpl {
    return validityOf(this.control);
  }

  get validationMessage(): string {
    return host.customValidity(this.control.nodeId);
  }

  setFormValue(value: FormValue | FormDataImpl | null): void {
    if (this.control) this.formValue = value instanceof FormDataImpl ? [...value.pairs()] : value;
  }

  setValidity(flags: Record<string, boolean>, message?: string, anchor?: ElementImpl): void {
    const { control } = this;
    const faults = Object.keys(FAULTS).reduce((bits, fault, index) => bits | (flags[fault] ? 1 << index : 0), 0);
    if (faults && !message) throw new TypeError('An invalid control needs a message.');
    let inside = anchor?.nodeId;
    while (inside && inside !== control.nodeId) inside = host.parent(inside) || host.shadowHost(inside);
    if (inside === 0) throw domException('NotFoundError', 'The anchor is not inside the element.');
    host.setValidity(control.nodeId, faults ? (message as string) : '', faults);
  }

  checkValidity(): boolean {
    return checkValidity(this.control);
  }

  reportValidity(): boolean {
    return checkValidity(this.control);
  }

  // The ARIA properties reflect into these, as they do into an element's attributes.

  attribute(name: string): unknown {
    return this.defaults.get(name) ?? null;
  }

  setOrRemove(name: string, value: unknown): void {
    this.defaults.set(name, value);
    if (!Array.isArray(value)) host.setAriaDefault(this.target.nodeId, name, String(value ?? ''));
  }

  referencedElement(name: string): unknown {
    return this.referencedElements(name)?.[0] ?? null;
  }

  referencedElements(name: string): ElementImpl[] | null {
    return this.attribute(name) as ElementImpl[] | null;
  }

  referTo(name: string, elements: ElementImpl[] | null): void {
    this.setOrRemove(name, elements && Object.freeze(elements));
  }

  private get control(): ElementImpl {
    if (this.target.custom?.definition?.formAssociated) return this.target;
    throw domException('NotSupportedError', 'The element is not a form-associated custom element.');
  }
}

/** @idl HTMLElement */
export class CustomElementInternals extends HTMLElementImpl {
  attachInternals(): ElementInternalsImpl {
    const definition = this.custom?.definition;
    if (
      definition?.name !== this.localName ||
      definition.disabledFeatures.includes('internals') ||
      internalsOf.has(this)
    ) {
      throw domException('NotSupportedError', 'Internals cannot be attached to this element, or have been already.');
    }
    const internals = new ElementInternalsImpl(this);
    internalsOf.set(this, internals);
    return internals;
  }

  formEntries(name: string): readonly FormEntry[] {
    const value = internalsOf.get(this)?.formValue ?? [];
    return Array.isArray(value) ? value : name ? [[name, value as FormValue]] : [];
  }

  resetControl(): void {
    callCustomCallback(this, 'formResetCallback');
  }
}
