import type { ComputedStyle, PseudoElement, Styles } from '@lb/css';
import { type Dom, filterElements, NONE, type NodeId } from '@lb/dom';
import { Box, type Child, Flag, type LayoutWork, TextBox } from './boxes/box.js';
import { type FlexSolver, nativeFlexSolver } from './flex/solver.js';
import { Frames } from './geometry/frames.js';
import { clientMetrics, NO_METRICS, offsetMetrics, rounded, scrollingElement } from './geometry/metrics.js';
import { boundingOf, IDENTITY, invert, type Matrix, moved, multiply, transformRect } from './geometry/rects.js';
import { positionsToReveal } from './geometry/scrolling.js';
import { needsLayout, usedValue } from './geometry/used-values.js';
import type {
  Hidden,
  ImageSize,
  Layout,
  Metrics,
  OffsetMetrics,
  Placement,
  Rect,
  ScrollAlignment,
  SvgViewport,
  TextFragment,
  Untransformed,
} from './layout.js';
import { Pipeline } from './pipeline.js';
import type { Point } from './positioned/offsets.js';
import { Images } from './replaced/images.js';
import { StyleAnswers } from './style-only-layout.js';
import { SHAPES } from './svg/geometry.js';
import { geometryIn, viewportOf } from './svg/viewport.js';
import { fragmentsOf } from './text/carets.js';
import { HitTester } from './visibility/hit-testing.js';
import { shownInPlainFlow } from './visibility/plain-flow.js';
import { clippedRect, isInTheOpen, sceneOf } from './visibility/reach.js';
import { Sight } from './visibility/sight.js';

export interface LayoutOptions {
  /** Replaces the built-in solver, as `loadYogaSolver` of `@lb/layout/yoga` can. */
  readonly flexSolver?: FlexSolver;
}

/** What holds until a layout or a scroll moves things. */
interface View {
  readonly generation: number;
  sight?: Sight<Child>;
  hits?: HitTester;
}

/** A page that keeps changing is better off with boxes, which follow each change at a small cost. */
const MOST_SURVEYS = 4;

class FullLayout extends StyleAnswers implements Layout {
  readonly hasGeometry = true;
  private readonly images: Images;
  private readonly pipeline: Pipeline;
  private readonly positions = new Map<NodeId, Point>();
  private readonly frames = new Frames(this.positions);
  private view: View | undefined;
  private plain: { readonly version: number; readonly shown: Uint8Array } | undefined;
  private surveysLeft = MOST_SURVEYS;

  constructor(dom: Dom, document: NodeId, styles: Styles, { flexSolver = nativeFlexSolver }: LayoutOptions) {
    super(dom, document, styles);
    this.images = new Images(dom);
    this.pipeline = new Pipeline(dom, document, styles, this.content, this.images, flexSolver, this.frames);
    styles.observe({
      freed: (nodes) => {
        for (const node of nodes) if (!this.images.sizes.delete(node)) this.positions.delete(node);
      },
    });
  }

  get work(): Readonly<LayoutWork> {
    return this.pipeline.work;
  }

  get placement(): Placement {
    return { scrollOffsets: this.positions, imageSizes: this.images.sizes };
  }

  boxes(): { root: Box; frames: Frames } {
    return { root: this.root, frames: this.frames };
  }

  place({ scrollOffsets, imageSizes }: Placement): void {
    for (const [node, offset] of scrollOffsets) this.positions.set(node, offset);
    for (const [image, size] of imageSizes) this.images.sizes.set(image, size);
  }

  setNaturalSize(image: NodeId, size: ImageSize | 'broken'): void {
    const old = this.images.sizes.get(image);
    if (
      typeof old === 'object' && typeof size === 'object'
        ? old.width === size.width && old.height === size.height
        : old === size
    )
      return;
    this.images.sizes.set(image, size);
    this.pipeline.rebuild(image);
  }

  override hiddenBy(node: NodeId, isUnveiled = false): Hidden | null {
    const { frames } = this;
    const known = this.pipeline.ready()?.boxOf(node);
    const sight = this.view?.generation === frames.generation ? this.view.sight : undefined;
    if (known && sight && isInTheOpen(frames, sight.pageArea, known)) return null;
    if (this.plain?.version === this.styles.version && this.plain.shown[node]) return null;
    // Style is asked first, so that what it hides forces no layout.
    const hidden = super.hiddenBy(node, isUnveiled);
    if (hidden || this.shownWithoutBoxes()?.[node]) return hidden;
    return (isUnveiled ? this.sight().unveiled : this.sight()).hiddenByPlace(node);
  }

