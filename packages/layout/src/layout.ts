import type { ComputedStyle, PseudoElement, Styles } from '@lb/css';
import type { NodeId } from '@lb/dom';
import type { Box } from './boxes/box.js';
import type { Frames } from './geometry/frames.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface ImageSize extends Size {
  /** An SVG file may lack a ratio, or have nothing but one. What it lacks is filled in from 300 by 150. */
  readonly lacks?: 'ratio' | 'size';
}

/** In CSS pixels from the top left of the viewport, after scrolling and transforms. */
export interface Rect extends Size {
  readonly x: number;
  readonly y: number;
}

/** Four of the CSSOM View attributes, such as `clientLeft`, `clientTop`, `clientWidth` and `clientHeight`. */
export interface Metrics extends Size {
  readonly left: number;
  readonly top: number;
}

export interface OffsetMetrics extends Metrics {
  readonly parent: NodeId;
}

/** What a text node has on one line. */
export interface TextFragment {
  /** Offsets in its data. White space that has collapsed belongs to the fragment before it. */
  readonly start: number;
  readonly end: number;
  readonly rect: Rect;
  /** The x of a caret at each offset from `start` to `end`. */
  readonly edges: readonly number[];
}

/** The content box of an outermost `<svg>`, and the transform from it to the viewport. */
export interface SvgViewport extends Size {
  readonly matrix: readonly [a: number, b: number, c: number, d: number, x: number, y: number];
}

/** A node's fragments as they lie before any transform, and the transforms on it as one. */
export interface Untransformed {
  readonly rects: Rect[];
  readonly matrix: SvgViewport['matrix'];
}

/** `if-needed` centres what is out of view, and is otherwise `nearest`. */
export type ScrollAlignment = 'start' | 'center' | 'end' | 'nearest' | 'if-needed';

/** `display` also stands for a node that is not in the flat tree, or is nested too deeply to get a box. */
export type HiddenReason =
  'display' | 'content-visibility' | 'visibility' | 'opacity' | 'zero-size' | 'clipped' | 'off-page';

export interface Hidden {
  readonly reason: HiddenReason;
  /** The node's own element or the ancestor that is the cause. */
  readonly element: NodeId;
}

/** Thrown by the geometry methods of a layout that has none. */
export class NoGeometryError extends Error {
  override readonly name = 'NoGeometryError';
  readonly code = 'NO_GEOMETRY';

  constructor() {
    super('geometry is not available because layout is turned off');
  }
}

/** What a layout has been told, and could not work out again. */
export interface Placement {
  /** By element, and the viewport's under the document. */
  readonly scrollOffsets: ReadonlyMap<NodeId, { readonly x: number; readonly y: number }>;
  readonly imageSizes: ReadonlyMap<NodeId, ImageSize | 'broken'>;
}

/** The layout stage of one document. Each method first brings up to date the styles and boxes that it needs. */
export interface Layout {
  readonly styles: Styles;
  /** Without geometry, the methods from `boundingRect` to `coveredBy` throw `NoGeometryError`. */
  readonly hasGeometry: boolean;
  readonly placement?: Placement;
  /** The boxes and their places, for painting. They hold until the page changes. */
  boxes?(): { readonly root: Box; readonly frames: Frames };
  /** Takes on the placement of another layout, before anything has been laid out. */
  place?(placement: Placement): void;

  style(element: NodeId, pseudo?: PseudoElement): ComputedStyle;
  /** What `getComputedStyle` gives; empty for an unknown property. Sizes are used values where there is geometry. */
  resolvedValue(element: NodeId, property: string, pseudo?: PseudoElement): string;
  /** Whether style gives the element a box that is not skipped by `content-visibility`, as `checkVisibility()` asks. */
  hasBox(element: NodeId): boolean;
  /**
   * Why nothing of an element's own box, or of a text node, can be seen however one scrolls; null if something can.
   * `display`, `content-visibility` and `opacity` hold for all descendants too; after any other reason a descendant
   * may still be on view. An empty box whose content overflows it visibly is not hidden. With `isUnveiled`, the answer
   * is the one that would hold if `opacity` and `visibility` hid nothing.
   */
  hiddenBy(node: NodeId, isUnveiled?: boolean): Hidden | null;
  /** The text of a pseudo-element, or its alternative text, with counters and quotes resolved; empty if it has none. */
  generatedText(element: NodeId, pseudo: 'before' | 'after' | 'marker'): string;
  /** Gives the size in an image's file. Until then the image counts as still loading. */
  setNaturalSize(image: NodeId, size: ImageSize | 'broken'): void;

  /** Null for a node with no box. */
  boundingRect(node: NodeId): Rect | null;
  /** A rectangle for each fragment of an element or text node. */
  clientRects(node: NodeId): Rect[];
  textFragments?(text: NodeId): TextFragment[];
  untransformed?(node: NodeId): Untransformed;
  svgViewport?(svg: NodeId): SvgViewport | null;
  /** What ancestors' clips leave of the bounding rectangle, which may have no area; the viewport does not clip it. */
  visibleRect(node: NodeId): Rect | null;
  offsetMetrics(element: NodeId): OffsetMetrics;
  clientMetrics(element: NodeId): Metrics;
  /** The document, like its scrolling element, stands for the viewport. */
  scrollMetrics(elementOrDocument: NodeId): Metrics;
  /** Whether the position changed, once clamped to what can be scrolled. */
  scrollTo(elementOrDocument: NodeId, left: number, top: number): boolean;
  /** Returns the elements that scrolled, and the document if the viewport did. `part` counts from the border box. */
  scrollIntoView(element: NodeId, block: ScrollAlignment, inline: ScrollAlignment, part?: Rect): NodeId[];
  /** Topmost first. Elements in shadow trees are not retargeted. */
  elementsFromPoint(x: number, y: number): NodeId[];
  /** The other element that a click on this one would hit, once it is scrolled into view; else `NONE`. */
  coveredBy(element: NodeId): NodeId;
}
