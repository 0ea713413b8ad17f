import { Box, Flag } from '../boxes/box.js';
import type { Frames } from '../geometry/frames.js';
import { isAnchored, placeAnchored } from './anchored.js';
import { Anchors } from './anchors.js';
import { holdsFixed, place } from './out-of-flow.js';

/**
 * Lays out every absolute and fixed box, outermost first, once all that is in flow has its place. They affect
 * nothing outside themselves, so this needs no hand in the layout of their ancestors. Those with anchors come last.
 * Returns whether there are any such.
 */
export function layOutOutOfFlow(root: Box, frames: Frames): boolean {
  const waiting = new Map<Box, { block: Box; forAbsolute: Box; forFixed: Box }>();
  const enter = (box: Box, forAbsolute: Box, forFixed: Box) => {
    if (!box.is(Flag.HoldsOutOfFlow)) return;
    const holdsAll = holdsFixed(box);
    visit(box, holdsAll || box.style.position !== 'static' ? box : forAbsolute, holdsAll ? box : forFixed);
  };
  const visit = (parent: Box, forAbsolute: Box, forFixed: Box) => {
    for (const child of parent.children) {
      if (!(child instanceof Box)) continue;
      if (child.traits.outOfFlow) {
        const block = child.is(Flag.TopLayer) ? root : child.style.position === 'fixed' ? forFixed : forAbsolute;
        if (isAnchored(child)) {
          waiting.set(child, { block, forAbsolute, forFixed });
          continue;
        }
        place(child, block);
      }
      enter(child, forAbsolute, forFixed);
    }
  };
  if (root.is(Flag.HoldsOutOfFlow)) visit(root, root, root);
  if (waiting.size === 0) return false;
  const anchors = new Anchors(root, frames, waiting);
  for (const topLayer of [false, true]) {
    for (const [box, { block, forAbsolute, forFixed }] of waiting) {
      if (box.is(Flag.TopLayer) && !topLayer) continue;
      frames.laidOut();
      placeAnchored(box, block, anchors);
      waiting.delete(box);
      enter(box, forAbsolute, forFixed);
    }
  }
  return true;
}
