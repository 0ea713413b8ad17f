import { flatParent, NONE, type NodeId } from '@lb/dom';
import {
  innerText,
  intersection,
  invert,
  type Layout,
  moved,
  multiply,
  type Rect,
  type ScrollAlignment,
  transformRect,
} from '@lb/layout';
import { followStyles } from '../animations/style-changes.js';
import { document, element, node, number, oneOf, op, packNodes, window } from '../bridge/op.js';
import type { Page } from '../page.js';
import type { WindowRecord } from '../scope.js';
import { requestRendering } from '../time/rendering.js';
import { insetOf, matrixOfFrame, pointInElement } from './coordinates.js';

/** The layout that a node takes part in, if it is in a window's document. */
export function layoutOfNode(page: Page, id: NodeId): Layout | undefined {
  const owner = page.dom.isConnected(id) ? page.windowOf(id) : undefined;
  return owner && page.layoutOf(owner);
}

/** As `layoutOfNode`, for the reads by which scripts force a style to take effect, and see animations under way. */
export function measuredLayout(page: Page, id: NodeId): Layout | undefined {
  const layout = layoutOfNode(page, id);
  if (!layout) return undefined;
  followStyles(page, page.windowOf(id) as WindowRecord);
  page.timeline.sample(id);
  return layout;
}

function scrolled(page: Page, target: NodeId): void {
  const owner = page.windowOf(target);
  if (!owner) return;
  if (owner.context) page.notify(['scrolled', target]);
  requestRendering(page, owner);
  if (!page.tab.options.isDriven) return;
  for (const window of page.windowsByDocument.values())
    if (window.frame.parent && window.watchesGeometry) requestRendering(page, window);
}

/** What the frames around it leave on view of a frame's viewport, in its own coordinates. */
function shownPartOf(page: Page, { frame }: WindowRecord): Rect | null {
  const whole = { x: 0, y: 0, ...page.viewportOf(frame.window) };
  if (!frame.parent) return whole;
  const [around, own] = [
    shownPartOf(page, frame.parent.window),
    page.layoutOf(frame.parent.window).visibleRect(frame.element),
  ];
  const [shown, back] = [around && own && intersection(around, own), invert(matrixOfFrame(page, frame))];
  return shown && back && intersection(whole, transformRect(multiply(back, matrixOfFrame(page, frame.parent)), shown));
}

/** What has never been scrolled is at its origin, wherever the boxes are. Routers and menus ask after each change. */
function isAtOrigin(page: Page, target: NodeId): boolean {
  const offsets = layoutOfNode(page, target)?.placement?.scrollOffsets;
  const { dom } = page;
  const mayBeViewport = dom.parent(target) === dom.owner(target) || dom.tag(target) === 'body';
  return !!offsets && !offsets.has(target) && !(mayBeViewport && offsets.has(dom.owner(target)));
}

export function scrollTo(page: Page, target: NodeId, left: number, top: number): void {
  if (left === 0 && top === 0 && isAtOrigin(page, target)) return;
  if (layoutOfNode(page, target)?.scrollTo(target, left, top)) scrolled(page, target);
}

export function scrollWithinFrame(
  page: Page,
  target: NodeId,
  block: ScrollAlignment,
  inline: ScrollAlignment,
  part?: Rect,
): void {
  for (const each of layoutOfNode(page, target)?.scrollIntoView(target, block, inline, part) ?? [])
    scrolled(page, each);
}

/** https://drafts.csswg.org/cssom-view/#scroll-a-target-into-view. As in Chromium, frames of any origin move. */
export function scrollIntoView(
  page: Page,
  target: NodeId,
  block: ScrollAlignment,
  inline: ScrollAlignment,
  part?: Rect,
): void {
  const layout = layoutOfNode(page, target);
  scrollWithinFrame(page, target, block, inline, part);
  const frame = page.windowOf(target)?.frame;
  if (!frame?.parent || !layout?.hasGeometry) return;
  const box = layout.boundingRect(target);
  if (!box) return;
  const inFrame = part ? moved(part, box.x, box.y) : box;
  const shown = intersection(inFrame, { x: 0, y: 0, ...page.viewportOf(frame.window) }) ?? inFrame;
  const inset = insetOf(page.layoutOf(frame.parent.window), frame.element, 'content');
  scrollIntoView(page, frame.element, block, inline, moved(shown, ...inset));
}

