import type { NodeId } from '@lb/dom';
import { retarget } from '../dom/dispatch.js';
import { DocumentImpl } from '../dom/document.js';
import { ElementImpl } from '../dom/element.js';
import { NodeImpl } from '../dom/node.js';
import { nodeOrNull, nodesOf } from '../dom/node-table.js';
import { RangeImpl } from '../dom/range.js';
import { DOMRectImpl, DOMRectListImpl, unionOf, unpackRects } from '../geometry/rect.js';
import { host } from '../host.js';

type Alignment = 'start' | 'center' | 'end' | 'nearest';
export type ScrollArguments = [left: number, top: number] | [{ left?: number; top?: number }];

/** Scrolls an element, or the viewport of a document, at once: smooth scrolling ends in the same place. */
export function scrollNode(id: NodeId, args: ScrollArguments, isRelative: boolean): void {
  const wanted = args.length === 2 ? { left: args[0], top: args[1] } : args[0];
  const [left, top] = (['left', 'top'] as const).map((side) => {
    const [now, given] = [host.scrollMetric(id, side), wanted[side]];
    return given === undefined ? now : (isRelative ? now : 0) + (Number.isFinite(given) ? given : 0);
  });
  host.scrollTo(id, left, top);
}

export function boundingRectOf(id: NodeId): DOMRectImpl | undefined {
  return unpackRects(host.boundingRect(id))[0];
}

/** @idl Element */
export class ElementGeometry extends ElementImpl {
  get clientLeft(): number {
    return Math.round(host.clientMetric(this.nodeId, 'left'));
  }

  get clientTop(): number {
    return Math.round(host.clientMetric(this.nodeId, 'top'));
  }

  get clientWidth(): number {
    return Math.round(host.clientMetric(this.nodeId, 'width'));
  }

  get clientHeight(): number {
    return Math.round(host.clientMetric(this.nodeId, 'height'));
  }

  get scrollLeft(): number {
    return host.scrollMetric(this.nodeId, 'left');
  }

  set scrollLeft(left: number) {
    this.scroll({ left });
  }

  get scrollTop(): number {
    return host.scrollMetric(this.nodeId, 'top');
  }

  set scrollTop(top: number) {
    this.scroll({ top });
  }

  get scrollWidth(): number {
    return Math.round(host.scrollMetric(this.nodeId, 'width'));
  }

  get scrollHeight(): number {
    return Math.round(host.scrollMetric(this.nodeId, 'height'));
  }

  get currentCSSZoom(): number {
    return host.hasBox(this.nodeId) ? host.zoomOf(this.nodeId) : 1;
  }

  getBoundingClientRect(): DOMRectImpl {
    return boundingRectOf(this.nodeId) ?? new DOMRectImpl();
  }

  getClientRects(): DOMRectListImpl {
    return new DOMRectListImpl(unpackRects(host.clientRects(this.nodeId)));
  }

  checkVisibility(options: Record<string, boolean>): boolean {
    if (!host.hasBox(this.nodeId)) return false;
    const checksVisibility = options.visibilityProperty || options.checkVisibilityCSS;
    if (checksVisibility && host.resolvedValue(this.nodeId, 'visibility', null) !== 'visible') return false;
    return !(options.opacityProperty || options.checkOpacity) || !host.isTransparent(this.nodeId);
  }

  scroll(...args: ScrollArguments): void {
    scrollNode(this.nodeId, args, false);
  }

  scrollTo(...args: ScrollArguments): void {
    scrollNode(this.nodeId, args, false);
  }

  scrollBy(...args: ScrollArguments): void {
    scrollNode(this.nodeId, args, true);
  }

  scrollIntoView(options: boolean | { block: Alignment; inline: Alignment }): void {
    if (typeof options === 'boolean') host.scrollIntoView(this.nodeId, options ? 'start' : 'end', 'nearest');
    else host.scrollIntoView(this.nodeId, options.block, options.inline);
  }

  scrollIntoViewIfNeeded(center: boolean): void {
    const before = boundingRectOf(this.nodeId);
    host.scrollIntoView(this.nodeId, 'nearest', 'nearest');
    if (center && boundingRectOf(this.nodeId)?.y !== before?.y) host.scrollIntoView(this.nodeId, 'center', 'nearest');
  }
}

/** @idl HTMLElement */
export class ElementOffsets extends ElementImpl {
  get offsetParent(): NodeImpl | null {
    let parent = nodeOrNull(host.offsetParent(this.nodeId));
    while (parent && retarget(parent, this) !== parent) parent = nodeOrNull(host.offsetParent(parent.nodeId));
    return parent;
  }

  get offsetLeft(): number {
    return Math.round(host.offsetMetric(this.nodeId, 'left'));
  }

  get offsetTop(): number {
    return Math.round(host.offsetMetric(this.nodeId, 'top'));
  }

  get offsetWidth(): number {
    return Math.round(host.offsetMetric(this.nodeId, 'width'));
  }

  get offsetHeight(): number {
    return Math.round(host.offsetMetric(this.nodeId, 'height'));
  }
}

/** @idl Document ShadowRoot */
export abstract class HitTesting extends NodeImpl {
  elementFromPoint(x: number, y: number): NodeImpl | null {
    return this.elementsFromPoint(x, y)[0] ?? null;
  }

  elementsFromPoint(x: number, y: number): NodeImpl[] {
    const hits = nodesOf(host.elementsFromPoint(host.owner(this.nodeId), x, y));
    return [...new Set(hits.map((hit) => retarget(hit, this)))];
  }
}

/** @idl Document */
export class ScrollingElement extends DocumentImpl {
  get scrollingElement(): NodeImpl | null {
    return this.compatMode === 'BackCompat' ? nodeOrNull(host.body(this.nodeId)) : this.documentElement;
  }
}

const rectsOf = (range: RangeImpl): DOMRectImpl[] => unpackRects(host.rangeRects(range.rangeId));

/** @idl Range */
export class RangeGeometry extends RangeImpl {
  getClientRects(): DOMRectListImpl {
    return new DOMRectListImpl(rectsOf(this));
  }

  getBoundingClientRect(): DOMRectImpl {
    return unionOf(rectsOf(this));
  }
}
