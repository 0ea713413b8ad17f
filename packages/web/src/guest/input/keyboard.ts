import { type KeyInput, Modifier } from '../../bridge/input.js';
import type { ElementImpl } from '../dom/element.js';
import { nodeOrNull, nodesOf } from '../dom/node-table.js';
import { isComposing } from '../editing/composition.js';
import { editorOf } from '../editing/editor.js';
import { commandOfKey, enterLineBreak, enterText, runCommand } from '../editing/user-edits.js';
import { formOf } from '../forms/control.js';
import { HTMLInputElementImpl } from '../forms/input.js';
import { HTMLSelectElementImpl } from '../forms/select.js';
import { host, NO_NODE } from '../host.js';
import { HTMLDialogElementImpl } from '../html/elements/dialog.js';
import { isAutoPopover, setPopoverOpen } from '../html/elements/popover.js';
import { focusElement, focusedIn, innerWindowOf, moveFocus } from '../html/focus.js';
import type { WindowImpl } from '../html/window.js';
import { activate } from './activation.js';
import { moveInRadioGroup, moveInSelect, pickValue, stepValue, typeAhead } from './choosing.js';
import { DateFields } from './date-fields.js';
import { fireAsUser, modifierFields, simulateClick } from './events.js';

const LINE_PX = 40;
const PAGE_SHARE = 0.875;
const FAR = 1e9;
const PUSHED =
  'button, summary, input:is([type=button i], [type=submit i], [type=reset i], [type=image i], [type=file i], [type=color i])';
const TOGGLED = 'input:is([type=checkbox i], [type=radio i])';
const BLOCKS_SUBMISSION = /^(text|search|url|tel|email|password|date|month|week|time|datetime-local|number)$/;

interface Keyboard {
  /** Where Tab starts from when nothing has the focus. */
  startingPoint: ElementImpl | null;
  /** The control that Space went down on. */
  armed: ElementImpl | null;
  /** The last key down was cancelled or used up, so its character is dropped. */
  dropsCharacter: boolean;
}

export const keyboardOf = (top: WindowImpl): Keyboard =>
  top.sameObject('keyboard', () => ({ startingPoint: null, armed: null, dropsCharacter: false }));

/** Where keys go: the focused element of the focused frame, or else its body. */
export function focusedTarget(window: WindowImpl): ElementImpl {
  const focused = focusedIn(window);
  const inner = focused && innerWindowOf(focused);
  if (inner) return focusedTarget(inner);
  const { document } = window;
  return (
    focused ?? nodeOrNull(host.body(document.nodeId)) ?? document.documentElement ?? document.createElement('html')
  );
}

function tab(top: WindowImpl, target: ElementImpl, isBackward: boolean): void {
  const window = target.nodeDocument.defaultView as WindowImpl;
  const keyboard = keyboardOf(top);
  const from = focusedIn(window) ?? keyboard.startingPoint;
  const next = nodeOrNull<ElementImpl>(host.nextTabStop(top.id, from?.nodeId ?? NO_NODE, isBackward));
  keyboard.startingPoint = next;
  if (!next) {
    moveFocus(top, NO_NODE);
    return;
  }
  if (next instanceof HTMLInputElementImpl) {
    DateFields.of(next)?.rewind();
    editorOf(next)?.select(0, Number.POSITIVE_INFINITY);
  }
  focusElement(next);
  if (host.hasGeometry(next.nodeId)) host.reveal(next.nodeId);
}

/** https://html.spec.whatwg.org/#close-requests */
function requestClose(target: ElementImpl): void {
  const closes = (each: ElementImpl) => isAutoPopover(each) || each instanceof HTMLDialogElementImpl;
  const topmost = nodesOf<ElementImpl>(host.topLayer(target.nodeId)).findLast(closes);
  if (topmost && isAutoPopover(topmost)) setPopoverOpen(topmost, false);
  else if (topmost instanceof HTMLDialogElementImpl && topmost.attribute('closedby') !== 'none') topmost.requestClose();
}

/** https://html.spec.whatwg.org/#implicit-submission */
function submitImplicitly(field: ElementImpl): void {
  const form = formOf(field);
  if (!form) return;
  const controls = nodesOf<ElementImpl>(host.collect('formListed', form.nodeId, '', null));
  const button = controls.find(({ nodeId }) => host.isSubmitButton(nodeId));
  const fields = controls.filter(({ nodeId }) => BLOCKS_SUBMISSION.test(host.inputType(nodeId)));
  if (button) simulateClick(button);
  else if (fields.length === 1 && fields[0] === field) form.submitFrom(null);
}

function scrollByKey(target: ElementImpl, key: string): void {
  const window = target.nodeDocument.defaultView;
  if (!window || !host.hasGeometry(target.nodeId)) return;
  const page = host.viewportSize(window.id, 'height') * PAGE_SHARE;
  const down = { ArrowUp: -LINE_PX, ArrowDown: LINE_PX, PageUp: -page, PageDown: page, Home: -FAR, End: FAR }[key];
  const across = { ArrowLeft: -LINE_PX, ArrowRight: LINE_PX }[key];
  if (down || across) host.scrollChain(target.nodeId, across ?? 0, down ?? 0);
}

