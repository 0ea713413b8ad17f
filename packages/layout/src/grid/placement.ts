import { type Box, childBoxes } from '../boxes/box.js';
import { type Axis, extentOf, type Template } from './template.js';

/** Its tracks by axis, counted from the first implicit one. */
export interface GridItem {
  readonly box: Box;
  readonly start: [number, number];
  readonly span: [number, number];
}

export interface Placed {
  readonly items: readonly GridItem[];
  /** By axis: how many implicit tracks come before the explicit grid, and how many tracks there are in all. */
  readonly before: readonly number[];
  readonly counts: readonly number[];
}

/** Once a grid has this many tracks, further items span one each, so that huge spans cannot add up. */
const SPANNED_TRACKS = 20_000;
const AXES = [0, 1] as const;

/** https://drafts.csswg.org/css-grid/#auto-placement-algo. A subgrid is `closed` along an axis: it gains no tracks. */
export function placeItems(container: Box, templates: readonly Template[], closed: readonly boolean[]): Placed {
  const before = [0, 0];
  const items: GridItem[] = [];
  for (const box of childBoxes(container)) {
    if (box.traits.outOfFlow) continue;
    const item: GridItem = { box, start: [Number.NaN, Number.NaN], span: [1, 1] };
    for (const axis of AXES) {
      const { start = Number.NaN, span } = extentOf(templates[axis], box.style, axis);
      const { count } = templates[axis];
      item.start[axis] = closed[axis] ? Math.max(0, Math.min(start, count - 1)) : start;
      item.span[axis] = closed[axis] ? Math.max(1, Math.min(span, count - (item.start[axis] || 0))) : span;
      if (item.start[axis] < -before[axis]) before[axis] = -item.start[axis];
    }
    items.push(item);
  }
  const counts = AXES.map((axis) => templates[axis].count + before[axis]);
  const { column, dense } = container.style.gridAutoFlow;
  // Items fill one line of the `minor` axis after another.
  const [minor, major]: [Axis, Axis] = column ? [1, 0] : [0, 1];
  /** For each track of the major axis, the stretches that are taken, as pairs. */
  const taken: number[][] = [];

  /** The end of something that is in the way at a place; -1 if nothing is. */
  const obstacle = (item: GridItem, line: number, at: number): number => {
    for (let track = line; track < line + item.span[major] && track < taken.length; track++) {
      const stretches = taken[track] ?? [];
      for (let i = 0; i < stretches.length; i += 2)
        if (stretches[i] < at + item.span[minor] && stretches[i + 1] > at) return stretches[i + 1];
    }
    return -1;
  };
  const firstFree = (item: GridItem, line: number, from: number): number => {
    let at = from;
    for (let next = at; next >= 0; next = obstacle(item, line, at)) at = next;
    return at;
  };
  const put = (item: GridItem, line: number, at: number) => {
    item.start[major] = closed[major] ? Math.min(line, counts[major] - item.span[major]) : line;
    item.start[minor] = closed[minor] ? Math.min(at, counts[minor] - item.span[minor]) : at;
    for (const axis of AXES) counts[axis] = Math.max(counts[axis], item.start[axis] + item.span[axis]);
    for (let track = line; track < line + item.span[major]; track++) {
      taken[track] ??= [];
      const stretches = taken[track];
      if (stretches.at(-1) === at) stretches[stretches.length - 1] += item.span[minor];
      else stretches.push(at, at + item.span[minor]);
    }
  };

  const isSet = (item: GridItem, axis: Axis) => !Number.isNaN(item.start[axis]);
  for (const item of items) {
    for (const axis of AXES) item.start[axis] += before[axis];
    counts[minor] = Math.max(counts[minor], (item.start[minor] || 0) + item.span[minor]);
    if (isSet(item, major) && isSet(item, minor)) put(item, item.start[major], item.start[minor]);
  }
  const cursors = new Map<number, number>();
  for (const item of items) {
    if (!isSet(item, major) || isSet(item, minor)) continue;
    const line = item.start[major];
    put(item, line, firstFree(item, line, dense ? 0 : (cursors.get(line) ?? 0)));
    cursors.set(line, item.start[minor] + item.span[minor]);
  }
  let [line, at, firstOpenLine] = [0, 0, 0];
  for (const item of items) {
    if (isSet(item, major)) continue;
    if (counts[major] > SPANNED_TRACKS) item.span[major] = 1;
    while (dense && taken[firstOpenLine]?.[0] === 0 && taken[firstOpenLine][1] >= counts[minor]) firstOpenLine++;
    if (dense) [line, at] = [firstOpenLine, 0];
    if (isSet(item, minor)) {
      if (item.start[minor] < at) line++;
      at = item.start[minor];
      while (obstacle(item, line, at) >= 0) line++;
    } else {
      for (at = firstFree(item, line, at); at + item.span[minor] > counts[minor]; ) at = firstFree(item, ++line, 0);
    }
    put(item, line, at);
    at += item.span[minor];
  }
  return { items, before, counts };
}
