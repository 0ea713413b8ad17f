// The cascade is what understands a canvas's `font` and `filter`, so it is given an element to compute them for.
import { type ComputedStyle, StyleEngine } from '@lb/css';
import { Dom, type NodeId } from '@lb/dom';
import { fontOf, textWidth } from '@lb/layout';
import { LRUCache } from 'lru-cache';
import type { DrawingState } from './drawing.js';

export type TextState = Pick<
  DrawingState,
  'font' | 'letterSpacing' | 'wordSpacing' | 'textAlign' | 'textBaseline' | 'direction'
>;

/** The share of the em box that is below the baseline, by the typographic metrics of the Liberation fonts. */
const EM_DESCENTS = { sans: 431 / 1922, serif: 442 / 1862, mono: 386 / 1641 };

const UNITS_PER_EM = 2048;

let scratch: { dom: Dom; parent: NodeId; element: NodeId; styles: StyleEngine } | undefined;
let known: LRUCache<string, ComputedStyle> | undefined;

function createScratch() {
  const dom = new Dom();
  const document = dom.createDocument();
  const [root, parent, element] = ['div', 'div', 'div'].map((tag) => dom.createElement(document, tag));
  dom.insert(document, root);
  dom.insert(root, parent);
  dom.insert(parent, element);
  return { dom, parent, element, styles: new StyleEngine(dom, document, { width: 0, height: 0 }) };
}

/** `fontSize` is what an `em` counts from. */
export function styleWith(declarations: string, fontSize = 10): ComputedStyle {
  known ??= new LRUCache({ max: 200 });
  const key = `${fontSize} ${declarations}`;
  let style = known.get(key);
  if (!style) {
    scratch ??= createScratch();
    scratch.dom.setAttribute(scratch.parent, 'style', `font-size: ${fontSize}px`);
    scratch.dom.setAttribute(scratch.element, 'style', declarations);
    style = scratch.styles.computed(scratch.element);
    known.set(key, style);
  }
  return style;
}

export const textStyleOf = ({ font, letterSpacing, wordSpacing }: TextState): ComputedStyle =>
  styleWith(`letter-spacing: ${letterSpacing}; word-spacing: ${wordSpacing}; font: ${font}`);

/** In the fonts that lb ships. Unlike layout, a canvas does not round each advance, so it is measured at a size where none is. */
export function widthOf(text: string, state: TextState): number {
  const { fontSize, letterSpacing, wordSpacing } = textStyleOf(state);
  const ems = textWidth(text, styleWith(`font: ${state.font}; font-size: ${UNITS_PER_EM}px`)) / UNITS_PER_EM;
  const spacing =
    letterSpacing || wordSpacing ? [...text].length * letterSpacing + (text.split(' ').length - 1) * wordSpacing : 0;
  return ems * fontSize + spacing;
}

/** The share of a text's width that lies to the left of its anchor. */
export function shareBeforeAnchor({ textAlign, direction }: TextState): number {
  if (textAlign === 'center') return 0.5;
  return Number(textAlign === 'right' || textAlign === (direction === 'rtl' ? 'start' : 'end'));
}

/** How far the alphabetic baseline is below the line that `textBaseline` names, as in Chromium. */
export function baselineBelowAnchor(state: TextState, textBaseline = state.textBaseline): number {
  const style = textStyleOf(state);
  const { ascent, descent } = fontOf(style);
  const emDescent = style.fontSize * EM_DESCENTS[style.fontFamily.face];
  const drops: Record<string, number | undefined> = {
    top: style.fontSize - emDescent,
    hanging: 0.8 * ascent,
    middle: style.fontSize / 2 - emDescent,
    ideographic: -descent,
    bottom: -emDescent,
  };
  return drops[textBaseline] ?? 0;
}
