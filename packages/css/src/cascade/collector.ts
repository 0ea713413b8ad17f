import {
  asciiLowerCase,
  assignedSlot,
  type Dom,
  NONE,
  type NodeId,
  parentElement,
  rootOf,
  splitOnWhitespace,
} from '@lb/dom';
import type { Buckets, Entry, RuleIndex, Scope } from '../rules/rule-index.js';
import type { Sieve } from '../rules/sieve.js';
import { ROOT_KEY } from '../rules/subject-keys.js';
import type { TreeRules, Trees } from '../rules/tree-rules.js';
import type { Matcher } from '../selectors/match.js';
import type { ComplexSelector } from '../selectors/selector.js';
import type { AncestorFilter } from './ancestor-filter.js';
import { animatedBlock, type Block, hintBlock, inlineBlock } from './block.js';
import type { ComputedStyle } from './computed-style.js';
import { presentationalHints } from './hints.js';
import type { RuleNode } from './rule-tree.js';

/** Important declarations reverse the order of origins, trees and layers. Each of the first two spans this many layers. */
const TIER = 1 << 20;

/** A longer one is sieved. */
const LONGEST_BUCKET = 128;

export type Trace = (block: Block, entry: Entry, tree: TreeRules | null) => void;

function precedes(a: Entry, b: Entry): boolean {
  const layers = a.context.layer.rank - b.context.layer.rank;
  const specificities = (a.selector as ComplexSelector).specificity - (b.selector as ComplexSelector).specificity;
  return (
    (layers ||
      specificities ||
      Number(a.context.scope !== null) - Number(b.context.scope !== null) ||
      a.context.place - b.context.place ||
      a.order - b.order) < 0
  );
}

/** Finds the declarations that apply to an element, in the order of https://drafts.csswg.org/css-cascade/#cascade-sort */
export class Collector {
  trace: Trace | undefined;
  private readonly matched: Entry[] = [];
  private readonly important: { block: Block; rank: number }[] = [];
  private path!: RuleNode;
  private tier = 0;
  private filterMoved = false;
  private element = NONE;
  private nearest!: ComputedStyle;
  private pseudoElement = '';
  private tree: TreeRules | null = null;

  constructor(
    private readonly dom: Dom,
    private readonly matcher: Matcher,
    private readonly filter: AncestorFilter,
    private readonly defaults: RuleIndex,
    private readonly trees: Trees,
    private readonly quirks: boolean,
  ) {}

  /** `nearest` is the style that the result will inherit from, where container queries start. */
  collect(element: NodeId, root: NodeId, nearest: ComputedStyle, pseudoElement: string): RuleNode {
    const { dom } = this;
    this.element = this.matcher.subject = element;
    this.nearest = nearest;
    this.pseudoElement = pseudoElement;
    this.path = nearest.source.environment.rootRules;
    this.tier = 0;
    this.filterMoved = false;
    this.tree = null;
    this.matcher.host = NONE;
    this.matchOwn(this.defaults);
    const hints = pseudoElement ? '' : presentationalHints(dom, element);
    if (hints) this.append(hintBlock(hints), this.tier++ * TIER);
    if (dom.hasShadowTrees) {
      const shadowRoot = dom.shadowRoot(element);
      if (shadowRoot) this.matchList(this.enter(shadowRoot), 'host', element);
      this.matchSlotted(assignedSlot(dom, element));
    }
    this.matchOwn(this.enter(root));
    const inline = pseudoElement ? null : dom.attribute(element, 'style');
    if (inline) this.append(inlineBlock(inline), (this.tier - 1) * TIER - 1);
    const animated = pseudoElement ? undefined : dom.animatedStyle(element);
    if (animated) this.append(animatedBlock(animated), (this.tier - 1) * TIER - 1);
    if (this.matcher.host) this.matchParts(this.matcher.host, splitOnWhitespace(dom.attribute(element, 'part') ?? ''));
    if (this.important.length > 0) {
      for (const { block } of this.important.sort((a, b) => b.rank - a.rank)) {
        if (block.important) this.path = this.path.with(block.important);
      }
      this.important.length = 0;
    }
    return this.path;
  }

