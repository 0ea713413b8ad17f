import type { FontFaceRule, Viewport } from '@lb/css';
import type { Dom, NodeId } from '@lb/dom';
import type { Layout } from '@lb/layout';
import type { Bitmap } from './canvas/drawing.js';

/** A file that a document needs for its picture. */
export interface Asset {
  readonly document: NodeId;
  readonly url: string;
  readonly kind: 'image' | 'font';
}

/** A page as it is at one moment. */
export interface Scene {
  readonly dom: Dom;
  readonly document: NodeId;
  layoutOf(document: NodeId): Layout;
  /** The document in a frame element, or `NONE`. */
  frameDocument?(element: NodeId): NodeId;
  /** The source that an `<img>` has chosen. Without this, it is `src`. */
  imageUrl?(image: NodeId): string | undefined;
  /** What a script has drawn on a `<canvas>`, if anything. */
  canvas?(element: NodeId): { readonly bitmap?: Bitmap; readonly lacks: readonly string[] } | undefined;
  /** The faces that are not from a document's sheets. */
  addedFonts?(document: NodeId): Iterable<FontFaceRule>;
  /** The offsets that are selected, by text node or field. */
  selection?(document: NodeId): ReadonlyMap<NodeId, readonly [number, number]>;
  /** Lays the top document out for paper, until the end of this read. Without it, its styles keep that viewport. */
  useViewport?(viewport: Viewport): void;
  /** The same bytes each time; null if the file cannot be had, and undefined if it has not been loaded. */
  file?(asset: Asset): Uint8Array | null | undefined;
}

/** A page that may go on running while its files are loaded. */
export interface PaintSource {
  /** Runs work that reads the page, and may stop it by throwing. */
  read<T>(work: (scene: Scene) => T): T;
  load?(assets: readonly Asset[]): Promise<void>;
}
