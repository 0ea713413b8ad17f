import { type Callback, Impl } from '../bindings/impl.js';
import type { ElementImpl } from '../dom/element.js';
import type { NodeImpl } from '../dom/node.js';
import { DOMRectReadOnlyImpl, type RectInit, unpackRects } from '../geometry/rect.js';
import { host } from '../host.js';
import { domException } from '../webidl/dom-exception.js';
import { boundingRectOf } from './element-geometry.js';
import { GeometryObserver } from './geometry-observer.js';

const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };
const readOnly = (rect: RectInit) => DOMRectReadOnlyImpl.fromRect(rect);

export class IntersectionObserverEntryImpl extends Impl {
  declare readonly time: number;
  declare readonly rootBounds: DOMRectReadOnlyImpl | null;
  declare readonly boundingClientRect: DOMRectReadOnlyImpl;
  declare readonly intersectionRect: DOMRectReadOnlyImpl;
  declare readonly isIntersecting: boolean;
  declare readonly intersectionRatio: number;
  declare readonly target: ElementImpl;

  constructor(init: object) {
    super();
    Object.assign(this, init);
  }
}

/** https://w3c.github.io/IntersectionObserver/#parse-a-margin, as top, right, bottom and left. */
function parseMargin(text: string): string[] {
  const parts = text.trim() === '' ? ['0px'] : text.trim().toLowerCase().split(/\s+/);
  if (parts.length > 4 || !parts.every((part) => /^([-+]?(\d*\.)?\d+(px|%)|0)$/.test(part))) {
    throw domException('SyntaxError', 'A margin must be given in pixels or percent.');
  }
  const [top, right = top, bottom = top, left = right] = parts.map((part) => (part === '0' ? '0px' : part));
  return [top, right, bottom, left];
}

/** Rectangles that only touch still intersect. */
function intersect(a: RectInit, b: RectInit): RectInit | undefined {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [width, height] = [Math.min(a.x + a.width, b.x + b.width) - x, Math.min(a.y + a.height, b.y + b.height) - y];
  return width >= 0 && height >= 0 ? { x, y, width, height } : undefined;
}

export class IntersectionObserverImpl extends GeometryObserver<{ level: number; wasSeen: boolean }> {
  readonly order = 2;
  readonly root: NodeImpl | null;
  readonly thresholds: readonly number[];
  private readonly margin: string[];
  private queued: IntersectionObserverEntryImpl[] = [];

  constructor(
    private readonly callback: Callback,
    { root, rootMargin, threshold }: { root: NodeImpl | null; rootMargin: string; threshold: number | number[] },
  ) {
    super();
    const thresholds = [threshold].flat().sort((a, b) => a - b);
    if (thresholds.some((each) => each < 0 || each > 1)) throw new RangeError('A threshold must be between 0 and 1.');
    this.root = root;
    this.margin = parseMargin(rootMargin);
    this.thresholds = Object.freeze(thresholds.length > 0 ? thresholds : [0]);
  }

  get rootMargin(): string {
    return this.margin.join(' ');
  }

  observe(target: ElementImpl): void {
    if (!this.targets.has(target)) this.watch(target, { level: -1, wasSeen: false });
  }

  takeRecords(): IntersectionObserverEntryImpl[] {
    return this.queued.splice(0);
  }

  /** https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo */
  protected look(): void {
    const { root, window } = this;
    const bounds = this.rootBounds();
    const shown = root ? null : host.shownPart(window.id);
    const view = shown ? unpackRects(shown).map((part) => this.widened(part))[0] : bounds;
    this.unseen = 0;
    for (const [target, state] of this.targets) {
      const box = root && !root.contains(target) ? undefined : boundingRectOf(target.nodeId);
      // The root's own clip is what its margin widens, so a margin is measured against the whole box.
      const clipped = box && root?.nodeType === 1 ? box : box && unpackRects(host.visibleRect(target.nodeId))[0];
      const overlap = clipped && view && intersect(clipped, view);
      const area = box ? box.width * box.height : 0;
      const ratio = overlap ? (area > 0 ? Math.min(1, (overlap.width * overlap.height) / area) : 1) : 0;
      const level = overlap ? this.thresholds.filter((threshold) => threshold <= ratio).length : 0;
      state.wasSeen ||= level > 0;
      if (!state.wasSeen && !root && box && box.y > bounds.y + bounds.height) this.unseen++;
      if (level === state.level) continue;
      state.level = level;
      host.setAwaited(target.nodeId, !state.wasSeen);
      const rects = {
        rootBounds: readOnly(bounds),
        boundingClientRect: readOnly(box ?? NOWHERE),
        intersectionRect: readOnly(overlap ?? NOWHERE),
      };
      this.queued.push(
        new IntersectionObserverEntryImpl({
          ...rects,
          target,
          time: window.now(),
          isIntersecting: level > 0,
          intersectionRatio: ratio,
        }),
      );
    }
    if (this.queued.length === 0) return;
    window.queueTask(() => this.queued.length > 0 && window.invoke(this.callback, this, this.takeRecords(), this));
  }

  private rootBounds(): RectInit {
    const { root, window } = this;
    const viewport = () => ({
      ...NOWHERE,
      width: host.viewportSize(window.id, 'width'),
      height: host.viewportSize(window.id, 'height'),
    });
    return this.widened(root?.nodeType === 1 ? (boundingRectOf(root.nodeId) ?? NOWHERE) : viewport());
  }

  private widened({ x, y, width, height }: RectInit): RectInit {
    const [top, right, bottom, left] = this.margin.map(
      (part, side) => Number.parseFloat(part) * (part.endsWith('%') ? (side % 2 ? width : height) / 100 : 1),
    );
    return { x: x - left, y: y - top, width: width + left + right, height: height + top + bottom };
  }
}
