import { Containment } from '@lb/css';
import { alignmentShare } from '../block/alignment.js';
import { layOutColumns } from '../block/columns.js';
import type { FloatView } from '../block/floats.js';
import { layOutFlow } from '../block/flow.js';
import { NO_STRUT } from '../block/strut.js';
import { type Box, Flag } from '../boxes/box.js';
import { layOutFlex } from '../flex/flex.js';
import { layOutGrid } from '../grid/grid.js';
import { layOutReplaced } from '../replaced/natural.js';
import { layOutTable } from '../table/table.js';
import { layOutTurned } from '../writing/turning.js';
import { type Edges, edgesOf } from './edges.js';
import { clamp, heightFrom, heightFromRatio, maxHeightOf, minHeightOf, ratioOf } from './sizes.js';

/** What a box's content is laid out in. All measures are of the content box, and NaN is indefinite. */
export interface Space {
  readonly width: number;
  readonly height: number;
  readonly minHeight: number;
  readonly maxHeight: number;
  /** What the children's percentage heights refer to. */
  readonly basis: number;
}

/** The outcome of a layout that a later one has overwritten. */
export interface Measure {
  readonly space: Space;
  readonly contentHeight: number;
  readonly baseline: number;
}

/** What the parent decides for a box. Sizes are of the border box. */
export interface Request {
  readonly width: number;
  /** The size of the containing block. */
  readonly basisWidth: number;
  readonly basisHeight: number;
  /** Replaces the box's own height and limits. `content` only sets them aside. */
  readonly height: number | 'own' | 'content';
  /** Whether an imposed height is one that percentages may refer to. */
  readonly definite: boolean;
}

export function request(
  width: number,
  basisWidth: number,
  basisHeight: number,
  height: Request['height'] = 'own',
  definite = true,
): Request {
  return { width, basisWidth, basisHeight, height, definite };
}

const same = (a: number, b: number) => a === b || (Number.isNaN(a) && Number.isNaN(b));

function sameSpace(a: Space, b: Space): boolean {
  return (
    a.width === b.width &&
    same(a.height, b.height) &&
    same(a.basis, b.basis) &&
    a.minHeight === b.minHeight &&
    a.maxHeight === b.maxHeight
  );
}

function spaceFor(box: Box, edges: Edges, { width: outer, basisHeight, height: imposed, definite }: Request): Space {
  const width = Math.max(0, outer - edges.horizontal);
  if (imposed !== 'own') {
    const height = imposed === 'content' ? Number.NaN : Math.max(0, imposed - edges.vertical);
    return { width, height, minHeight: 0, maxHeight: Infinity, basis: definite ? height : Number.NaN };
  }
  const { style, environment } = box;
  let minHeight = minHeightOf(box, edges, basisHeight) - edges.vertical;
  const maxHeight = Math.max(minHeight, maxHeightOf(box, edges, basisHeight) - edges.vertical);
  let height = heightFrom(box, style.height, edges, basisHeight) - edges.vertical;
  let basis = Number.NaN;
  if (!Number.isNaN(height)) basis = height = clamp(height, minHeight, maxHeight);
  else if (ratioOf(box) > 0) {
    basis = clamp(heightFromRatio(box, outer, edges) - edges.vertical, minHeight, maxHeight);
    // Content that is taller than the ratio allows makes the box grow, but a single flex line just takes the height.
    const isOneLine = box.kind === 'flex' && style.flexWrap === 'nowrap' && style.flexDirection.startsWith('row');
    if (isOneLine || box.kind === 'replaced' || style.minHeight !== 'auto' || box.isScrollContainer) height = basis;
    else minHeight = basis;
  } else if (environment.quirks && box.kind === 'flow' && !box.traits.outOfFlow && !Number.isNaN(basisHeight)) {
    // https://quirks.spec.whatwg.org/#the-percentage-height-calculation-quirk
    basis = box.is(Flag.FillsViewport) ? Math.max(0, basisHeight - edges.marginsDown - edges.vertical) : basisHeight;
    if (box.is(Flag.FillsViewport)) minHeight = clamp(basis, minHeight, maxHeight);
  } else if (box.is(Flag.Anonymous)) basis = basisHeight;
  return { width, height, minHeight, maxHeight, basis };
}

