import { bodyOf, type Dom, documentElement, flatParent, type NodeId } from '@lb/dom';
import type { Scene, Step } from '@lb/layout/visibility';
import type { Captured, Drawn, Rect, Styles } from './capture.js';

const FAR = 1e7;

/** The box of a node, or of one of its pseudo-elements. */
export interface Part {
  readonly node: NodeId;
  readonly drawn: Drawn;
  readonly isPseudo?: boolean;
}

const startsAtRight = ({ writingMode, direction }: Styles) =>
  writingMode === 'horizontal-tb' ? direction === 'rtl' : writingMode.endsWith('rl');

/** What `clip` and `clip-path` leave of a box. */
function ownClip({ styles: { clip, clipPath, position }, rect }: Drawn): Rect | undefined {
  const within = (top: number, right: number, bottom: number, left: number) => ({
    x: rect.x + left,
    y: rect.y + top,
    width: Math.max(0, right - left),
    height: Math.max(0, bottom - top),
  });
  const pixels = (length: string, whole: number) =>
    Number.parseFloat(length) * (length.endsWith('%') ? whole / 100 : 1);
  const [, shape, values] = /^(inset|polygon)\(([-\d.px%, ]+?)(?: round .*)?\)/.exec(clipPath) ?? [];
  if (/^(circle|ellipse)\(0(px|%)/.test(clipPath)) return within(0, 0, 0, 0);
  if (shape === 'inset') {
    const [top, right = top, bottom = top, left = right] = values.split(' ');
    const { width, height } = rect;
    return within(
      pixels(top, height),
      width - pixels(right, width),
      height - pixels(bottom, height),
      pixels(left, width),
    );
  }
  if (shape === 'polygon') {
    const points = values.split(', ').map((point) => point.split(' '));
    const [xs, ys] = [points.map(([x]) => pixels(x, rect.width)), points.map(([, y]) => pixels(y, rect.height))];
    return within(Math.min(...ys), Math.max(...xs), Math.max(...ys), Math.min(...xs));
  }
  if (!clip.startsWith('rect') || !/absolute|fixed/.test(position)) return undefined;
  const edges = clip.slice(5).split(',').map(Number.parseFloat);
  const [top, right, bottom, left] = [0, rect.width, rect.height, 0].map((auto, at) =>
    Number.isNaN(edges[at]) ? auto : edges[at],
  );
  return within(top, right, bottom, left);
}

function overflowOf(element: NodeId, { styles, rect, scroll }: Drawn): Step | undefined {
  const { overflowX, overflowY } = styles;
  if (overflowX === 'visible' && overflowY === 'visible') return undefined;
  const { x, width } = overflowX === 'visible' ? { x: -FAR, width: 2 * FAR } : rect;
  const { y, height } = overflowY === 'visible' ? { y: -FAR, height: 2 * FAR } : rect;
  const scrollableArea = () => {
    if (!scroll) return rect;
    const start = startsAtRight(styles) ? rect.x + rect.width - scroll.width : rect.x;
    return { ...scroll, x: start - scroll.x, y: rect.y - scroll.y };
  };
  return { kind: 'overflow', element, port: { x, y, width, height }, overflowX, overflowY, scrollableArea };
}

/** A snapshot's boxes, as the rule of visibility asks about them. They have been through their transforms already. */
export class SnapshotScene implements Scene<Part> {
  readonly viewport: Scene<Part>['viewport'];
  readonly page: Scene<Part>['page'];
  /** The element whose overflow is the viewport's. */
  private readonly lender: NodeId;

  constructor(
    private readonly dom: Dom,
    private readonly captured: ReadonlyMap<NodeId, Captured>,
    private readonly document: NodeId,
    scroll: Rect,
  ) {
    const [html, body] = [documentElement(dom, document), bodyOf(dom, document)];
    const { width = 0, height = 0 } = captured.get(document)?.drawn?.rect ?? {};
    const stylesOf = (element: NodeId) => captured.get(element)?.drawn?.styles;
    this.lender = stylesOf(html)?.overflowX === 'visible' && stylesOf(body) ? body : html;
    const styles = stylesOf(this.lender);
    const isFromRight = !!styles && startsAtRight(styles);
    this.viewport = { width, height };
    // A snapshot measures the scrolling of a page that starts at the right from its far end.
    const x = isFromRight ? Math.max(scroll.width - width, 0) - scroll.x : -scroll.x;
    this.page = { x, y: -scroll.y, overflowX: styles?.overflowX ?? 'visible', startsAtRight: isFromRight };
  }

  partOf(node: NodeId): Part | undefined {
    const drawn = this.captured.get(node)?.drawn;
    return drawn && { node, drawn };
  }

  rectOf({ drawn }: Part): Rect {
    return drawn.rect;
  }

  /** An overflow clip holds only for what its box contains. */
  *stepsOn({ node, drawn: own, isPseudo }: Part): Generator<Step> {
    const { dom } = this;
    let position = isPseudo ? own.styles.position : 'static';
    let outermost = node;
    for (let element = node; element && element !== this.document; element = flatParent(dom, element)) {
      const drawn = dom.isElement(element) && this.captured.get(element)?.drawn;
      if (!drawn) continue;
      const { styles } = drawn;
      const contains =
        styles.transform !== 'none' ||
        (position !== 'fixed' && (position !== 'absolute' || styles.position !== 'static'));
      const mayClip =
        drawn !== own && styles.display !== 'inline' && element !== this.lender && dom.tag(element) !== 'html';
      const overflow = contains && mayClip && overflowOf(element, drawn);
      if (overflow) yield overflow;
      const port = ownClip(drawn);
      if (port) yield { kind: 'clip', element, port };
      if (contains) [position, outermost] = [styles.position, element];
    }
    if (position === 'fixed') yield { kind: 'fixed', element: outermost };
  }

  pseudosOf({ node }: Part): Part[] {
    return (this.captured.get(node)?.children ?? []).flatMap(({ pseudo, drawn }) =>
      drawn && (pseudo === 'before' || pseudo === 'after') ? { node, drawn, isPseudo: true } : [],
    );
  }

  isLeaf({ node }: Part): boolean {
    return /^(svg|canvas|select|textarea|video|audio)$/.test(this.dom.localName(node));
  }

  isLineBreak({ node }: Part): boolean {
    return this.dom.tag(node) === 'br';
  }
}
