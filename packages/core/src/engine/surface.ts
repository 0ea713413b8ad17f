import type { NodeId } from '@lb/dom';
import type { PageSource, SemanticChild, ViewOptions } from '@lb/semantic';
import type { Input } from '@lb/web';
import type { Box } from './commands.js';

/** A point of the top viewport, and the element that a click there would hit. */
export interface Aim {
  x: number;
  y: number;
  hit: NodeId;
}

type Maybe<T> = T | Promise<T>;

/** The little that an `Operator` needs of a tab or popup. Only `settle`, `until` and `idle` wait for consequences. */
export interface Surface {
  readonly viewport: { width: number; height: number };
  /** Does work on the page as it is now. Refs must hold from one read to the next. */
  read<T>(work: (source: PageSource) => T): Maybe<T>;
  /** Builds the tree, inside a `read`. */
  tree(source: PageSource, options: ViewOptions): SemanticChild[];
  /** Gives the page this warning in place of any with the same code, or without a message takes those back. */
  setWarning(code: string, message: string | undefined): void;
  /** What `getComputedStyle` gives. */
  style(element: NodeId, property: string): Maybe<string>;
  /** The border box in the top viewport; null if there is none. */
  box(element: NodeId): Maybe<Box | null>;
  /** Scrolls until the element is in view, unless it is. Gives whether anything moved. */
  reveal(element: NodeId): Maybe<boolean>;
  /** Where to point at an element; null if no part of it is in the viewport. */
  aim(element: NodeId): Maybe<Aim | null>;
  /** Gives the inputs in order, each about `gapMs` after the last. */
  input(inputs: readonly Input[], gapMs: number): Maybe<void>;
  /** The input whose file chooser has opened since this was last asked; `NONE` if none has. */
  takeChooser(): Maybe<NodeId>;
  /** Hears that text, or else one key, is about to go to a password field. */
  typesSecret?(field: string, text: string | undefined): void;
  /** Replaces the document's content as `document.write` would. */
  write(html: string): Maybe<void>;
  /** False if they were on already. */
  enableScripts(): Maybe<boolean>;
  /** Waits until what was done has run its course. False if time ran out first. */
  settle(): Promise<boolean>;
  /** Keeps the page running until the test passes. False if time ran out first. */
  until(test: (source: PageSource) => boolean, timeout?: number): Promise<boolean>;
  /** Likewise, until no request but a socket or event stream is open. */
  idle(timeout?: number): Promise<boolean>;
}
