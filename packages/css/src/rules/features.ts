import { asciiLowerCase, type Dom, type NodeId } from '@lb/dom';
import type { Compound } from '../selectors/selector.js';
import { boundedCache } from '../syntax/bounded-cache.js';
import { type SubjectKey, subjectKeys } from './subject-keys.js';

/** Who else may match differently when an element gains or loses a class, an id or an attribute. */
export interface Reach {
  /** The keys of the descendants concerned, or all of them. */
  descendants: Set<string> | 'all' | null;
  siblings: boolean;
  /** It is tested inside `:has()`. */
  anchors: boolean;
}

type Relation = 'self' | 'descendants' | 'siblings' | 'anchors';

const PREFIXES = { id: '#', class: '.', tag: '', attribute: '[' };

export function featureKey(kind: SubjectKey['kind'], name: string): string {
  return PREFIXES[kind] + asciiLowerCase(name);
}

/** A key that is made anew must be hashed anew, for each element of a subtree. */
const [classKey, attributeKey] = (['class', 'attribute'] as const).map((kind) =>
  boundedCache(4000, (name) => featureKey(kind, name)),
);

export function hasAnyKey(dom: Dom, element: NodeId, keys: ReadonlySet<string>): boolean {
  if (keys.has(dom.tag(element) || featureKey('tag', dom.localName(element)))) return true;
  for (const name of dom.classes(element)) if (keys.has(classKey(name))) return true;
  for (const { name, value } of dom.attributes(element))
    if (keys.has(attributeKey(name.local)) || (name.plain === 'id' && keys.has(featureKey('id', value)))) return true;
  return false;
}

/**
 * Selectors join when they are first tried on an element. Until then no element has their subject's key, so no change
 * to another element can make them match.
 */
export class Features {
  /** The longest run of `+` combinators, or more. */
  adjacentReach = 1;
  /** Some `:has()` looks at later siblings. */
  hasLooksSideways = false;
  private readonly reaches = new Map<string, Reach>();
  /** Most pages never change a class after they are styled, so the work waits. */
  private waiting: (readonly [Compound, boolean])[] = [];

  /** With `::slotted()` or `::part()`, the element that is styled lies below the subject. */
  add(subject: Compound, stylesBelow: boolean): void {
    this.waiting.push([subject, stylesBelow]);
  }

  catchUp(): void {
    for (const [subject, stylesBelow] of this.waiting) {
      const keys = stylesBelow ? null : subjectKeys(subject);
      this.visit(
        subject,
        stylesBelow ? 'descendants' : 'self',
        keys?.map(({ kind, name }) => featureKey(kind, name)),
        0,
      );
    }
    this.waiting = [];
  }

  reachOf(key: string): Reach | undefined {
    return this.reaches.get(key);
  }

  private visit(
    compound: Compound,
    relation: Relation,
    subjects: readonly string[] | undefined,
    adjacent: number,
  ): void {
    const note = (kind: SubjectKey['kind'], name: string) => this.note(featureKey(kind, name), relation, subjects);
    const within = (other: Relation) => (relation === 'anchors' ? relation : other);
    if (compound.id) note('id', compound.id);
    for (const name of compound.classes) note('class', name);
    for (const simple of compound.others) {
      if (simple.kind === 'id') note('id', simple.name);
      else if (simple.kind === 'attribute') note('attribute', simple.name);
      else if (simple.kind === 'pseudo-class') {
        for (const name of simple.pseudoClass.dependsOn === 'link' ? ['href'] : []) note('attribute', name);
      } else if (simple.kind === 'nth') {
        for (const { subject } of simple.of ?? []) this.visit(subject, within('siblings'), subjects, adjacent);
      } else if ('list' in simple) {
        for (const { subject } of simple.list)
          this.visit(subject, simple.kind === 'has' ? 'anchors' : relation, subjects, adjacent);
      } else if ('argument' in simple && simple.argument) {
        this.visit(simple.argument, simple.kind === 'host' ? relation : 'descendants', subjects, 0);
      }
    }
    if (!compound.left) return;
    const beside = compound.combinator === '+' || compound.combinator === '~';
    this.adjacentReach = Math.max(this.adjacentReach, adjacent + 1);
    this.hasLooksSideways ||= beside && relation === 'anchors';
    this.visit(compound.left, within(beside ? 'siblings' : 'descendants'), subjects, beside ? adjacent + 1 : 0);
  }

  private note(key: string, relation: Relation, subjects: readonly string[] | undefined): void {
    if (relation === 'self') return;
    const reach = this.reaches.get(key) ?? { descendants: null, siblings: false, anchors: false };
    this.reaches.set(key, reach);
    if (relation !== 'descendants') reach[relation] = true;
    else if (!subjects) reach.descendants = 'all';
    else if (reach.descendants !== 'all') {
      reach.descendants ??= new Set();
      for (const subject of subjects) reach.descendants.add(subject);
    }
  }
}
