import type { NodeId } from '@lb/dom';
import type { Warning } from './embedder.js';

/** What happens in a group of windows, told as it happens. `frame` is the tab, popup or frame that it happens to. */
export type PageEvent = { readonly frame: number } & (
  | { readonly kind: 'frameAttached'; readonly parent: number }
  /** For a tab or popup, this is its closing. */
  | { readonly kind: 'frameDetached' }
  /** A popup starts out blank. `opener` is the frame that asked, whether or not the popup may script it. */
  | { readonly kind: 'popup'; readonly opener: number; readonly url: string; readonly name: string }
  | {
      readonly kind: 'navigationStarted';
      readonly request: number;
      readonly url: string;
      readonly cause: 'user' | 'page';
      readonly isDownload?: boolean;
      readonly history: 'push' | 'replace' | 'reload' | 'traverse';
    }
  /** The frame keeps its document. Without a fault, the navigation was cancelled or became a download. */
  | {
      readonly kind: 'navigationAborted';
      readonly request: number;
      readonly fault: Warning | null;
      readonly isDownload?: boolean;
    }
  /** The frame has a new document, none of whose scripts has run yet. */
  | { readonly kind: 'committed'; readonly request: number; readonly url: string }
  | { readonly kind: 'movedWithinDocument'; readonly url: string; readonly by: 'fragment' | 'history' }
  | { readonly kind: 'documentOpened' | 'contentLoaded' | 'loaded' | 'stopped' }
  /** `data` is a `DragData` as JSON. */
  | { readonly kind: 'dragStarted'; readonly data: string }
  /** A worker's frame is that of the window that started it. */
  | {
      /** Only a new service worker is told of before its script has come. */
      readonly kind: 'workerCreated' | 'workerStarted';
      readonly scope: number;
      readonly type: 'dedicated' | 'shared' | 'service';
    }
  | { readonly kind: 'workerEnded'; readonly scope: number }
  | { readonly kind: 'scriptError'; readonly message: string; readonly stack: string }
  /** The Content Security Policy blocked a URL, `inline` or `eval`. */
  | { readonly kind: 'violation'; readonly directive: string; readonly blocked: string }
  /** What Chrome's console says of something that the browser would not do. */
  | { readonly kind: 'refusal'; readonly text: string }
  | { readonly kind: 'fileChooser'; readonly input: NodeId }
  /** `name` is the page's suggestion, with no folder in it. */
  | {
      readonly kind: 'downloadStarted';
      readonly request: number;
      readonly url: string;
      readonly name: string;
      readonly size: number | null;
    }
  | { readonly kind: 'downloadData'; readonly request: number; readonly bytes: Uint8Array }
  | { readonly kind: 'downloadEnded'; readonly request: number; readonly fault: Warning | null }
);

export interface Dialog {
  readonly frame: number;
  readonly type: 'alert' | 'confirm' | 'prompt' | 'beforeunload';
  readonly message: string;
  readonly defaultText: string;
}
