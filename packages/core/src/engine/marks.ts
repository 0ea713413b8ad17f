import type { Dom, NodeId } from '@lb/dom';
import { AccessibilityTree, elementOfRef, type SemanticChild } from '@lb/semantic';
import type { Box } from './commands.js';

/** What an annotated screenshot draws: the ref of each element that nothing covers, on its box. */
export function marksOf(
  dom: Dom,
  tree: SemanticChild[],
  boxOf: (element: NodeId) => Box | null,
): (Box & { ref: string })[] {
  return new AccessibilityTree(tree).nodes().flatMap(({ ref, coveredBy }) => {
    const box = ref && !coveredBy && boxOf(elementOfRef(dom, ref));
    return box ? { ref, ...box } : [];
  });
}
