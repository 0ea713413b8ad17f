import type { NodeId } from '@lb/dom';
import type { SimpleSelector } from './selector.js';

/** What matching has read about a node, so that a later change restyles only those who looked. */
export const Mark = {
  /** A state pseudo-class was tested on this element. */
  State: 1 << 0,
  Empty: 1 << 1,
  /** `:has()` was tested on this element. */
  Anchor: 1 << 2,
  /** One of the above was tested on behalf of an element other than this one. */
  ForOthers: 1 << 3,
  /** On a parent: a child was tested for being first or last. */
  Edges: 1 << 4,
  /** On a parent: a child's previous sibling was read. */
  Adjacent: 1 << 5,
  /** On a parent: any of a child's earlier siblings were read. */
  Forward: 1 << 6,
  Backward: 1 << 7,
  /** On a parent: children's places were read on behalf of their descendants. */
  PlacesForDescendants: 1 << 8,
} as const;

export interface MatchRecorder {
  mark(node: NodeId, marks: number): void;
  /** The answer may change when another element does, as with `:has()` or a group of radio buttons. */
  watch(element: NodeId, simple: SimpleSelector, answer: boolean): void;
}
