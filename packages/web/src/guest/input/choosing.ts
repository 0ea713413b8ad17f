// The controls whose value the user picks rather than types.
import { membersOf } from '../dom/collections.js';
import type { ElementImpl } from '../dom/element.js';
import { nodeOrNull, nodesOf } from '../dom/node-table.js';
import { fireInputAndChange } from '../forms/control.js';
import type { HTMLInputElementImpl } from '../forms/input.js';
import type { HTMLOptionElementImpl, HTMLSelectElementImpl } from '../forms/select.js';
import { host } from '../host.js';
import { focusElement } from '../html/focus.js';
import { coordinates, fireAsUser, type Place, simulateClick } from './events.js';

const TYPE_AHEAD_MS = 1000;
const THUMB_WIDTH = 16;

const optionsOf = (select: HTMLSelectElementImpl) => membersOf<HTMLOptionElementImpl>(select.options.source);
const enabledOptionsOf = (select: HTMLSelectElementImpl) =>
  optionsOf(select).filter((option) => !host.isDisabled(option.nodeId) && option.attribute('hidden') === null);

export function chooseOptions(select: HTMLSelectElementImpl, chosen: readonly ElementImpl[]): void {
  if (optionsOf(select).every((option) => option.selected === chosen.includes(option))) return;
  select.selectedIndex = -1;
  for (const option of chosen) host.setSelected(option.nodeId, true, true);
  fireInputAndChange(select);
}

export function clickOption(option: ElementImpl, toggles: boolean): void {
  const select = nodeOrNull<HTMLSelectElementImpl>(host.selectOf(option.nodeId));
  if (!select || host.isDisabled(select.nodeId) || host.isDisabled(option.nodeId)) return;
  const isToggle = toggles && select.type === 'select-multiple';
  chooseOptions(select, isToggle ? optionsOf(select).filter((each) => each.selected !== (each === option)) : [option]);
}

/** Whether the key means something to a select. */
export function moveInSelect(select: HTMLSelectElementImpl, key: string): boolean {
  const all = optionsOf(select);
  const enabled = enabledOptionsOf(select);
  const { selectedIndex } = select;
  const choices: Record<string, () => ElementImpl | undefined> = {
    ArrowDown: () => enabled.find((option) => all.indexOf(option) > selectedIndex),
    ArrowUp: () => enabled.findLast((option) => all.indexOf(option) < selectedIndex),
    Home: () => enabled[0],
    End: () => enabled.at(-1),
  };
  const choose = choices[key.replace('Right', 'Down').replace('Left', 'Up')];
  const option = choose?.();
  if (option) chooseOptions(select, [option]);
  return choose !== undefined;
}

export function typeAhead(select: HTMLSelectElementImpl, letter: string): void {
  const typed = select.sameObject('typeAhead', () => ({ text: '', at: 0 }));
  typed.text = (host.now() - typed.at < TYPE_AHEAD_MS ? typed.text : '') + letter.toLowerCase();
  typed.at = host.now();
  const cycles = [...typed.text].every((each) => each === typed.text[0]);
  const prefix = cycles ? typed.text[0] : typed.text;
  const options = enabledOptionsOf(select);
  const from = Math.max(0, options.findIndex(({ selected }) => selected) + (cycles ? 1 : 0));
  const match = [...options.slice(from), ...options].find(({ label }) => label.toLowerCase().startsWith(prefix));
  if (match) chooseOptions(select, [match]);
}

export function moveInRadioGroup(radio: ElementImpl, by: number): void {
  const group = nodesOf<ElementImpl>(host.radioGroup(radio.nodeId)).filter(({ nodeId }) => host.focusableArea(nodeId));
  const next = group.at((group.indexOf(radio) + by) % group.length);
  if (!next || next === radio) return;
  focusElement(next);
  simulateClick(next);
}

/** Sets a value as the user's doing; `change` follows with `commitEdit`. */
function propose(input: HTMLInputElementImpl, write: () => void): void {
  const before = input.value;
  write();
  if (input.value === before) return;
  host.setTypedValue(input.nodeId, input.value);
  input.noteEdit(before);
  input.fire('input', { bubbles: true, composed: true });
}

export function pickValue(input: HTMLInputElementImpl, value: string): void {
  propose(input, () => host.setControlValue(input.nodeId, value));
  input.commitEdit();
}

export function stepValue(input: HTMLInputElementImpl, count: number): void {
  if (
    input.type === 'number' &&
    !fireAsUser(input, 'InputEvent', 'beforeinput', { inputType: 'insertText', view: null })
  )
    return;
  const isAny = input.attribute('step')?.toLowerCase() === 'any';
  propose(input, () => {
    if (isAny) host.setValueAsNumber(input.nodeId, (input.valueAsNumber || 0) + count);
    else host.stepInput(input.nodeId, count);
  });
  input.commitEdit();
}

export function slideTo(slider: ElementImpl, place: Place): void {
  const [left, , width] = new Float64Array(host.boundingRect(slider.nodeId));
  const limit = (name: string, fallback: number) => {
    const given = Number.parseFloat(slider.attribute(name) ?? '');
    return Number.isNaN(given) ? fallback : given;
  };
  const [lowest, highest] = [limit('min', 0), limit('max', 100)];
  const share = (coordinates(slider, place).clientX - left - THUMB_WIDTH / 2) / (width - THUMB_WIDTH);
  propose(slider as HTMLInputElementImpl, () =>
    host.setControlValue(slider.nodeId, `${lowest + share * (highest - lowest)}`),
  );
}
