import type { Dom } from '../dom.js';
import type { NodeId } from '../node.js';
import { childText } from '../traversal.js';
import { inputType } from './controls.js';
import { NUMERIC_TYPES, type NumericType, snapToStep, stepRange } from './numeric-types.js';
import { optionValue, selectedOptions } from './select.js';

/** https://html.spec.whatwg.org/#dom-input-value */
export function valueMode(type: string): 'value' | 'default' | 'default/on' | 'filename' {
  if (type === 'checkbox' || type === 'radio') return 'default/on';
  if (type === 'file') return 'filename';
  return ['hidden', 'submit', 'image', 'reset', 'button'].includes(type) ? 'default' : 'value';
}

const trim = (text: string) => text.replace(/^[\t\n\f\r ]+|(?<![\t\n\f\r ])[\t\n\f\r ]+$/g, '');

function sanitizeRange(dom: Dom, input: NodeId, numeric: NumericType, parsed: number): string {
  const range = stepRange(dom, input, numeric);
  const { minimum, maximum } = range;
  const wanted = Number.isNaN(parsed) ? (minimum + maximum) / 2 : Math.min(Math.max(parsed, minimum), maximum);
  const allowed = [Math.round, Math.floor, Math.ceil].map((round) => snapToStep(range, wanted, round));
  return String(allowed.find((value) => value >= minimum && value <= maximum) ?? wanted);
}

/** https://html.spec.whatwg.org/#value-sanitization-algorithm */
export function sanitizeValue(dom: Dom, input: NodeId, value: string, type = inputType(dom, input)): string {
  const numeric = NUMERIC_TYPES[type];
  if (numeric) {
    const parsed = numeric.parse(value);
    if (type === 'range') return sanitizeRange(dom, input, numeric, parsed);
    if (Number.isNaN(parsed)) return '';
    return type === 'datetime-local' ? numeric.format(parsed) : value;
  }
  if (type === 'color') return /^#[\da-f]{6}$/i.test(value) ? value.toLowerCase() : '#000000';
  const line = value.replace(/[\r\n]/g, '');
  if (type === 'email' && dom.hasAttribute(input, 'multiple')) return line.split(',').map(trim).join(',');
  return type === 'email' || type === 'url' ? trim(line) : line;
}

/** What `value` gives on an input, textarea or select. A file input's is empty here. */
export function controlValue(dom: Dom, element: NodeId): string {
  const dirty = dom.control(element)?.value;
  const tag = dom.tag(element);
  if (tag === 'textarea') return (dirty ?? childText(dom, element)).replace(/\r\n?/g, '\n');
  if (tag === 'select') {
    const [option] = selectedOptions(dom, element);
    return option ? optionValue(dom, option) : '';
  }
  const attribute = dom.attribute(element, 'value');
  switch (tag === 'input' ? valueMode(inputType(dom, element)) : 'default') {
    case 'value':
      return sanitizeValue(dom, element, dirty ?? attribute ?? '');
    case 'default':
      return attribute ?? '';
    case 'default/on':
      return attribute ?? 'on';
    case 'filename':
      return '';
  }
}
