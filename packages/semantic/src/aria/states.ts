import {
  canBeReadOnly,
  controlValue,
  type Dom,
  inputType,
  isChecked,
  isDisabled,
  isRequired,
  type NodeId,
  State,
} from '@lb/dom';
import { printable } from '../plain-text.js';
import type { States } from '../tree/node.js';
import { isEditingHost } from './role.js';

const ARIA_FLAGS = new Map(
  'checked current disabled expanded invalid pressed readonly required selected'
    .split(' ')
    .map((state) => [`aria-${state}`, state]),
);
const VALUELESS_TYPES = new Set(['button', 'checkbox', 'file', 'image', 'password', 'radio', 'reset', 'submit']);

export function statesOf(dom: Dom, element: NodeId, role: string): States {
  const states: States = {};
  const tag = dom.tag(element);
  if (role === 'heading') {
    const level = Number.parseInt(dom.attribute(element, 'aria-level') ?? '', 10);
    states.level = level > 0 ? String(level) : (/^h(\d)$/.exec(tag)?.[1] ?? '2');
  }
  for (const { name, value } of dom.attributes(element)) {
    const state = ARIA_FLAGS.get(name.plain);
    if (state === undefined || value === '' || value === 'undefined') continue;
    if (value !== 'false') states[state] = value === 'mixed' ? 'mixed' : true;
    else if (state === 'expanded') states.collapsed = true;
  }
  const type = inputType(dom, element);
  if (type === 'checkbox' || type === 'radio') {
    if (type === 'checkbox' && dom.hasState(element, State.Indeterminate)) states.checked = 'mixed';
    else if (isChecked(dom, element)) states.checked = true;
    else delete states.checked;
  }
  if (type === 'password') states.password = controlValue(dom, element) ? 'filled' : true;
  if (role === 'disclosuretriangle')
    states[dom.hasAttribute(dom.parent(element), 'open') ? 'expanded' : 'collapsed'] = true;
  if (role !== 'textbox' && isEditingHost(dom, element)) states.editable = true;
  if (isDisabled(dom, element)) states.disabled = true;
  if (isRequired(dom, element)) states.required = true;
  if (canBeReadOnly(dom, element) && dom.hasAttribute(element, 'readonly')) states.readonly = true;
  if (dom.hasState(element, State.Focus)) states.focused = true;
  return states;
}

/** What a control holds. A password is never given. */
export function shownValue(dom: Dom, element: NodeId): string {
  const tag = dom.tag(element);
  if (tag === 'input' && VALUELESS_TYPES.has(inputType(dom, element))) return '';
  if (tag === 'input' || tag === 'textarea') return printable(controlValue(dom, element));
  const native = tag === 'progress' || tag === 'meter' ? dom.attribute(element, 'value') : null;
  return printable(dom.attribute(element, 'aria-valuetext') ?? dom.attribute(element, 'aria-valuenow') ?? native ?? '');
}
