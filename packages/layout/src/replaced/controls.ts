import type { ComputedStyle } from '@lb/css';
import { type Dom, displaySize, inputType, isDropDown, type NodeId, optionLabel, optionsOf } from '@lb/dom';
import { traitsOf } from '../boxes/traits.js';
import { textWidth } from '../text/font.js';
import { transformText } from '../text/transform.js';
import type { Natural } from './natural.js';

// The sizes of form controls, as measured in Chromium on Linux.

const ARROW_WIDTH = 20;
const SCROLLBAR_WIDTH = 15;
/** The widths of date and time fields in ems, picker included. */
const DATE_WIDTHS = new Map(
  Object.entries({ date: 8.95, time: 7.05, 'datetime-local': 15.1, month: 11.2, week: 10.6 }),
);
const BUTTON_LABELS = new Map(Object.entries({ submit: 'Submit', reset: 'Reset', button: '' }));

function control(width: number, height: number, baseline?: (height: number) => number): Natural {
  return { width, height, ratio: 0, replaced: false, compressible: true, baseline };
}

/** A control with one line of text, which is centred in it. */
function oneLine(width: number, style: ComputedStyle, lineHeight: number): Natural {
  const { ascent, descent } = traitsOf(style).font;
  return control(
    width,
    lineHeight,
    (height) => (height - lineHeight) / 2 + ascent + Math.floor((lineHeight - ascent - descent) / 2),
  );
}

function count(dom: Dom, element: NodeId, attribute: string, fallback: number): number {
  const value = Number.parseInt(dom.attribute(element, attribute) ?? '', 10);
  return value > 0 ? Math.min(value, 100_000) : fallback;
}

const labelWidth = (text: string, style: ComputedStyle) => Math.ceil(textWidth(transformText(text, style), style));

function input(dom: Dom, element: NodeId, style: ComputedStyle): Natural {
  const type = inputType(dom, element);
  const { font, lineHeight } = traitsOf(style);
  const isNative = style.appearance !== 'none';
  if (type === 'checkbox' || type === 'radio') {
    return {
      ...control(isNative ? 13 : 0, isNative ? 13 : 0, (height) => height),
      bare: isNative,
      compressible: false,
    };
  }
  if (type === 'range') return control(129, 16, (height) => height);
  if (type === 'color') return control(44, 23, (height) => height - 4);
  const label = BUTTON_LABELS.get(type);
  if (label !== undefined)
    return {
      ...oneLine(labelWidth(dom.attribute(element, 'value') ?? label, style), style, lineHeight),
      compressible: false,
    };
  const line = Math.max(lineHeight, font.lineSpacing);
  if (type === 'file') return oneLine(34 * font.advance(48), style, font.lineSpacing + 6);
  const ems = DATE_WIDTHS.get(type);
  if (ems !== undefined)
    return { ...oneLine(ems * style.fontSize, style, line), height: line + (type === 'time' ? 5 : 2.33) };
  const characters = type === 'number' ? 20 : count(dom, element, 'size', 20);
  return oneLine(Math.ceil(font.averageWidth * characters + font.widest - font.averageWidth), style, line);
}

function select(dom: Dom, element: NodeId, style: ComputedStyle): Natural {
  const { font, lineHeight } = traitsOf(style);
  const indent = (option: NodeId) => (dom.tag(dom.parent(option)) === 'optgroup' ? '    ' : '');
  const widest = optionsOf(dom, element).reduce(
    (most, option) => Math.max(most, labelWidth(indent(option) + optionLabel(dom, option), style)),
    0,
  );
  if (!isDropDown(dom, element)) {
    const rows = dom.hasAttribute(element, 'size') ? displaySize(dom, element) : 4;
    return control(
      widest + 4,
      rows * (Math.max(font.lineSpacing, widest > 0 ? Math.floor(style.fontSize * 1.2 + 0.01) : 0) + 1),
    );
  }
  const fontHeight = font.ascent + font.descent;
  if (style.appearance === 'none')
    return oneLine(widest, style, style.lineHeight === 'normal' ? fontHeight : lineHeight);
  return oneLine(widest + ARROW_WIDTH, style, fontHeight + 2);
}

/** Undefined for an element that is no form control. */
export function controlOf(dom: Dom, element: NodeId, style: ComputedStyle): Natural | undefined {
  switch (dom.tag(element)) {
    case 'input':
      return input(dom, element, style);
    case 'select':
      return select(dom, element, style);
    case 'textarea': {
      const scrollbar = style.overflowY === 'auto' || style.overflowY === 'scroll' ? SCROLLBAR_WIDTH : 0;
      const { font, lineHeight } = traitsOf(style);
      return control(
        Math.ceil(font.averageWidth * count(dom, element, 'cols', 20)) + scrollbar,
        lineHeight * count(dom, element, 'rows', 2),
      );
    }
    case 'progress':
    case 'meter':
      return control(0, 0);
    default:
      return undefined;
  }
}
