import type { Alignment } from '@lb/css';
import { alignmentOffset, alignmentShare, autoMarginShare, distribute } from '../block/alignment.js';
import { type Box, childBoxes, Flag } from '../boxes/box.js';
import { gapOf } from '../flex/flex.js';
import { setStaticPosition } from '../positioned/out-of-flow.js';
import { edgesOf, snap } from '../sizing/edges.js';
import type { Widths } from '../sizing/intrinsic.js';
import { layOut, measure, request, type Space } from '../sizing/lay-out.js';
import { clamp, clampHeight, orElse, ratioOf, usedWidth } from '../sizing/sizes.js';
import { adjusted, heightDemand, widthDemand } from './demands.js';
import type { GridLines, Inheritance, Tracks } from './lines.js';
import { type GridItem, type Placed, placeItems } from './placement.js';
import { bequeath, inheritanceOf, insetsOf, isSubgrid } from './subgrid.js';
import { type Axis, type Template, templateOf } from './template.js';
import { type Demand, type Room, sizeTracks, type Track, totalSize, trackOf } from './track-sizing.js';

const AXES = [0, 1] as const;
const NO_TRACKS: Tracks = { starts: [], ends: [] };

/** https://drafts.csswg.org/css-grid/#layout-algorithm. Columns run left to right and are mirrored for right to left. */
class GridLayout {
  private readonly gaps: readonly number[];
  private readonly templates: readonly Template[];
  private readonly placed: Placed;
  private readonly tracks = [NO_TRACKS, NO_TRACKS];

  constructor(
    private readonly box: Box,
    private readonly width: number,
    height: number,
    private readonly inherited: readonly (Inheritance | null)[] = (box.parent?.kind === 'grid' &&
      box.details.subgrid) || [null, null],
  ) {
    const { style } = box;
    this.gaps = [style.columnGap, style.rowGap].map((gap, axis) =>
      gap === 'normal' ? (inherited[axis]?.gap ?? 0) : gapOf(gap, axis ? height : width),
    );
    this.templates = AXES.map((axis) =>
      templateOf(style, axis, axis === 0 ? width : height, this.gaps[axis], inherited[axis]),
    );
    this.placed = placeItems(box, this.templates, inherited.map(Boolean));
  }

  widths(): Widths {
    const room = { size: Number.NaN, min: 0, max: Infinity, gap: this.gaps[0], stretches: false };
    const [min, max] = [true, false].map((least) => totalSize(this.sized(0, { ...room, least }), this.gaps[0]));
    return { min, max };
  }

  run(space: Space): number {
    const { box, placed } = this;
    this.settle(0, space.width, 0, Infinity);
    const wanted = this.settle(1, space.height, space.minHeight, space.maxHeight);
    const baselines = new Map<number, number>();
    for (const item of placed.items) this.layOutItem(item, baselines);
    let first: GridItem | undefined;
    for (const item of placed.items) {
      this.placeItem(item, baselines);
      if (
        !first ||
        item.start[1] < first.start[1] ||
        (item.start[1] === first.start[1] && item.start[0] < first.start[0])
      )
        first = item;
    }
    if (first)
      box.baseline = box.lastBaseline = first.box.y + orElse(first.box.baseline + first.box.shift, first.box.height);
    const height = orElse(space.height, clamp(wanted, space.minHeight, space.maxHeight));
    for (const child of placed.items.length < box.children.length ? childBoxes(box) : []) {
      if (!child.traits.outOfFlow) continue;
      const [along, down] = AXES.map((axis) => alignmentShare(this.alignmentOf(child, axis)));
      const across = box.style.direction === 'rtl' ? 1 - along : along;
      setStaticPosition(child, box.edges.left + across * space.width, box.edges.top + down * height, across, down);
    }
    box.note({ grid: [this.lines(0), this.lines(1)] });
    // Only rows that are all automatic come out the same for a height that is imposed and for one that is found.
    if (this.templates[1].tracks.length > 0 || box.style.gridAutoRows[0].min !== 'auto')
      box.flags |= Flag.HeightSensitive;
    return wanted;
  }

  private sized(axis: Axis, room: Room): Track[] {
    const { style } = this.box;
    const { tracks: explicit, fitted } = this.templates[axis];
    const implicit = axis === 0 ? style.gridAutoColumns : style.gridAutoRows;
    const { items, before, counts } = this.placed;
    const used = new Set<number>();
    for (const { start, span } of fitted[1] > 0 ? items : [])
      for (let i = 0; i < span[axis]; i++) used.add(start[axis] + i);
    const tracks = Array.from({ length: counts[axis] }, (_, index) => {
      const place = index - before[axis];
      const size = explicit[place] ?? implicit.at((place < 0 ? place : place - explicit.length) % implicit.length);
      return trackOf(size, room.size, place >= fitted[0] && place < fitted[1] && !used.has(index));
    });
    sizeTracks(tracks, this.demands(axis), room);
    return tracks;
  }

