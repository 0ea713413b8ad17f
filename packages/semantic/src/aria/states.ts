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
import { oneLine, printable } from '../plain-text.js';
import type { States } from '../tree/node.js';
import { ariaOf, isEditingHost } from './role.js';

const ARIA_FLAGS = new Map(
  'checked current disabled expanded invalid pressed readonly required selected'
    .split(' ')
    .map((state) => [`aria-${state}`, state]),
);
const VALUELESS_TYPES = new Set(['button', 'checkbox', 'image', 'password', 'radio', 'reset', 'submit']);

export function statesOf(dom: Dom, element: NodeId, role: string): States {
  const states: States = {};
  const tag = dom.tag(element);
  if (role === 'heading') {
    const level = Number.parseInt(ariaOf(dom, element, 'aria-level') ?? '', 10);
    states.level = level > 0 ? String(level) : (/^h(\d)$/.exec(tag)?.[1] ?? '2');
  }
  const take = (name: string, value: string) => {
    const state = ARIA_FLAGS.get(name);
    if (state === undefined || value === '' || value === 'undefined') return;
    if (value !== 'false') states[state] = value === 'mixed' ? 'mixed' : true;
    else if (state === 'expanded') states.collapsed = true;
  };
  for (const { name, value } of dom.attributes(element)) take(name.plain, value);
  const defaults = dom.ariaDefaults(element);
  for (const name in defaults) if (!dom.hasAttribute(element, name)) take(name, defaults[name]);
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
  if (inputType(dom, element) === 'file') return oneLine(dom.control(element)?.fileNames.join(', ') ?? '');
  if (tag === 'input' && VALUELESS_TYPES.has(inputType(dom, element))) return '';
  if (tag === 'input' || tag === 'textarea') return printable(controlValue(dom, element));
  const native = tag === 'progress' || tag === 'meter' ? dom.attribute(element, 'value') : null;
  return printable(ariaOf(dom, element, 'aria-valuetext') ?? ariaOf(dom, element, 'aria-valuenow') ?? native ?? '');
}
