// Selecting with the mouse, and what scripts may ask about the text at a point.
import { Modifier } from '../../bridge/input.js';
import { Impl } from '../bindings/impl.js';
import { DocumentImpl } from '../dom/document.js';
import type { ElementImpl } from '../dom/element.js';
import type { NodeImpl } from '../dom/node.js';
import { nodeOf, nodesOf } from '../dom/node-table.js';
import { RangeImpl } from '../dom/range.js';
import { TextControl } from '../forms/text-control.js';
import { type DOMRectImpl, unpackRects } from '../geometry/rect.js';
import { host } from '../host.js';
import type { Place } from '../input/events.js';
import { selectionOf } from '../selection/selection.js';
import { ContentEditor } from './content-editor.js';
import { type Editor, editingHostOf, editorOf } from './editor.js';
import { historyOf } from './undo.js';

const UNSELECTABLE = 'button, select, input, summary, img, video, canvas, svg, a[href], [draggable=true i]';

function textAt(
  { element }: Editor,
  { x, y }: { x: number; y: number },
  isLocal = false,
): { offset: number; word: [number, number] } {
  return JSON.parse(host.offsetAtPoint(element.nodeId, x, y, isLocal));
}

/** The field, the editing host or else the block in which a point over an element is looked for. */
function textUnder(target: ElementImpl): Editor | undefined {
  if (target instanceof TextControl) return editorOf(target);
  const root = editingHostOf(target);
  return new ContentEditor(root ?? nodeOf(host.blockAround(target.nodeId)), !root);
}

/** Puts the caret under a press, or selects a word or paragraph. Gives the step that a drag from there takes. */
export function selectAtPress(
  target: ElementImpl,
  place: Place,
  clickCount: number,
): ((over: ElementImpl, to: Place) => void) | undefined {
  const editor = target.isConnected ? textUnder(target) : undefined;
  const { nodeDocument } = target;
  const live = selectionOf(nodeDocument);
  if (!editor || !live) return undefined;
  const isPlain = editor instanceof ContentEditor && editor.isReadOnly;
  if (isPlain && (target.closest(UNSELECTABLE) || host.resolvedValue(target.nodeId, 'user-select', null) === 'none'))
    return undefined;
  if (editor instanceof ContentEditor && !target.fire('selectstart', { bubbles: true, cancelable: true }))
    return undefined;
  if (!editor.element.isConnected) return undefined;
  const { offset, word } = textAt(editor, place);
  const boundary = (isBack: boolean) => editor.step({ at: offset }, 'paragraphboundary', isBack).at;
  const extendTo = (over: ElementImpl, to: Place) => {
    if (!editor.element.isConnected || over.nodeDocument !== nodeDocument) return;
    const inside = isPlain && !(over instanceof TextControl) ? textUnder(over) : editor;
    if (!inside) return;
    const reached = textAt(inside, to).offset;
    if (!(inside instanceof ContentEditor) || !live.range) inside.select(inside.selection.anchor, reached);
    else live.extend(...(inside.pointsAt(reached, reached).slice(2) as [NodeImpl, number]));
  };
  historyOf(nodeDocument).close();
  live.asUser(() => {
    if (clickCount === 1 && place.modifiers & Modifier.Shift) extendTo(target, place);
    else if (clickCount === 1) editor.select(offset, offset);
    else if (clickCount === 2) editor.select(...word);
    else editor.select(boundary(true), boundary(false));
  });
  return clickCount === 1 ? (over, to) => live.asUser(() => extendTo(over, to)) : undefined;
}

export class CaretPositionImpl extends Impl {
  constructor(
    readonly offsetNode: NodeImpl,
    readonly offset: number,
  ) {
    super();
  }

  getClientRect(): DOMRectImpl | null {
    const range = this.offsetNode instanceof TextControl ? null : this.toRange();
    return (range && unpackRects(host.rangeRects(range.rangeId))[0]) ?? null;
  }

  toRange(): RangeImpl {
    const range = new RangeImpl(this.offsetNode.nodeDocument);
    if (this.offsetNode instanceof TextControl) range.setStartBefore(this.offsetNode);
    else range.setStart(this.offsetNode, this.offset);
    range.collapse(true);
    return range;
  }
}

/** @idl Document */
export class CaretLookup extends DocumentImpl {
  /** https://drafts.csswg.org/cssom-view/#dom-document-caretpositionfrompoint */
  caretPositionFromPoint(x: number, y: number, { shadowRoots }: { shadowRoots: NodeImpl[] }): CaretPositionImpl | null {
    const [hit] = nodesOf<ElementImpl>(host.elementsFromPoint(this.nodeId, x, y));
    const editor = hit && textUnder(hit);
    if (!editor) return null;
    const { offset } = textAt(editor, { x, y }, true);
    let [node, at]: [NodeImpl, number, ...unknown[]] =
      editor instanceof ContentEditor ? editor.pointsAt(offset, offset) : [hit, offset];
    for (
      let root = host.root(node.nodeId);
      host.shadowHost(root) && !shadowRoots.some(({ nodeId }) => nodeId === root);
    ) {
      const shadowHost = host.shadowHost(root);
      [node, at, root] = [nodeOf(host.parent(shadowHost)), host.nodeIndex(shadowHost), host.root(shadowHost)];
    }
    return new CaretPositionImpl(node, at);
  }

  caretRangeFromPoint(x: number, y: number): RangeImpl | null {
    return this.caretPositionFromPoint(x, y, { shadowRoots: [] })?.toRange() ?? null;
  }
}
