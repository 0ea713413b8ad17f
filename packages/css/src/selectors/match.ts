import {
  asciiLowerCase,
  type Dom,
  firstElementChild,
  following,
  lastElementChild,
  type Name,
  NONE,
  type NodeId,
  nextElementSibling,
  previousElementSibling,
  shadowIncludingParent,
} from '@lb/dom';
import { attributeMatches } from './attributes.js';
import { Mark, type MatchRecorder } from './marks.js';
import { hasFormState } from './pseudo-classes.js';
import type { Compound, NthSelector, PseudoClass, SelectorList, SimpleSelector } from './selector.js';

/** How far a failure reaches. Knowing that no sibling or no ancestor can help keeps backtracking polynomial. */
const MATCHED = 0;
const FAILED_HERE = 1;
const FAILED_FOR_SIBLINGS = 2;
const FAILED_FOR_ALL = 3;

/** Matches selectors against the elements of one document, for as long as the tree does not change. */
export class Matcher {
  /** What `:scope` is; the root element when there is none. */
  scope = NONE;
  /** The host of the shadow tree that the selectors belong to. */
  host = NONE;
  /** The element being styled, for the recorder. */
  subject = NONE;
  private anchor = NONE;
  private readonly isHtml: boolean;
  private readonly quirks: boolean;
  /** Answers that cost a walk: places among siblings, and `:has()`. */
  private memos: Map<unknown, Map<NodeId, number>> | undefined;

  constructor(
    private readonly dom: Dom,
    node: NodeId,
    private readonly recorder?: MatchRecorder,
  ) {
    const { isHtml, mode } = dom.document(node);
    this.isHtml = isHtml;
    this.quirks = mode === 'quirks';
  }

  forget(): void {
    this.memos = undefined;
  }

  /** Selectors with a pseudo-element match no element. */
  matchesAny(list: SelectorList, element: NodeId): boolean {
    for (let i = 0; i < list.length; i++) {
      const { subject, pseudoElement, slotted, part } = list[i];
      if (pseudoElement === '' && !slotted && !part && this.chain(subject, element) === MATCHED) return true;
    }
    return false;
  }

  matches(compound: Compound, element: NodeId): boolean {
    return this.chain(compound, element) === MATCHED;
  }

  private chain(compound: Compound, element: NodeId): number {
    if (!this.compound(compound, element)) return FAILED_HERE;
    const { left, combinator } = compound;
    if (left === null) return MATCHED;
    if (element === this.host) return FAILED_FOR_ALL;
    const { dom } = this;
    if (combinator === ' ' || combinator === '>') {
      for (let above = this.parentOf(element); above; above = this.parentOf(above)) {
        const result = this.chain(left, above);
        if (result === MATCHED || result === FAILED_FOR_ALL) return result;
        if (combinator === '>') return FAILED_FOR_SIBLINGS;
      }
      return FAILED_FOR_ALL;
    }
    this.markPlace(element, combinator === '+' ? Mark.Adjacent : Mark.Forward);
    for (let before = previousElementSibling(dom, element); before; before = previousElementSibling(dom, before)) {
      const result = this.chain(left, before);
      if (result !== FAILED_HERE || combinator === '+') return result;
    }
    return FAILED_FOR_SIBLINGS;
  }

  private parentOf(element: NodeId): NodeId {
    if (element === this.host) return NONE;
    const parent = this.dom.parent(element);
    if (this.dom.isElement(parent)) return parent;
    return this.host && this.dom.shadowHost(parent) === this.host ? this.host : NONE;
  }

  private compound(compound: Compound, element: NodeId): boolean {
    const { dom } = this;
    const { classes, others } = compound;
    if (element === this.host && !this.mayMatchHost(compound)) return false;
    if (compound.name !== '' && !this.isNamed(dom.name(element), compound)) return false;
    if (compound.id !== '' && !this.hasId(element, compound.id)) return false;
    if (classes.length > 0) {
      const own = dom.classes(element);
      for (let i = 0; i < classes.length; i++) {
        if (!own.includes(classes[i]) && !(this.quirks && includesCaseless(own, classes[i]))) return false;
      }
    }
    if (compound.namespace !== undefined && dom.name(element).namespace !== compound.namespace) return false;
    for (let i = 0; i < others.length; i++) if (!this.simple(others[i], element)) return false;
    return true;
  }

  private isNamed({ local, html }: Name, { name, lowerName }: Compound): boolean {
    if (!this.isHtml) return local === name;
    return local === lowerName || (html === '' && asciiLowerCase(local) === lowerName);
  }

  /** Seen from inside its shadow tree, a host has no name, class or attribute. */
  private mayMatchHost({ name, id, classes, others }: Compound): boolean {
    const reaches = ({ kind }: SimpleSelector) => ['host', 'host-context', 'is', 'scope', 'anchor'].includes(kind);
    const allowed = (simple: SimpleSelector) => reaches(simple) || simple.kind === 'has' || simple.kind === 'not';
    return !name && !id && classes.length === 0 && others.some(reaches) && others.every(allowed);
  }

  private hasId(element: NodeId, id: string): boolean {
    const own = this.dom.attribute(element, 'id');
    return own === id || (this.quirks && own !== null && asciiLowerCase(own) === asciiLowerCase(id));
  }

