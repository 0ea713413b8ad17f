import { cachedPerNode } from '../caches.js';
import type { Dom } from '../dom.js';
import { elementById } from '../ids.js';
import { asciiLowerCase } from '../names.js';
import { NONE, type NodeId, State } from '../node.js';
import { childWithTag, closestTag, filterElements, findElement, parentElement, rootOf } from '../traversal.js';

const DATE_TYPES = ['date', 'month', 'week', 'time', 'datetime-local'];
const TEXT_TYPES = new Set(['text', 'search', 'url', 'tel', 'email', 'password']);
const EDITABLE_TYPES = new Set([...TEXT_TYPES, ...DATE_TYPES, 'number']);
const REQUIRABLE_TYPES = new Set([...EDITABLE_TYPES, 'checkbox', 'radio', 'file']);
const INPUT_TYPES = new Set([...REQUIRABLE_TYPES, 'hidden', 'range', 'color', 'submit', 'image', 'reset', 'button']);
const LISTED = new Set(['button', 'fieldset', 'input', 'object', 'output', 'select', 'textarea']);
const LABELABLE = new Set(['button', 'input', 'meter', 'output', 'progress', 'select', 'textarea']);
const DISABLEABLE = new Set(['button', 'fieldset', 'input', 'select', 'textarea']);

/** The state of an input's `type` attribute, as `input.type` gives it; empty for any other element. */
export function inputType(dom: Dom, element: NodeId): string {
  if (dom.tag(element) !== 'input') return '';
  return parseInputType(dom.attribute(element, 'type'));
}

export function parseInputType(attribute: string | null): string {
  const type = asciiLowerCase(attribute ?? 'text');
  return INPUT_TYPES.has(type) ? type : 'text';
}

/** A textarea, or an input that holds free text. */
export function isTextField(dom: Dom, element: NodeId): boolean {
  return dom.tag(element) === 'textarea' || TEXT_TYPES.has(inputType(dom, element));
}

/** Whether the `readonly` attribute means anything on this element. */
export function canBeReadOnly(dom: Dom, element: NodeId): boolean {
  return dom.tag(element) === 'textarea' || EDITABLE_TYPES.has(inputType(dom, element));
}

export function isRequired(dom: Dom, element: NodeId): boolean {
  const tag = dom.tag(element);
  const applies = tag === 'select' || tag === 'textarea' || REQUIRABLE_TYPES.has(inputType(dom, element));
  return applies && dom.hasAttribute(element, 'required');
}

export function buttonType(dom: Dom, button: NodeId): 'submit' | 'reset' | 'button' {
  const type = asciiLowerCase(dom.attribute(button, 'type') ?? '');
  if (type === 'reset' || type === 'button' || type === 'submit') return type;
  return dom.hasAttribute(button, 'command') || dom.hasAttribute(button, 'commandfor') ? 'button' : 'submit';
}

export function isSubmitButton(dom: Dom, element: NodeId): boolean {
  if (dom.tag(element) === 'button') return buttonType(dom, element) === 'submit';
  const type = inputType(dom, element);
  return type === 'submit' || type === 'image';
}

/** https://html.spec.whatwg.org/#category-listed */
export function isListed(dom: Dom, element: NodeId): boolean {
  return LISTED.has(dom.tag(element)) || dom.hasState(element, State.FormAssociated);
}

/** https://html.spec.whatwg.org/#concept-element-disabled */
export function isDisabled(dom: Dom, element: NodeId): boolean {
  const tag = dom.tag(element);
  if (tag === 'option' || tag === 'optgroup') {
    const parent = dom.parent(element);
    return dom.hasAttribute(element, 'disabled') || (dom.tag(parent) === 'optgroup' && isDisabled(dom, parent));
  }
  if (!DISABLEABLE.has(tag) && !dom.hasState(element, State.FormAssociated)) return false;
  if (dom.hasAttribute(element, 'disabled')) return true;
  for (let child = element, parent = dom.parent(child); parent; child = parent, parent = dom.parent(child)) {
    if (dom.tag(parent) !== 'fieldset' || !dom.hasAttribute(parent, 'disabled')) continue;
    if (child !== childWithTag(dom, parent, 'legend')) return true;
  }
  return false;
}

/** Whether an element is an editing host or editable inside one. */
export function isContentEditable(dom: Dom, element: NodeId): boolean {
  for (let node = element; node; node = parentElement(dom, node)) {
    if (dom.hasState(node, State.EditContext)) return true;
    const value = dom.tag(node) ? dom.attribute(node, 'contenteditable')?.toLowerCase() : undefined;
    if (value === '' || value === 'true' || value === 'plaintext-only') return true;
    if (value === 'false') return false;
  }
  return dom.isConnected(element) && dom.document(element).designMode;
}

/** Whether editable content starts at an element that says so itself. */
export function isEditingHost(dom: Dom, element: NodeId): boolean {
  if (!dom.hasAttribute(element, 'contenteditable') || !isContentEditable(dom, element)) return false;
  const parent = parentElement(dom, element);
  return !parent || !isContentEditable(dom, parent);
}

/** https://html.spec.whatwg.org/#reset-the-form-owner */
export function formOwner(dom: Dom, element: NodeId): NodeId {
  const id = isListed(dom, element) && dom.isConnected(element) ? dom.attribute(element, 'form') : null;
  if (id !== null) {
    const named = elementById(dom, rootOf(dom, element), id);
    return dom.tag(named) === 'form' ? named : NONE;
  }
  const parsed = dom.parserForms.get(element);
  if (parsed && dom.tag(parsed) === 'form' && rootOf(dom, parsed) === rootOf(dom, element)) return parsed;
  return closestTag(dom, dom.parent(element), 'form');
}

/** The listed elements that a form owns, in tree order. */
export function formControls(dom: Dom, form: NodeId): NodeId[] {
  const root = dom.names.has('form', null) || dom.parserForms.size > 0 ? rootOf(dom, form) : form;
  return filterElements(dom, root, (element) => isListed(dom, element) && formOwner(dom, element) === form);
}

function isLabelable(dom: Dom, element: NodeId): boolean {
  if (dom.hasState(element, State.FormAssociated)) return true;
  return LABELABLE.has(dom.tag(element)) && inputType(dom, element) !== 'hidden';
}

/** https://html.spec.whatwg.org/#labeled-control */
export function labeledControl(dom: Dom, label: NodeId): NodeId {
  const id = dom.attribute(label, 'for');
  if (id === null) return findElement(dom, label, (element) => isLabelable(dom, element));
  const control = elementById(dom, rootOf(dom, label), id);
  return isLabelable(dom, control) ? control : NONE;
}

const labelsByControl = cachedPerNode(
  (dom) => dom.version,
  (dom, root) => {
    const labels = new Map<NodeId, NodeId[]>();
    const all = filterElements(dom, root, (element) => dom.tag(element) === 'label');
    for (const label of dom.tag(root) === 'label' ? [root, ...all] : all) {
      const control = labeledControl(dom, label);
      if (!labels.get(control)?.push(label)) labels.set(control, [label]);
    }
    return labels;
  },
);

export function labelsOf(dom: Dom, control: NodeId): readonly NodeId[] {
  return labelsByControl(dom, rootOf(dom, control)).get(control) ?? [];
}
