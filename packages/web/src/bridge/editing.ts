import type { NodeId } from '@lb/dom';

/** How far a caret moves, by the names of `Selection.modify`. */
export const UNITS = [
  'character',
  'word',
  'line',
  'paragraph',
  'lineboundary',
  'paragraphboundary',
  'documentboundary',
] as const;
export type Unit = (typeof UNITS)[number];

/** An offset in a text, with what the step that led there has left. */
export interface Caret {
  readonly at: number;
  /** Steps up and down keep to this. */
  readonly x?: number;
  /** Where a line wraps, it is at the end of that line and not at the start of the next. */
  readonly endsLine?: boolean;
}

export interface EditRequest {
  /** One of `execCommand`'s, in lower case. */
  readonly command: string;
  readonly value: string;
  /** The inline commands, with their values, that wait to be applied to typed text. */
  readonly formats?: readonly (readonly [command: string, value: string])[];
  readonly separator: string;
  readonly usesCss: boolean;
  /** The content is `plaintext-only`. */
  readonly isPlain: boolean;
}

/** What undoing an edit must take back. */
export type Change = { readonly node: NodeId } & (
  | { readonly kind: 'inserted' }
  | { readonly kind: 'removed'; readonly parent: NodeId; readonly next: NodeId }
  | { readonly kind: 'data'; readonly old: string }
  | { readonly kind: 'attribute'; readonly name: string; readonly old: string | null }
);

export interface BoundaryPoint {
  readonly node: NodeId;
  readonly offset: number;
}

export interface EditOutcome {
  readonly isDone: boolean;
  readonly changes: readonly Change[];
  readonly start: BoundaryPoint;
  readonly end: BoundaryPoint;
}
