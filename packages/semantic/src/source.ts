import type { Dom, NodeId } from '@lb/dom';

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Style {
  readonly display: string;
  readonly visibility: string;
  readonly whiteSpaceCollapse: string;
  readonly textTransform: string;
  readonly cursor: string;
  readonly interactivity: string;
  readonly opacity?: number;
  readonly position?: string;
  /** In pixels. */
  readonly fontSize?: number;
  readonly verticalAlign?: unknown;
}

/** What the views ask of a layout stage. The `Layout` of `@lb/layout` is one. */
export interface Rendering {
  readonly hasGeometry: boolean;
  style(element: NodeId, pseudo?: 'before' | 'after'): Style;
  resolvedValue?(element: NodeId, property: string, pseudo?: 'before' | 'after'): string;
  hiddenBy(node: NodeId, isUnveiled?: boolean): { readonly reason: string; readonly element: NodeId } | null;
  generatedText(element: NodeId, pseudo: 'before' | 'after'): string;
  boundingRect(node: NodeId): Box | null;
  clientRects(node: NodeId): Box[];
  coveredBy(element: NodeId): NodeId;
}

/** A page to read. With only a tree, what is hidden is judged from the markup. */
export interface PageSource {
  dom: Dom;
  document: NodeId;
  layoutOf?(document: NodeId): Rendering;
  /** The document that a frame shows, or `NONE`. */
  frameDocument?(frame: NodeId): NodeId;
  /** Whether an element has a listener of its own for clicks. A document answers for its window too. */
  listensForClicks?(node: NodeId): boolean;
  /** Whether a script waits to be told that an element has come into view. */
  isAwaited?(element: NodeId): boolean;
  viewport?: { width: number; height: number };
  /**
   * Recordings name elements by their refs, which follow the order of the tree. With this, the tree has the controls
   * that it had before it knew of `aria-owns`, `ElementInternals`, delegated clicks and fading in.
   */
  hasFirstRefs?: boolean;
}

/** Where Markdown puts the URLs of links and images. */
export const LINK_STYLES = ['inline', 'end', 'none'] as const;

/** What stands above an article's text. */
export interface Masthead {
  title?: string;
  author?: string;
  date?: string;
}

export interface ViewOptions {
  /** Reads these elements in place of the whole document. */
  roots?: readonly NodeId[];
  /** Leaves out these nodes, with all that they hold. */
  omitted?: ReadonlySet<NodeId>;
  /** The roots are an article. This goes above it. */
  masthead?: Masthead;
  /** Shows this element, whatever hides it. The markup alone then says what else is hidden. */
  unveiled?: NodeId;
  links?: (typeof LINK_STYLES)[number];
  /** Gives the page's characters alone: no marks for how they are set, no names of images and no TeX. */
  isBare?: boolean;
  /** Keeps to what lies in a viewport of this size. It needs geometry. */
  viewport?: { width: number; height: number };
  /** Gives each node of the tree its box. It needs geometry. */
  geometry?: boolean;
}
