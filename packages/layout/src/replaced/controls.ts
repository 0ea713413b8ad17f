import type { ComputedStyle } from '@lb/css';
import {
  controlValue,
  type Dom,
  displaySize,
  inputType,
  isDropDown,
  type NodeId,
  optionLabel,
  optionsOf,
  selectedOptions,
} from '@lb/dom';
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

const shownText = (dom: Dom, field: NodeId) => controlValue(dom, field) || (dom.attribute(field, 'placeholder') ?? '');

function linesAt(paragraph: string, room: number, style: ComputedStyle): number {
  let [lines, used] = [1, 0];
  for (const [word, letters] of paragraph.matchAll(/(\S*)\s*/g)) {
    const width = textWidth(letters, style);
    if (used > 0 && width > 0 && used + width > room) [lines, used] = [lines + 1, 0];
    const cuts = Math.max(0, Math.ceil(width / room) - 1);
    lines += cuts;
    used += textWidth(word, style) - cuts * room;
  }
  return lines;
}

function textarea(dom: Dom, element: NodeId, style: ComputedStyle): Natural {
  const { font, lineHeight, wraps } = traitsOf(style);
  if (style.fieldSizing === 'content') {
    const paragraphs = shownText(dom, element).split('\n');
    const widest = paragraphs.reduce((most, text) => Math.max(most, labelWidth(text, style)), 1);
    const linesIn = (room: number) =>
      paragraphs.reduce((sum, text) => sum + linesAt(text, Math.max(room, 1), style), 0);
    return {
      ...control(widest, lineHeight * paragraphs.length),
      heightAt: wraps ? (width) => lineHeight * linesIn(width) : undefined,
    };
  }
  const scrollbar = style.overflowY === 'auto' || style.overflowY === 'scroll' ? SCROLLBAR_WIDTH : 0;
  return control(
    Math.ceil(font.averageWidth * count(dom, element, 'cols', 20)) + scrollbar,
    lineHeight * count(dom, element, 'rows', 2),
  );
}

function input(dom: Dom, element: NodeId, style: ComputedStyle): Natural {
  const type = inputType(dom, element);
  const { font, lineHeight } = traitsOf(style);
  const isNative = style.appearance !== 'none';
  const { zoom } = style.source;
  if (type === 'checkbox' || type === 'radio') {
    const side = isNative ? Math.floor(13 * zoom) : 0;
    return {
      ...control(side, side, (height) => height),
      bare: isNative,
      compressible: false,
    };
  }
  if (type === 'range') return control(129 * zoom, 16 * zoom, (height) => height);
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
  if (style.fieldSizing === 'content') {
    const text = shownText(dom, element);
    const isMasked = type === 'password' && controlValue(dom, element) !== '';
    return oneLine(Math.max(1, labelWidth(isMasked ? '•'.repeat(text.length) : text, style)), style, line);
  }
  const characters = type === 'number' ? 20 : count(dom, element, 'size', 20);
  return oneLine(Math.ceil(font.averageWidth * characters + font.widest - font.averageWidth), style, line);
}

function select(dom: Dom, element: NodeId, style: ComputedStyle): Natural {
  const { font, lineHeight } = traitsOf(style);
  const indent = (option: NodeId) => (dom.tag(dom.parent(option)) === 'optgroup' ? '    ' : '');
  const fits = style.fieldSizing === 'content';
  const widest = (fits && isDropDown(dom, element) ? selectedOptions : optionsOf)(dom, element).reduce(
    (most, option) => Math.max(most, labelWidth(indent(option) + optionLabel(dom, option), style)),
    0,
  );
  if (!isDropDown(dom, element)) {
    const rows = fits
      ? optionsOf(dom, element).length
      : dom.hasAttribute(element, 'size')
        ? displaySize(dom, element)
        : 4;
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
      return inputType(dom, element) === 'image' ? undefined : input(dom, element, style);
    case 'select':
      return select(dom, element, style);
    case 'textarea':
      return textarea(dom, element, style);
    case 'progress':
    case 'meter':
      return control(0, 0);
    default:
      return undefined;
  }
}
