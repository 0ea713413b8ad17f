import {
  asciiLowerCase,
  cachedPerNode,
  canBeReadOnly,
  controlValue,
  DOCUMENT_NODE,
  type Dom,
  descendantText,
  findElement,
  formControls,
  formOwner,
  inputType,
  isChecked,
  isContentEditable,
  isDefined,
  isDisabled,
  isRequired,
  isSelected,
  isSubmitButton,
  isText,
  isTextField,
  type NodeId,
  NUMERIC_TYPES,
  radioGroup,
  State,
  SVG_NS,
  shadowIncludingParent,
  Validity,
  validityOf,
  willValidate,
  XLINK_NS,
  XML_NS,
} from '@lb/dom';
import type { Dependency, PseudoClass } from './selector.js';

type Test = PseudoClass['test'];

const DISABLEABLE = new Set(['button', 'input', 'select', 'textarea', 'optgroup', 'option', 'fieldset']);
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Whether any of the pseudo-classes that depend on `form` can change for this element. */
export function hasFormState(dom: Dom, element: NodeId): boolean {
  const tag = dom.tag(element);
  return DISABLEABLE.has(tag) || tag === 'form' || tag === 'progress' || tag.includes('-');
}

const canBeDisabled: Test = (dom, element) =>
  DISABLEABLE.has(dom.tag(element)) || dom.hasState(element, State.FormAssociated);
const isToggle: Test = (dom, element) => ['checkbox', 'radio'].includes(inputType(dom, element));
const isInvalidControl: Test = (dom, element) => willValidate(dom, element) && validityOf(dom, element) !== 0;

const isLink: Test = (dom, element) => {
  const { html, local, namespace } = dom.name(element);
  if (html === 'a' || html === 'area') return dom.hasAttribute(element, 'href');
  if (local !== 'a' || namespace !== SVG_NS) return false;
  return dom.hasAttribute(element, 'href') || dom.findAttribute(element, XLINK_NS, 'href') !== undefined;
};

const isEmpty: Test = (dom, element) => {
  for (let child = dom.firstChild(element); child; child = dom.nextSibling(child)) {
    if (dom.isElement(child) || (isText(dom, child) && dom.data(child) !== '')) return false;
  }
  return true;
};

/** Undefined for an element that is neither valid nor invalid. */
function validity(dom: Dom, element: NodeId): boolean | undefined {
  const tag = dom.tag(element);
  if (tag === 'form') return !formControls(dom, element).some((control) => isInvalidControl(dom, control));
  if (tag === 'fieldset') return !findElement(dom, element, (control) => isInvalidControl(dom, control));
  return willValidate(dom, element) ? validityOf(dom, element) === 0 : undefined;
}

function inRange(dom: Dom, element: NodeId): boolean | undefined {
  const type = inputType(dom, element);
  if (!NUMERIC_TYPES[type] || !willValidate(dom, element)) return undefined;
  if (type !== 'range' && !dom.hasAttribute(element, 'min') && !dom.hasAttribute(element, 'max')) return undefined;
  return (validityOf(dom, element) & (Validity.rangeUnderflow | Validity.rangeOverflow)) === 0;
}

const isDefault: Test = (dom, element) => {
  if (dom.tag(element) === 'option') return dom.hasAttribute(element, 'selected');
  if (isToggle(dom, element)) return dom.hasAttribute(element, 'checked');
  const form = isSubmitButton(dom, element) && formOwner(dom, element);
  return !!form && formControls(dom, form).find((control) => isSubmitButton(dom, control)) === element;
};

const isIndeterminate: Test = (dom, element) => {
  const type = inputType(dom, element);
  if (type === 'checkbox') return dom.hasState(element, State.Indeterminate);
  if (type === 'radio') return !radioGroup(dom, element).some((radio) => isChecked(dom, radio));
  return dom.tag(element) === 'progress' && !dom.hasAttribute(element, 'value');
};

const isReadWrite: Test = (dom, element) => {
  const tag = dom.tag(element);
  if (tag !== 'input' && tag !== 'textarea') return tag !== '' && isContentEditable(dom, element);
  return canBeReadOnly(dom, element) && !dom.hasAttribute(element, 'readonly') && !isDisabled(dom, element);
};

const showsPlaceholder: Test = (dom, element) =>
  (isTextField(dom, element) || inputType(dom, element) === 'number') &&
  dom.hasAttribute(element, 'placeholder') &&
  controlValue(dom, element) === '';

