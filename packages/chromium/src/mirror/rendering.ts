import { type Dom, firstFlatChild, flatParent, labelsOf, NONE, type NodeId, nextFlatSibling } from '@lb/dom';
import { type Appearance, type Hidden, Sight, StyleVisibility } from '@lb/layout/visibility';
import type { Rendering } from '@lb/semantic';
import { type Captured, type Drawn, type Rect, valueIn } from './capture.js';
import { type Part, SnapshotScene } from './scene.js';

const UNDRAWN = {
  display: 'none',
  visibility: 'visible',
  whiteSpaceCollapse: 'collapse',
  textTransform: 'none',
  cursor: 'auto',
  interactivity: 'auto',
  opacity: 1,
  contentVisibility: 'visible',
};

function intersect(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

const holds = (rect: Rect, x: number, y: number) =>
  x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;

/** Answers from a snapshot's boxes and styles what lb's own layout answers from its own. */
export class SnapshotRendering implements Rendering {
  readonly hasGeometry = true;
  private readonly dom: Dom;
  private readonly visibility: StyleVisibility;
  private readonly scene: SnapshotScene;
  private readonly sight: Sight<Part>;
  private readonly hasContents = new Map<NodeId, boolean>();
  private layers: NodeId[] | undefined;

  constructor(
    private readonly mirror: { dom: Dom; captured: ReadonlyMap<NodeId, Captured> },
    private readonly document: NodeId,
    private readonly scroll: Rect,
  ) {
    this.dom = mirror.dom;
    const computed = (element: NodeId, pseudo?: 'details-content') => this.appearanceOf(element, pseudo);
    this.visibility = new StyleVisibility(mirror.dom, document, { version: 0, computed });
    this.scene = new SnapshotScene(mirror.dom, mirror.captured, document, scroll);
    this.sight = new Sight(this.visibility, this.scene);
  }

  style(element: NodeId, pseudo?: 'before' | 'after'): ReturnType<Rendering['style']> & Appearance {
    if (pseudo) return this.pseudo(element, pseudo)?.styles ?? UNDRAWN;
    const styles = this.drawn(element)?.styles;
    if (styles) return styles;
    return this.drawsContents(element)
      ? { ...this.style(flatParent(this.dom, element)), display: 'contents', opacity: 1 }
      : UNDRAWN;
  }

  resolvedValue(element: NodeId, property: string, pseudo?: 'before' | 'after'): string {
    const drawn = pseudo ? this.pseudo(element, pseudo) : this.drawn(element);
    return drawn ? valueIn(drawn.styles, property) : '';
  }

  generatedText(element: NodeId, pseudo: 'before' | 'after'): string {
    const drawn = this.pseudo(element, pseudo);
    return /\/ "((?:[^"\\]|\\.)*)"$/.exec(drawn?.styles.content ?? '')?.[1] ?? drawn?.text ?? '';
  }

  boundingRect(node: NodeId): Rect | null {
    return this.drawn(node)?.rect ?? null;
  }

  clientRects(node: NodeId): Rect[] {
    const drawn = this.drawn(node);
    return drawn?.fragments.length ? drawn.fragments : drawn ? [drawn.rect] : [];
  }

  hiddenBy(node: NodeId, isUnveiled = false): Hidden | null {
    return (isUnveiled ? this.sight.unveiled : this.sight).hiddenBy(node);
  }

  coveredBy(element: NodeId): NodeId {
    const { dom, scroll } = this;
    const modal = dom.document(this.document).topLayer.at(-1);
    if (modal && !this.isInside(element, modal)) return modal;
    const own = this.drawn(element);
    const view = this.drawn(this.document)?.rect;
    if (!own || !view) return NONE;
    const shown = this.clipped(element, own.rect);
    if (shown.width <= 0 || shown.height <= 0) return NONE;
    const [x, y] = [shown.x + shown.width / 2, shown.y + shown.height / 2];
    const isRelated = (other: NodeId) =>
      this.isInside(other, element) ||
      this.isInside(element, other) ||
      labelsOf(dom, element).some((label) => this.isInside(other, label));
    const coverAfter = (across: number, down: number) =>
      this.covers().find((other) => {
        const { rect, paintOrder } = this.drawn(other) as Drawn;
        if (paintOrder <= own.paintOrder) return false;
        const [left, top] = holds(rect, x - across, y - down) && this.isPinned(other) ? [x - across, y - down] : [x, y];
        if (!holds(rect, left, top) || (left === x && top === y && (across || down) && this.isPinned(other)))
          return false;
        return holds(this.clipped(other, rect), left, top) && !isRelated(other);
      }) ?? NONE;
    const isInView = holds({ ...view, x: 0, y: 0 }, x, y);
    const present = isInView ? coverAfter(0, 0) : NONE;
    if (isInView && (!present || !this.isPinned(present) || this.isPinned(element))) return present;
    // A click would first scroll the element to the middle, and what is fixed would stay behind.
    const shift = (point: number, size: number, at: number, extent: number) =>
      Math.max(0, Math.min(at + point - size / 2, extent - size)) - at;
    return coverAfter(shift(x, view.width, scroll.x, scroll.width), shift(y, view.height, scroll.y, scroll.height));
  }

  /** Only what is painted in a layer is taken to cover anything. The topmost comes first. */
  private covers(): NodeId[] {
    const { dom } = this;
    const isLayer = (node: NodeId, { styles, paintOrder }: Drawn) => {
      const parent = this.drawn(flatParent(dom, node));
      const takesClicks =
        styles.pointerEvents !== 'none' && styles.visibility === 'visible' && styles.interactivity !== 'inert';
      return takesClicks && (paintOrder !== parent?.paintOrder || parent.styles.pointerEvents === 'none');
    };
    this.layers ??= [...this.mirror.captured]
      .filter(
        ([node, { drawn }]) =>
          drawn &&
          dom.isElement(node) &&
          dom.owner(node) === this.document &&
          isLayer(node, drawn) &&
          this.visibility.hiddenBy(node)?.reason !== 'content-visibility',
      )
      .sort(([, a], [, b]) => (b.drawn as Drawn).paintOrder - (a.drawn as Drawn).paintOrder)
      .map(([node]) => node);
    return this.layers;
  }

  /** A snapshot has no style for what a `<details>` folds away, nor for the options that a drop-down draws itself. */
  private appearanceOf(element: NodeId, pseudo?: 'details-content'): Appearance {
    const { dom } = this;
    if (pseudo) return { ...UNDRAWN, contentVisibility: dom.hasAttribute(element, 'open') ? 'visible' : 'hidden' };
    const isDrawnByOwner = /^(option|optgroup)$/.test(dom.tag(element)) && !this.drawn(element);
    return isDrawnByOwner ? this.appearanceOf(dom.parent(element)) : this.style(element);
  }

  private clipped(node: NodeId, rect: Rect): Rect {
    const steps = [...this.scene.stepsOn(this.scene.partOf(node) as Part)];
    return steps.reduce((left, step) => ('port' in step ? intersect(left, step.port) : left), rect);
  }

  private isPinned(node: NodeId): boolean {
    return !!node && (this.drawn(node)?.styles.position === 'fixed' || this.isPinned(flatParent(this.dom, node)));
  }

  private isInside(node: NodeId, ancestor: NodeId): boolean {
    return !!node && (node === ancestor || this.isInside(flatParent(this.dom, node), ancestor));
  }

  private drawsContents(element: NodeId): boolean {
    const known =
      this.hasContents.get(element) ??
      this.flatChildren(element).some((child) => this.drawn(child) || this.drawsContents(child));
    this.hasContents.set(element, known);
    return known;
  }

  private flatChildren(node: NodeId): NodeId[] {
    const list: NodeId[] = [];
    for (let child = firstFlatChild(this.dom, node); child; child = nextFlatSibling(this.dom, child)) list.push(child);
    return list;
  }

  private drawn(node: NodeId): Drawn | undefined {
    return this.mirror.captured.get(node)?.drawn;
  }

  private pseudo(element: NodeId, name: string): Drawn | undefined {
    return this.mirror.captured.get(element)?.children.find(({ pseudo }) => pseudo === name)?.drawn;
  }
}
