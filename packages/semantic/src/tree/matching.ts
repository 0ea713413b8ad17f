// Which children of a later tree are those of an earlier one.
import { flatText, type SemanticChild, type SemanticNode } from './node.js';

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
export function matchSiblings(before: readonly SemanticChild[], after: readonly SemanticChild[]): Map<number, number> {
  const pairs = new Map<number, number>();
  const alike = groupByKey([...before.keys()].reverse(), (index) => exactKey(before[index]));
  for (const [index, child] of after.entries()) {
    const match = alike.get(exactKey(child))?.pop();
    if (match !== undefined) pairs.set(index, match);
  }
  // A container whose contents have changed is still itself, if it has its element or nothing else could be taken for it.
  for (const keyOf of [
    (node: SemanticNode) => `${node.role} ${node.element}`,
    (node: SemanticNode) => `${node.role} ${node.name}`,
  ]) {
    const kindIn = (list: readonly SemanticChild[]) => (index: number) => {
      const child = list[index];
      return typeof child === 'string' || child.ref ? '' : keyOf(child);
    };
    const taken = new Set(pairs.values());
    const gone = groupByKey(
      [...before.keys()].filter((index) => !taken.has(index)),
      kindIn(before),
    );
    const unmatched = [...after.keys()].filter((index) => !pairs.has(index));
    for (const [kind, [index, other]] of groupByKey(unmatched, kindIn(after))) {
      const candidates = gone.get(kind);
      if (other === undefined && candidates?.length === 1) pairs.set(index, candidates[0]);
    }
  }
  return new Map(longestRising([...pairs].sort((a, b) => a[0] - b[0])));
}
