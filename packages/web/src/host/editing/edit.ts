import { children, contains, type Dom, isText, NONE, type NodeId } from '@lb/dom';
import type { Layout } from '@lb/layout';
import { childAt, indexOf, lengthOf, type Point, type Range } from '../dom/live-ranges.js';
import { splitText } from '../dom/mutation.js';
import type { Page } from '../page.js';
import { ShownText } from './shown-text.js';
import { Structure } from './structure.js';

/** One edit of an editing host: the selection as it goes along, and the moves that all commands are made of. */
export class Edit extends Structure {
  constructor(
    readonly page: Page,
    layout: Layout,
    root: NodeId,
    /** It is live. */
    readonly range: Range,
    /** The tag of new paragraphs. */
    readonly separator: string,
  ) {
    super(page.dom, layout, root);
  }

  get isCollapsed(): boolean {
    const { start, end } = this.range;
    return start.node === end.node && start.offset === end.offset;
  }

  select(start: Point, end = start): void {
    Object.assign(this.range, { start: { ...start }, end: { ...end } });
  }

  /** The shown text of the block round a point, and the point's offset in it. */
  around(point: Point): { shown: ShownText; at: number } {
    const shown = new ShownText(this, this.blockOf(point.node));
    return { shown, at: shown.offsetOf(point) };
  }

  /** Does work that changes no text, and selects the same text again. */
  keepingSelection(work: (shown: ShownText, from: number, to: number) => void): void {
    const before = new ShownText(this);
    const [from, to] = [before.offsetOf(this.range.start), before.offsetOf(this.range.end)];
    work(before, from, to);
    const after = new ShownText(this);
    this.select(after.pointAt(from, from < to), after.pointAt(to));
  }

  create(tag: string, ...content: NodeId[]): NodeId {
    const element = this.dom.createElement(this.dom.owner(this.root), tag);
    for (const node of content) this.dom.insert(element, node);
    return element;
  }

  /** An empty copy of an element, without its id. */
  shellOf(element: NodeId): NodeId {
    const { dom } = this;
    const shell = dom.createElement(dom.owner(element), dom.name(element));
    for (const { name, value } of dom.attributes(element))
      if (name.qualified !== 'id') dom.setAttribute(shell, name, value);
    return shell;
  }

  /** Puts an element in the place of siblings, with them inside. */
  wrap(nodes: readonly NodeId[], wrapper: NodeId): NodeId {
    const { dom } = this;
    dom.insert(dom.parent(nodes[0]), wrapper, nodes[0]);
    for (const node of nodes) dom.insert(wrapper, node);
    return wrapper;
  }

  unwrap(element: NodeId): void {
    const { dom } = this;
    for (const child of children(dom, element)) dom.insert(dom.parent(element), child, element);
    dom.remove(element);
  }

  /** The place between two children that a point is at, for which a text node may be split. */
  gapAt({ node, offset }: Point): { parent: NodeId; before: NodeId } {
    const { dom } = this;
    if (!isText(dom, node)) return { parent: node, before: childAt(dom, node, offset) };
    const isInside = offset > 0 && offset < lengthOf(dom, node);
    const before = isInside ? splitText(this.page, node, offset) : offset === 0 ? node : dom.nextSibling(node);
    return { parent: dom.parent(node), before };
  }

  /** Splits the elements between a point and an ancestor, leaving none empty. Gives the ancestor's child after the point. */
  splitUpTo(ancestor: NodeId, point: Point): NodeId {
    const { dom } = this;
    let { parent, before } = this.gapAt(point);
    for (; parent !== ancestor; parent = dom.parent(parent)) {
      if (!before) before = dom.nextSibling(parent);
      else if (!dom.previousSibling(before)) before = parent;
      else {
        const rest = this.shellOf(parent);
        dom.insert(dom.parent(parent), rest, dom.nextSibling(parent));
        for (const node of siblingsFrom(dom, before)) dom.insert(rest, node);
        before = rest;
      }
    }
    return before;
  }

  /** Splits an ancestor on both sides of a node, and gives the part that holds it. */
  isolate(node: NodeId, ancestor: NodeId): NodeId {
    const outer = this.dom.parent(ancestor);
    this.splitUpTo(outer, pointAfter(this.dom, node));
    return this.splitUpTo(outer, pointBefore(this.dom, node));
  }

  /** The node itself or its nearest ancestor below the root that passes a test. */
  closest(node: NodeId, test: (element: NodeId) => boolean): NodeId {
    const { dom, root } = this;
    for (let each = node; each !== root && contains(dom, root, each); each = dom.parent(each)) {
      if (dom.isElement(each) && test(each)) return each;
    }
    return NONE;
  }

  /** Removes a node that holds nothing, and the ancestors that this empties, up to `limit`. */
  prune(node: NodeId, limit: NodeId): void {
    const { dom } = this;
    for (let each = node; each && each !== limit && each !== this.root && lengthOf(dom, each) === 0; ) {
      const parent = dom.parent(each);
      if (!/^(text|inline|block)$/.test(this.roleOf(each)) || /^t[dh]$/.test(dom.tag(each))) return;
      dom.remove(each);
      each = parent;
    }
  }
}

export const pointBefore = (dom: Dom, node: NodeId): Point => ({ node: dom.parent(node), offset: indexOf(dom, node) });
export const pointAfter = (dom: Dom, node: NodeId): Point => ({
  node: dom.parent(node),
  offset: indexOf(dom, node) + 1,
});

/** A node and the siblings after it, up to the first that `stops`. */
export function siblingsFrom(dom: Dom, first: NodeId, stops?: (node: NodeId) => boolean): NodeId[] {
  const nodes: NodeId[] = [];
  for (let node = first; node && !stops?.(node); node = dom.nextSibling(node)) nodes.push(node);
  return nodes;
}

/** Appends the children of one element to another, and removes it. */
export function moveChildren(dom: Dom, from: NodeId, to: NodeId): void {
  for (const child of children(dom, from)) dom.insert(to, child);
  dom.remove(from);
}
