import type { Cookie } from '@lb/net/cookies';
import type { TabImage } from '@lb/web';
import type { PageState } from '../engine/engine.js';
import type { Entry, Start } from './tape.js';

/** The state of the controls of one document, by their place among all its inputs, text areas and options. */
export type ControlStates = [index: number, state: string | boolean][];

/** What any release can open, without the recording. */
export interface Content {
  /** The page's own first, then those of its frames. */
  documents: { url: string; html: string; controls: ControlStates }[];
  scroll: [left: number, top: number];
}

/** A tab as its worker gives it. */
export interface TabCapture {
  hash: string;
  url: string;
  title: string;
  /** Which of the group's windows it is of. */
  window: number;
  content: Content;
  /** History, `sessionStorage` and options. */
  standing: Start;
  /** What led here; null if that was too much to keep. */
  recording: Entry[] | null;
  /** A cache, which fits only the build that it names. */
  image: { build: string; packed: Uint8Array } | null;
}

/** A tab with its context. Snapshots store it, so it may gain fields, but none may change its meaning. */
export interface Capture extends TabCapture {
  id: string;
  cookies: Cookie[];
  storage: [area: string, items: [string, string][]][];
}

export interface Restoration {
  /** From the copy of its memory, by replaying its recording, or as markup and form state with no scripts running. */
  way: 'image' | 'replay' | 'markup';
  /** Why no better way was taken. */
  reason?: string;
}

/** What a worker needs to put a tab in the place of its own. */
export type Replacement = (
  | { image: TabImage; window: number }
  | { capture: TabCapture; secrets: Readonly<Record<string, string>>; isFork?: boolean }
) & {
  holdsWrites?: boolean;
};

/** What a worker answers: the window that the copy is of, and all of the group's. */
export interface Replaced extends Restoration {
  window: number;
  windows: Map<number, PageState>;
  /** The passwords in it, which may have been typed in another process. */
  secrets: string[];
}
