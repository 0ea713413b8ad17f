import { StyleEngine, supportsDeclaration } from '@lb/css';
import { Dom, type NodeId } from '@lb/dom';
import { fontOf, textWidth } from '@lb/layout';
import { op, string } from '../bridge/op.js';

let scratch: { dom: Dom; element: NodeId; styles: StyleEngine } | undefined;

/** The cascade is what understands a `font` value, so it is given an element to compute one for. */
function styleWithFont(font: string) {
  if (!scratch) {
    const dom = new Dom();
    const document = dom.createDocument();
    scratch = {
      dom,
      element: dom.createElement(document, 'p'),
      styles: new StyleEngine(dom, document, { width: 0, height: 0 }),
    };
    dom.insert(document, scratch.element);
  }
  scratch.dom.setAttribute(scratch.element, 'style', supportsDeclaration('font', font) ? `font: ${font}` : '');
  return scratch.styles.computed(scratch.element);
}

export const canvasOps = {
  /** The width, ascent and descent, as JSON. */
  measureText: op([string, string], (_page, text, font) => {
    const style = styleWithFont(font);
    const { ascent, descent } = fontOf(style);
    return JSON.stringify([textWidth(text.replace(/[\t\n\f\r]/g, ' '), style), ascent, descent]);
  }),
};
