import { asciiLowerCase } from '@lb/dom';
import { ancestorHashes } from '../cascade/ancestor-filter.js';
import type { Origin } from '../cascade/block.js';
import type { ContainerQuery } from '../conditions/container.js';
import type { ComplexSelector, Compound, SelectorList } from '../selectors/selector.js';
import type { Rule } from '../sheets/rule.js';
import { Features, featureKey } from './features.js';
import { Layer } from './layers.js';
import { Sieve } from './sieve.js';
import type { SkimmedSelector } from './skim.js';
import type { StyleRule } from './style-rule.js';
import { type SubjectKey, subjectKeys } from './subject-keys.js';

export interface Scope {
  /** Null for the parent of the sheet's owner. */
  readonly roots: SelectorList | null;
  readonly limits: SelectorList;
  readonly outer: Scope | null;
}

/** What the at-rules round a style rule add to it. */
export interface RuleContext {
  /** The index that it was added to. Copies of that share its entries. */
  readonly home: RuleIndex;
  readonly layer: Layer;
  readonly containers: readonly ContainerQuery[];
  readonly scope: Scope | null;
  /** The ordinal of its sheet. */
  readonly sheet: number;
  /** Where its sheet, or the one that imports that, stands in the order of the cascade. */
  readonly place: number;
}

/** One selector of one rule. */
export interface Entry {
  readonly rule: StyleRule;
  readonly position: number;
  readonly order: number;
  readonly context: RuleContext;
  /** Undefined until it is parsed, and null if it is invalid. */
  selector: ComplexSelector | null | undefined;
  hashes: readonly number[];
  /** Some element has had its subject's key. */
  tried: boolean;
}

/** The entries for elements, or for one pseudo-element, by what their subject must have. */
export class Buckets {
  readonly id = new Map<string, Entry[]>();
  readonly class = new Map<string, Entry[]>();
  readonly tag = new Map<string, Entry[]>();
  readonly attribute = new Map<string, Entry[]>();
  readonly universal: Entry[] = [];
  readonly host: Entry[] = [];
  readonly slotted: Entry[] = [];
  readonly part: Entry[] = [];

  copyFrom(other: Buckets): void {
    for (const kind of ['id', 'class', 'tag', 'attribute'] as const)
      for (const [key, entries] of other[kind]) this[kind].set(key, entries.slice());
    for (const list of ['universal', 'host', 'slotted', 'part'] as const)
      for (const entry of other[list]) this[list].push(entry);
  }
}

const NO_HASHES: readonly number[] = [];

function mayBeHost({ others }: Compound): boolean {
  return others.some(
    (simple) =>
      simple.kind.startsWith('host') || (simple.kind === 'is' && simple.list.some(({ subject }) => mayBeHost(subject))),
  );
}

/** The rules of a list of sheets, hashed for matching. It holds nothing of any one page, so pages share it. */
export class RuleIndex {
  readonly features = new Features();
  readonly elements = new Buckets();
  /** By pseudo-element. `before+content` holds those for `before` that may set its content. */
  readonly pseudoElements = new Map<string, Buckets>();
  readonly keyframes = new Map<string, Rule>();
  /** The declarations of the `@page` rules that are for all pages. */
  readonly pages: string[] = [];
  readonly fontFaces: { readonly declarations: string; readonly sheet: number }[] = [];
  readonly positionTries = new Map<string, Rule>();
  readonly registrations: Rule[] = [];
  hasSizeQueries = false;
  hasStyleQueries = false;
  size = 0;
  private addedKeys: Set<string> | null = null;
  private readonly deferred: Entry[] = [];
  private readonly sieves = new Map<readonly Entry[], Sieve>();

  constructor(
    readonly origin: Origin,
    private readonly quirks: boolean,
    /** The shared index that it is a copy of. */
    private readonly original?: RuleIndex,
    readonly unlayered = new Layer(origin),
  ) {}

  /** An index that one tree may add to. */
  ownCopy(): RuleIndex {
    if (this.original) return this;
    const copy = new RuleIndex(this.origin, this.quirks, this, this.unlayered);
    copy.elements.copyFrom(this.elements);
    for (const [name, buckets] of this.pseudoElements) copy.bucketsFor(name).copyFrom(buckets);
    const { pages, fontFaces, positionTries, registrations, hasSizeQueries, hasStyleQueries, size } = this;
    const keyframes = new Map(this.keyframes);
    const rest = { keyframes, pages, fontFaces, positionTries, registrations, hasSizeQueries, hasStyleQueries, size };
    return Object.assign(copy, rest);
  }

