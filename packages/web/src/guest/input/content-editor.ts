import { TextImpl } from '../dom/character-data.js';
import type { ElementImpl } from '../dom/element.js';
import type { NodeImpl } from '../dom/node.js';
import { RangeImpl } from '../dom/range.js';
import { host } from '../host.js';
import { type SelectionImpl, selectionOf } from '../selection/selection.js';
import type { Editor } from './editors.js';

const BLOCK = /^(DIV|P|LI|H[1-6]|BLOCKQUOTE|PRE|UL|OL|DL|DD|DT|SECTION|ARTICLE|TABLE|TR|TD|TH)$/;
const OBJECT = /^(IMG|HR|INPUT|SELECT|TEXTAREA|BUTTON|IFRAME|svg)$/;

type Point = [node: NodeImpl, offset: number];

/** A stretch of the text, and the node that it comes from. */
interface Run {
  readonly node: NodeImpl;
  readonly start: number;
  readonly length: number;
}

export function editingHostOf(node: NodeImpl | null | undefined): ElementImpl | null {
  let found: ElementImpl | null = null;
  const start = node?.nodeType === 1 ? node : node?.parentElement;
  for (let each = start; each && host.isContentEditable(each.nodeId); each = each.parentElement)
    found = each as ElementImpl;
  return found;
}

function indexOf(node: NodeImpl): number {
  let index = 0;
  for (let each = node.previousSibling; each; each = each.previousSibling) index++;
  return index;
}

const pointIn = ({ node }: Run, offset: number): Point =>
  node instanceof TextImpl ? [node, offset] : [node.parentNode as NodeImpl, indexOf(node) + offset];

/** Edits the content of an editing host. It reads as text in which each block ends a line. */
export class ContentEditor implements Editor {
  readonly isReadOnly = false;
  private readonly live: SelectionImpl;

  constructor(readonly element: ElementImpl) {
    this.live = selectionOf(element.nodeDocument) as SelectionImpl;
  }

  get text(): string {
    return this.flatten().text;
  }

  get selection(): { anchor: number; focus: number } {
    const { anchorNode, anchorOffset, focusNode, focusOffset } = this.live;
    if (!anchorNode || !focusNode || !this.element.contains(anchorNode)) return { anchor: 0, focus: 0 };
    return { anchor: this.offsetOf([anchorNode, anchorOffset]), focus: this.offsetOf([focusNode, focusOffset]) };
  }

  endOf(inner: ElementImpl): number {
    const last = this.flatten().runs.findLast(({ node }) => inner.contains(node));
    return last ? last.start + last.length : 0;
  }

  select(anchor: number, focus: number): void {
    this.live.setBaseAndExtent(...this.pointAt(anchor), ...this.pointAt(focus));
  }

  replace(inputType: string, text: string): void {
    const { element, live } = this;
    if (!element.contains(live.anchorNode)) this.select(0, 0);
    if (!live.isCollapsed) this.deleteSelection(text === '');
    if (inputType === 'insertParagraph') this.splitBlock();
    else if (inputType === 'insertLineBreak') this.breakLine();
    else if (inputType === '') this.insertNode(live.getRangeAt(0).createContextualFragment(text));
    else {
      for (const [index, line] of text.split('\n').entries()) {
        if (index > 0) this.splitBlock();
        if (line !== '') this.insertText(line);
      }
    }
    const data = inputType === 'insertText' ? text : null;
    element.fire('input', { bubbles: true, composed: true, inputType, data }, 'InputEvent');
  }

  private flatten(): { text: string; runs: Run[] } {
    const runs: Run[] = [];
    let text = '';
    let startsLine = false;
    const add = (node: NodeImpl, content: string) => {
      if (startsLine && runs.length > 0) text += '\n';
      startsLine = node.nodeName === 'BR';
      runs.push({ node, start: text.length, length: content.length });
      text += content;
    };
    const visit = (parent: NodeImpl) => {
      for (let node = parent.firstChild; node; node = node.nextSibling) {
        if (node instanceof TextImpl) {
          if (!/^\s*\n\s*$|^$/.test(node.data)) add(node, node.data);
        } else if (node.nodeName === 'BR') add(node, '');
        else if (node.nodeType !== 1) continue;
        else if (OBJECT.test(node.nodeName) || !host.isContentEditable(node.nodeId)) add(node, '\ufffc');
        else {
          startsLine ||= BLOCK.test(node.nodeName);
          visit(node);
          startsLine ||= BLOCK.test(node.nodeName);
        }
      }
    };
    visit(this.element);
    return { text, runs };
  }

  private offsetOf([node, offset]: Point): number {
    const { text, runs } = this.flatten();
    const own = runs.find((run) => run.node === node);
    if (own) return own.start + Math.min(offset, own.length);
    const point = new RangeImpl(this.element.nodeDocument);
    point.setStart(node, offset);
    point.collapse(true);
    const next = runs.findIndex((run) => point.comparePoint(...pointIn(run, 0)) >= 0);
    if (next < 0) return text.length;
    const previous = runs[next - 1];
    return previous && !node.contains(runs[next].node) ? previous.start + previous.length : runs[next].start;
  }

