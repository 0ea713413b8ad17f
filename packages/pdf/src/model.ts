// A PDF as it is read, before anything is made of its places. Lengths are in points.
import type { Fault } from './messages.js';

/** A table that the file's tags describe. */
export interface TaggedTable {
  readonly rows: TaggedCell[][];
}

export interface TaggedCell {
  readonly table: TaggedTable;
  readonly isHeader: boolean;
  readonly rowSpan: number;
  readonly columnSpan: number;
}

/** What a tagged file says of a piece of its text. */
export interface Tag {
  readonly cell?: TaggedCell;
  readonly headingLevel?: number;
  /** The same for all the text of one paragraph, heading or item of a list. */
  readonly block?: { readonly isItem: boolean };
}

/** Characters that follow each other closely, in one style. `x` runs along the text and `y` down across it, however it is turned. */
export interface Run {
  text: string;
  left: number;
  right: number;
  /** Of its baseline. */
  readonly y: number;
  readonly size: number;
  /** In quarter turns. */
  readonly turn: number;
  readonly isBold: boolean;
  readonly isMono: boolean;
  /** Undefined while it has no letter. */
  isRightToLeft?: boolean;
  /** A space comes before it. */
  readonly isSpaced: boolean;
  readonly href?: string;
  readonly tag?: Tag;
}

export interface Page {
  /** From 1. */
  readonly number: number;
  readonly height: number;
  /** In the order in which they are drawn, which is nearly always that of reading. */
  readonly runs: Run[];
  /** The name and value of each field of a form. */
  readonly fields: [string, string][];
  /** Comments, and the descriptions of figures. */
  readonly notes: string[];
  /** Links that lie on no text. */
  readonly bareLinks: string[];
  /** Why it has no text to give. */
  readonly lack?: 'scanned' | 'damaged' | 'garbled';
}

export interface Bookmark {
  readonly title: string;
  readonly href?: string;
  readonly children: Bookmark[];
}

export interface Document {
  readonly title: string;
  readonly author: string;
  /** As `2024-03-09`, or empty. */
  readonly date: string;
  readonly outline: Bookmark[];
  readonly pages: Page[];
  readonly warnings: Fault[];
}
