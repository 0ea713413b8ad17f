import { type Dom, flatParent, labelsOf, NONE, type NodeId, State } from '@lb/dom';
import { Box, type Child, Flag, TextBox } from '../boxes/box.js';
import type { Frames } from '../geometry/frames.js';
import { containsPoint, intersection, invert, moved, transformRect } from '../geometry/rects.js';
import type { Rect } from '../layout.js';
import { paddingBox } from '../positioned/out-of-flow.js';
import { isLayer, paintOrder } from './paint-order.js';
import { clippedRect } from './reach.js';
import { type Target, TargetIndex } from './target-index.js';

const topmostFirst = (a: Target, b: Target) => b.rank - a.rank;

const takesPointer = ({ style }: Child) => style.pointerEvents !== 'none';

function isInside(dom: Dom, node: NodeId, ancestor: NodeId): boolean {
  let current = node;
  while (current && current !== ancestor) current = flatParent(dom, current);
  return current !== NONE;
}

/** Finds what is at a point, for as long as nothing moves. */
export class HitTester {
  private readonly dom: Dom;
  /** While it is open, everything outside it is inert. */
  private readonly modal: NodeId;
  private order: Child[] | undefined;
  private everything: TargetIndex | undefined;
  private layered: TargetIndex | null | undefined;
  private ranks: Map<Child, number> | undefined;

  constructor(
    private readonly frames: Frames,
    private readonly root: Box,
  ) {
    this.dom = root.environment.dom;
    this.modal =
      this.dom.document(root.node).topLayer.findLast((element) => this.dom.hasState(element, State.Modal)) ?? NONE;
  }

  elementsAt(x: number, y: number): NodeId[] {
    const html = this.root.children[0]?.node;
    if (!html || !containsPoint(paddingBox(this.root), x, y)) return [];
    // The shapes of a drawing may take the pointer though it does not.
    this.everything ??= this.index(
      (child) => takesPointer(child) || (child instanceof Box && this.dom.localName(child.node) === 'svg'),
    );
    const hits = this.everything
      .at(x, y)
      .filter((target) => this.hits(target, x, y))
      .sort(topmostFirst);
    return [
      ...new Set([
        ...hits.map(({ element }) => element).filter((element) => element !== html),
        ...(this.modal ? [this.modal] : []),
        html,
      ]),
    ];
  }

  coverOf(box: Box): NodeId {
    const { dom, frames, root } = this;
    if (this.modal && !isInside(dom, box.node, this.modal)) return this.modal;
    if (this.layered === undefined) this.layered = this.indexLayers();
    const own = frames.rects(box).find(({ width, height }) => width > 0 && height > 0);
    if (!this.layered || !own) return NONE;
    // What is scrolled out of a container would be brought to the middle of it, where the container's content is beside the point.
    let subject = box;
    let shown = intersection(own, clippedRect(frames, box) ?? moved(own, Infinity, 0));
    for (
      let effect = frames.effectsOn(box);
      effect && !(shown && shown.width > 0 && shown.height > 0);
      effect = effect.outer
    ) {
      if (effect.kind !== 'overflow') continue;
      subject = effect.box;
      shown = clippedRect(frames, subject);
    }
    if (!shown) return NONE;
    const [x, y] = [shown.x + shown.width / 2, shown.y + shown.height / 2];
    this.ranks ??= new Map(this.order?.map((child, rank) => [child, rank]));
    const rank = this.ranks.get(box) ?? Infinity;
    const isRelated = (other: NodeId) =>
      isInside(dom, other, subject.node) ||
      isInside(dom, box.node, other) ||
      labelsOf(dom, box.node).some((label) => isInside(dom, other, label));
    const { layered } = this;
    const coversAt = (left: number, top: number, pinned: boolean) =>
      layered
        .at(left, top)
        .filter(
          (target) =>
            target.pinned === pinned &&
            target.rank > rank &&
            this.hits(target, left, top) &&
            !isRelated(target.element),
        );
    const coverAfter = (across: number, down: number): Target | undefined =>
      [...coversAt(x, y, false), ...coversAt(x - across, y - down, true)].sort(topmostFirst)[0];
    const inView = containsPoint(paddingBox(root), x, y);
    const present = inView ? coverAfter(0, 0) : undefined;
    if (inView && (!present?.pinned || this.isPinned(box))) return present?.element ?? NONE;

    const old = frames.scrollOf(root);
    const centred = frames.clampScroll(root, { x: old.x + x - root.width / 2, y: old.y + y - root.height / 2 });
    return coverAfter(centred.x - old.x, centred.y - old.y)?.element ?? NONE;
  }

  /** Only what is painted in a layer is taken to cover anything. Null if there is no such thing. */
  private indexLayers(): TargetIndex | null {
    const inLayers = new Set<Child>();
    const visit = (parent: Box, inLayer: boolean) => {
      for (const child of parent.children) {
        const isIn = inLayer || (child instanceof Box && isLayer(child));
        if (isIn) inLayers.add(child);
        if (child instanceof Box) visit(child, isIn);
      }
    };
    visit(this.root, false);
    // Text is left out, since the box round it covers as much.
    return inLayers.size === 0
      ? null
      : this.index((child) => child instanceof Box && inLayers.has(child) && takesPointer(child));
  }

  private index(wanted: (child: Child) => boolean): TargetIndex {
    const { dom } = this;
    const index = new TargetIndex();
    this.order ??= paintOrder(this.root);
    this.order.forEach((child, rank) => {
      const { visibility, interactivity } = child.style;
      if (!wanted(child) || visibility !== 'visible' || interactivity === 'inert') return;
      if (
        child instanceof Box &&
        (child.kind === 'row' || child.kind === 'section' || child.kind === 'column' || child.is(Flag.Anonymous))
      )
        return;
      const element =
        child instanceof TextBox ? (child.node ? flatParent(dom, child.node) : (child.parent as Box).node) : child.node;
      const bounds = this.modal && !isInside(dom, element, this.modal) ? null : clippedRect(this.frames, child);
      if (bounds && bounds.width > 0 && bounds.height > 0)
        index.add({ child, element, rank, bounds, pinned: this.isPinned(child) });
    });
    return index;
  }

  private isPinned(child: Child): boolean {
    let effect = this.frames.effectsOn(child);
    while (effect && effect.kind !== 'fixed') effect = effect.outer;
    return effect !== null;
  }

  private hits({ child }: Target, x: number, y: number): boolean {
    const { frames } = this;
    const effects = [];
    for (let effect = frames.effectsOn(child); effect; effect = effect.outer) effects.unshift(effect);
    if (effects.some(({ kind }) => kind === 'columns'))
      return frames.rects(child).some((rect) => containsPoint(rect, x, y));
    let point: Rect | null = { x, y, width: 0, height: 0 };
    for (const effect of effects) {
      const inverse = effect.kind === 'transform' ? invert(effect.matrix) : undefined;
      if (inverse !== undefined) point = inverse && point && transformRect(inverse, point);
    }
    // An inline box is painted after the blocks inside it, and must not take their clicks.
    return frames.localRects(child, false).some((rect) => point && containsPoint(rect, point.x, point.y));
  }
}
