import {
  closestTag,
  type Dom,
  inputType,
  type NodeId,
  optionsOf,
  ownCheckedness,
  parseInputType,
  State,
  sanitizeValue,
  selectOf,
  setChecked,
  setOwnCheckedness,
  valueMode,
} from '@lb/dom';
import type { Page } from '../page.js';

/** Sets an option's selectedness, leaving it the only one unless its select allows several. */
export function setSelected(dom: Dom, option: NodeId, on: boolean): void {
  const select = selectOf(dom, option);
  if (select && on && !dom.hasAttribute(select, 'multiple')) {
    for (const other of optionsOf(dom, select)) {
      if (ownCheckedness(dom, other, 'selected')) setOwnCheckedness(dom, other, false);
    }
  }
  if (select) dom.setState(select, State.NoSelection, false);
  setOwnCheckedness(dom, option, on);
}

/** An element is being inserted or removed by a script. */
export function controlsMoved({ dom }: Page, root: NodeId, parent: NodeId): void {
  const tag = dom.tag(root);
  if (tag === 'option' || tag === 'optgroup') {
    const select = closestTag(dom, parent, 'select');
    if (select) dom.setState(select, State.NoSelection, false);
  }
  if (dom.parserForms.size > 0) dom.parserForms.delete(root);
}

/** A checked radio button or selected option that a script inserts takes over from the others of its group. */
export function controlInserted({ dom }: Page, control: NodeId): void {
  if (dom.tag(control) === 'option') {
    if (ownCheckedness(dom, control, 'selected')) setSelected(dom, control, true);
  } else if (inputType(dom, control) === 'radio' && ownCheckedness(dom, control, 'checked'))
    setChecked(dom, control, true);
}

/** https://html.spec.whatwg.org/#input-type-change */
function typeChanged(dom: Dom, input: NodeId, oldType: string): void {
  const [from, to] = [valueMode(oldType), valueMode(inputType(dom, input))];
  const dirty = dom.control(input)?.value ?? null;
  if (dirty === null) return;
  const value = sanitizeValue(dom, input, dirty, oldType);
  if (from === 'value' && to.startsWith('default') && value !== '') dom.setAttribute(input, 'value', value);
  dom.updateControl(input, { value: from === 'value' && to === 'value' ? sanitizeValue(dom, input, value) : null });
}

export function controlAttributeChanged({ dom }: Page, control: NodeId, name: string, oldValue: string | null): void {
  const isInput = dom.tag(control) === 'input';
  if (isInput && name === 'type') typeChanged(dom, control, parseInputType(oldValue));
  else if (name === (isInput ? 'checked' : 'selected') && !dom.hasState(control, State.CheckedDirty)) {
    (isInput ? setChecked : setSelected)(dom, control, dom.hasAttribute(control, name));
  }
}
