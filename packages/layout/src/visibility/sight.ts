// The rule of what can be seen. It knows boxes only through `Scene`, so that it judges a real browser's as it does lb's.
import { firstFlatChild, flatParent, isText, type NodeId, nextFlatSibling } from '@lb/dom';
import { intersection } from '../geometry/rects.js';
import type { Hidden, Rect, Size } from '../layout.js';
import type { StyleVisibility } from './style-visibility.js';

/** What a clip leaves must be larger than this both ways. Pages hide things from sight in boxes of one pixel. */
const SLIVER = 1;
const ENDLESS = 1e7;
const BLANK = /^[\t\n\f\r ]*$/;

interface Overflow {
  readonly kind: 'overflow';
  readonly port: Rect;
  readonly overflowX: string;
  readonly overflowY: string;
  /** All that scrolling it could show. */
  scrollableArea(): Rect;
}

/** Something that an element does to a rectangle which it holds. */
export type Step = { readonly element: NodeId } & (
  | Overflow
  | { readonly kind: 'clip'; readonly port: Rect }
  | { readonly kind: 'move'; displace(rect: Rect): Rect }
  /** It stays put while the viewport scrolls. */
  | { readonly kind: 'fixed' }
);

/** The boxes of one document while nothing moves. A `Part` is the box of an element, a pseudo-element or a text. */
export interface Scene<Part> {
  readonly viewport: Size;
  /** Where the page's top left corner is in the viewport, and the style that the viewport takes from it. */
  readonly page: {
    readonly x: number;
    readonly y: number;
    readonly overflowX: string;
    readonly startsAtRight: boolean;
  };
  partOf(node: NodeId): Part | undefined;
  /** It bounds the part's own fragments, before any step. */
  rectOf(part: Part): Rect | null;
  /** From the part out to the viewport. */
  stepsOn(part: Part): Iterable<Step>;
  pseudosOf(part: Part): Part[];
  /** Whether it has no boxes inside it. */
  isLeaf(part: Part): boolean;
  isLineBreak(part: Part): boolean;
  /** The nearest element that is likely to have moved a part off the page. */
  moverOf?(part: Part): NodeId | undefined;
}

const scrolls = (overflow: string) => overflow === 'auto' || overflow === 'scroll';

/** What scrolling can show of a rectangle inside a box. Along an axis that scrolls, it can be anywhere in the port. */
function throughOverflow(rect: Rect, overflow: Overflow): Rect | null {
  const { port } = overflow;
  const [across, down] = [scrolls(overflow.overflowX), scrolls(overflow.overflowY)];
  const visible = intersection(rect, port);
  const isWhole = visible?.width === rect.width && visible.height === rect.height;
  if ((!across && !down) || (isWhole && rect.width > SLIVER && rect.height > SLIVER)) return visible;
  const area = overflow.scrollableArea();
  const [xs, ys] = [across ? area : port, down ? area : port];
  const reachable = intersection(rect, { x: xs.x, y: ys.y, width: xs.width, height: ys.height });
  if (!reachable || reachable.width === 0 || reachable.height === 0) return null;
  const [{ x, width }, { y, height }] = [across ? port : reachable, down ? port : reachable];
  return { x, y, width, height };
}

/** The part of the page that scrolling the viewport can show. A page that locks its scrolling is still read to its end. */
function pageArea<Part>({ page, viewport }: Scene<Part>): Rect {
  const isLocked = page.overflowX === 'hidden' || page.overflowX === 'clip';
  const x = isLocked ? 0 : page.startsAtRight ? page.x + viewport.width - ENDLESS : page.x;
  return { x, y: page.y, width: isLocked ? viewport.width : ENDLESS, height: ENDLESS };
}

/** Tells why nodes cannot be seen, for as long as nothing moves. */
export class Sight<Part> {
  readonly pageArea: Rect;
  /** For elements that have no size themselves, whether something inside them shows. */
  private readonly overflowing = new Map<NodeId, boolean>();
  private unveiledTwin: Sight<Part> | undefined;

  constructor(
    private readonly styles: StyleVisibility,
    private readonly scene: Scene<Part>,
  ) {
    this.pageArea = pageArea(scene);
  }

  /** The same rule, as if `opacity` and `visibility` hid nothing. */
  get unveiled(): Sight<Part> {
    this.unveiledTwin ??= new Sight(this.styles.unveiled, this.scene);
    return this.unveiledTwin;
  }

  hiddenBy(node: NodeId): Hidden | null {
    return this.styles.hiddenBy(node) ?? this.hiddenByPlace(node);
  }

  /** For a node that style does not hide. */
  hiddenByPlace(node: NodeId): Hidden | null {
    const { styles, scene } = this;
    const { dom } = styles;
    const drawn = styles.drawnBy(node) ?? node;
    const part = scene.partOf(drawn);
    const element = dom.isElement(drawn) ? drawn : flatParent(dom, drawn);
    // These keep words apart, though they often have no size.
    if (isText(dom, drawn) ? BLANK.test(dom.data(drawn)) : part && scene.isLineBreak(part)) return null;
    const hidden: Hidden | null = part ? this.outOfReach(part, element) : { reason: 'zero-size', element };
    return hidden?.reason === 'zero-size' && element === node && this.showsContent(element, part) ? null : hidden;
  }

  /** Looks at the part's own fragments only, not at what overflows it. */
  private outOfReach(part: Part, element: NodeId): Hidden | null {
    const { scene } = this;
    let rect = scene.rectOf(part);
    let area = this.pageArea;
    let mover = element;
    if (!rect || rect.width === 0 || rect.height === 0) return { reason: 'zero-size', element };
    for (const step of scene.stepsOn(part)) {
      const before: Rect = rect;
      if (step.kind === 'fixed') area = { x: 0, y: 0, ...scene.viewport };
      else if (step.kind === 'move') {
        rect = step.displace(before);
        if (rect.width < 0.01 || rect.height < 0.01) return { reason: 'zero-size', element: step.element };
      } else {
        const left = step.kind === 'overflow' ? throughOverflow(before, step) : intersection(before, step.port);
        // A box that is thin by itself, as a code editor's field is, has not been hidden by an overflow that leaves it whole.
        const isSliver = (size: number, was: number) => size <= SLIVER && (size < was || step.kind === 'clip');
        if (!left || isSliver(left.width, before.width) || isSliver(left.height, before.height))
          return { reason: 'clipped', element: step.element };
        rect = left;
        continue;
      }
      if (mover === element) mover = step.element;
    }
    const shown = intersection(rect, area);
    if (shown && shown.width > 0 && shown.height > 0) return null;
    return { reason: 'off-page', element: scene.moverOf?.(part) ?? mover };
  }

  private showsContent(element: NodeId, part: Part | undefined): boolean {
    const { scene } = this;
    const { dom } = this.styles;
    if (part && scene.isLeaf(part)) return false;
    let shows = this.overflowing.get(element);
    if (shows !== undefined) return shows;
    shows = !!part && scene.pseudosOf(part).some((pseudo) => !this.outOfReach(pseudo, element));
    for (let node = firstFlatChild(dom, element); node && !shows; node = nextFlatSibling(dom, node)) {
      const isContent = dom.isElement(node) ? dom.tag(node) !== 'br' : isText(dom, node) && !BLANK.test(dom.data(node));
      shows = isContent && this.hiddenBy(node) === null;
    }
    this.overflowing.set(element, shows);
    return shows;
  }
}
