import { shorten } from '../plain-text.js';
import { allNodes, flatText, type SemanticChild, type SemanticNode } from './node.js';
import { linesBelow, Printer } from './print.js';

/** How one tree differs from an earlier one. Focus and boxes do not count. It is plain data. */
export interface TreeDiff {
  /** The roots of what is new. What has moved is both added and removed. */
  added: SemanticChild[];
  removed: SemanticChild[];
  /** Nodes whose own name, state or value differs. */
  changed: { before: SemanticNode; after: SemanticNode }[];
  /** The refs of controls that something has come to cover, and of those that it no longer does. */
  covered: string[];
  uncovered: string[];
  /** An outline of it: `+` added, `-` removed, `~` changed, `=` what they lie in. Empty if nothing differs. */
  text: string;
}

/** What has gone is of little use to a reader, so it is put briefly. */
const REMOVALS_SHOWN = 3;
const LONGEST_REMOVAL = 80;

function firstRef(node: SemanticNode): string | undefined {
  if (node.ref) return node.ref;
  for (const child of node.children) {
    const ref = typeof child === 'string' ? undefined : firstRef(child);
    if (ref) return ref;
  }
  return undefined;
}

function exactKey(child: SemanticChild): string {
  if (typeof child === 'string') return `text ${child}`;
  return child.ref ?? `${child.role} ${child.name} ${firstRef(child) ?? flatText([child])}`;
}

/** The longest run of `pairs` whose second members rise. */
function longestRising(pairs: readonly [number, number][]): [number, number][] {
  const tails: number[] = [];
  const previous: number[] = [];
  for (const [index, [, value]] of pairs.entries()) {
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (pairs[tails[middle]][1] < value) low = middle + 1;
      else high = middle;
    }
    previous[index] = low > 0 ? tails[low - 1] : -1;
    tails[low] = index;
  }
  const run: [number, number][] = [];
  for (let index = tails.at(-1) ?? -1; index >= 0; index = previous[index]) run.push(pairs[index]);
  return run.reverse();
}

function groupByKey(indexes: Iterable<number>, keyOf: (index: number) => string): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const index of indexes) {
    const key = keyOf(index);
    if (key && !groups.get(key)?.push(index)) groups.set(key, [index]);
  }
  return groups;
}

/** Maps the index of each later sibling to that of the earlier one that it is. */
function matchSiblings(before: readonly SemanticChild[], after: readonly SemanticChild[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const alike = groupByKey([...before.keys()].reverse(), (index) => exactKey(before[index]));
  for (const [index, child] of after.entries()) {
    const match = alike.get(exactKey(child))?.pop();
    if (match !== undefined) pairs.set(index, match);
  }
  // A container whose contents have all changed is still itself, if nothing else could be taken for it.
  const kindIn = (list: readonly SemanticChild[]) => (index: number) => {
    const child = list[index];
    return typeof child === 'string' || child.ref ? '' : `${child.role} ${child.name}`;
  };
  const gone = groupByKey([...alike.values()].flat(), kindIn(before));
  const unmatched = [...after.keys()].filter((index) => !pairs.has(index));
  for (const [kind, [index, other]] of groupByKey(unmatched, kindIn(after))) {
    const candidates = gone.get(kind);
    if (other === undefined && candidates?.length === 1) pairs.set(index, candidates[0]);
  }
  return new Map(longestRising([...pairs].sort((a, b) => a[0] - b[0])));
}

class Differ {
  readonly diff: TreeDiff = { added: [], removed: [], changed: [], covered: [], uncovered: [], text: '' };

  constructor(readonly printer: Printer) {}

  siblings(before: readonly SemanticChild[], after: readonly SemanticChild[], indent: string): void {
    const pairs = matchSiblings(before, after);
    const kept = new Set(pairs.values());
    this.remove(
      before.filter((_, index) => !kept.has(index)),
      indent,
    );
    for (const [index, child] of after.entries()) {
      const earlier = before[pairs.get(index) ?? -1] as SemanticChild | undefined;
      if (earlier === undefined) {
        this.diff.added.push(child);
        this.printer.print([child], indent, '+');
      } else if (typeof child !== 'string') this.node(earlier as SemanticNode, child, indent);
    }
  }

  private node(before: SemanticNode, after: SemanticNode, indent: string): void {
    const { printer, diff } = this;
    const isChanged = this.essence(before) !== this.essence(after);
    if (isChanged) diff.changed.push({ before, after });
    if (after.ref && !before.coveredBy !== !after.coveredBy)
      (after.coveredBy ? diff.covered : diff.uncovered).push(after.ref);
    const length = printer.lines.push(`${indent}${isChanged ? '~' : '='} ${printer.describe(after)}`);
    this.siblings(linesBelow(before), linesBelow(after), `${indent}  `);
    if (!isChanged && printer.lines.length === length) printer.lines.pop();
  }

  private essence(node: SemanticNode): string {
    const { focused: _, ...states } = node.states;
    return this.printer.describe({ ...node, states, coveredBy: undefined, box: undefined });
  }

  private remove(gone: readonly SemanticChild[], indent: string): void {
    const { printer } = this;
    for (const child of gone) this.diff.removed.push(child);
    const shown = gone.length > REMOVALS_SHOWN ? gone.slice(0, 1) : gone;
    for (const child of shown) {
      const isBare = typeof child !== 'string' && !child.name && !child.value;
      const brief = isBare ? { ...child, value: flatText(child.children), children: [] } : child;
      const line = typeof brief === 'string' ? printer.describe(brief) : this.essence(brief);
      printer.lines.push(`${indent}- ${shorten(line, LONGEST_REMOVAL)}`);
    }
    if (gone.length > shown.length) printer.lines.push(`${indent}- and ${gone.length - shown.length} more`);
  }
}

export function diffTrees(before: readonly SemanticChild[], after: readonly SemanticChild[], pageUrl = ''): TreeDiff {
  const differ = new Differ(new Printer(pageUrl));
  const { diff, printer } = differ;
  differ.siblings(before, after, '');
  const controls = ({ length }: string[]) => (length === 1 ? '1 control is' : `${length} controls are`);
  if (diff.covered.length > 0) {
    const refs = new Set(diff.covered);
    const covers = new Set(allNodes(after).flatMap(({ ref = '', coveredBy }) => (refs.has(ref) ? coveredBy : [])));
    printer.lines.push(`~ ${controls(diff.covered)} now covered by ${[...covers].join(', ')}`);
  }
  if (diff.uncovered.length > 0) printer.lines.push(`~ ${controls(diff.uncovered)} no longer covered`);
  return { ...diff, text: printer.lines.join('\n') };
}
