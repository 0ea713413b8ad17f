/** A flex item along the main axis. Sizes are of the border box. */
export interface Flexible {
  readonly base: number;
  min: number;
  readonly max: number;
  readonly margins: number;
  /** Border and padding, which do not weigh in shrinking. */
  readonly edges: number;
  readonly grow: number;
  readonly shrink: number;
  /** The solver's answer. */
  size: number;
}

/** Breaks items into lines and gives each its `size`. `room` is finite. */
export type FlexSolver = <T extends Flexible>(
  items: readonly T[],
  room: number,
  gap: number,
  wraps: boolean,
) => (readonly T[])[];

export const hypotheticalSize = ({ base, min, max }: Flexible) => Math.max(min, Math.min(base, max));

/** https://drafts.csswg.org/css-flexbox/#resolve-flexible-lengths */
function resolveFlexibleLengths(line: readonly Flexible[], room: number): void {
  let free = room;
  for (const item of line) {
    item.size = hypotheticalSize(item);
    free -= item.size + item.margins;
  }
  const growing = free > 0;
  const factorOf = (item: Flexible) => (growing ? item.grow : item.shrink);
  const weightOf = (item: Flexible) => (growing ? item.grow : item.shrink * (item.base - item.edges));
  let flexing = line.filter(
    (item) => factorOf(item) > 0 && (growing ? item.base <= item.size : item.base >= item.size),
  );
  for (const item of flexing) free += item.size - item.base;
  const initialFree = free;
  while (flexing.length > 0) {
    let factors = 0;
    let weights = 0;
    for (const item of flexing) {
      factors += factorOf(item);
      weights += weightOf(item);
    }
    const shared = factors < 1 && Math.abs(initialFree * factors) < Math.abs(free) ? initialFree * factors : free;
    const target = (item: Flexible) =>
      item.base + (weights > 0 && shared > 0 === growing ? (shared * weightOf(item)) / weights : 0);
    let violation = 0;
    for (const item of flexing) {
      item.size = Math.max(item.min, Math.min(target(item), item.max));
      violation += item.size - target(item);
    }
    if (!(Math.abs(violation) > 1e-6)) return;
    flexing = flexing.filter((item) => {
      const freezes = violation > 0 ? item.size > target(item) : item.size < target(item);
      if (freezes) free -= item.size - item.base;
      return !freezes;
    });
  }
}

/** https://drafts.csswg.org/css-flexbox/#main-sizing */
export const nativeFlexSolver: FlexSolver = (items, room, gap, wraps) => {
  const lines = [];
  let start = 0;
  for (let i = 0, used = 0; wraps && i < items.length; i++) {
    const outer = hypotheticalSize(items[i]) + items[i].margins;
    if (i > start && used + outer > room + 0.001) {
      lines.push(items.slice(start, i));
      start = i;
      used = 0;
    }
    used += outer + gap;
  }
  lines.push(start === 0 ? items : items.slice(start));
  for (const line of lines) resolveFlexibleLengths(line, room - gap * (line.length - 1));
  return lines;
};