  /** An element that matches a rule which `add` adds has one of the keys that this gives. Null if any element may. */
  keysAddedBy(add: () => void): Set<string> | null {
    this.addedKeys = new Set();
    add();
    const keys = this.addedKeys;
    this.addedKeys = null;
    this.sieves.clear();
    return keys;
  }

  add(rule: StyleRule, context: RuleContext): void {
    const order = this.size++;
    for (let position = 0; position < rule.skimmed.length; position++) {
      const skimmed = rule.skimmed[position];
      const entry: Entry = {
        rule,
        position,
        order,
        context,
        selector: undefined,
        hashes: skimmed?.hashes ?? NO_HASHES,
        tried: false,
      };
      const selector = skimmed ? null : this.prepare(entry);
      const pseudoElement = (skimmed ?? selector)?.pseudoElement;
      if (pseudoElement === undefined) return;
      this.file(entry, this.bucketsFor(pseudoElement), skimmed ?? (selector as ComplexSelector));
      if (rule.maySetContent && (pseudoElement === 'before' || pseudoElement === 'after')) {
        this.file(entry, this.bucketsFor(`${pseudoElement}+content`), skimmed ?? (selector as ComplexSelector));
      }
    }
  }

  /** The filter turned the entry away before it was parsed, but a change to an ancestor may make it match. */
  defer(entry: Entry): void {
    entry.tried = true;
    entry.context.home.deferred.push(entry);
  }

  /** For one of its buckets, once all rules have been added. */
  sieveOf(entries: readonly Entry[]): Sieve {
    let sieve = this.sieves.get(entries);
    if (!sieve) {
      for (const entry of entries) {
        if (entry.hashes.length === 0 && entry.selector === undefined) this.prepare(entry);
        else if (!entry.tried) this.defer(entry);
      }
      sieve = new Sieve(entries);
      this.sieves.set(entries, sieve);
    }
    return sieve;
  }

  currentFeatures(): Features[] {
    for (const entry of this.deferred.splice(0)) if (entry.selector === undefined) this.prepare(entry);
    this.features.catchUp();
    return [this.features, ...(this.original?.currentFeatures() ?? [])];
  }

  prepare(entry: Entry): ComplexSelector | null {
    const selector = entry.rule.selectors?.[entry.position] ?? null;
    entry.selector = selector;
    if (!selector) return null;
    const stylesBelow = selector.slotted !== null || selector.part !== null;
    if (!stylesBelow) entry.hashes = ancestorHashes(selector.subject);
    if (stylesBelow || selector.subject.left || selector.subject.others.length > 0)
      entry.context.home.features.add(selector.subject, stylesBelow);
    return selector;
  }

  private bucketsFor(pseudoElement: string): Buckets {
    if (pseudoElement === '') return this.elements;
    const buckets = this.pseudoElements.get(pseudoElement) ?? new Buckets();
    this.pseudoElements.set(pseudoElement, buckets);
    return buckets;
  }

  private file(entry: Entry, buckets: Buckets, selector: SkimmedSelector | ComplexSelector): void {
    if ('key' in selector) {
      if (selector.key) this.fileUnder(selector.key, entry, buckets);
      else this.fileForAll(entry, buckets.universal);
    } else if (selector.slotted) this.fileForAll(entry, buckets.slotted);
    else if (selector.part) this.fileForAll(entry, buckets.part);
    else {
      if (mayBeHost(selector.subject)) buckets.host.push(entry);
      if (selector.subject.others.some(({ kind }) => kind.startsWith('host'))) return;
      const keys = subjectKeys(selector.subject);
      if (!keys) this.fileForAll(entry, buckets.universal);
      else for (const key of keys) this.fileUnder(key, entry, buckets);
    }
  }

  private fileForAll(entry: Entry, entries: Entry[]): void {
    entries.push(entry);
    this.addedKeys = null;
  }

  private fileUnder({ kind, name }: SubjectKey, entry: Entry, buckets: Buckets): void {
    this.addedKeys?.add(featureKey(kind, name));
    const key = this.quirks ? asciiLowerCase(name) : name;
    const entries = buckets[kind].get(key);
    if (entries === undefined) buckets[kind].set(key, [entry]);
    else if (entries[entries.length - 1] !== entry) entries.push(entry);
  }
}
