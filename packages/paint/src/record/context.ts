import type { Styles } from '@lb/css';
import type { Dom, NodeId } from '@lb/dom';
import type { Layout } from '@lb/layout';
import { DocumentFonts } from '../fonts/document-fonts.js';
import { MOST_ASSETS } from '../limits.js';
import { loadPixels } from '../load-pixels.js';
import type { Asset, Scene } from '../scene.js';
import { Looks } from './looks.js';

/** The document that is being recorded: a page's, a frame's or an SVG image's. */
export interface Context {
  readonly recording: Recording;
  readonly dom: Dom;
  readonly document: NodeId;
  readonly styles: Styles;
  /** An SVG image has none. */
  readonly layout?: Layout;
  readonly fonts: DocumentFonts;
  readonly selection?: ReturnType<Required<Scene>['selection']>;
  /** How many documents it is inside. */
  readonly depth: number;
  /** Null if the file is not there, or not yet. */
  file(url: string, kind: Asset['kind']): Uint8Array | null;
}

/** One pass over a page, and what it found missing. */
export class Recording {
  readonly wanted = new Map<string, Asset>();
  readonly lacks = new Set<string>();
  readonly pixels = loadPixels();
  svgElements = 0;
  private readonly contexts = new Map<NodeId, Context>();
  private readonly looks = new Map<Looks['style'], Looks>();

  constructor(
    readonly scene: Scene,
    readonly scale: number,
    /** Present when it is for paper. */
    readonly print?: { readonly background: boolean },
  ) {}

  contextOf(document: NodeId, depth = 0): Context {
    let context = this.contexts.get(document);
    if (!context) {
      const { dom } = this.scene;
      const layout = this.scene.layoutOf(document);
      const { styles } = layout;
      const file: Context['file'] = (url, kind) => this.file({ document, url, kind });
      context = {
        recording: this,
        dom,
        document,
        styles,
        layout,
        depth,
        file,
        selection: this.print ? undefined : this.scene.selection?.(document),
        fonts: new DocumentFonts(this, styles, document),
      };
      this.contexts.set(document, context);
    }
    return context;
  }

  /** For a document whose rules have changed. */
  contextAnew(document: NodeId): Context {
    this.contexts.delete(document);
    return this.contextOf(document);
  }

  looksOf(style: Looks['style']): Looks {
    let looks = this.looks.get(style);
    if (!looks) {
      looks = new Looks(style, this);
      this.looks.set(style, looks);
    }
    return looks;
  }

  file(asset: Asset): Uint8Array | null {
    const file = this.scene.file ? this.scene.file(asset) : null;
    if (file !== undefined) return file;
    if (this.wanted.size < MOST_ASSETS) this.wanted.set(`${asset.document} ${asset.url}`, asset);
    else this.lacks.add(`the files beyond the first ${MOST_ASSETS}`);
    return null;
  }
}