/** Whether the key means something to this kind of input. */
function pressInInput(input: HTMLInputElementImpl, key: string, isShifted: boolean): boolean {
  const { type } = input;
  const vertical = { ArrowUp: 1, ArrowDown: -1 }[key];
  const horizontal = { ArrowRight: 1, ArrowLeft: -1 }[key];
  const arrow = vertical ?? horizontal;
  const fields = DateFields.of(input);
  if (fields && key === 'Tab') return fields.move(isShifted ? -1 : 1);
  if (input.attribute('readonly') !== null && type !== 'radio' && type !== 'range') return false;
  if (fields && horizontal) fields.move(horizontal);
  else if (fields && vertical) fields.step(vertical);
  else if (fields && (key === 'Backspace' || key === 'Delete')) fields.clear();
  else if (type === 'radio' && arrow) moveInRadioGroup(input, horizontal ?? -arrow);
  else if ((type === 'range' && arrow) || (type === 'number' && vertical)) stepValue(input, arrow as number);
  else if (type === 'range' && (key === 'Home' || key === 'End')) pickValue(input, `${key === 'End' ? FAR : -FAR}`);
  else return false;
  return true;
}

/** The default action of `keydown`. True if that uses the key up. */
function pressKey(top: WindowImpl, target: ElementImpl, { key = '', modifiers = 0, commands = [] }: KeyInput): boolean {
  const isShifted = (modifiers & Modifier.Shift) !== 0;
  if (commands.filter((command) => runCommand(target, command)).length > 0) return true;
  if (target instanceof HTMLInputElementImpl && pressInInput(target, key, isShifted)) return true;
  if (target instanceof HTMLSelectElementImpl && moveInSelect(target, key)) return true;
  if (key === 'Tab') tab(top, target, isShifted);
  else if (key === 'Escape') requestClose(target);
  else if (key === 'Enter' && target.matches('a[href], area[href]')) simulateClick(target, modifierFields(modifiers));
  else if (!runCommand(target, commandOfKey(key, modifiers))) {
    if (key === ' ' && target.matches(`${PUSHED}, ${TOGGLED}`)) keyboardOf(top).armed = target;
    scrollByKey(target, key);
    return false;
  }
  return true;
}

function pressEnter(target: ElementImpl, modifiers: number): void {
  if (target.matches(PUSHED)) simulateClick(target, modifierFields(modifiers));
  else if (!(target instanceof HTMLInputElementImpl)) enterLineBreak(target, (modifiers & Modifier.Shift) !== 0);
  else if (
    !editorOf(target) ||
    fireAsUser(target, 'InputEvent', 'beforeinput', { inputType: 'insertLineBreak', view: null })
  ) {
    target.commitEdit();
    submitImplicitly(target);
  }
}

/** The default action of `keypress`. */
function typeCharacter(target: ElementImpl, text: string, modifiers: number): void {
  const fields = target instanceof HTMLInputElementImpl && DateFields.of(target);
  if (text === '\r' || text === '\n') pressEnter(target, modifiers);
  else if (text < ' ' || (modifiers & (Modifier.Control | Modifier.Alt)) === Modifier.Control) return;
  else if (fields) target.attribute('readonly') === null && fields.type(text);
  else if (target instanceof HTMLSelectElementImpl) typeAhead(target, text);
  else if (!enterText(target, text) && text === ' ' && !target.matches(`${PUSHED}, ${TOGGLED}`)) {
    scrollByKey(target, modifiers & Modifier.Shift ? 'PageUp' : 'PageDown');
  }
}

export function handleKey(top: WindowImpl, input: KeyInput): void {
  const { type, text = '', code = '', keyCode = 0, location = 0, repeat = false, modifiers = 0 } = input;
  const key = input.key || text;
  const keyboard = keyboardOf(top);
  const fire = (target: ElementImpl, name: string, which: number, charCode = 0) =>
    fireAsUser(target, 'KeyboardEvent', name, {
      key,
      code,
      location,
      repeat,
      keyCode: which,
      which,
      charCode,
      isComposing: isComposing(target),
      ...modifierFields(modifiers),
    });
  if (type === 'up') {
    const target = focusedTarget(top);
    const isArmed = key === ' ' && keyboard.armed === target;
    Object.assign(keyboard, { armed: null, dropsCharacter: false });
    if (fire(target, 'keyup', keyCode) && isArmed) simulateClick(target, modifierFields(modifiers));
    return;
  }
  if (type !== 'char') {
    const target = focusedTarget(top);
    if (key !== 'Escape') activate(target.nodeDocument.defaultView);
    keyboard.dropsCharacter = !fire(target, 'keydown', keyCode) || pressKey(top, target, input);
  }
  if (type === 'rawDown' || text === '' || keyboard.dropsCharacter || !host.isActive(top.id)) return;
  const charCode = text.codePointAt(0) as number;
  if (fire(focusedTarget(top), 'keypress', charCode, charCode)) typeCharacter(focusedTarget(top), text, modifiers);
}