  /** A quick test that spares many pages the search for a `::before` or `::after`. The element must have been matched. */
  mayGenerate(element: NodeId, contentKey: string): boolean {
    for (const index of this.trees.indexes) if (index.pseudoElements.has(contentKey)) return true;
    return this.dom.tag(element) === 'q';
  }

  private enter(root: NodeId): RuleIndex {
    this.tree = this.trees.of(root);
    this.matcher.host = root === this.dom.owner(root) ? NONE : this.dom.shadowHost(root);
    return this.tree.index;
  }

  private bucketsOf(index: RuleIndex): Buckets | undefined {
    return this.pseudoElement === '' ? index.elements : index.pseudoElements.get(this.pseudoElement);
  }

  private matchOwn(index: RuleIndex): void {
    const { dom, element, quirks } = this;
    const buckets = this.bucketsOf(index);
    if (buckets !== undefined) {
      const { html, local } = dom.name(element);
      this.tryBucket(index, buckets.tag.get(html || asciiLowerCase(local)));
      this.tryBucket(index, buckets.universal);
      if (dom.parent(element) === dom.owner(element)) this.tryBucket(index, buckets.tag.get(ROOT_KEY.name));
      const attributes = dom.attributes(element);
      for (let i = 0; i < attributes.length; i++) {
        const { name, value } = attributes[i];
        if (name.plain === 'id') this.tryBucket(index, buckets.id.get(quirks ? asciiLowerCase(value) : value));
        else if (name.plain === 'class' && buckets.class.size > 0) {
          const keys = dom.classes(element);
          for (let k = 0; k < keys.length; k++)
            this.tryBucket(index, buckets.class.get(quirks ? asciiLowerCase(keys[k]) : keys[k]));
        }
        if (buckets.attribute.size > 0)
          this.tryBucket(index, buckets.attribute.get(html ? name.local : asciiLowerCase(name.local)));
      }
    }
    this.appendMatched(index);
  }

  private tryBucket(index: RuleIndex, entries: readonly Entry[] | undefined): void {
    if (entries === undefined) return;
    if (entries.length > LONGEST_BUCKET) this.trySieve(index, index.sieveOf(entries));
    else this.try(index, entries, this.element);
  }

  private trySieve(index: RuleIndex, sieve: Sieve): void {
    const { dom, element } = this;
    const { byAncestor, byValue } = sieve;
    this.try(index, sieve.rest, element);
    for (const { name, value } of byValue.size > 0 ? dom.attributes(element) : [])
      this.try(index, byValue.get(asciiLowerCase(name.local))?.get(asciiLowerCase(value)), element);
    if (byAncestor.size === 0) return;
    const { hashes } = this.movedFilter();
    const visit = ++sieve.visits;
    for (let i = 0; i < hashes.length; i++) {
      const group = byAncestor.get(hashes[i]);
      if (group === undefined || group.visit === visit) continue;
      group.visit = visit;
      this.try(index, group.entries, element);
    }
  }

  private movedFilter(): AncestorFilter {
    if (!this.filterMoved) this.filter.moveTo(this.dom.parent(this.element));
    this.filterMoved = true;
    return this.filter;
  }

  private matchList(
    index: RuleIndex,
    list: 'host' | 'slotted' | 'part',
    subject: NodeId,
    partNames: readonly string[] = [],
  ): void {
    const applies = ({ selector }: Entry) => {
      if (selector?.slotted) return this.matcher.matches(selector.slotted, this.element);
      if (!selector?.part) return true;
      return (
        selector.part.names.every((name) => partNames.includes(name)) &&
        this.matcher.matches(selector.part.state, this.element)
      );
    };
    this.try(index, this.bucketsOf(index)?.[list].filter(applies), subject);
    this.appendMatched(index);
  }

