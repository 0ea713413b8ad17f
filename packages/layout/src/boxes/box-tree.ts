import { anonymousStyle, type ComputedStyle, type Styles } from '@lb/css';
import {
  type Change,
  type Dom,
  filterElements,
  flatParent,
  followingShadowIncluding,
  NONE,
  type NodeId,
  selectOf,
  shadowIncludingParent,
} from '@lb/dom';
import type { GeneratedContent } from '../content/generated.js';
import type { Images } from '../replaced/images.js';
import { Box, type Child, type Environment, Flag, PSEUDO, TextBox } from './box.js';
import { BoxBuilder } from './builder.js';
import { impactOf } from './impact.js';
import { isForeignObject, isReplaced } from './rendering.js';
import { traitsOf } from './traits.js';

/** Attributes that layout reads itself on elements that are not replaced. */
const LAYOUT_ATTRIBUTES = new Set(['colspan', 'rowspan', 'span', 'data']);

/** The boxes of a document, and which of them a change leaves in need of work. */
export class BoxTree {
  /** The initial containing block. */
  readonly root: Box;
  private readonly builder: BoxBuilder;
  private readonly dom: Dom;
  private readonly unfilled = new Set<Box>();

  constructor(
    environment: Environment,
    private readonly document: NodeId,
    private readonly styles: Styles,
    private readonly content: GeneratedContent,
    images: Images,
  ) {
    this.dom = environment.dom;
    this.builder = new BoxBuilder(environment, document, styles, content, images);
    this.root = new Box(
      environment,
      document,
      anonymousStyle(styles.computed(NONE), 'display:flow-root'),
      'flow',
      Flag.Independent,
    );
    this.unfilled.add(this.root);
  }

  boxOf(node: NodeId): Child | undefined {
    return node === this.document ? this.root : this.builder.boxes[node];
  }

  changed(change: Change): void {
    const { dom } = this;
    const { node } = change;
    // Any attribute may restyle `::details-content`, which has no box to tell.
    if (change.kind === 'attribute' && dom.tag(node) === 'details') this.childrenChanged(node);
    if (change.kind === 'inserted' && dom.isElement(change.parent) && dom.tag(change.parent) === '')
      this.builder.hasForeignObjects ||=
        isForeignObject(dom, node) || filterElements(dom, node, (each) => isForeignObject(dom, each)).length > 0;
    if (change.kind === 'inserted' || change.kind === 'removed') this.childrenChanged(change.parent);
    else if (change.kind === 'state') this.valueChanged(dom.tag(node) === 'option' ? selectOf(dom, node) : node);
    else if (change.kind === 'data') this.replace(node);
    else if (change.kind === 'attribute' && change.name.plain !== 'class' && change.name.plain !== 'style') {
      const usesAttributes = (style: ComputedStyle | null) =>
        typeof style?.content === 'object' && style.content.items.some(({ kind }) => kind === 'attribute');
      if (LAYOUT_ATTRIBUTES.has(change.name.plain) || isReplaced(dom, node) || dom.tag(node).startsWith('opt'))
        this.replace(node);
      else if (
        this.boxOf(node) &&
        dom.isConnected(node) &&
        (['before', 'after'] as const).some((pseudo) => usesAttributes(this.styles.generated(node, pseudo)))
      ) {
        this.childrenChanged(node);
      }
    }
  }

  /** Nothing that was made for a subtree may be used again. */
  dropped(root: NodeId): void {
    this.replace(root);
    for (let node = root; node; node = followingShadowIncluding(this.dom, node, root)) {
      if (node < this.builder.boxes.length) this.builder.boxes[node] = undefined;
    }
  }

  restyled(element: NodeId): void {
    const box = this.boxOf(element);
    if (!this.dom.isConnected(element)) return;
    if (!(box instanceof Box)) this.childrenChanged(this.parentOf(element));
    else if (box.style.writingMode !== this.styles.computed(element).writingMode && box.parent?.parent === this.root)
      this.replace(box.parent.node);
    else if (!this.restyle(box, this.styles.computed(element))) this.replace(element);
    else {
      const generated = ownChildren(box).filter(
        (child) => child.node === element && child instanceof Box && child.is(PSEUDO),
      ) as Box[];
      const holds = (pseudo: 'before' | 'after', flag: number) => {
        const [child, style] = [generated.find((each) => each.is(flag)), this.styles.generated(element, pseudo)];
        return child && style ? this.restyle(child, style) : !child && !style;
      };
      const hasMarker = generated.some((child) => child.is(Flag.Marker));
      if (box.kind !== 'replaced' && (hasMarker || !holds('before', Flag.Before) || !holds('after', Flag.After)))
        this.childrenChanged(element);
    }
  }

  /** Makes a node's box anew. */
  replace(node: NodeId): void {
    const box = this.builder.boxes[node];
    if (box?.parent) this.refill(box.parent);
    if (box) this.builder.release(box);
    this.childrenChanged(this.parentOf(node));
  }

