import {
  assignedNodes,
  type Dom,
  firstElementChild,
  firstFlatChild,
  flatParent,
  followingShadowIncluding,
  NONE,
  type NodeId,
  nextFlatSibling,
  rootOf,
  shadowIncludingParent,
} from '@lb/dom';
import type { QueryContainer } from '../conditions/container.js';
import { registryOf } from '../rules/definitions.js';
import { hasAnyKey } from '../rules/features.js';
import type { Additions } from '../rules/growth.js';
import { ROOT_KEY } from '../rules/subject-keys.js';
import { defaultRules, Trees } from '../rules/tree-rules.js';
import { Matcher } from '../selectors/match.js';
import type { DocumentSheets } from '../sheets/document-sheets.js';
import type { Viewport } from '../values/units.js';
import { AncestorFilter } from './ancestor-filter.js';
import { Collector } from './collector.js';
import { containerStyle, initialStyle, sharedStyle } from './compute.js';
import type { ComputedStyle, Environment } from './computed-style.js';
import { Dependencies } from './dependencies.js';
import { RuleNode } from './rule-tree.js';

/** Told of styles that were handed out and no longer hold. */
export interface StyleObserver {
  /** The element, or its `::before` or `::after`, has another style now. */
  restyled?(element: NodeId): void;
  /** Nothing is kept of the styles of this node and all below it, and their places in the flat tree may be new. */
  dropped?(node: NodeId): void;
  /** These ids are about to be reused. */
  freed?(nodes: readonly NodeId[]): void;
}

export interface StyleWork {
  /** Elements that selectors were run on. */
  matched: number;
  /** Styles that were computed rather than shared. */
  computed: number;
}

const GENERATED = ['before', 'after'] as const;
const CONTENT_KEYS = { before: 'before+content', after: 'after+content' };

/** The styles of a document's elements. Each is made when it is first asked for, and kept up to date from then on. */
export class StyleTable {
  readonly trees: Trees;
  readonly dependencies: Dependencies;
  readonly matcher: Matcher;
  readonly collector: Collector;
  readonly defaults;
  readonly environment: Environment;
  /** Only those that have content. */
  readonly generated = { before: new Map<NodeId, ComputedStyle>(), after: new Map<NodeId, ComputedStyle>() };
  readonly containers = new Map<NodeId, { container: QueryContainer; shared: ComputedStyle | null }>();
  private readonly filter: AncestorFilter;
  private initial: ComputedStyle;
  private styles: (ComputedStyle | undefined)[];
  /** Undefined for a styled element that must be matched again. */
  private rules: (RuleNode | undefined)[];
  private stale: NodeId[] = [];

  constructor(
    private readonly dom: Dom,
    private readonly document: NodeId,
    private readonly sheets: DocumentSheets,
    viewport: Viewport,
    private readonly observer: StyleObserver,
    private readonly work: StyleWork,
  ) {
    const quirks = dom.document(document).mode === 'quirks';
    this.trees = new Trees(dom, sheets, viewport, quirks);
    this.dependencies = new Dependencies(dom);
    this.matcher = new Matcher(dom, document, this.dependencies);
    this.filter = new AncestorFilter(dom);
    this.defaults = defaultRules(quirks);
    this.collector = new Collector(dom, this.matcher, this.filter, this.defaults, this.trees, quirks);
    this.environment = {
      viewport,
      quirks,
      rootRules: new RuleNode(),
      webFonts: undefined,
      keyframes: (name) => [...this.trees.indexes].find((index) => index.keyframes.has(name))?.keyframes.get(name),
      positionTry: (name) => this.trees.of(document).index.positionTries.get(name)?.declarations,
      computed: 0,
    };
    this.initial = this.freshInitialStyle();
    this.styles = new Array(dom.size);
    this.rules = new Array(dom.size);
  }

  isStyled(element: NodeId): boolean {
    return element < this.styles.length && this.styles[element] !== undefined;
  }

