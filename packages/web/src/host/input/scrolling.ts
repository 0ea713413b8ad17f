import { bodyOf, documentElement, flatParent, NONE, type NodeId } from '@lb/dom';
import { layoutOfNode, scrollIntoView, scrollTo } from '../cssom/geometry-ops.js';
import type { Page } from '../page.js';

/** The parent in the flat tree, or for a frame's document, the frame's element. */
export function parentAcrossFrames(page: Page, node: NodeId): NodeId {
  return flatParent(page.dom, node) || (page.windowsByDocument.get(node)?.frame.element ?? NONE);
}

/** Scrolls the nearest box, from a node outwards, that the user can move that way. */
export function scrollChain(page: Page, start: NodeId, deltaX: number, deltaY: number): void {
  const { dom } = page;
  for (let node = start; node; node = parentAcrossFrames(page, node)) {
    const layout = layoutOfNode(page, node);
    if (!layout) return;
    const document = dom.owner(node);
    if (node !== document && !dom.isElement(node)) continue;
    const roots = [documentElement(dom, document), bodyOf(dom, document)].filter(Boolean);
    const allows = (axis: 'overflowX' | 'overflowY') =>
      node === document
        ? !/hidden|clip/.test(roots.map((root) => layout.style(root)[axis]).find((value) => value !== 'visible') ?? '')
        : /auto|scroll/.test(layout.style(node)[axis]);
    const [across, down] = [allows('overflowX') ? deltaX : 0, allows('overflowY') ? deltaY : 0];
    if (across === 0 && down === 0) continue;
    const { left, top } = layout.scrollMetrics(node);
    scrollTo(page, node, left + across, top + down);
    const after = layout.scrollMetrics(node);
    if (after.left !== left || after.top !== top) return;
  }
}

/** Brings an element into view, and with it the frames that it is in. */
export function reveal(page: Page, element: NodeId, alignment: 'center' | 'nearest'): void {
  scrollIntoView(page, element, alignment, alignment);
}