  simple(simple: SimpleSelector, element: NodeId): boolean {
    switch (simple.kind) {
      case 'attribute':
        return attributeMatches(this.dom, element, simple, this.isHtml);
      case 'pseudo-class':
        return this.pseudoClass(simple, simple.pseudoClass, element);
      case 'nth':
        return this.nth(simple, element);
      case 'is':
        return this.matchesAny(simple.list, element);
      case 'not':
        return !this.matchesAny(simple.list, element);
      case 'has':
        return this.has(simple, simple.list, element);
      case 'id':
        return this.hasId(element, simple.name);
      case 'anchor':
        return element === this.anchor;
      case 'scope':
        return element === (this.scope || firstElementChild(this.dom, this.dom.owner(element)));
      default:
        return element === this.host && this.hostMatches(simple.argument, simple.kind === 'host-context');
    }
  }

  private hostMatches(argument: Compound | null, orAncestors: boolean): boolean {
    const { dom, host } = this;
    let found = argument === null;
    this.host = NONE;
    for (let node = host; argument && node && !found; node = orAncestors ? shadowIncludingParent(dom, node) : NONE) {
      found = dom.isElement(node) && this.compound(argument, node);
    }
    this.host = host;
    return found;
  }

  private pseudoClass(simple: SimpleSelector, pseudoClass: PseudoClass, element: NodeId): boolean {
    const answer = pseudoClass.test(this.dom, element);
    if (this.recorder === undefined) return answer;
    const { dependsOn } = pseudoClass;
    if (dependsOn === 'children') this.mark(element, Mark.Empty);
    else if (dependsOn === 'state' || dependsOn === 'form') this.mark(element, Mark.State);
    if (dependsOn === 'form' && hasFormState(this.dom, element)) this.recorder.watch(element, simple, answer);
    return answer;
  }

  private nth(selector: NthSelector, element: NodeId): boolean {
    const { step, offset, fromEnd, ofType, of } = selector;
    if (step === 0 && offset === 1 && !ofType && !of) {
      this.markPlace(element, Mark.Edges);
      return !(fromEnd ? nextElementSibling : previousElementSibling)(this.dom, element);
    }
    this.markPlace(element, fromEnd ? Mark.Backward : Mark.Forward);
    if (of && !this.matchesAny(of, element)) return false;
    const distance = this.place(selector, element) - offset;
    return step === 0 ? distance === 0 : distance % step === 0 && distance / step >= 0;
  }

  /** Counts all the siblings at once, since the others will be asked for too. */
  private place(selector: NthSelector, element: NodeId): number {
    const { dom } = this;
    const { fromEnd, ofType, of } = selector;
    const places = this.memo(of ? selector : Number(fromEnd) + 2 * Number(ofType));
    if (!places.has(element)) {
      const counts = new Map<number, number>();
      const onward = fromEnd ? previousElementSibling : nextElementSibling;
      let node = (fromEnd ? lastElementChild : firstElementChild)(dom, dom.parent(element));
      for (; node; node = onward(dom, node)) {
        if (of && !this.matchesAny(of, node)) continue;
        const kind = ofType ? dom.name(node).index : 0;
        const place = (counts.get(kind) ?? 0) + 1;
        counts.set(kind, place);
        places.set(node, place);
      }
    }
    return places.get(element) ?? 1;
  }

  private has(simple: SimpleSelector, list: SelectorList, element: NodeId): boolean {
    this.mark(element, Mark.Anchor);
    const answers = this.memo(list);
    let answer = answers.get(element);
    if (answer === undefined) {
      const { anchor } = this;
      this.anchor = element;
      answer = Number(list.some(({ subject }) => this.findRelative(subject, element)));
      this.anchor = anchor;
      answers.set(element, answer);
      this.recorder?.watch(element, simple, answer === 1);
    }
    return answer === 1;
  }

  private findRelative(subject: Compound, anchor: NodeId): boolean {
    const { dom } = this;
    const combinators: string[] = [];
    for (let compound = subject; compound.left; compound = compound.left) combinators.unshift(compound.combinator);
    const beside = combinators[0] === '+' || combinators[0] === '~';
    const deep = combinators.some((combinator, i) => combinator === ' ' || (combinator === '>' && i > 0));
    const inside = anchor === this.host ? dom.shadowRoot(anchor) : anchor;
    let left = beside && !combinators.includes('~') ? combinators.length : Infinity;
    let top = beside ? nextElementSibling(dom, anchor) : firstElementChild(dom, inside);
    for (; top && left-- > 0; top = nextElementSibling(dom, top)) {
      for (let node = top; node; node = deep ? following(dom, node, top) : NONE) {
        if (dom.isElement(node) && this.chain(subject, node) === MATCHED) return true;
      }
    }
    return false;
  }

  private memo(key: unknown): Map<NodeId, number> {
    this.memos ??= new Map();
    let memo = this.memos.get(key);
    if (memo === undefined) {
      memo = new Map();
      this.memos.set(key, memo);
    }
    return memo;
  }

  private mark(element: NodeId, marks: number): void {
    this.recorder?.mark(element, element === this.subject ? marks : marks | Mark.ForOthers);
  }

  private markPlace(element: NodeId, marks: number): void {
    if (this.recorder === undefined) return;
    const parent = this.dom.parent(element);
    this.recorder.mark(parent, parent === this.dom.parent(this.subject) ? marks : marks | Mark.PlacesForDescendants);
  }
}

function includesCaseless(names: readonly string[], wanted: string): boolean {
  return names.some((name) => name.length === wanted.length && asciiLowerCase(name) === asciiLowerCase(wanted));
}
