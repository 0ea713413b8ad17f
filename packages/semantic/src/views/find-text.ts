import { flatParent, isText, type NodeId, nextFlatSibling } from '@lb/dom';
import { printable, unmarked } from '../plain-text.js';
import { MAX_DEPTH, Reader } from '../reader.js';
import type { PageSource } from '../source.js';

/** Layout decides the spaces, and styles may change the case. */
const squash = (text: string) => unmarked(printable(text)).replace(/\s+/g, '').toLowerCase();

/** The innermost elements that show a text: those that show just that if there are any, or else those that hold it. */
export function elementsWithText(source: PageSource, text: string): NodeId[] {
  const { dom } = source;
  const pieces: { node: NodeId; end: number }[] = [];
  let all = '';
  const gather = (reader: Reader, parent: NodeId, depth: number): void => {
    for (let node = reader.firstChild(parent); node && depth < MAX_DEPTH; node = nextFlatSibling(dom, node)) {
      const shown = isText(dom, node) ? squash(reader.shownText(node, null)) : '';
      all += shown;
      if (shown) pieces.push({ node, end: all.length });
      if (!dom.isElement(node) || !reader.styleOf(node) || dom.attribute(node, 'aria-hidden') === 'true') continue;
      const frame = reader.frame(node);
      gather(frame ?? reader, frame?.document ?? node, depth + 1);
    }
  };
  gather(new Reader(source), source.document, 0);

  const wanted = squash(text.replace(/…$/, ''));
  const [whole, partial] = [new Set<NodeId>(), new Set<NodeId>()];
  let first = 0;
  for (let at = wanted ? all.indexOf(wanted) : -1; at >= 0; at = all.indexOf(wanted, at + wanted.length)) {
    while (pieces[first].end <= at) first++;
    let last = first;
    while (pieces[last].end < at + wanted.length) last++;
    const around = new Set<NodeId>();
    for (let each = flatParent(dom, pieces[first].node); each; each = flatParent(dom, each)) around.add(each);
    let holder = flatParent(dom, pieces[last].node);
    while (holder && !around.has(holder)) holder = flatParent(dom, holder);
    const isWhole = (pieces[first - 1]?.end ?? 0) === at && pieces[last].end === at + wanted.length;
    if (dom.isElement(holder) && (isWhole || first === last || text.endsWith('…')))
      (isWhole ? whole : partial).add(holder);
  }
  return [...(whole.size > 0 ? whole : partial)];
}