  private pointAt(offset: number): Point {
    const run = this.flatten().runs.find(({ start, length }) => offset <= start + length);
    if (run) return pointIn(run, Math.max(0, offset - run.start));
    let empty: NodeImpl = this.element;
    while (empty.firstChild?.nodeType === 1) empty = empty.firstChild;
    return [empty, 0];
  }

  private blockOf(node: NodeImpl): NodeImpl {
    let block = node;
    while (block !== this.element && !BLOCK.test(block.nodeName)) block = block.parentNode as NodeImpl;
    return block;
  }

  /** An empty block needs a line break to stay open. */
  private propUp(block: NodeImpl): void {
    const element = block as ElementImpl;
    if (block.textContent !== '' || host.querySelector(block.nodeId, 'br, img')) return;
    block.textContent = '';
    block.appendChild(element.nodeDocument.createElement('br'));
  }

  private deleteSelection(leavesGap: boolean): void {
    const range = this.live.getRangeAt(0);
    const start = Math.min(this.selection.anchor, this.selection.focus);
    const { startContainer, startOffset } = range;
    const [first, last] = [this.blockOf(startContainer), this.blockOf(range.endContainer)];
    range.deleteContents();
    if (!last.contains(first) && last.isConnected) {
      const before = first.contains(last) ? last : null;
      if (last.textContent !== '')
        while (last.firstChild) (before?.parentNode ?? first).insertBefore(last.firstChild, before);
      last.parentNode?.removeChild(last);
    }
    if (leavesGap) this.propUp(first);
    if (startContainer.isConnected)
      this.live.collapse(startContainer, Math.min(startOffset, host.nodeLength(startContainer.nodeId)));
    else this.select(start, start);
  }

  private insertNode(node: NodeImpl): void {
    this.live.getRangeAt(0).insertNode(node);
    this.live.collapseToEnd();
  }

  private insertText(typed: string): void {
    const { live, element } = this;
    if (!(live.anchorNode instanceof TextImpl)) {
      const { anchor } = this.selection;
      const [near, at] = this.pointAt(anchor);
      if (near instanceof TextImpl && this.blockOf(near) === this.blockOf(live.anchorNode as NodeImpl))
        live.collapse(near, at);
      else {
        const added = element.nodeDocument.createTextNode('');
        live.getRangeAt(0).insertNode(added);
        const next = added.nextSibling;
        if (next?.nodeName === 'BR' && !next.nextSibling) host.remove(next.nodeId);
        live.collapse(added, 0);
      }
    }
    const node = live.anchorNode as TextImpl;
    const offset = live.anchorOffset;
    node.insertData(offset, typed);
    if (!/^(pre|break-spaces)/.test(host.resolvedValue((node.parentNode as NodeImpl).nodeId, 'white-space', ''))) {
      // Spaces that would collapse are kept by making every other one a no-break space.
      const balanced = node.data.replace(/[ \u00a0]+/g, (run, at: number, all: string) => {
        if (at > offset + typed.length || at + run.length < offset) return run;
        const spaces = [...run].map((_, i) => (run.length > 1 && i % 2 === 0 ? '\u00a0' : ' '));
        if (at === 0 && !node.previousSibling) spaces[0] = '\u00a0';
        if (at + run.length === all.length && !(node.nextSibling?.textContent ?? '')) spaces[run.length - 1] = '\u00a0';
        return spaces.join('');
      });
      if (balanced !== node.data) node.data = balanced;
    }
    live.collapse(node, offset + typed.length);
  }

  private breakLine(): void {
    const document = this.element.nodeDocument;
    const lineBreak = document.createElement('br');
    this.live.getRangeAt(0).insertNode(lineBreak);
    if (lineBreak.nextSibling?.nodeValue === '') host.remove(lineBreak.nextSibling.nodeId);
    if (!lineBreak.nextSibling) lineBreak.parentNode?.appendChild(document.createElement('br'));
    this.live.collapse(lineBreak.parentNode, indexOf(lineBreak) + 1);
  }

  private splitBlock(): void {
    const { element, live } = this;
    const caret = live.getRangeAt(0);
    const block = this.blockOf(caret.startContainer);
    const tail = caret.cloneRange();
    tail.setEnd(block, host.nodeLength(block.nodeId));
    const rest = tail.extractContents();
    const isPlain = block === element || (/^H\d/.test(block.nodeName) && rest.textContent === '');
    const next = isPlain ? element.nodeDocument.createElement('div') : block.cloneNode(false);
    (next as ElementImpl).setOrRemove('id', null);
    next.appendChild(rest);
    this.propUp(next);
    if (block !== element) {
      this.propUp(block);
      block.parentNode?.insertBefore(next, block.nextSibling);
    } else {
      if (element.textContent === '') {
        element.textContent = '';
        this.propUp(element.appendChild(element.nodeDocument.createElement('div')));
      }
      element.appendChild(next);
    }
    live.collapse(next, 0);
  }
}