function innerHeight(box: Box, { height, minHeight, maxHeight }: Space, contentHeight: number): number {
  if (box.kind === 'table') return contentHeight;
  if (!Number.isNaN(height)) return height;
  if (box.is(Flag.ListBox)) return clamp(box.details.natural?.height ?? 0, minHeight, maxHeight);
  const contained = box.traits.containment & Containment.Size;
  return clamp(contained ? box.style.containIntrinsicHeight : contentHeight, minHeight, maxHeight);
}

/** Whether the last layout of the content holds in a new space. */
function holdsIn(box: Box, space: Space): boolean {
  const old = box.space;
  if (old === null || old.width !== space.width) return false;
  if (sameSpace(old, space)) return true;
  if (box.is(Flag.HeightSensitive)) return false;
  if (box.kind === 'flow') return box.is(Flag.Independent);
  return space.height === innerHeight(box, old, box.contentHeight);
}

export function layOutContent(box: Box, space: Space, floats: FloatView | null): number {
  switch (box.kind) {
    case 'flex':
      return layOutFlex(box, space);
    case 'grid':
      return layOutGrid(box, space);
    case 'table':
      return layOutTable(box, space);
    case 'replaced':
      return layOutReplaced(box, space);
    default:
      return box.is(Flag.Columns) ? layOutColumns(box, space) : layOutFlow(box, space, floats);
  }
}

/** Gives a box its size and lays out what is in it. `floats` is for a block that shares its parent's formatting context. */
export function layOut(box: Box, given: Request, floats: FloatView | null = null): void {
  const edges = edgesOf(box, given.basisWidth);
  const space = spaceFor(box, edges, given);
  const movedInside = edges.top !== box.edges.top || edges.left !== box.edges.left || edges.bottom !== box.edges.bottom;
  const amongFloats = floats?.space.reachesBelow(floats.y) === true;
  box.edges = edges;
  box.width = space.width + edges.horizontal;
  const spillsFloats = floats !== null && box.is(Flag.HoldsFloats) && floats.y + box.height > floats.limit;
  const fresh = movedInside || amongFloats || spillsFloats || box.is(Flag.Entangled) || !holdsIn(box, space);
  if (fresh) {
    box.environment.work.laidOut++;
    box.flags &= ~Flag.HeightSensitive;
    box.baseline = box.lastBaseline = Number.NaN;
    box.trail = NO_STRUT;
    box.overflow = undefined;
    box.contentHeight = box.is(Flag.Turned) ? layOutTurned(box, space) : layOutContent(box, space, floats);
    box.space = space;
    if (box.traits.containment & Containment.Layout) box.baseline = box.lastBaseline = Number.NaN;
  }
  const inner = innerHeight(box, space, box.contentHeight);
  box.height = inner + edges.vertical;
  if (fresh && floats) {
    box.set(Flag.Entangled, amongFloats || floats.space.reachesBelow(floats.y + box.height));
    box.set(Flag.HoldsFloats, box.is(Flag.HoldsFloats) || floats.space.reachesBelow(floats.y));
  }
  if (box.kind !== 'flow') return;
  const share =
    box.style.alignContent === 'normal' ? Number(box.is(Flag.Button)) / 2 : alignmentShare(box.style.alignContent);
  box.shift = share === 0 ? 0 : Math.max(0, inner - box.contentHeight) * share;
}

/**
 * The height and first baseline that `layOut` would give, though the box may be left as it was. Flex, grid and table
 * layout measure each child and then lay it out with another height; keeping both results keeps nesting from
 * doubling the work at each level.
 */
export function measure(box: Box, given: Request): { height: number; baseline: number } {
  const known = box.measure;
  if (known) {
    const edges = edgesOf(box, given.basisWidth);
    const space = spaceFor(box, edges, given);
    if (edges.top === box.edges.top && sameSpace(known.space, space)) {
      return { height: innerHeight(box, space, known.contentHeight) + edges.vertical, baseline: known.baseline };
    }
  }
  layOut(box, given);
  const baseline = box.baseline + box.shift;
  if (box.kind !== 'flow' || box.is(Flag.HeightSensitive)) {
    const space = spaceFor(box, box.edges, given);
    box.measure = {
      space,
      contentHeight: box.kind === 'flow' ? box.contentHeight : box.height - box.edges.vertical,
      baseline,
    };
  }
  return { height: box.height, baseline };
}