const on = (dependsOn: Dependency, test: Test): PseudoClass => ({ test, dependsOn });
const state = (bits: number) => on('state', (dom, element) => dom.hasState(element, bits));
const form = (test: Test) => on('form', test);
/** Valid in Chromium, about a state that lb never enters. */
export const NEVER = on('nothing', () => false);
const NEVER_NAMES = `visited autofill -webkit-autofill fullscreen -webkit-full-screen -webkit-full-screen-ancestor
  -webkit-full-page-media -webkit-drag picture-in-picture xr-overlay past current future active-view-transition
  window-inactive horizontal vertical decrement increment start end double-button single-button no-button
  corner-present target-current target-before target-after interest-source interest-target`;

export const PSEUDO_CLASSES: ReadonlyMap<string, PseudoClass> = new Map([
  ...NEVER_NAMES.split(/\s+/).map((name) => [name, NEVER] as const),
  ...Object.entries({
    root: on('nothing', (dom, element) => dom.type(dom.parent(element)) === DOCUMENT_NODE),
    empty: on('children', isEmpty),
    link: on('link', isLink),
    'any-link': on('link', isLink),
    '-webkit-any-link': on('link', isLink),
    hover: state(State.Hover),
    active: state(State.Active),
    focus: state(State.Focus),
    'focus-visible': state(State.FocusVisible),
    'focus-within': state(State.FocusWithin | State.Focus),
    target: state(State.Target),
    modal: state(State.Modal),
    'popover-open': state(State.PopoverOpen),
    defined: on('state', isDefined),
    open: on('state', (dom, el) => ['details', 'dialog'].includes(dom.tag(el)) && dom.hasAttribute(el, 'open')),
    checked: form((dom, el) =>
      dom.tag(el) === 'option' ? isSelected(dom, el) : isToggle(dom, el) && isChecked(dom, el),
    ),
    default: form(isDefault),
    indeterminate: form(isIndeterminate),
    disabled: form((dom, el) => canBeDisabled(dom, el) && isDisabled(dom, el)),
    enabled: form((dom, el) => canBeDisabled(dom, el) && !isDisabled(dom, el)),
    required: form(isRequired),
    optional: form(
      (dom, el) => ['input', 'select', 'textarea', 'button'].includes(dom.tag(el)) && !isRequired(dom, el),
    ),
    valid: form((dom, el) => validity(dom, el) === true),
    invalid: form((dom, el) => validity(dom, el) === false),
    'user-valid': form((dom, el) => dom.hasState(el, State.UserEdited) && validity(dom, el) === true),
    'user-invalid': form((dom, el) => dom.hasState(el, State.UserEdited) && validity(dom, el) === false),
    'in-range': form((dom, el) => inRange(dom, el) === true),
    'out-of-range': form((dom, el) => inRange(dom, el) === false),
    'placeholder-shown': form(showsPlaceholder),
    'read-write': form(isReadWrite),
    'read-only': form((dom, el) => dom.tag(el) !== '' && !isReadWrite(dom, el)),
  }),
]);

export function customState(name: string): PseudoClass {
  return on('state', (dom, element) => dom.customStates(element).includes(name));
}

/** A sheet for many languages asks dozens of times about each element. */
const languageOf = cachedPerNode(
  (dom) => dom.version,
  (dom, element) => {
    for (let node = element; node; node = shadowIncludingParent(dom, node)) {
      if (!dom.isElement(node)) continue;
      const tag = dom.findAttribute(node, XML_NS, 'lang')?.value ?? dom.attribute(node, 'lang');
      if (tag !== null) return `${asciiLowerCase(tag)}-`;
    }
    return '';
  },
);

export function language(range: string): PseudoClass {
  const wanted = `${asciiLowerCase(range)}-`;
  return on('inherited', (dom, element) => languageOf(dom, element).startsWith(wanted));
}

const directionOfText = cachedPerNode(
  (dom) => dom.version,
  (dom, element) => {
    const text = isTextField(dom, element) ? controlValue(dom, element) : descendantText(dom, element);
    return RIGHT_TO_LEFT.test(/\p{L}/u.exec(text)?.[0] ?? '') ? 'rtl' : 'ltr';
  },
);

/** https://html.spec.whatwg.org/#the-directionality */
export function directionality(dom: Dom, element: NodeId): 'ltr' | 'rtl' {
  for (let node = element; node; node = shadowIncludingParent(dom, node)) {
    if (dom.tag(node) === '') continue;
    const dir = asciiLowerCase(dom.attribute(node, 'dir') ?? '');
    if (dir === 'ltr' || dir === 'rtl') return dir;
    if (dir === 'auto' || dom.tag(node) === 'bdi') return directionOfText(dom, node);
    if (inputType(dom, node) === 'tel') break;
  }
  return 'ltr';
}

export function direction(wanted: string): PseudoClass {
  return on('inherited', (dom, element) => directionality(dom, element) === wanted);
}
