import {
  closestTag,
  controlValue,
  type Dom,
  formControls,
  inputType,
  isChecked,
  isDisabled,
  isRequired,
  isSubmitButton,
  type NodeId,
  optionLabel,
  optionsOf,
  optionValue,
  selectedOptions,
  Validity,
  validityOf,
  willValidate,
} from '@lb/dom';
import { nameOf } from '../aria/name.js';
import { Reader } from '../reader.js';
import { refOf } from '../refs.js';
import type { PageSource } from '../source.js';

export interface FormField {
  ref: string;
  /** An input's type, `select` or `textarea`. */
  type: string;
  name: string;
  label: string;
  value: string;
  required: boolean;
  disabled: boolean;
  checked?: boolean;
  options?: { value: string; label: string; selected: boolean }[];
}

/** A form as it stands. Wherever a password has been typed, a fixed mask stands in its place. */
export interface FormInfo {
  ref: string;
  /** Its accessible name, `name` or `id`. */
  name: string;
  action: string;
  method: string;
  fields: FormField[];
  /** The ref of the button that Enter would press. */
  submit?: string;
  /** What would be sent, without files and buttons. A name that is sent more than once has a list. */
  data: Record<string, string | string[]>;
}

export interface FormValidation {
  valid: boolean;
  /** `reasons` are named as in `ValidityState`. */
  errors: { ref: string; name: string; label: string; reasons: string[]; message: string }[];
}

const MASK = '********';

function fieldType(dom: Dom, control: NodeId): string | undefined {
  const type = inputType(dom, control) || dom.tag(control);
  return /^(button|fieldset|image|object|output|reset|submit)$/.test(type) ? undefined : type;
}

function readField(reader: Reader, control: NodeId, type: string): FormField {
  const { dom } = reader;
  const value = controlValue(dom, control);
  const field: FormField = {
    ref: refOf(dom, control),
    type,
    name: dom.attribute(control, 'name') ?? '',
    label: nameOf(reader, control, false).name,
    value: type === 'password' && value ? MASK : value,
    required: isRequired(dom, control),
    disabled: isDisabled(dom, control),
  };
  if (type === 'checkbox' || type === 'radio') field.checked = isChecked(dom, control);
  if (type === 'select') {
    const selected = new Set(selectedOptions(dom, control));
    field.options = optionsOf(dom, control).map((option) => ({
      value: optionValue(dom, option),
      label: optionLabel(dom, option),
      selected: selected.has(option),
    }));
  }
  return field;
}

function sentValues(dom: Dom, control: NodeId, field: FormField): string[] {
  const { name, disabled, checked, type, value } = field;
  if (!name || disabled || checked === false || type === 'file' || closestTag(dom, control, 'datalist')) return [];
  if (type !== 'select') return [value];
  return selectedOptions(dom, control).flatMap((option) => (isDisabled(dom, option) ? [] : optionValue(dom, option)));
}

export function readForm(reader: Reader, form: NodeId): FormInfo | undefined {
  const { dom } = reader;
  if (dom.tag(form) !== 'form') return undefined;
  const controls = formControls(dom, form);
  const fields: FormField[] = [];
  const data = new Map<string, string[]>();
  for (const control of controls) {
    const type = fieldType(dom, control);
    if (!type) continue;
    const field = readField(reader, control, type);
    fields.push(field);
    for (const value of sentValues(dom, control, field))
      if (!data.get(field.name)?.push(value)) data.set(field.name, [value]);
  }
  const submit = controls.find((control) => isSubmitButton(dom, control));
  return {
    ref: refOf(dom, form),
    name: nameOf(reader, form, false).name || (dom.attribute(form, 'name') ?? dom.attribute(form, 'id') ?? ''),
    action: reader.resolve(dom.attribute(form, 'action') || null) ?? dom.document(form).url,
    method: /^(post|dialog)$/i.exec(dom.attribute(form, 'method') ?? '')?.[0].toUpperCase() ?? 'GET',
    fields,
    submit: submit && refOf(dom, submit),
    data: Object.fromEntries([...data].map(([name, values]) => [name, values.length > 1 ? values : values[0]])),
  };
}

/** Unlike a browser's messages, these never quote the value, which may be a password. */
function explainFault(dom: Dom, control: NodeId, reason: string): string {
  const limit = (name: string) => dom.attribute(control, name);
  const messages: Record<string, string | undefined> = {
    valueMissing: 'is required',
    typeMismatch: `is not a valid ${inputType(dom, control) === 'url' ? 'URL' : 'email address'}`,
    patternMismatch: `must match ${limit('pattern')}`,
    tooLong: `must have at most ${limit('maxlength')} characters`,
    tooShort: `must have at least ${limit('minlength')} characters`,
    rangeUnderflow: `must be at least ${limit('min')}`,
    rangeOverflow: `must be at most ${limit('max')}`,
    stepMismatch: `must go in steps of ${limit('step') ?? 1}`,
    customError: dom.control(control)?.customValidity,
  };
  return messages[reason] || 'is not valid';
}

/** Checks a form's constraints as a browser would before sending it, but fires no event. */
export function validateForm(source: PageSource, form: NodeId): FormValidation {
  const { dom } = source;
  const reader = new Reader(source, {}, dom.owner(form));
  const errors = formControls(dom, form).flatMap((control) => {
    const faults = willValidate(dom, control) ? validityOf(dom, control) : 0;
    if (!faults) return [];
    const reasons = Object.entries(Validity).flatMap(([reason, bit]) => (faults & bit ? reason : []));
    return {
      ref: refOf(dom, control),
      name: dom.attribute(control, 'name') ?? '',
      label: nameOf(reader, control, false).name,
      reasons,
      message: reasons.map((reason) => explainFault(dom, control, reason)).join('; '),
    };
  });
  return { valid: errors.length === 0, errors };
}
