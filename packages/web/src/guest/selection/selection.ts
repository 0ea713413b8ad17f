import { Impl } from '../bindings/impl.js';
import { DocumentImpl } from '../dom/document.js';
import type { NodeImpl } from '../dom/node.js';
import { nodeOf } from '../dom/node-table.js';
import { RangeImpl, StaticRangeImpl } from '../dom/range.js';
import { editingHostOf } from '../editing/editor.js';
import { TextControl } from '../forms/text-control.js';
import { host } from '../host.js';
import { containerOf, focusElement, focusedIn } from '../html/focus.js';
import { WindowImpl } from '../html/window.js';
import { domException } from '../webidl/dom-exception.js';

export class SelectionImpl extends Impl {
  range: RangeImpl | null = null;
  private isBackward = false;
  private isChangeQueued = false;
  private isUsersDoing = false;
  /** Where it was last put. Listeners often put it back where it is, which must not call them again. */
  private lastEnds = '';

  constructor(readonly document: DocumentImpl) {
    super();
  }

  get anchorNode(): NodeImpl | null {
    return this.range?.[this.isBackward ? 'endContainer' : 'startContainer'] ?? null;
  }

  get anchorOffset(): number {
    return this.range?.[this.isBackward ? 'endOffset' : 'startOffset'] ?? 0;
  }

  get focusNode(): NodeImpl | null {
    return this.range?.[this.isBackward ? 'startContainer' : 'endContainer'] ?? null;
  }

  get focusOffset(): number {
    return this.range?.[this.isBackward ? 'startOffset' : 'endOffset'] ?? 0;
  }

  get isCollapsed(): boolean {
    return this.range?.collapsed ?? true;
  }

  get rangeCount(): number {
    return this.range ? 1 : 0;
  }

  get type(): string {
    return this.range ? (this.range.collapsed ? 'Caret' : 'Range') : 'None';
  }

  get direction(): string {
    return this.isCollapsed ? 'none' : this.isBackward ? 'backward' : 'forward';
  }

  getRangeAt(index: number): RangeImpl {
    if (index !== 0 || !this.range) throw domException('IndexSizeError', `${index} is not a valid index.`);
    return this.range;
  }

  addRange(range: RangeImpl): void {
    if (!this.range && this.holds(range.startContainer)) this.select(range);
  }

  removeRange(range: RangeImpl): void {
    if (range !== this.range) throw domException('NotFoundError', 'The range is not in the selection.');
    this.select(null);
  }

  removeAllRanges(): void {
    if (this.range) this.select(null);
  }

  empty(): void {
    this.removeAllRanges();
  }

  collapse(node: NodeImpl | null, offset: number): void {
    if (node) this.setBaseAndExtent(node, offset, node, offset);
    else this.removeAllRanges();
  }

  setPosition(node: NodeImpl | null, offset: number): void {
    this.collapse(node, offset);
  }

  collapseToStart(): void {
    this.collapse(this.required.startContainer, this.required.startOffset);
  }

  collapseToEnd(): void {
    this.collapse(this.required.endContainer, this.required.endOffset);
  }

  extend(node: NodeImpl, offset: number): void {
    if (this.holds(node) && this.required)
      this.setBaseAndExtent(this.anchorNode as NodeImpl, this.anchorOffset, node, offset);
  }

  setBaseAndExtent(anchor: NodeImpl, anchorOffset: number, focus: NodeImpl, focusOffset: number): void {
    const range = new RangeImpl(this.document);
    range.setStart(anchor, anchorOffset);
    range.collapse(true);
    const isBackward = host.comparePoint(range.rangeId, focus.nodeId, focusOffset) === -1;
    range[isBackward ? 'setStart' : 'setEnd'](focus, focusOffset);
    if (this.holds(anchor) && this.holds(focus)) this.select(range, isBackward);
  }

  selectAllChildren(node: NodeImpl): void {
    this.setBaseAndExtent(node, 0, node, node.childNodes.length);
  }

  deleteFromDocument(): void {
    this.range?.deleteContents();
  }