  /** Sizes and places the tracks of an axis. Returns the size that they ask for. */
  private settle(axis: Axis, size: number, min: number, max: number): number {
    const given = this.inherited[axis]?.tracks;
    if (given) {
      this.tracks[axis] = given;
      return given.ends.at(-1) ?? 0;
    }
    const { style } = this.box;
    const alignment = axis === 0 ? style.justifyContent : style.alignContent;
    const gap = this.gaps[axis];
    const room = { size, min, max, gap, least: false, stretches: alignment === 'normal' || alignment === 'stretch' };
    let tracks = this.sized(axis, room);
    const wanted = totalSize(tracks, gap);
    const final = orElse(size, clamp(wanted, min, max));
    const hasPercentages = this.templates[axis].tracks.some(
      (track) => typeof track.min === 'object' || typeof track.max === 'object',
    );
    if (Number.isNaN(size) && hasPercentages) tracks = this.sized(axis, { ...room, size: final });
    const open = tracks.filter((track) => !track.collapsed).length;
    let [at, between] = distribute(
      alignment,
      final - totalSize(tracks, gap),
      open,
      false,
      axis === 0 && style.direction === 'rtl',
    );
    const placed = { starts: [] as number[], ends: [] as number[] };
    for (const { base, collapsed } of tracks) {
      placed.starts.push(snap(at));
      placed.ends.push(snap(at + base));
      if (!collapsed) at += base + gap + between;
    }
    this.tracks[axis] = placed;
    return wanted;
  }

  private demands(axis: Axis): Demand[] {
    const ascents = axis === 1 ? this.measureAscents() : undefined;
    return this.placed.items.flatMap((item) => {
      const { box, start, span } = item;
      if (!isSubgrid(box, axis)) {
        if (axis === 0) return widthDemand(box, start[0], span[0]);
        if (isSubgrid(box, 0)) bequeath(box, this.inheritanceOf(item));
        const demand = heightDemand(box, start[1], span[1], this.areaSize(item, 0), () =>
          this.widthOf(item, Number.NaN),
        );
        return ascents?.has(item)
          ? adjusted(demand, 0, (ascents.get(start[1]) ?? 0) - (ascents.get(item) ?? 0))
          : demand;
      }
      const width = axis === 0 ? Number.NaN : this.widthOf(item, Number.NaN) - edgesOf(box, 0).horizontal;
      const inner = new GridLayout(box, width, Number.NaN, this.inheritanceOf(item));
      if (axis === 1) {
        inner.settle(0, inner.width, 0, Infinity);
        // Measuring its items undoes its last layout.
        box.space = null;
      }
      const [lead, trail] = insetsOf(box, axis);
      const inset = (inner.gaps[axis] - this.gaps[axis]) / 2;
      const extra = (demand: Demand) =>
        (demand.start === 0 ? lead : inset) + (demand.start + demand.span === span[axis] ? trail : inset);
      return inner.demands(axis).map((demand) => adjusted(demand, start[axis], extra(demand)));
    });
  }

  /** For each item that is aligned to a baseline, how far down it has that; and for each row, the most. */
  private measureAscents(): Map<GridItem | number, number> {
    const ascents = new Map<GridItem | number, number>();
    for (const item of this.placed.items) {
      if (this.alignmentOf(item.box, 1) !== 'baseline' || isSubgrid(item.box, 0) || isSubgrid(item.box, 1)) continue;
      const area = this.areaSize(item, 0);
      const { height, baseline } = measure(item.box, request(this.widthOf(item, Number.NaN), area, Number.NaN));
      const ascent = edgesOf(item.box, area).marginTop + orElse(baseline, height);
      ascents.set(item, ascent).set(item.start[1], Math.max(ascents.get(item.start[1]) ?? 0, ascent));
    }
    return ascents;
  }

  private inheritanceOf(item: GridItem): [Inheritance | null, Inheritance | null] {
    const along = (axis: Axis) =>
      isSubgrid(item.box, axis) ? inheritanceOf(item, axis, this.lines(axis), this.gaps[axis]) : null;
    return [along(0), along(1)];
  }

