// Apps that write their styles in scripts add a rule or a small sheet for each component that they show. Indexing all
// rules anew and matching all elements again would make each addition cost as much as the first load.
import type { SheetOrigin } from '../sheets/document-sheets.js';
import type { Rule } from '../sheets/rule.js';
import { parseTokens } from '../syntax/tokens.js';
import type { Viewport } from '../values/units.js';
import { type ActiveSheet, IndexBuilder } from './build-index.js';
import type { RuleIndex } from './rule-index.js';

/** What an index has taken from one sheet. */
export interface IndexedSheet extends Pick<ActiveSheet, 'key' | 'stem' | 'ordinal'> {
  readonly count: number;
  /** Sheets that come later have higher ones. */
  readonly place: number;
}

export interface Indexed {
  readonly index: RuleIndex;
  readonly sheets: readonly IndexedSheet[];
  /** By ordinal. */
  readonly origins: readonly SheetOrigin[];
}

/** What added rules may change. */
export interface Additions {
  /** An element that matches one has one of these keys. Null if any element may. */
  readonly keys: ReadonlySet<string> | null;
  readonly hasKeyframes: boolean;
}

/** More rules than both of these are indexed with the rest, so that the next page can share the result. */
const [FEW_RULES, SMALL_SHARE] = [200, 1 / 4];
/** Their meaning depends on what comes before or after them. */
const ORDERED = new Set(['@import', '@namespace', '@layer', '@font-face', '@page', '@property', '@position-try']);

export const asIndexed = ({ key, stem, ordinal, rules }: ActiveSheet, place: number): IndexedSheet => ({
  key,
  stem,
  ordinal,
  place,
  count: rules.length,
});

const withNested = (rule: Rule): Rule[] => [rule, ...(rule.rules ?? []).flatMap(withNested)];

/** For each sheet, what it was before if it is not new. Undefined unless the old rules are all there, in their order. */
function pairUp(old: Indexed, active: readonly ActiveSheet[], origins: readonly SheetOrigin[]) {
  const filled = old.sheets.filter(({ count }) => count > 0);
  let next = 0;
  const pairs = active.map((sheet) => {
    const was = filled[next];
    const [before, now] = [was && old.origins[was.ordinal], origins[sheet.ordinal]];
    const isSame = before?.owner === now.owner && before.url === now.url && was.stem === sheet.stem;
    // A sheet's key also stands for what it imports.
    return isSame && (was.key === sheet.key || !sheet.key.includes('(')) ? filled[next++] : undefined;
  });
  return next === filled.length ? pairs : undefined;
}

/** Gives new sheets places between those of their neighbours. Undefined if numbers have no more room there. */
function placesOf(pairs: readonly (IndexedSheet | undefined)[]): number[] | undefined {
  const places: number[] = [];
  let [below, at] = [(pairs.find(Boolean)?.place ?? 0) - 1, 0];
  while (at < pairs.length) {
    let end = at;
    while (end < pairs.length && !pairs[end]) end++;
    const above = pairs[end]?.place ?? below + end - at + 1;
    const step = (above - below) / (end - at + 1);
    if (step < 1e-9) return undefined;
    for (let each = 1; each <= end - at; each++) places.push(below + each * step);
    if (end < pairs.length) places.push(above);
    [below, at] = [above, end + 1];
  }
  return places;
}

/** The index with the rules that have been added since, if sheets have done nothing but grow. */
export function grow(
  old: Indexed,
  active: readonly ActiveSheet[],
  origins: readonly SheetOrigin[],
  viewport: Viewport,
): (Indexed & { additions?: Additions }) | undefined {
  const pairs = pairUp(old, active, origins);
  const places = pairs && placesOf(pairs);
  if (!pairs || !places) return undefined;
  const added = active.map(({ rules }, at) => rules.slice(pairs[at]?.count ?? 0));
  const count = added.reduce((sum, rules) => sum + rules.length, 0);
  if (count === 0) return old;
  const hasNamespaces = (at: number) => active[at].rules.some(({ kind }) => kind === '@namespace');
  if (count > Math.max(FEW_RULES, SMALL_SHARE * old.index.size)) return undefined;
  const all = added.flat().flatMap(withNested);
  const keyframes = all.filter(({ kind }) => kind.endsWith('keyframes'));
  if (
    all.some(({ kind }) => ORDERED.has(kind)) ||
    keyframes.some(({ prelude }) => old.index.keyframes.has(parseTokens(prelude)[0]?.value)) ||
    added.some((rules, at) => rules.length > 0 && hasNamespaces(at))
  )
    return undefined;

  const index = old.index.ownCopy();
  const allOrigins = [...old.origins];
  const builder = new IndexBuilder(index, viewport);
  const sheets: IndexedSheet[] = [];
  const keys = index.keysAddedBy(() => {
    for (const [at, sheet] of active.entries()) {
      if (sheet.rules.length === 0) continue;
      const ordinal = pairs[at]?.ordinal ?? allOrigins.push(origins[sheet.ordinal]) - 1;
      builder.addSheet({ ...sheet, ordinal, rules: added[at] }, index.unlayered, places[at]);
      sheets.push(asIndexed({ ...sheet, ordinal }, places[at]));
    }
  });
  return { index, sheets, origins: allOrigins, additions: { keys, hasKeyframes: keyframes.length > 0 } };
}
