// The standard leaves the order open when a comparator contradicts itself or never gives one of the signs, and pages
// rely on V8's. V8 only ever asks whether a later item goes before an earlier one, and so does this. It makes the same
// comparisons as V8 up to 63 items. A longer array is left to the engine, which is twice as quick, if its comparator is sound.
import type { World } from '../bindings/world.js';

type Compare = (later: unknown, earlier: unknown) => number;

/** From this length on, V8 first looks for items that are in order already. */
const SHORTEST_WITH_RUNS = 16;
const SHORTEST_MERGED = 64;
/** Moving items one by one is slow in an interpreter, so merging starts from shorter runs than V8's. */
const MERGED_RUN = 8;

/** Gives where the run that starts at `start` ends, and turns it round if it descends. */
function takeRun(items: unknown[], start: number, compare: Compare): number {
  if (start + 1 === items.length) return items.length;
  const descends = +compare(items[start + 1], items[start]) < 0;
  let end = start + 2;
  while (end < items.length && +compare(items[end], items[end - 1]) < 0 === descends) end++;
  for (let low = start, high = end - 1; descends && low < high; low++, high--) {
    const item = items[low];
    items[low] = items[high];
    items[high] = item;
  }
  return end;
}

function insert(items: unknown[], start: number, sortedUntil: number, end: number, compare: Compare): void {
  for (let next = sortedUntil; next < end; next++) {
    const item = items[next];
    let low = start;
    for (let high = next; low < high; ) {
      const middle = (low + high) >> 1;
      if (+compare(item, items[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let at = next; at > low; at--) items[at] = items[at - 1];
    items[low] = item;
  }
}

function merge(items: unknown[], start: number, middle: number, end: number, compare: Compare): void {
  const earlier = items.slice(start, middle);
  const count = earlier.length;
  let taken = 0;
  let to = start;
  for (let later = middle; taken < count && later < end; )
    items[to++] = +compare(items[later], earlier[taken]) < 0 ? items[later++] : earlier[taken++];
  while (taken < count) items[to++] = earlier[taken++];
}

function sortByRuns(items: unknown[], compare: Compare): void {
  const { length } = items;
  let bounds = [0];
  for (let start = 0; start < length; ) {
    const sortedUntil = takeRun(items, start, compare);
    const end = length < SHORTEST_MERGED ? length : Math.max(sortedUntil, Math.min(start + MERGED_RUN, length));
    insert(items, start, sortedUntil, end, compare);
    bounds.push(end);
    start = end;
  }
  while (bounds.length > 2) {
    for (let i = 2; i < bounds.length; i += 2) merge(items, bounds[i - 2], bounds[i - 1], bounds[i], compare);
    bounds = bounds.filter((bound, i) => i % 2 === 0 || bound === length);
  }
}

/** https://tc39.es/ecma262/#sec-sortindexedproperties */
function sortIndexedProperties(list: unknown[], length: number, compare: Compare, skipsHoles: boolean): unknown[] {
  const items: unknown[] = [];
  let undefineds = 0;
  for (let i = 0; i < length; i++) {
    if (skipsHoles && !(i in list)) continue;
    const item = list[i];
    if (item === undefined) undefineds++;
    else items[items.length] = item;
  }
  if (items.length < SHORTEST_WITH_RUNS) insert(items, 0, 1, items.length, compare);
  else sortByRuns(items, compare);
  while (undefineds-- > 0) items.push(undefined);
  return items;
}

type Sort = (this: unknown[], compare: Compare) => unknown[];

const { toSpliced, findLast } = Array.prototype;

/** A sloppy comparator does not tie an item with itself, or lacks one of the signs. Undefined if it is sloppy. */
function sortNatively(native: Sort, list: unknown[], compare: Compare): unknown[] | undefined {
  try {
    if (list[0] === undefined || compare(list[0], list[0]) !== 0) return undefined;
  } catch {
    // V8 would not have asked.
    return undefined;
  }
  const before: unknown[] = Reflect.apply(toSpliced, list, []);
  const sorted = Reflect.apply(native, list, [compare]);
  const [first, last] = [sorted[0], Reflect.apply(findLast, sorted, [(item: unknown) => item !== undefined])];
  if (compare(first, last) < 0 && compare(last, first) > 0) return sorted;
  if (sorted === list) for (let i = 0; i < before.length; i++) list[i] = before[i];
  return undefined;
}

const toLength = (value: number) => Math.min(Math.max(Math.trunc(value) || 0, 0), Number.MAX_SAFE_INTEGER);

function asksAboutLaterFirst(): boolean {
  let first = 0;
  [1, 2].sort((item) => (first = item));
  return first === 2;
}

export function sortAsV8(world: World): void {
  if (asksAboutLaterFirst()) return;
  const { Array: PageArray, Object: toObject } = world.builtIns;
  const replace = (name: 'sort' | 'toSorted', sort: (list: unknown[], length: number, compare: Compare) => unknown) => {
    const native = PageArray.prototype[name];
    const { method } = {
      method(this: unknown[], compare: Compare) {
        try {
          if (typeof compare !== 'function' || this === undefined || this === null)
            return Reflect.apply(native, this, [compare]);
          if (Array.isArray(this))
            return (
              (this.length >= SHORTEST_MERGED && sortNatively(native, this, compare)) ||
              sort(this, this.length, compare)
            );
          const list = toObject(this) as unknown[];
          return sort(list, toLength(list.length), compare);
        } catch (error) {
          throw world.expose(error);
        }
      },
    };
    world.define(PageArray.prototype, name, world.adopt(method, name, 1));
  };
  replace('sort', (list, length, compare) => {
    const items = sortIndexedProperties(list, length, compare, true);
    for (let i = 0; i < items.length; i++) list[i] = items[i];
    for (let i = items.length; i < length; i++) delete list[i];
    return list;
  });
  replace('toSorted', (list, length, compare) => {
    if (length >= 2 ** 32) throw new RangeError('Invalid array length');
    return Object.setPrototypeOf(sortIndexedProperties(list, length, compare, false), PageArray.prototype);
  });
}