  private lines(axis: Axis): GridLines {
    return { ...this.tracks[axis], template: this.templates[axis], before: this.placed.before[axis] };
  }

  private areaSize({ start, span }: GridItem, axis: Axis): number {
    const { starts, ends } = this.tracks[axis];
    return Math.max(0, ends[start[axis] + span[axis] - 1] - starts[start[axis]]);
  }

  private alignmentOf({ style }: Box, axis: Axis): Alignment {
    const own = axis === 0 ? style.justifySelf : style.alignSelf;
    return own !== 'auto' ? own : axis === 0 ? this.box.style.justifyItems : this.box.style.alignItems;
  }

  private stretches(box: Box, axis: Axis): boolean {
    const { style } = box;
    if (isSubgrid(box, axis)) return true;
    if (
      axis === 0
        ? style.marginLeft === 'auto' || style.marginRight === 'auto'
        : style.marginTop === 'auto' || style.marginBottom === 'auto'
    )
      return false;
    const alignment = this.alignmentOf(box, axis);
    return (
      alignment === 'stretch' ||
      (alignment === 'normal' && !box.details.natural?.replaced && (axis === 0 || ratioOf(box) === 0))
    );
  }

  private widthOf(item: GridItem, areaHeight: number): number {
    const area = this.areaSize(item, 0);
    return usedWidth(item.box, area, areaHeight, area, this.stretches(item.box, 0));
  }

  private layOutItem(item: GridItem, baselines: Map<number, number>): void {
    const { box } = item;
    const [width, height] = [this.areaSize(item, 0), this.areaSize(item, 1)];
    const edges = edgesOf(box, width);
    if (isSubgrid(box, 0) || isSubgrid(box, 1)) bequeath(box, this.inheritanceOf(item));
    const fills = box.style.height === 'auto' && this.stretches(box, 1);
    const imposed = fills ? clampHeight(box, height - edges.marginsDown, edges, height) : 'own';
    const followsHeight = imposed !== 'own' && this.alignmentOf(box, 0) !== 'stretch' ? imposed : Number.NaN;
    layOut(
      box,
      request(usedWidth(box, width, height, width, this.stretches(box, 0), followsHeight), width, height, imposed),
    );
    if (this.alignmentOf(box, 1) === 'baseline')
      baselines.set(item.start[1], Math.max(baselines.get(item.start[1]) ?? 0, ascentOf(box)));
  }

  private placeItem(item: GridItem, baselines: ReadonlyMap<number, number>): void {
    const { box, start } = item;
    const { style, edges } = box;
    const rightToLeft = this.box.style.direction === 'rtl';
    const offset = (axis: Axis, free: number, before: unknown, after: unknown) => {
      const share = autoMarginShare(before, after);
      const alignment = this.alignmentOf(box, axis);
      if (share !== undefined) return Math.max(0, free) * share;
      if (axis === 1 && alignment === 'baseline') return (baselines.get(start[1]) ?? 0) - ascentOf(box);
      return alignmentOffset(alignment, free, false, axis === 0 && rightToLeft);
    };
    const [near, far] = rightToLeft
      ? (['marginRight', 'marginLeft'] as const)
      : (['marginLeft', 'marginRight'] as const);
    const x =
      this.tracks[0].starts[start[0]] +
      edges[near] +
      offset(0, this.areaSize(item, 0) - box.width - edges.marginsAcross, style[near], style[far]);
    const y =
      this.tracks[1].starts[start[1]] +
      offset(1, this.areaSize(item, 1) - box.height - edges.marginsDown, style.marginTop, style.marginBottom);
    box.x = this.box.edges.left + (rightToLeft ? this.width - x - box.width : x);
    box.y = this.box.edges.top + y + edges.marginTop;
  }
}

const ascentOf = (box: Box) => box.edges.marginTop + orElse(box.baseline + box.shift, box.height);

/** Returns the height that the content asks for. */
export function layOutGrid(box: Box, space: Space): number {
  return new GridLayout(
    box,
    space.width,
    orElse(space.height, space.maxHeight < Infinity ? space.maxHeight : space.minHeight),
  ).run(space);
}

export function gridWidths(box: Box): Widths {
  const { width, maxWidth, boxSizing } = box.style;
  const limit = typeof width === 'number' ? width : typeof maxWidth === 'number' ? maxWidth : Number.NaN;
  return new GridLayout(box, limit - (boxSizing === 'border-box' ? box.traits.edges.horizontal : 0), Number.NaN, [
    null,
    null,
  ]).widths();
}
