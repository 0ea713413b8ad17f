// Running heads and feet: what stands at the same edge of many pages, but for its numbers.
import type { Page, Run } from '../model.js';
import { plainText } from './lines.js';

/** The share of a page's height, at its top and at its bottom. */
const MARGIN = 0.12;
const LEAST_REPEATS = 3;

export interface Parted {
  readonly head: Run[];
  readonly body: Run[];
  readonly foot: Run[];
}

/** The first or last line of a page, if it lies in the margin and apart from the rest. */
function edgeOf({ runs, height }: Page, isTop: boolean): Run[] {
  const depth = ({ y }: Run) => (isTop ? y : height - y);
  const upright = runs.filter(({ turn }) => turn === 0);
  const outermost = upright.reduce((least, run) => Math.min(least, depth(run)), Infinity);
  const line = upright.filter((run) => depth(run) < outermost + run.size / 2);
  const isApart = !upright.some(
    (run) => depth(run) >= outermost + run.size / 2 && depth(run) < outermost + 1.7 * run.size,
  );
  const isNumber = line.length === 1 && /^\d{1,4}$/.test(line[0].text);
  return outermost < (isNumber ? 2 : 1) * MARGIN * height &&
    isApart &&
    !line.some(({ tag }) => tag?.cell || tag?.headingLevel)
    ? line
    : [];
}

export function partMargins(pages: readonly Page[]): Parted[] {
  const shapeOf = (runs: Run[]) =>
    `${Math.round((runs[0]?.y ?? 0) / 3)} ${plainText(runs).replace(/\d+|^[ivxl]+$/g, '0')}`;
  const [heads, feet] = [true, false].map((isTop) => {
    const edges = pages.map((page) => edgeOf(page, isTop));
    const counts = new Map<string, number>();
    for (const edge of edges) counts.set(shapeOf(edge), (counts.get(shapeOf(edge)) ?? 0) + 1);
    const least = Math.max(2, Math.min(LEAST_REPEATS, pages.length));
    return edges.map((edge) => ((counts.get(shapeOf(edge)) as number) >= least ? edge : []));
  });
  return pages.map(({ runs }, at) => {
    const margins = new Set([...heads[at], ...feet[at]]);
    return { head: heads[at], body: runs.filter((run) => !margins.has(run)), foot: feet[at] };
  });
}
