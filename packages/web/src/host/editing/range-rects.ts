import { contains, isText, type NodeId } from '@lb/dom';
import type { Layout, Rect } from '@lb/layout';
import type { Range } from '../dom/live-ranges.js';
import { nodesInRange } from '../dom/range-contents.js';
import type { Page } from '../page.js';

function textRects(layout: Layout, node: NodeId, from: number, to: number): Rect[] {
  const fragments = layout.textFragments?.(node);
  if (!fragments) return layout.clientRects(node);
  return fragments.flatMap(({ start, end, rect, edges }) => {
    const isTouched = from === to ? from >= start && from <= end : from < end && to > start;
    if (!isTouched) return [];
    const [left, right] = [edges[Math.max(from, start) - start], edges[Math.min(to, end) - start]];
    return { ...rect, x: Math.min(left, right), width: Math.abs(right - left) };
  });
}

/** https://drafts.csswg.org/cssom-view/#dom-range-getclientrects */
export function rangeRects({ dom }: Page, layout: Layout, range: Range): Rect[] {
  const { start, end } = range;
  const nodes = new Set(nodesInRange(dom, range));
  const isWhole = (node: NodeId) => nodes.has(node) && !contains(dom, node, end.node);
  return [...nodes].flatMap((node) => {
    if (!isText(dom, node))
      return dom.isElement(node) && isWhole(node) && !isWhole(dom.parent(node)) ? layout.clientRects(node) : [];
    return textRects(
      layout,
      node,
      node === start.node ? start.offset : 0,
      node === end.node ? end.offset : dom.data(node).length,
    );
  });
}