  /** The element must be connected, and the table up to date. */
  get(element: NodeId): ComputedStyle {
    const known = this.styles[element];
    if (known !== undefined) return known;
    const parent = this.inheritsFrom(element);
    if (parent && !this.isStyled(parent)) {
      const missing: NodeId[] = [];
      for (let node = parent; node && !this.isStyled(node); node = this.inheritsFrom(node)) missing.push(node);
      for (const node of missing.reverse()) this.restyle(node, this.inheritsFrom(node));
    }
    return this.restyle(element, parent);
  }

  /** For an element outside the document. */
  get unstyled(): ComputedStyle {
    return sharedStyle(this.initial, this.environment.rootRules);
  }

  match(element: NodeId, inherited: ComputedStyle, pseudoElement: string): RuleNode {
    return this.collector.collect(
      element,
      this.dom.hasShadowTrees ? rootOf(this.dom, element) : this.document,
      inherited,
      pseudoElement,
    );
  }

  /** Must come before any matching once the tree has changed. */
  treeChanged(): void {
    const missing = this.dom.size - this.styles.length;
    // Writing past its end would turn a sparse array into a hash table.
    for (let i = 0; i < missing; i++) this.styles.push(undefined);
    for (let i = 0; i < missing; i++) this.rules.push(undefined);
    this.dependencies.grow();
    this.filter.clear();
    this.matcher.forget();
  }

  invalidate(element: NodeId): void {
    if (!this.isStyled(element) || this.rules[element] === undefined) return;
    this.rules[element] = undefined;
    this.stale.push(element);
    // `::slotted()` rules are matched against the slot.
    if (this.dom.tag(element) === 'slot') for (const node of assignedNodes(this.dom, element)) this.invalidate(node);
  }

  /** With a test, only the descendants that pass it are matched again. */
  invalidateBelow(root: NodeId, test?: (element: NodeId) => boolean): void {
    for (let node = root; node; node = followingShadowIncluding(this.dom, node, root)) {
      if (this.isStyled(node) && (!test || test(node))) this.invalidate(node);
    }
  }

  /** Makes every style anew, as a change to `@keyframes` or `@property` requires. */
  redefine(): void {
    this.initial = this.freshInitialStyle();
  }

  /** For rules that the document's sheets have gained. */
  rulesAdded({ keys, hasKeyframes }: Additions): void {
    const { dom, document } = this;
    this.invalidateBelow(document, keys ? (element) => hasAnyKey(dom, element, keys) : undefined);
    if (hasKeyframes) this.redefine();
    if (hasKeyframes || keys?.has(ROOT_KEY.name)) this.invalidate(firstElementChild(dom, document));
  }

  drop(root: NodeId): void {
    for (let node = root; node; node = followingShadowIncluding(this.dom, node, root)) {
      if (node !== root || !this.dom.shadowHost(node)) this.trees.known.delete(node);
      if (!this.isStyled(node)) continue;
      this.styles[node] = this.rules[node] = undefined;
      for (const pseudoElement of GENERATED) this.generated[pseudoElement].delete(node);
      this.containers.delete(node);
    }
    this.observer.dropped?.(root);
  }

  /** Restyles what was invalidated, and whatever inherits from a style that changed. */
  settle(): void {
    const { dom } = this;
    const { stale } = this;
    this.stale = [];
    const isStale = (node: NodeId) => this.isStyled(node) && this.rules[node] === undefined;
    const rematchHeirs = [...this.trees.indexes].some((index) => index.hasStyleQueries);
    for (const element of stale) {
      if (!isStale(element)) continue;
      if (!dom.isConnected(element) || dom.owner(element) !== this.document) {
        this.styles[element] = undefined;
        continue;
      }
      const pending = [element];
      for (let node = this.inheritsFrom(element); node; node = this.inheritsFrom(node))
        if (isStale(node)) pending.push(node);
      while (pending.length > 0) {
        const node = pending.pop() as NodeId;
        const old = this.styles[node];
        const parent = this.inheritsFrom(node);
        if (!isStale(node) && old?.source.parent === this.styles[parent]) continue;
        const generated = GENERATED.map((name) => this.generated[name].get(node));
        const changed = this.restyle(node, parent) !== old;
        if (changed || GENERATED.some((name, i) => this.generated[name].get(node) !== generated[i]))
          this.observer.restyled?.(node);
        const first = pending.length;
        this.forEachHeir(node, (child) => {
          if (changed && rematchHeirs) this.rules[child] = undefined;
          if (changed || isStale(child)) pending.push(child);
        });
        for (let i = first, j = pending.length - 1; i < j; i++, j--)
          [pending[i], pending[j]] = [pending[j], pending[i]];
      }
    }
  }

