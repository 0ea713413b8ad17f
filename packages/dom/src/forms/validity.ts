import type { Dom } from '../dom.js';
import { type NodeId, State } from '../node.js';
import { closestTag } from '../traversal.js';
import { isChecked, radioGroup } from './checkedness.js';
import { canBeReadOnly, inputType, isDisabled, isRequired, isSubmitButton, isTextField } from './controls.js';
import { NUMERIC_TYPES, snapToStep, stepRange } from './numeric-types.js';
import { isDropDown, optionsOf, optionValue, selectedOptions } from './select.js';
import { controlValue } from './value.js';

/** The ways a control can be invalid, named as in `ValidityState`. Bits of `validityOf`. */
export const Validity = {
  valueMissing: 1 << 0,
  typeMismatch: 1 << 1,
  patternMismatch: 1 << 2,
  tooLong: 1 << 3,
  tooShort: 1 << 4,
  rangeUnderflow: 1 << 5,
  rangeOverflow: 1 << 6,
  stepMismatch: 1 << 7,
  badInput: 1 << 8,
  customError: 1 << 9,
} as const;

const HOST_LABEL = '[a-z\\d](?:[a-z\\d-]{0,61}[a-z\\d])?';
const EMAIL = new RegExp(`^[\\w.!#$%&'*+/=?^\`{|}~-]+@${HOST_LABEL}(?:\\.${HOST_LABEL})*$`, 'i');

/** https://html.spec.whatwg.org/#candidate-for-constraint-validation */
export function willValidate(dom: Dom, element: NodeId): boolean {
  const tag = dom.tag(element);
  const type = inputType(dom, element);
  const isCustom = dom.hasState(element, State.FormAssociated);
  const submittable =
    tag === 'input'
      ? !['hidden', 'reset', 'button'].includes(type)
      : tag === 'select' || tag === 'textarea' || isCustom || isSubmitButton(dom, element);
  if (!submittable || isDisabled(dom, element) || closestTag(dom, element, 'datalist')) return false;
  return tag === 'select' || tag === 'button' || !dom.hasAttribute(element, 'readonly');
}

function isMissing(dom: Dom, element: NodeId, value: string): boolean {
  const type = inputType(dom, element);
  if (type === 'radio') {
    const group = dom.attribute(element, 'name') ? radioGroup(dom, element) : [];
    return group.some((radio) => isRequired(dom, radio)) && !group.some((radio) => isChecked(dom, radio));
  }
  if (!isRequired(dom, element)) return false;
  if (type === 'checkbox') return !isChecked(dom, element);
  if (type === 'file') return !dom.control(element)?.fileNames.length;
  if (canBeReadOnly(dom, element)) {
    return value === '' && !isDisabled(dom, element) && !dom.hasAttribute(element, 'readonly');
  }
  const [first] = optionsOf(dom, element);
  const isPlaceholder = (option: NodeId) =>
    option === first && isDropDown(dom, element) && dom.parent(option) === element && optionValue(dom, option) === '';
  return selectedOptions(dom, element).every(isPlaceholder);
}

function compilePattern(source: string): RegExp | null {
  try {
    return new RegExp(`^(?:${new RegExp(source, 'v').source})$`, 'v');
  } catch {
    // The standard ignores a pattern that does not compile.
    return null;
  }
}

function textFaults(dom: Dom, element: NodeId, value: string): number {
  const type = inputType(dom, element);
  const values = type === 'email' && dom.hasAttribute(element, 'multiple') ? value.split(',') : [value];
  const source = type ? dom.attribute(element, 'pattern') : null;
  const pattern = source === null ? null : compilePattern(source);
  const limit = (name: string) => Number.parseInt(dom.attribute(element, name) ?? '', 10);
  let faults = 0;
  if (type === 'email' && !values.every((each) => EMAIL.test(each))) faults |= Validity.typeMismatch;
  if (type === 'url' && !URL.canParse(value)) faults |= Validity.typeMismatch;
  if (pattern && !values.every((each) => pattern.test(each))) faults |= Validity.patternMismatch;
  if (dom.hasState(element, State.UserEdited)) {
    if (limit('maxlength') >= 0 && value.length > limit('maxlength')) faults |= Validity.tooLong;
    if (value.length < limit('minlength')) faults |= Validity.tooShort;
  }
  return faults;
}

function rangeFaults(dom: Dom, input: NodeId, text: string): number {
  const type = inputType(dom, input);
  const numeric = NUMERIC_TYPES[type];
  if (!numeric) return 0;
  const value = numeric.parse(text);
  const range = stepRange(dom, input, numeric);
  const under = value < range.minimum ? Validity.rangeUnderflow : 0;
  const over = value > range.maximum ? Validity.rangeOverflow : 0;
  // A time's range may wrap past midnight.
  const inWrappedRange = type === 'time' && range.maximum < range.minimum && !(under && over);
  const onStep = snapToStep(range, value, Math.floor) === snapToStep(range, value, Math.ceil);
  return (inWrappedRange ? 0 : under | over) | (onStep ? 0 : Validity.stepMismatch);
}

/** The `Validity` bits of a control; 0 when it is valid. */
export function validityOf(dom: Dom, element: NodeId): number {
  const control = dom.control(element);
  if (dom.hasState(element, State.FormAssociated)) return control?.customFaults ?? 0;
  const value = controlValue(dom, element);
  let faults = control?.customValidity ? Validity.customError : 0;
  if (isMissing(dom, element, value)) faults |= Validity.valueMissing;
  if (value === '') return faults;
  return faults | (isTextField(dom, element) ? textFaults(dom, element, value) : rangeFaults(dom, element, value));
}
