import { asciiLowerCase } from '@lb/dom';
import type { Entry } from './rule-index.js';

/** The entries of a bucket that is too long to go through for each element, by a second thing that each needs. */
export class Sieve {
  /** By the hash of something that an ancestor must have. `visit` says for which element it was last tried. */
  readonly byAncestor = new Map<number, { readonly entries: Entry[]; visit: number }>();
  /** By the name of an attribute, and then the value that it must have, both in lower case. */
  readonly byValue = new Map<string, Map<string, Entry[]>>();
  readonly rest: Entry[] = [];
  visits = 0;

  constructor(entries: readonly Entry[]) {
    const counts = new Map<number, number>();
    for (const { hashes } of entries) for (const hash of hashes) counts.set(hash, (counts.get(hash) ?? 0) + 1);
    const rarer = (a: number, b: number) => ((counts.get(a) as number) <= (counts.get(b) as number) ? a : b);
    for (const entry of entries) {
      const test = entry.selector?.subject.others.find((each) => each.kind === 'attribute' && each.operator === '=');
      if (test?.kind === 'attribute') {
        const byValue = this.byValue.get(test.lowerName) ?? new Map<string, Entry[]>();
        this.byValue.set(test.lowerName, byValue);
        const value = asciiLowerCase(test.value);
        if (!byValue.get(value)?.push(entry)) byValue.set(value, [entry]);
      } else if (entry.hashes.length > 0) {
        const hash = entry.hashes.reduce(rarer);
        if (!this.byAncestor.get(hash)?.entries.push(entry)) this.byAncestor.set(hash, { entries: [entry], visit: 0 });
      } else this.rest.push(entry);
    }
  }
}
