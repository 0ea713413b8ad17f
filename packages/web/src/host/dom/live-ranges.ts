import {
  contains,
  DOCUMENT_FRAGMENT_NODE,
  DOCUMENT_NODE,
  DOCUMENT_TYPE_NODE,
  type Dom,
  type DomObserver,
  ELEMENT_NODE,
  followingSubtree,
  lastDescendant,
  type NodeId,
  precedes,
} from '@lb/dom';

export interface Point {
  node: NodeId;
  offset: number;
}

export interface Range {
  start: Point;
  end: Point;
}

export interface IteratorPosition {
  readonly root: NodeId;
  reference: NodeId;
  isBefore: boolean;
}

export function indexOf(dom: Dom, node: NodeId): number {
  let index = 0;
  for (let each = dom.previousSibling(node); each; each = dom.previousSibling(each)) index++;
  return index;
}

export function childAt(dom: Dom, parent: NodeId, index: number): NodeId {
  let child = dom.firstChild(parent);
  for (let i = 0; i < index && child; i++) child = dom.nextSibling(child);
  return child;
}

export function isCharacterData(dom: Dom, node: NodeId): boolean {
  const type = dom.type(node);
  return ![0, ELEMENT_NODE, DOCUMENT_NODE, DOCUMENT_FRAGMENT_NODE, DOCUMENT_TYPE_NODE].includes(type);
}

/** https://dom.spec.whatwg.org/#concept-node-length */
export function lengthOf(dom: Dom, node: NodeId): number {
  if (isCharacterData(dom, node)) return dom.data(node).length;
  return dom.lastChild(node) ? indexOf(dom, dom.lastChild(node)) + 1 : 0;
}

/** https://dom.spec.whatwg.org/#concept-range-bp-position, as -1, 0 or 1. */
export function comparePoints(dom: Dom, a: Point, b: Point): number {
  if (a.node === b.node) return Math.sign(a.offset - b.offset);
  if (precedes(dom, b.node, a.node)) return -comparePoints(dom, b, a);
  if (!contains(dom, a.node, b.node)) return -1;
  let child = b.node;
  while (dom.parent(child) !== a.node) child = dom.parent(child);
  return indexOf(dom, child) < a.offset ? 1 : -1;
}

/** The ranges and node iterators that scripts hold, which move with the tree. */
export class LiveRanges implements DomObserver {
  readonly ranges = new Map<number, Range>();
  readonly iterators = new Map<number, IteratorPosition>();
  private lastId = 0;

  constructor(private readonly dom: Dom) {}

  add(value: Range | IteratorPosition): number {
    if (this.lastId === 0) this.dom.observe(this);
    if ('root' in value) this.iterators.set(++this.lastId, value);
    else this.ranges.set(++this.lastId, value);
    return this.lastId;
  }

  *points(): Iterable<Point> {
    for (const { start, end } of this.ranges.values()) {
      yield start;
      yield end;
    }
  }

  inserted(node: NodeId, parent: NodeId): void {
    if (!this.dom.nextSibling(node)) return;
    for (const point of this.points()) {
      if (point.node === parent && point.offset > indexOf(this.dom, node)) point.offset++;
    }
  }

  /** https://dom.spec.whatwg.org/#live-range-pre-remove-steps */
  removing(node: NodeId, parent: NodeId): void {
    const { dom } = this;
    for (const point of this.points()) {
      if (point.node === parent) {
        if (point.offset > indexOf(dom, node)) point.offset--;
      } else if (contains(dom, node, point.node)) Object.assign(point, { node: parent, offset: indexOf(dom, node) });
    }
    for (const iterator of this.iterators.values()) this.moveIterator(iterator, node);
  }

  dataReplaced(node: NodeId, offset: number, count: number, added: number): void {
    if (this.ranges.size === 0) return;
    for (const point of this.points()) {
      if (point.node !== node || point.offset <= offset) continue;
      point.offset = point.offset <= offset + count ? offset : point.offset + added - count;
    }
  }

  /** https://dom.spec.whatwg.org/#nodeiterator-pre-removing-steps */
  private moveIterator(iterator: IteratorPosition, removed: NodeId): void {
    const { dom } = this;
    if (!contains(dom, removed, iterator.reference) || contains(dom, removed, iterator.root)) return;
    const next = iterator.isBefore && followingSubtree(dom, removed, iterator.root);
    const previous = dom.previousSibling(removed);
    iterator.isBefore = !!next;
    iterator.reference = next || (previous ? lastDescendant(dom, previous) : dom.parent(removed));
  }
}
