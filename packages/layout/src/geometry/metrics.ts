import { bodyOf, type Dom, documentElement, NONE, type NodeId, rootOf, shadowIncludingParent } from '@lb/dom';
import { type Box, Flag } from '../boxes/box.js';
import type { Metrics, OffsetMetrics, Rect } from '../layout.js';
import { geometryParent, holdsFixed, paddingBox } from '../positioned/out-of-flow.js';
import { type Frames, splitIntoColumns } from './frames.js';
import { boundingOf, moved } from './rects.js';

export const NO_METRICS: Metrics = { left: 0, top: 0, width: 0, height: 0 };

/** The element whose client size and scrolling are the viewport's. */
export function scrollingElement(dom: Dom, document: NodeId): NodeId {
  return (dom.document(document).mode === 'quirks' ? bodyOf : documentElement)(dom, document);
}

/** In the box's own pixels, which `zoom` has not scaled. */
export function rounded(rect: Rect, { style }: Box): Metrics {
  const round = (pixels: number) => Math.round(pixels / style.source.zoom) + 0;
  return { left: round(rect.x), top: round(rect.y), width: round(rect.width), height: round(rect.height) };
}

export function clientMetrics(box: Box): Metrics {
  return box.kind === 'inline' || box.kind === 'break' ? NO_METRICS : rounded(paddingBox(box), box);
}

/** https://drafts.csswg.org/cssom-view/#dom-htmlelement-offsetparent */
function offsetParent(box: Box): Box | null {
  const { dom } = box.environment;
  const isFixed = box.style.position === 'fixed';
  if (dom.tag(box.node) === 'body') return null;
  const visibleRoots = new Set<NodeId>();
  for (let root = rootOf(dom, box.node); root; root = rootOf(dom, shadowIncludingParent(dom, root)))
    visibleRoots.add(root);
  for (let above = box.parent; above?.parent; above = above.parent) {
    if (above.is(Flag.Anonymous) || (visibleRoots.size > 0 && !visibleRoots.has(rootOf(dom, above.node)))) continue;
    const tag = dom.tag(above.node);
    if (holdsFixed(above) || above.style.source.zoom !== box.style.source.zoom) return above;
    if (isFixed) continue;
    if (above.style.position !== 'static' || tag === 'body') return above;
    if (box.style.position === 'static' && (tag === 'td' || tag === 'th' || tag === 'table')) return above;
  }
  return null;
}

/** The fragments of a box as they would be with nothing scrolled or transformed. */
function restingRects(frames: Frames, box: Box): Rect[] {
  let rects = frames.localRects(box);
  let [x, y] = [0, 0];
  for (let effect = frames.effectsOn(box); effect; effect = effect.outer) {
    const current = effect;
    if (current.kind === 'columns')
      rects = rects.flatMap((rect) => splitIntoColumns(rect, current.columns, current.top));
  }
  for (let inner = box, above = geometryParent(box); above; inner = above, above = geometryParent(above)) {
    if (!above.parent && inner.style.position === 'fixed') break;
    const scroll = frames.scrollOf(above);
    x += scroll.x;
    y += scroll.y;
  }
  return rects.map((rect) => moved(rect, x, y));
}

export function offsetMetrics(frames: Frames, box: Box): OffsetMetrics {
  const parent = offsetParent(box);
  const rects = restingRects(frames, box);
  const { width = 0, height = 0 } = boundingOf(rects) ?? {};
  const isBody = (each: Box) => box.environment.dom.tag(each.node) === 'body';
  let { x = 0, y = 0 } = isBody(box) ? {} : (rects.find((rect) => rect.width > 0 || rect.height > 0) ?? rects[0] ?? {});
  if (parent && !(isBody(parent) && parent.style.position === 'static')) {
    const [origin] = restingRects(frames, parent);
    const { left, top } = parent.edges.border;
    x -= (origin?.x ?? 0) + (isBody(parent) ? 0 : left);
    y -= (origin?.y ?? 0) + (isBody(parent) ? 0 : top);
  }
  return { parent: parent?.node ?? NONE, ...rounded({ x, y, width, height }, box) };
}