  containsNode(node: NodeImpl, allowsPartly: boolean): boolean {
    const { range } = this;
    if (!range || !this.holds(node)) return false;
    const [start, end] = [0, host.nodeLength(node.nodeId)].map((offset) =>
      host.comparePoint(range.rangeId, node.nodeId, offset),
    );
    return allowsPartly ? start !== null && start !== 1 && end !== -1 : start === 0 && end === 0;
  }

  override toString(): string {
    const { defaultView } = this.document;
    const focused = defaultView && focusedIn(defaultView);
    if (focused instanceof TextControl && this.isCollapsed && host.inputType(focused.nodeId) !== 'password') {
      const { start, end } = focused.selected();
      return focused.value.slice(start, end);
    }
    return this.range && !this.isCollapsed && this.holds(this.range.startContainer)
      ? host.copiedText(this.range.rangeId)
      : '';
  }

  /** https://w3c.github.io/selection-api/#dom-selection-getcomposedranges */
  getComposedRanges({ shadowRoots }: { shadowRoots: NodeImpl[] }): StaticRangeImpl[] {
    const { range } = this;
    if (!range) return [];
    const seen = (node: NodeImpl, offset: number, side: number): [NodeImpl, number] => {
      const root = host.root(node.nodeId);
      const shadowHost = host.shadowHost(root);
      if (!shadowHost || shadowRoots.some(({ nodeId }) => nodeId === root)) return [node, offset];
      return seen(nodeOf(host.parent(shadowHost)), host.nodeIndex(shadowHost) + side, side);
    };
    const [startContainer, startOffset] = seen(range.startContainer, range.startOffset, 0);
    const [endContainer, endOffset] = seen(range.endContainer, range.endOffset, 1);
    return [new StaticRangeImpl({ startContainer, startOffset, endContainer, endOffset })];
  }

  /** Runs what the pointer does to the selection. That moves no focus, and costs no task unless someone listens. */
  asUser(change: () => void): void {
    this.isUsersDoing = true;
    try {
      change();
    } finally {
      this.isUsersDoing = false;
    }
  }

  private get required(): RangeImpl {
    if (!this.range) throw domException('InvalidStateError', 'Nothing is selected.');
    return this.range;
  }

  private holds(node: NodeImpl): boolean {
    return node.isConnected && node.nodeDocument === this.document;
  }

  private select(range: RangeImpl | null, isBackward = false): void {
    const { document } = this;
    if (range !== this.range && document.defaultView) host.noteSelection(document.defaultView.id, range?.rangeId ?? 0);
    Object.assign(this, { range, isBackward });
    const container = document.defaultView && containerOf(document.defaultView);
    const isInIdleFrame = container && !host.hasState(container.nodeId, 'Focus');
    const editable = this.isUsersDoing || isInIdleFrame ? null : editingHostOf(range?.startContainer);
    if (editable && document.defaultView && !editable.contains(focusedIn(document.defaultView))) focusElement(editable);
    const ends = range
      ? `${[this.anchorNode?.nodeId, this.anchorOffset, this.focusNode?.nodeId, this.focusOffset]}`
      : '';
    if (ends === this.lastEnds) return;
    this.lastEnds = ends;
    if (this.isChangeQueued || (this.isUsersDoing && !document.hasListeners('selectionchange'))) return;
    this.isChangeQueued = true;
    this.document.defaultView?.queueTask(() => {
      this.isChangeQueued = false;
      this.document.fire('selectionchange');
    });
  }
}

export function selectionOf(document: DocumentImpl): SelectionImpl | null {
  return document.defaultView && document.sameObject('selection', () => new SelectionImpl(document));
}

/** @idl Document ShadowRoot */
export class DocumentSelection extends DocumentImpl {
  getSelection(): SelectionImpl | null {
    return selectionOf(this.nodeDocument);
  }
}

/** @idl Window */
export class WindowSelection extends WindowImpl {
  getSelection(): SelectionImpl | null {
    return selectionOf(this.document);
  }
}
