import type { ComputedStyle } from '@lb/css';
import { type Dom, descendantText, isText, type NodeId, nextElementSibling, optionText } from '@lb/dom';
import { isReplaced, MAX_DEPTH, onlyShownChild, skipsContents } from '../boxes/rendering.js';
import type { Layout } from '../layout.js';
import { transformText } from '../text/transform.js';

/** https://html.spec.whatwg.org/#rendered-text-collection-steps, with white space collapsed as lines would. */
class TextCollector {
  text = '';
  private newlines = 0;
  /** A collapsible space that is written only if more follows on its line. */
  private space = false;
  private atLineStart = true;

  constructor(
    private readonly dom: Dom,
    private readonly layout: Layout,
  ) {}

  children(element: NodeId, style: ComputedStyle, depth: number): void {
    const { dom } = this;
    if (skipsContents(style) || depth > MAX_DEPTH) return;
    const only = onlyShownChild(dom, this.layout.styles, element);
    const holdsText = !isReplaced(dom, element) && !/^(inline-)?table(-row|-\w+-group)?$/.test(style.display);
    for (let node = dom.firstChild(element); node; node = dom.nextSibling(node)) {
      if (only !== undefined && node !== only) continue;
      if (dom.isElement(node)) this.element(node, depth + 1);
      else if (isText(dom, node) && (holdsText || dom.data(node).trim()) && this.isShown(node, element))
        this.addText(dom.data(node), style);
    }
  }

  private isShown(text: NodeId, parent: NodeId): boolean {
    const { dom } = this;
    return !isReplaced(dom, parent) && (!dom.shadowRoot(parent) || this.layout.hiddenBy(text)?.reason !== 'display');
  }

  private element(element: NodeId, depth: number): void {
    const { dom, layout } = this;
    const style = layout.style(element);
    const { display } = style;
    const tag = dom.tag(element);
    const isOption = (tag === 'option' || tag === 'optgroup') && display !== 'none';
    if (!isOption && display !== 'contents' && !layout.hasBox(element)) return;
    const visible = style.visibility === 'visible';
    const isInline = display.includes('inline') || /^(contents|ruby|math)/.test(display);
    const isAtomic = isInline && (isReplaced(dom, element) || display.includes('inline-'));
    const newlines = !visible ? 0 : tag === 'p' ? 2 : Number(!isInline && !/^table-(?!caption)/.test(display));
    if (tag === 'br') {
      this.endLine(0);
      if (visible) this.write('\n');
      this.atLineStart = true;
      return;
    }
    if (isAtomic) this.write('');
    if (!isInline || isAtomic || newlines > 0) this.endLine(newlines);
    if (tag === 'option') this.write(optionText(dom, element));
    else this.children(element, style, depth);
    if (!isInline || isAtomic || newlines > 0) this.endLine(newlines);
    if (isAtomic) this.atLineStart = false;
    if (visible && (display === 'table-cell' || display === 'table-row') && this.hasNext(element, display)) {
      this.write(display === 'table-cell' ? '\t' : '\n');
      this.atLineStart = true;
    }
  }

  /** Whether a cell is followed in its row, or a row in its table. */
  private hasNext(element: NodeId, display: string): boolean {
    const { dom, layout } = this;
    const isGroup = (node: NodeId) =>
      display === 'table-row' && dom.isElement(node) && layout.style(node).display.endsWith('-group');
    const holdsOne = (start: NodeId): boolean => {
      for (let node = start; node; node = nextElementSibling(dom, node)) {
        if (
          dom.isElement(node) &&
          (layout.style(node).display === display || (isGroup(node) && holdsOne(dom.firstChild(node))))
        )
          return true;
      }
      return false;
    };
    return (
      holdsOne(dom.nextSibling(element)) ||
      (isGroup(dom.parent(element)) && holdsOne(dom.nextSibling(dom.parent(element))))
    );
  }

  private endLine(newlines: number): void {
    this.newlines = Math.max(this.newlines, newlines);
    this.space = false;
    this.atLineStart = true;
  }

  private write(text: string): void {
    const addition = (this.space ? ' ' : '') + text;
    if (addition !== '') {
      if (this.text !== '') this.text += '\n'.repeat(this.newlines);
      this.text += addition;
      this.newlines = 0;
    }
    this.space = this.atLineStart = false;
  }

  private addText(data: string, style: ComputedStyle): void {
    const { whiteSpaceCollapse, visibility } = style;
    const text = transformText(data, style);
    if (visibility !== 'visible' || text === '') return;
    if (whiteSpaceCollapse === 'preserve' || whiteSpaceCollapse === 'break-spaces') {
      this.write(text);
      this.atLineStart = text.endsWith('\n');
      return;
    }
    (whiteSpaceCollapse === 'collapse' ? [text] : text.split('\n')).forEach((line, index) => {
      if (index > 0) {
        this.space = false;
        this.write('\n');
        this.atLineStart = true;
      }
      const collapsed = line.replace(/[ \t\n\r]+/g, ' ');
      const words = collapsed.replace(/^ | $/g, '');
      this.space ||= collapsed.startsWith(' ') && !this.atLineStart;
      if (words === '') return;
      this.write(words);
      this.space = collapsed.endsWith(' ');
    });
  }
}

/** https://html.spec.whatwg.org/#dom-innertext, from style alone. */
export function innerText(dom: Dom, element: NodeId, layout: Layout): string {
  const style = layout.style(element);
  if (!layout.hasBox(element) && (style.display !== 'contents' || layout.hiddenBy(element)?.reason === 'display')) {
    return layout.hiddenBy(element)?.reason === 'content-visibility' ? '' : descendantText(dom, element);
  }
  const collector = new TextCollector(dom, layout);
  collector.children(element, style, 0);
  return collector.text;
}