const packNumbers = (numbers: readonly number[]) => new Uint8Array(Float64Array.from(numbers).buffer);
export const packRects = (rects: readonly (Rect | null | undefined)[]) =>
  packNumbers(rects.flatMap((rect) => (rect ? [rect.x, rect.y, rect.width, rect.height] : [])));

const metric = oneOf('left', 'top', 'width', 'height');
const alignment = oneOf('start', 'center', 'end', 'nearest');

export const geometryOps = {
  /** Rectangles are the bytes of a `Float64Array`, four numbers each. A node without a box has none. */
  boundingRect: op([node], (page, id) => packRects([measuredLayout(page, id)?.boundingRect(id)])),
  visibleRect: op([node], (page, id) => packRects([layoutOfNode(page, id)?.visibleRect(id)])),
  clientRects: op([node], (page, id) => packRects(measuredLayout(page, id)?.clientRects(id) ?? [])),
  offsetParent: op([element], (page, id) => layoutOfNode(page, id)?.offsetMetrics(id).parent ?? NONE),
  offsetMetric: op([element, metric], (page, id, which) => measuredLayout(page, id)?.offsetMetrics(id)[which] ?? 0),
  clientMetric: op([element, metric], (page, id, which) => measuredLayout(page, id)?.clientMetrics(id)[which] ?? 0),
  scrollMetric: op([node, metric], (page, id, which) =>
    (which === 'left' || which === 'top') && isAtOrigin(page, id)
      ? 0
      : (layoutOfNode(page, id)?.scrollMetrics(id)[which] ?? 0),
  ),
  /** A point of the viewport from an element's padding edge, on the axis 0 or 1. */
  pointInElement: op([node, number, number, number], (page, id, x, y, axis) => {
    const layout = page.dom.isElement(id) ? measuredLayout(page, id) : undefined;
    return (layout?.hasGeometry && layout.hasBox(id) ? pointInElement(layout, id, x, y) : [x, y])[axis];
  }),
  /** A rectangle or none. Null if no frame hides any of it, which is how a page without a driver is read. */
  shownPart: op([window], (page, owner) => {
    if (!owner?.frame.parent || !page.tab.options.isDriven || !page.layoutOf(owner).hasGeometry) return null;
    return packRects([shownPartOf(page, owner)]);
  }),
  scrollTo: op([node, number, number], scrollTo),
  scrollIntoView: op([element, alignment, alignment], (page, id, block, inline) =>
    scrollIntoView(page, id, block, inline),
  ),
  elementsFromPoint: op([document, number, number], (page, id, x, y) =>
    packNodes(layoutOfNode(page, id)?.elementsFromPoint(x, y) ?? []),
  ),
  viewportSize: op([window, oneOf('width', 'height')], (page, owner, which) =>
    owner ? page.viewportOf(owner)[which] : 0,
  ),
  screenSize: op(
    [oneOf('width', 'height')],
    ({ tab: { options } }, which) => (options.screen ?? options.viewport)[which],
  ),
  zoomOf: op([element], (page, id) => layoutOfNode(page, id)?.style(id).source.zoom ?? 1),
  hasGeometry: op([node], (page, id) => layoutOfNode(page, id)?.hasGeometry ?? false),
  hasBox: op([element], (page, id) => layoutOfNode(page, id)?.hasBox(id) ?? false),
  isTransparent: op([element], (page, id) => {
    const layout = layoutOfNode(page, id);
    for (let each = id; layout && page.dom.isElement(each); each = flatParent(page.dom, each)) {
      if (layout.style(each).opacity === 0) return true;
    }
    return false;
  }),
  /** Null for an element that is not in a window's document. */
  renderedText: op([element], (page, id) => {
    const layout = layoutOfNode(page, id);
    return layout ? innerText(page.dom, id, layout) : null;
  }),
};