  private forEachHeir(element: NodeId, visit: (child: NodeId) => void): void {
    const { dom } = this;
    for (let child = firstFlatChild(dom, element); child; child = nextFlatSibling(dom, child))
      if (this.isStyled(child)) visit(child);
    if (!dom.shadowRoot(element) && dom.tag(element) !== 'slot') return;
    for (let child = dom.firstChild(element); child; child = dom.nextSibling(child)) {
      if (this.isStyled(child) && !flatParent(dom, child)) visit(child);
    }
  }

  /** An element that the flat tree leaves out inherits from its parent in the DOM. */
  private inheritsFrom(element: NodeId): NodeId {
    const { dom } = this;
    const parent = flatParent(dom, element) || shadowIncludingParent(dom, element);
    return parent === this.document ? NONE : parent;
  }

  private freshInitialStyle(): ComputedStyle {
    return initialStyle(this.environment, registryOf(this.trees.of(this.document).index, this.sheets.registered));
  }

  private restyle(element: NodeId, parent: NodeId): ComputedStyle {
    const inherited = parent ? this.get(parent) : this.initial;
    const computedBefore = this.environment.computed;
    let rules = this.rules[element];
    const mustMatch = rules === undefined;
    if (rules === undefined) {
      this.work.matched++;
      rules = this.match(element, inherited, '');
      this.rules[element] = rules;
    }
    let style = sharedStyle(inherited, rules);
    if (style.containerType === 'size' || style.containerType === 'inline-size')
      style = this.asContainer(element, style);
    else if (this.containers.size > 0 && this.containers.delete(element)) this.rematchBelow(element);
    this.styles[element] = style;
    this.generate(element, style, 'before', mustMatch);
    this.generate(element, style, 'after', mustMatch);
    this.work.computed += this.environment.computed - computedBefore;
    return style;
  }

  private asContainer(element: NodeId, shared: ComputedStyle): ComputedStyle {
    const known = this.containers.get(element);
    const old = this.styles[element];
    if (old && known?.shared === shared) return old;
    const container = known?.container ?? { element, ...this.environment.viewport, queried: false };
    this.containers.set(element, { container, shared });
    if (old) this.rematchBelow(element);
    return containerStyle(shared, container);
  }

  /** They are reached as heirs of a style that has changed, so they need no place in the queue. */
  private rematchBelow(root: NodeId): void {
    const { dom } = this;
    for (let node = followingShadowIncluding(dom, root, root); node; node = followingShadowIncluding(dom, node, root)) {
      if (this.isStyled(node)) this.rules[node] = undefined;
    }
  }

  private generate(element: NodeId, style: ComputedStyle, pseudoElement: 'before' | 'after', mustMatch: boolean): void {
    const styles = this.generated[pseudoElement];
    const had = styles.size > 0 && styles.has(element);
    if (!had && !mustMatch) return;
    const mayHave = this.collector.mayGenerate(element, CONTENT_KEYS[pseudoElement]);
    const wanted = mayHave && this.match(element, style, CONTENT_KEYS[pseudoElement]) !== this.environment.rootRules;
    if (wanted) styles.set(element, sharedStyle(style, this.match(element, style, pseudoElement)));
    else if (had) styles.delete(element);
  }
}
