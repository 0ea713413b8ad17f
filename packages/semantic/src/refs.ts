import { type Dom, type DomObserver, NONE, type NodeId, perDom } from '@lb/dom';

/** Node ids are given out again once freed, so refs are numbered on their own. */
class Refs implements DomObserver {
  readonly byElement = new Map<NodeId, string>();
  readonly elements = new Map<string, NodeId>();
  count = 0;

  constructor(dom: Dom) {
    dom.observe(this);
  }

  freed(nodes: readonly NodeId[]): void {
    for (const node of nodes) {
      this.elements.delete(this.byElement.get(node) ?? '');
      this.byElement.delete(node);
    }
  }
}

const refsOf = perDom((dom) => new Refs(dom));

/** The name of an element for as long as its arena lives, such as `e7`. No other element ever gets it. */
export function refOf(dom: Dom, element: NodeId): string {
  const refs = refsOf(dom);
  let ref = refs.byElement.get(element);
  if (ref === undefined) {
    ref = `e${++refs.count}`;
    refs.byElement.set(element, ref);
    refs.elements.set(ref, element);
  }
  return ref;
}

/** Takes `e7` or `@e7`; `NONE` if there is no such ref or its element is gone. */
export function elementOfRef(dom: Dom, ref: string): NodeId {
  return refsOf(dom).elements.get(ref.replace(/^@/, '')) ?? NONE;
}

/** Numbers the refs of a tab's next page after those of its last, so that a stale ref names nothing. */
export function continueRefs(from: Dom, to: Dom): void {
  refsOf(to).count = Math.max(refsOf(to).count, refsOf(from).count);
}