  boundingRect(node: NodeId): Rect | null {
    return boundingOf(this.clientRects(node));
  }

  clientRects(node: NodeId): Rect[] {
    const child = this.boxOf(node);
    if (child) return this.frames.rects(child);
    const svg =
      this.dom.isElement(node) && this.hasBox(node) ? this.boxOf(this.visibility.drawnBy(node) ?? NONE) : undefined;
    if (!(svg instanceof Box)) return [];
    const bounds = geometryIn(this.styles, svg).boundsOf(node);
    return bounds ? [transformRect(this.matrixOfShape(svg, node), bounds)] : [];
  }

  untransformed(node: NodeId): Untransformed {
    const child = this.boxOf(node);
    return (child && this.frames.untransformed(child)) ?? { rects: this.clientRects(node), matrix: IDENTITY };
  }

  svgViewport(svg: NodeId): SvgViewport | null {
    const box = this.boxOf(svg);
    if (!(box instanceof Box)) return null;
    const [{ x, y }, viewport] = [this.frames.of(box), viewportOf(box)];
    return { ...viewport, matrix: multiply(multiply(this.frames.matrixOn(box), [1, 0, 0, 1, x, y]), viewport.matrix) };
  }

  textFragments(text: NodeId): TextFragment[] {
    const box = this.boxOf(text);
    return box instanceof TextBox ? fragmentsOf(box, this.frames.rects(box)) : [];
  }

  visibleRect(node: NodeId): Rect | null {
    const child = this.boxOf(node);
    return child ? clippedRect(this.frames, child) : this.boundingRect(node);
  }

  offsetMetrics(element: NodeId): OffsetMetrics {
    const box = this.boxOf(element);
    return box instanceof Box ? offsetMetrics(this.frames, box) : { parent: NONE, ...NO_METRICS };
  }

  clientMetrics(element: NodeId): Metrics {
    if (element === scrollingElement(this.dom, this.document)) return { ...NO_METRICS, ...this.styles.viewport };
    const box = this.boxOf(element);
    return box instanceof Box ? clientMetrics(box) : NO_METRICS;
  }

  scrollMetrics(elementOrDocument: NodeId): Metrics {
    const box = this.scrollerOf(elementOrDocument);
    return box ? rounded({ ...this.frames.scrollableArea(box), ...this.frames.scrollOf(box) }, box) : NO_METRICS;
  }

  scrollTo(elementOrDocument: NodeId, left: number, top: number): boolean {
    const box = this.scrollerOf(elementOrDocument);
    const zoom = box?.style.source.zoom ?? 1;
    return this.scroll(box, { x: left * zoom || 0, y: top * zoom || 0 });
  }

  private scroll(box: Box | undefined, position: Point): boolean {
    if (!box || (box.parent && !box.isScrollContainer)) return false;
    const [old, next] = [this.frames.scrollOf(box), this.frames.clampScroll(box, position)];
    if (old.x === next.x && old.y === next.y) return false;
    this.positions.set(box.node, next);
    this.frames.scrolled();
    this.pipeline.scrolled();
    return true;
  }

  scrollIntoView(element: NodeId, block: ScrollAlignment, inline: ScrollAlignment, wanted?: Rect): NodeId[] {
    const box = this.boxOf(element) ?? this.boxOf(this.visibility.drawnBy(element) ?? NONE);
    const shape = box instanceof Box && box.node !== element ? this.localRectOfShape(box, element) : null;
    const whole = wanted && box && (shape ?? boundingOf(this.frames.localRects(box)));
    const part = whole ? moved(wanted, whole.x, whole.y) : shape;
    const positions = box ? [...positionsToReveal(this.frames, this.root, box, part, block, inline)] : [];
    return positions.filter(([node, position]) => this.scroll(this.scrollerOf(node), position)).map(([node]) => node);
  }

