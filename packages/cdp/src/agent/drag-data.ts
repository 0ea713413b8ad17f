import type { DragData } from '@lb/web';
import type { Protocol } from '../protocol/types.js';

/** The values of `effectAllowed`, by the protocol's bits for copy, link and move. */
const MASKS = { none: 0, copy: 1, link: 2, copyLink: 3, move: 16, copyMove: 17, linkMove: 18, all: 19 };

export const effectsOf = (mask: number): string =>
  Object.entries(MASKS).find(([, each]) => each === (mask & MASKS.all))?.[0] ?? 'none';

export function describeDrag({ items, effectAllowed }: DragData): Protocol.Input.DragData {
  const dragOperationsMask =
    Object.entries(MASKS).find(([name]) => name === effectAllowed && name !== 'all')?.[1] ?? -1;
  return { items: items.map(({ type, data }) => ({ mimeType: type, data })), dragOperationsMask };
}
