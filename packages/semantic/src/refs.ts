import { type Dom, NONE, type NodeId } from '@lb/dom';

/** The name of an element for as long as its arena lives, such as `e7`. No other element ever gets it. */
export function refOf({ refs }: Dom, element: NodeId): string {
  if (!refs.ofNode.has(element)) {
    refs.ofNode.set(element, ++refs.count);
    refs.nodes.set(refs.count, element);
  }
  return `e${refs.ofNode.get(element)}`;
}

/** Takes `e7` or `@e7`; `NONE` if there is no such ref or its element is gone. */
export function elementOfRef({ refs }: Dom, ref: string): NodeId {
  return refs.nodes.get(Number(/^@?e([1-9]\d*)$/.exec(ref)?.[1])) ?? NONE;
}

/** Numbers the refs of a tab's next page after those of its last, so that a stale ref names nothing. */
export function continueRefs(from: Dom, to: Dom): void {
  to.refs.count = Math.max(to.refs.count, from.refs.count);
}
