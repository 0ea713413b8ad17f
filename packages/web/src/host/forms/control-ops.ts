import {
  buttonType,
  cachedPerNode,
  controlValue,
  type Dom,
  filterElements,
  formControls,
  formOwner,
  inputType,
  isChecked,
  isContentEditable,
  isDisabled,
  isSelected,
  isSubmitButton,
  labeledControl,
  NONE,
  type NodeId,
  NUMERIC_TYPES,
  optionsOf,
  optionText,
  optionValue,
  radioGroup,
  State,
  sanitizeValue,
  selectedOptions,
  selectOf,
  setChecked,
  setOwnCheckedness,
  snapToStep,
  stepRange,
  validityOf,
  valueMode,
  willValidate,
} from '@lb/dom';
import { encodeText } from '@lb/html';
import { boolean, element, fail, nullable, number, op, packNodes, string } from '../bridge/op.js';
import { setSelected } from './control-steps.js';

function setValue(dom: Dom, control: NodeId, value: string): void {
  const isInput = dom.tag(control) === 'input';
  const mode = isInput ? valueMode(inputType(dom, control)) : 'value';
  if (mode.startsWith('default')) dom.setAttribute(control, 'value', value);
  else dom.updateControl(control, { value: isInput ? sanitizeValue(dom, control, value) : value });
  dom.setState(control, State.UserEdited, false);
}

function chooseOption(dom: Dom, select: NodeId, chosen: NodeId | undefined): void {
  for (const option of selectedOptions(dom, select)) setOwnCheckedness(dom, option, false);
  if (chosen) {
    setSelected(dom, chosen, true);
    dom.setState(chosen, State.CheckedDirty, true);
  } else dom.setState(select, State.NoSelection, true);
}

function numericOf(dom: Dom, input: NodeId) {
  return NUMERIC_TYPES[inputType(dom, input)] ?? fail('InvalidStateError', 'This type of input has no numeric value.');
}

/** https://html.spec.whatwg.org/#dom-input-stepup */
function step(dom: Dom, input: NodeId, count: number): void {
  const numeric = numericOf(dom, input);
  const range = stepRange(dom, input, numeric);
  if (Number.isNaN(range.step)) fail('InvalidStateError', 'This input has no step.');
  if (range.minimum > range.maximum) return;
  const parsed = numeric.parse(controlValue(dom, input));
  const before = parsed || 0;
  const snapped = snapToStep(range, before, count > 0 ? Math.ceil : Math.floor);
  let value = snapped === before ? snapToStep(range, before + count * range.step, Math.round) : snapped;
  if (value < range.minimum) value = snapToStep(range, range.minimum, Math.ceil);
  if (value > range.maximum) value = snapToStep(range, range.maximum, Math.floor);
  if (Number.isNaN(parsed) || (value - before) * count >= 0) setValue(dom, input, numeric.format(value));
}

/** https://html.spec.whatwg.org/#concept-form-reset-control */
function reset(dom: Dom, control: NodeId): void {
  const cleared = State.CheckedSet | State.CheckedDirty | State.NoSelection | State.UserEdited;
  for (const each of dom.tag(control) === 'select' ? [control, ...optionsOf(dom, control)] : [control]) {
    dom.setState(each, cleared, false);
  }
  if (dom.control(control)) dom.updateControl(control, { value: null, fileNames: [] });
}

/** The names under which a form's controls and images are its properties. */
const namesInForm = cachedPerNode(
  (dom) => dom.version,
  (dom, form) => {
    const named = [...formControls(dom, form), ...filterElements(dom, form, (each) => dom.tag(each) === 'img')];
    return new Set(named.flatMap((each) => [dom.attribute(each, 'id'), dom.attribute(each, 'name')]));
  },
);

