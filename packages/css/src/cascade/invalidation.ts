import {
  type Change,
  type Dom,
  findElement,
  NONE,
  type NodeId,
  nextElementSibling,
  previousElementSibling,
  rootOf,
  shadowIncludingParent,
  splitOnWhitespace,
} from '@lb/dom';
import { type Features, featureKey, hasAnyKey } from '../rules/features.js';
import type { RuleIndex } from '../rules/rule-index.js';
import { Mark } from '../selectors/marks.js';
import { hasFormState } from '../selectors/pseudo-classes.js';
import { mayOwnSheet } from '../sheets/document-sheets.js';
import type { Answers } from './dependencies.js';
import type { StyleTable } from './style-table.js';

/** Attributes that reach descendants other than through a selector that names them. */
const INHERITED_ATTRIBUTES = new Set([
  'lang',
  'dir',
  'contenteditable',
  'cellpadding',
  'border',
  'rules',
  'exportparts',
]);

/** Works out, for one batch of changes, which elements may match other rules now. */
export class Invalidation {
  /** Trees whose sheets may have changed. */
  readonly sheetRoots = new Set<NodeId>();
  private readonly indexes: RuleIndex[];
  /** Nodes at or below which something changed that `:has()` may see. */
  private readonly disturbed = new Set<NodeId>();
  /** So that a batch walks no subtree and no list of siblings twice. */
  private readonly wholeSubtrees = new Set<NodeId>();
  private readonly followed = new Set<NodeId>();
  private readonly preceded = new Set<NodeId>();
  private knownFeatures: Features[] | undefined;
  private formsMayDiffer = false;

  constructor(
    private readonly dom: Dom,
    private readonly table: StyleTable,
  ) {
    this.indexes = [table.defaults, ...table.trees.indexes];
  }

  add(change: Change): void {
    const { dom, table } = this;
    const { node } = change;
    if (change.kind === 'removed') {
      this.childrenChanged(change.parent, node, change.previous, change.next);
    } else if (change.kind === 'inserted') {
      table.drop(node);
      const stillThere = dom.parent(node) === change.parent;
      this.childrenChanged(
        change.parent,
        node,
        stillThere ? dom.previousSibling(node) : NONE,
        stillThere ? dom.nextSibling(node) : NONE,
      );
    } else if (!dom.isConnected(node)) return;
    else if (change.kind === 'attribute') this.attributeChanged(node, change.name.local, change.oldValue);
    else if (change.kind === 'data') this.contentChanged(dom.parent(node));
    else if (change.kind === 'shadow') table.drop(node);
    else this.stateChanged(node);
  }

  /** Asks again the questions whose answers depend on other elements. */
  finish(): void {
    const { dom, table } = this;
    const { formAnswers, hasAnswers } = table.dependencies;
    if (this.formsMayDiffer) for (const element of [...formAnswers.keys()]) this.recheck(formAnswers, element);
    if (hasAnswers.size === 0 || this.disturbed.size === 0) return;
    const sideways = this.features.some((features) => features.hasLooksSideways);
    // The set grows as it is walked, which takes in each ancestor once.
    for (const node of this.disturbed) {
      if (!node) continue;
      this.recheck(hasAnswers, node);
      this.disturbed.add(shadowIncludingParent(dom, node));
      if (sideways) this.disturbed.add(dom.previousSibling(node));
    }
  }

  private recheck(all: Answers, element: NodeId): void {
    const { dom, table } = this;
    const answers = all.get(element);
    if (!answers) return;
    if (!dom.isConnected(element)) {
      all.delete(element);
      return;
    }
    table.matcher.subject = element;
    table.matcher.host = dom.shadowHost(rootOf(dom, element));
    let flipped = false;
    for (const [simple, answer] of [...answers]) flipped = table.matcher.simple(simple, element) !== answer || flipped;
    if (flipped) this.answerChanged(element);
  }

  private answerChanged(element: NodeId): void {
    this.table.invalidate(element);
    this.disturbed.add(element);
    if (!this.table.dependencies.has(element, Mark.ForOthers)) return;
    this.subtree(element);
    this.siblings(this.dom.parent(element), this.dom.previousSibling(element), this.dom.nextSibling(element), false);
  }

  private stateChanged(element: NodeId): void {
    this.formsMayDiffer ||= hasFormState(this.dom, element);
    this.table.invalidate(element);
    if (this.table.dependencies.has(element, Mark.State)) this.answerChanged(element);
  }

  private attributeChanged(element: NodeId, name: string, oldValue: string | null): void {
    const { dom, table } = this;
    table.invalidate(element);
    this.feature(element, featureKey('attribute', name));
    if (name === 'style') return;
    if (mayOwnSheet(dom, element)) this.sheetRoots.add(rootOf(dom, element));
    if (name === 'class' || name === 'id') {
      const before = name === 'id' ? [oldValue ?? ''] : splitOnWhitespace(oldValue ?? '');
      const after = name === 'id' ? [dom.attribute(element, 'id') ?? ''] : dom.classes(element);
      for (const token of before) if (!after.includes(token)) this.feature(element, featureKey(name, token));
      for (const token of after) if (!before.includes(token)) this.feature(element, featureKey(name, token));
    } else if (INHERITED_ATTRIBUTES.has(name)) this.subtree(element);
    else if (name === 'slot' && dom.shadowRoot(dom.parent(element))) table.drop(dom.parent(element));
    else if (name === 'name' && dom.tag(element) === 'slot') this.slotsChanged(element);
    else if (name === 'open' || hasFormState(dom, element)) this.stateChanged(element);
  }

