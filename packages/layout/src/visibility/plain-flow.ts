// Where nothing is positioned, clipped or pulled back, all text is on the page and nothing covers anything, wherever the
// lines break. Such a document tells what is visible from its styles alone, and is not laid out for that.
import type { ComputedStyle, Styles } from '@lb/css';
import { type Dom, findElement, firstFlatChild, isText, type NodeId, nextFlatSibling } from '@lb/dom';
import { hasColumns } from '../boxes/classify.js';
import { isDisplayed, isForeignObject, isListBox, isReplaced, MAX_DEPTH, onlyShownChild } from '../boxes/rendering.js';
import { traitsOf } from '../boxes/traits.js';

/** Any other alignment lets what is too large overflow at the start, which may be off the page. */
const FROM_THE_START = /^(auto|normal|stretch|start|flex-start|self-start|left|baseline|space-between|safe .*)$/;
/** In a smaller font a narrow letter's width rounds to nothing. */
const SMALLEST_FONT = 6;
const HAS_WIDTH = /[!-~\u00a0\u00c0-\u024f\u0391-\u03c9\u0410-\u044f\u3041-\u3096\u4e00-\u9fff\uac00-\ud7a3]/;
const BLANK = /^[\t\n\f\r ]*$/;

const pushes = (length: unknown) => length === 'auto' || (typeof length === 'number' && length >= 0);

/** Its own overflow is judged apart, since that matters only to a box with content. */
function staysInFlow(style: ComputedStyle): boolean {
  const { holdsFixed, containment } = traitsOf(style);
  const isLayer =
    style.position !== 'static' ||
    holdsFixed ||
    style.opacity < 1 ||
    style.zIndex !== 'auto' ||
    style.isolation !== 'auto' ||
    style.clipPath !== 'none';
  const { marginTop, marginRight, marginBottom, marginLeft, textIndent, letterSpacing, wordSpacing } = style;
  const { alignItems, alignSelf, alignContent, justifyItems, justifySelf, justifyContent } = style;
  return (
    !isLayer &&
    containment === 0 &&
    style.source.zoom === 1 &&
    style.fontSize >= SMALLEST_FONT &&
    style.visibility !== 'collapse' &&
    style.direction === 'ltr' &&
    style.writingMode === 'horizontal-tb' &&
    style.unicodeBidi !== 'plaintext' &&
    style.float !== 'right' &&
    style.webkitLineClamp === 'none' &&
    !hasColumns(style) &&
    !/^(-webkit|table-column)/.test(style.display) &&
    !/^-webkit/.test(style.textAlign) &&
    !/reverse/.test(style.flexDirection + style.flexWrap) &&
    [marginTop, marginRight, marginBottom, marginLeft, textIndent, letterSpacing, wordSpacing].every(pushes) &&
    [alignItems, alignSelf, alignContent, justifyItems, justifySelf, justifyContent].every((each) =>
      FROM_THE_START.test(each),
    )
  );
}

const clips = (style: ComputedStyle) => style.overflowX !== 'visible' || style.overflowY !== 'visible';

class Survey {
  readonly shown: Uint8Array;
  private readonly plainStyles = new Set<ComputedStyle>();

  constructor(
    private readonly dom: Dom,
    private readonly styles: Styles,
  ) {
    this.shown = new Uint8Array(dom.size);
  }

  /** Here and below, false as soon as something is not plain. */
  children(parent: NodeId, isVisible: boolean, depth: number): boolean {
    const { dom, shown } = this;
    const only = onlyShownChild(dom, this.styles, parent);
    for (let node = firstFlatChild(dom, parent); node; node = nextFlatSibling(dom, node)) {
      if (only !== undefined && node !== only) continue;
      if (dom.isElement(node)) {
        if (!this.element(node, depth + 1)) return false;
        if (isVisible && shown[node] && dom.tag(node) !== 'br') shown[parent] = 1;
      } else if (isVisible && isText(dom, node)) {
        if (HAS_WIDTH.test(dom.data(node))) shown[node] = shown[parent] = 1;
        else if (BLANK.test(dom.data(node))) shown[node] = 1;
      }
    }
    return true;
  }

  private element(element: NodeId, depth: number): boolean {
    const { dom, styles } = this;
    const style = styles.computed(element);
    if (!isDisplayed(dom, element, style)) return true;
    if (depth >= MAX_DEPTH || !this.isPlain(style)) return false;
    const isVisible = style.visibility === 'visible';
    if (isReplaced(dom, element)) {
      const tag = dom.tag(element);
      const { horizontal, vertical } = traitsOf(style).edges;
      if (isVisible && tag !== 'img' && horizontal > 0 && vertical > 0) this.shown[element] = 1;
      return tag ? !isListBox(dom, element) : !findElement(dom, element, (each) => isForeignObject(dom, each));
    }
    const [before, after] = [styles.generated(element, 'before'), styles.generated(element, 'after')];
    if ((before && !this.isPlain(before)) || (after && !this.isPlain(after))) return false;
    const tag = dom.tag(element);
    if (tag === 'br' && isVisible && style.display !== 'contents') this.shown[element] = 1;
    if (!firstFlatChild(dom, element)) return true;
    return !clips(style) && tag !== 'br' && tag !== 'wbr' && this.children(element, isVisible, depth);
  }

  private isPlain(style: ComputedStyle): boolean {
    if (this.plainStyles.has(style)) return true;
    if (!staysInFlow(style)) return false;
    this.plainStyles.add(style);
    return true;
  }
}

/**
 * By node, 1 for each that is sure to be on view. Only layout can tell about the others, such as an empty element.
 * Null unless the whole document is plain.
 */
export function shownInPlainFlow(dom: Dom, document: NodeId, styles: Styles): Uint8Array | null {
  if (styles.webFonts || styles.hasContainerQueries || dom.document(document).topLayer.length > 0) return null;
  const survey = new Survey(dom, styles);
  return survey.children(document, false, 0) ? survey.shown : null;
}