  /** Makes the boxes that changes have left missing. */
  build(): void {
    const { builder, dom } = this;
    for (let missing = dom.size - builder.boxes.length; missing > 0; missing--) builder.boxes.push(undefined);
    for (const [box, text] of builder.counting) {
      const pseudo = box.is(Flag.Marker) ? 'marker' : box.is(Flag.Before) ? 'before' : 'after';
      if (box.parent && dom.isConnected(box.node) && this.content.text(box.node, pseudo) !== text)
        this.refill(box.parent);
    }
    for (const box of this.unfilled) {
      let depth = 0;
      let top = box;
      for (; top.parent; top = top.parent) depth += Number(!top.is(Flag.Anonymous));
      if (top !== this.root || this.boxOf(box.node) !== box || !dom.isConnected(box.node)) continue;
      const old = ownChildren(box);
      for (const child of old) child.parent = null;
      builder.fill(box, depth);
      for (const child of old) if (child.parent === null) builder.release(child);
      for (let inner = box; inner.parent && inner.is(Flag.HoldsOutOfFlow); inner = inner.parent)
        inner.parent.flags |= Flag.HoldsOutOfFlow;
      invalidate(box);
    }
    this.unfilled.clear();
  }

  private valueChanged(control: NodeId): void {
    if (this.boxOf(control)?.style.fieldSizing === 'content') this.replace(control);
  }

  private parentOf(node: NodeId): NodeId {
    return flatParent(this.dom, node) || shadowIncludingParent(this.dom, node);
  }

  private childrenChanged(parent: NodeId): void {
    const { dom } = this;
    if (!dom.isConnected(parent)) return;
    const shadowRoot = dom.shadowRoot(parent);
    // The children of a host show in its slots, wherever those are.
    for (let node = shadowRoot; node; node = followingShadowIncluding(dom, node, shadowRoot)) {
      if (dom.tag(node) === 'slot') this.refillAbove(node);
    }
    this.refillAbove(parent);
  }

  private refillAbove(start: NodeId): void {
    for (let node = start; node; node = this.parentOf(node)) {
      const box = this.boxOf(node);
      if (box instanceof Box) {
        const tag = this.dom.tag(node);
        if (tag === 'select' || (tag === 'textarea' && box.style.fieldSizing === 'content')) this.replace(node);
        else if (box.kind !== 'replaced' || (tag === '' && this.builder.hasForeignObjects)) this.refill(box);
        return;
      }
      if (this.dom.isElement(node) && this.styles.computed(node).display === 'none' && node !== start) return;
    }
  }

  private refill(box: Box): void {
    let owner = box;
    while (owner.parent && owner.is(Flag.Anonymous | PSEUDO)) owner = owner.parent;
    this.unfilled.add(owner);
  }

  /** Returns false if the box cannot take the style and must be made anew. */
  private restyle(box: Box, style: ComputedStyle): boolean {
    const old = box.details.unanchored ?? box.style;
    if (old === style) return true;
    if (old !== box.style) return false;
    const impact = impactOf(old, style);
    if (impact === 'boxes') return false;
    const resizes = impact === 'layout' || (box.kind === 'row' && old.visibility !== style.visibility);
    for (let above = impact === 'drawing' ? box.parent : null; above; above = above.parent) above.overflow = undefined;
    if (resizes && (box.details.natural || this.dom.tag(box.node) === 'img')) return false;
    box.style = style;
    box.traits = traitsOf(style);
    if (resizes) {
      box.override = null;
      invalidate(box);
      if (box.parent) invalidate(box.parent);
    }
    const inherit = (parent: Box): void => {
      for (const child of parent.children) {
        if (child instanceof TextBox) child.style = child.style === old ? style : child.style;
        else if (child.is(Flag.Anonymous) && child.kind !== 'replaced') {
          child.style = anonymousStyle(parent.style, child.style);
          child.traits = traitsOf(child.style);
          if (resizes) invalidate(child);
          inherit(child);
        }
      }
    };
    inherit(box);
    return true;
  }
}

/** The children of a box, looking through the anonymous boxes that wrap them. */
function ownChildren(box: Box): readonly Child[] {
  const isWrapper = (child: Child) => child instanceof Box && child.is(Flag.Anonymous);
  return box.children.some(isWrapper)
    ? box.children.flatMap((child) => (isWrapper(child) ? ownChildren(child as Box) : [child]))
    : box.children;
}

/** Marks a box for layout, and each ancestor that it can affect. What is out of flow affects none. */
function invalidate(start: Box): void {
  let inLine = true;
  for (let box: Box | null = start; box; box = box.traits.outOfFlow ? null : box.parent) {
    box.clearCaches();
    if (inLine && (box !== start || box.flow?.some((item) => !(item instanceof Box)))) box.flow = null;
    inLine &&= box.kind === 'inline';
  }
}