  elementsFromPoint(x: number, y: number): NodeId[] {
    return this.hitTester()
      .elementsAt(x, y)
      .flatMap((element) => {
        if (this.dom.localName(element) !== 'svg') return element;
        return [...this.shapesAt(element, x, y), ...(this.style(element).pointerEvents === 'none' ? [] : [element])];
      });
  }

  /** Before the transforms of the boxes round it. */
  private localRectOfShape(svg: Box, shape: NodeId): Rect | null {
    const [inViewport, inverse] = [this.boundingRect(shape), invert(this.frames.matrixOn(svg))];
    return inViewport && inverse && transformRect(inverse, inViewport);
  }

  private matrixOfShape(svg: Box, shape: NodeId): Matrix {
    return multiply(
      (this.svgViewport(svg.node) as SvgViewport).matrix,
      geometryIn(this.styles, svg).matrixOf(shape, 'outermost'),
    );
  }

  /** Topmost first. */
  private shapesAt(element: NodeId, x: number, y: number): NodeId[] {
    const svg = this.boxOf(element) as Box;
    const isHit = (shape: NodeId) => {
      if (!SHAPES.test(this.dom.localName(shape)) || !this.hasBox(shape) || this.visibility.drawnBy(shape) !== element)
        return false;
      const inverse = invert(this.matrixOfShape(svg, shape));
      return (
        !!inverse && geometryIn(this.styles, svg).isHit(shape, transformRect(inverse, { x, y, width: 0, height: 0 }))
      );
    };
    return filterElements(this.dom, element, isHit).reverse();
  }

  coveredBy(element: NodeId): NodeId {
    if (this.shownWithoutBoxes()) return NONE;
    const box = this.boxOf(element);
    return box instanceof Box ? this.hitTester().coverOf(box) : NONE;
  }

  protected override measureContainers(): void {
    this.pipeline.current();
  }

  protected override usedValue(
    element: NodeId,
    pseudo: PseudoElement | undefined,
    style: ComputedStyle,
    longhand: string,
  ): string | undefined {
    const own = needsLayout(style, longhand) && this.hasBox(element) ? this.boxOf(element) : undefined;
    const flag = pseudo === 'before' ? Flag.Before : pseudo === 'after' ? Flag.After : 0;
    const box =
      pseudo && own instanceof Box ? own.children.find((child) => child instanceof Box && child.is(flag)) : own;
    return box instanceof Box ? usedValue(box, longhand) : super.usedValue(element, pseudo, style, longhand);
  }

  private shownWithoutBoxes(): Uint8Array | undefined {
    const { version } = this.styles;
    if (this.plain?.version === version) return this.plain.shown;
    const isWorthIt = !this.pipeline.hasBoxes && this.surveysLeft-- > 0;
    const shown = isWorthIt ? shownInPlainFlow(this.dom, this.document, this.styles) : null;
    this.plain = shown ? { version, shown } : undefined;
    return this.plain?.shown;
  }

  private get root(): Box {
    return this.pipeline.current().root;
  }

  private boxOf(node: NodeId): Child | undefined {
    const tree = this.pipeline.current();
    return this.dom.isConnected(node) && node !== this.document ? tree.boxOf(node) : undefined;
  }

  private scrollerOf(node: NodeId): Box | undefined {
    if (node === this.document || node === scrollingElement(this.dom, this.document)) return this.root;
    const box = this.boxOf(node);
    return box instanceof Box && box.kind !== 'inline' && box.kind !== 'break' ? box : undefined;
  }

  private currentView(): View {
    this.pipeline.current();
    const { generation } = this.frames;
    if (this.view?.generation !== generation) this.view = { generation, sight: undefined, hits: undefined };
    return this.view;
  }

  private hitTester(): HitTester {
    const view = this.currentView();
    view.hits ??= new HitTester(this.frames, this.root);
    return view.hits;
  }

  private sight(): Sight<Child> {
    const { root } = this;
    const view = this.currentView();
    view.sight ??= new Sight(
      this.visibility,
      sceneOf(this.frames, root, (node) => this.boxOf(node)),
    );
    return view.sight;
  }
}

/** The layout stage with boxes. `work` has running totals, by which tests tell how much a change cost. */
export function createLayout(
  dom: Dom,
  document: NodeId,
  styles: Styles,
  options: LayoutOptions = {},
): Layout & { readonly work: Readonly<LayoutWork> } {
  return new FullLayout(dom, document, styles, options);
}