  /** Reading these parses selectors, so it waits for a change that needs them. */
  private get features(): Features[] {
    this.knownFeatures ??= this.indexes.flatMap((index) => index.currentFeatures());
    return this.knownFeatures;
  }

  private feature(element: NodeId, key: string): void {
    const { dom } = this;
    for (const features of this.features) {
      const reach = features.reachOf(key);
      if (!reach) continue;
      const { descendants, siblings, anchors } = reach;
      if (anchors) this.disturbed.add(element);
      if (siblings) {
        // `:nth-child(n of .a) b` tests the element itself on behalf of its descendants.
        if (this.table.dependencies.has(dom.parent(element), Mark.PlacesForDescendants)) this.subtree(element);
        this.siblings(dom.parent(element), dom.previousSibling(element), dom.nextSibling(element), false);
      }
      if (descendants === 'all') this.subtree(element);
      else if (descendants && !this.wholeSubtrees.has(element))
        this.table.invalidateBelow(element, (node) => hasAnyKey(dom, node, descendants));
    }
  }

  private contentChanged(parent: NodeId): void {
    const { dom } = this;
    if (mayOwnSheet(dom, parent)) this.sheetRoots.add(rootOf(dom, parent));
    if (this.table.dependencies.has(parent, Mark.Empty)) this.answerChanged(parent);
    this.formsMayDiffer ||= dom.tag(parent) === 'textarea';
  }

  private childrenChanged(parent: NodeId, child: NodeId, previous: NodeId, next: NodeId): void {
    const { dom, table } = this;
    if (!dom.isConnected(parent)) return;
    this.contentChanged(parent);
    if (!dom.isElement(child)) return;
    const holds = (test: (node: NodeId) => boolean) => test(child) || findElement(dom, child, test) !== NONE;
    const root = rootOf(dom, parent);
    const lostOwner = () => table.trees.known.get(root)?.owners.some((owner) => rootOf(dom, owner) !== root);
    if (holds((node) => mayOwnSheet(dom, node)) || (dom.parent(child) !== parent && lostOwner()))
      this.sheetRoots.add(root);
    if (dom.shadowHost(root) && holds((node) => dom.tag(node) === 'slot')) this.slotsChanged(parent);
    this.formsMayDiffer ||= table.dependencies.formAnswers.size > 0 && holds((node) => hasFormState(dom, node));
    const isChild = (node: NodeId) => !node || dom.parent(node) === parent;
    if (isChild(previous) && isChild(next) && (previous || next)) {
      this.siblings(parent, previous, next, true);
      this.disturbed.add(previous || parent);
    } else {
      // Later changes of the batch moved the neighbours, so the place is unknown.
      this.disturbed.add(dom.lastChild(parent) || parent);
      if (table.dependencies.has(parent, Mark.Edges | Mark.Adjacent | Mark.Forward | Mark.Backward))
        this.subtree(parent);
    }
  }

  private slotsChanged(inside: NodeId): void {
    const host = this.dom.shadowHost(rootOf(this.dom, inside));
    if (host) this.table.drop(host);
  }

  /** Invalidates the children of `parent` that looked across the gap between `previous` and `next`. */
  private siblings(parent: NodeId, previous: NodeId, next: NodeId, moved: boolean): void {
    const { dom, table } = this;
    const marked = (marks: number) => table.dependencies.has(parent, marks);
    const invalidate = (node: NodeId) =>
      marked(Mark.PlacesForDescendants) ? this.subtree(node) : table.invalidate(node);
    const edges = moved && marked(Mark.Edges);
    const adjacent = marked(Mark.Adjacent) ? Math.max(...this.features.map(({ adjacentReach }) => adjacentReach)) : 0;
    let before = !previous || dom.isElement(previous) ? previous : previousElementSibling(dom, previous);
    let after = !next || dom.isElement(next) ? next : nextElementSibling(dom, next);
    if (edges && before) invalidate(before);
    for (
      ;
      before && marked(Mark.Backward) && !this.preceded.has(before);
      before = previousElementSibling(dom, before)
    ) {
      this.preceded.add(before);
      invalidate(before);
    }
    for (let count = adjacent + Number(edges || marked(Mark.Backward)); after; after = nextElementSibling(dom, after)) {
      if (marked(Mark.Forward | Mark.Backward) ? this.followed.has(after) : count-- <= 0) break;
      if (marked(Mark.Forward | Mark.Backward)) this.followed.add(after);
      invalidate(after);
    }
  }

  private subtree(root: NodeId): void {
    if (this.wholeSubtrees.has(root)) return;
    this.wholeSubtrees.add(root);
    this.table.invalidateBelow(root);
  }
}