export const controlOps = {
  formHasName: op([element, string], ({ dom }, form, name) => namesInForm(dom, form).has(name)),
  /** https://url.spec.whatwg.org/#concept-urlencoded-serializer, of a JSON list of pairs. */
  encodeForm: op([string, string], (_page, json, label) => {
    const percentEncode = (text: string) =>
      Buffer.from(encodeText(text, label))
        .toString('latin1')
        .replace(/[^\w*.-]/g, (byte) =>
          byte === ' ' ? '+' : `%${Buffer.from(byte, 'latin1').toString('hex').toUpperCase()}`,
        );
    return (JSON.parse(json) as string[][]).map((pair) => pair.map(percentEncode).join('=')).join('&');
  }),
  inputType: op([element], ({ dom }, id) => inputType(dom, id)),
  buttonType: op([element], ({ dom }, id) => buttonType(dom, id)),
  isSubmitButton: op([element], ({ dom }, id) => isSubmitButton(dom, id)),
  isDisabled: op([element], ({ dom }, id) => isDisabled(dom, id)),
  isContentEditable: op([element], ({ dom }, id) => isContentEditable(dom, id)),
  formOwner: op([element], ({ dom }, id) => formOwner(dom, id)),
  labeledControl: op([element], ({ dom }, id) => labeledControl(dom, id)),

  controlValue: op([element], ({ dom }, id) => controlValue(dom, id)),
  setControlValue: op([element, string], ({ dom }, id, value) => setValue(dom, id, value)),
  /** What has been typed so far, which need not be a valid value yet. */
  typedValue: op([element], ({ dom }, id) => dom.control(id)?.value ?? controlValue(dom, id)),
  setTypedValue: op([element, string], ({ dom }, id, value) => {
    dom.updateControl(id, { value });
    dom.setState(id, State.UserEdited, true);
  }),
  setFileNames: op([element, string], ({ dom }, id, json) =>
    dom.updateControl(id, { fileNames: (JSON.parse(json) as string[]).map(String) }),
  ),
  valueAsNumber: op(
    [element],
    ({ dom }, id) => NUMERIC_TYPES[inputType(dom, id)]?.parse(controlValue(dom, id)) ?? Number.NaN,
  ),
  setValueAsNumber: op([element, number], ({ dom }, id, value) => {
    const numeric = numericOf(dom, id);
    setValue(dom, id, Number.isNaN(value) ? '' : numeric.format(value));
  }),
  stepInput: op([element, number], ({ dom }, id, count) => step(dom, id, count)),
  resetControl: op([element], ({ dom }, id) => reset(dom, id)),

  isChecked: op([element], ({ dom }, id) => isChecked(dom, id)),
  setChecked: op([element, boolean], ({ dom }, id, on) => {
    setChecked(dom, id, on);
    dom.setState(id, State.CheckedDirty, true);
  }),
  radioGroup: op([element], ({ dom }, id) => packNodes(radioGroup(dom, id))),
  checkedInGroup: op([element], ({ dom }, id) => radioGroup(dom, id).find((radio) => isChecked(dom, radio)) ?? NONE),

  selectOf: op([element], ({ dom }, id) => selectOf(dom, id)),
  isSelected: op([element], ({ dom }, id) => isSelected(dom, id)),
  setSelected: op([element, boolean, boolean], ({ dom }, id, on, isDirty) => {
    setSelected(dom, id, on);
    dom.setState(id, State.CheckedDirty, isDirty);
  }),
  selectedIndex: op([element], ({ dom }, id) => optionsOf(dom, id).indexOf(selectedOptions(dom, id)[0])),
  selectIndex: op([element, number], ({ dom }, id, index) => chooseOption(dom, id, optionsOf(dom, id)[index])),
  selectValue: op([element, string], ({ dom }, id, value) => {
    const option = optionsOf(dom, id).find((each) => optionValue(dom, each) === value);
    chooseOption(dom, id, option);
  }),
  optionText: op([element], ({ dom }, id) => optionText(dom, id)),

  willValidate: op([element], ({ dom }, id) => willValidate(dom, id)),
  validity: op([element], ({ dom }, id) => validityOf(dom, id)),
  customValidity: op([element], ({ dom }, id) => dom.control(id)?.customValidity ?? ''),
  setValidity: op([element, string, nullable(number)], ({ dom }, id, customValidity, customFaults) =>
    dom.updateControl(id, { customValidity, customFaults: customFaults ?? 0 }),
  ),
};
