// On an engine with handles, a node's handle is its id. Two of its lists have handles too, which add a facet's bits.
import type { FACET_SHIFT } from '@lb/js';

const SHIFT: typeof FACET_SHIFT = 28;

export const Facet = { Node: 0, ClassList: 1 << SHIFT, ChildNodes: 2 << SHIFT } as const;
export const NODE_BITS = (1 << SHIFT) - 1;

/** An interface whose objects are handles: its kind, and the indices of its native members by their names. */
export interface NativeInterface {
  readonly kind: number;
  readonly members: Readonly<Record<string, number | undefined>>;
}
