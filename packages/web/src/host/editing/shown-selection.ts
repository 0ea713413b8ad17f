// The guest has the selection. The host is told only what a picture must highlight.
import { controlValue, isText, type NodeId } from '@lb/dom';
import { element, number, op, window } from '../bridge/op.js';
import { nodesInRange } from '../dom/range-contents.js';
import type { Page } from '../page.js';

export interface FieldSelection {
  readonly field: NodeId;
  readonly start: number;
  readonly end: number;
  /** A new value ends the selection. */
  readonly value: string;
}

/** The offsets that are selected, by text node or field. */
export function selectionIn(page: Page, document: NodeId): Map<NodeId, readonly [number, number]> {
  const { dom } = page;
  const { selectedRange = 0, fieldSelection, focused } = page.windowOf(document) ?? {};
  if (fieldSelection && fieldSelection.field === focused && controlValue(dom, focused) === fieldSelection.value)
    return new Map([[focused, [fieldSelection.start, fieldSelection.end]]]);
  const range = page.ranges.ranges.get(selectedRange);
  if (!range) return new Map();
  const { start, end } = range;
  return new Map(
    nodesInRange(dom, range)
      .filter((node) => isText(dom, node))
      .map((node) => [node, [node === start.node ? start.offset : 0, node === end.node ? end.offset : Infinity]]),
  );
}

export const shownSelectionOps = {
  noteSelection: op([window, number], (_page, owner, range) => {
    if (owner) owner.selectedRange = range;
  }),
  noteFieldSelection: op([element, number, number], (page, field, start, end) => {
    const owner = page.windowOf(field);
    if (owner)
      owner.fieldSelection = start < end ? { field, start, end, value: controlValue(page.dom, field) } : undefined;
  }),
};