  /** A slot may itself be slotted. The innermost tree comes first, as the weakest. */
  private matchSlotted(slot: NodeId): void {
    if (!slot) return;
    this.matchSlotted(assignedSlot(this.dom, slot));
    this.matchList(this.enter(rootOf(this.dom, slot)), 'slotted', slot);
  }

  private matchParts(host: NodeId, names: readonly string[]): void {
    const { dom } = this;
    if (names.length === 0) return;
    this.matchList(this.enter(dom.shadowRoot(host)), 'part', host, names);
    const root = rootOf(dom, host);
    this.matchList(this.enter(root), 'part', host, names);
    const mappings = (dom.attribute(host, 'exportparts') ?? '')
      .split(',')
      .map((mapping) => mapping.split(':').map((name) => name.trim()));
    const exported = mappings.filter(([inner]) => names.includes(inner)).map(([inner, outer = inner]) => outer);
    if (dom.shadowHost(root)) this.matchParts(dom.shadowHost(root), exported);
  }

  private try(index: RuleIndex, entries: readonly Entry[] | undefined, subject: NodeId): void {
    if (entries === undefined) return;
    const { matched, matcher } = this;
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
      if (entry.hashes.length > 0 && !this.movedFilter().mayHaveAll(entry.hashes)) {
        if (!entry.tried) index.defer(entry);
        continue;
      }
      const selector = entry.selector === undefined ? index.prepare(entry) : entry.selector;
      if (selector === null) continue;
      const { scope, containers } = entry.context;
      if (!(scope ? this.matchesInScope(entry, scope, subject) : matcher.matches(selector.subject, subject))) continue;
      if (containers.length > 0 && !containers.every((query) => query(this.nearest))) continue;
      let place = matched.length;
      for (; place > 0 && precedes(entry, matched[place - 1]); place--) matched[place] = matched[place - 1];
      matched[place] = entry;
    }
  }

  private matchesInScope(entry: Entry, scope: Scope, subject: NodeId): boolean {
    const { matcher } = this;
    const found = this.scopeRoots(entry, scope, subject).some((root) => {
      matcher.scope = root;
      return matcher.matches((entry.selector as ComplexSelector).subject, subject);
    });
    matcher.scope = NONE;
    return found;
  }

  /** https://drafts.csswg.org/css-cascade-6/#scope-atrule */
  private scopeRoots(entry: Entry, { roots, limits, outer }: Scope, subject: NodeId): NodeId[] {
    const { dom, matcher } = this;
    const line: NodeId[] = [];
    for (let node = subject; node; node = parentElement(dom, node)) line.push(node);
    const implicitRoot = dom.parent(this.tree?.origins[entry.context.sheet].owner ?? NONE);
    return (outer ? this.scopeRoots(entry, outer, subject) : [NONE]).flatMap((outerRoot) =>
      line.filter((root, depth) => {
        matcher.scope = outerRoot;
        if (roots ? !matcher.matchesAny(roots, root) : root !== implicitRoot) return false;
        matcher.scope = root;
        return !line.slice(0, depth).some((below) => matcher.matchesAny(limits, below));
      }),
    );
  }

  private appendMatched({ origin }: RuleIndex): void {
    const { matched } = this;
    const tier = this.tier++ * TIER;
    if (matched.length === 0) return;
    for (let i = 0; i < matched.length; i++) {
      const { rule, context } = matched[i];
      const block = rule.block(origin, context.layer.path);
      this.append(block, tier + context.layer.rank);
      this.trace?.(block, matched[i], this.tree);
    }
    while (matched.length > 0) matched.pop();
  }

  private append(block: Block, rank: number): void {
    if (block.normal) this.path = this.path.with(block.normal);
    if (block.important) this.important.push({ block, rank });
  }
}
