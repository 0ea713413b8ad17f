import type { TrackBreadth, TrackSize } from '@lb/css';
import { resolve } from '../sizing/edges.js';

/** A track while it is sized. Its breadths are in pixels or are keywords. */
export interface Track {
  readonly min: number | 'auto' | 'min-content' | 'max-content';
  readonly max: number | 'auto' | 'min-content' | 'max-content';
  readonly flex: number | null;
  /** The argument of `fit-content()`, or Infinity. */
  readonly cap: number;
  /** An empty track of `auto-fit`, which has no gap either. */
  readonly collapsed: boolean;
  base: number;
  limit: number;
}

/** What an item asks of the tracks that it spans, margins included. Each size is measured only if it is needed. */
export interface Demand {
  readonly start: number;
  readonly span: number;
  /** `automatic` tells whether a minimum based on the content applies, and `cap` limits that. */
  minimum(automatic: boolean, cap: number): number;
  minContent(): number;
  maxContent(): number;
}

export interface Room {
  /** NaN while the container is sized by its content. */
  readonly size: number;
  readonly min: number;
  readonly max: number;
  readonly gap: number;
  /** The min-content size is wanted, so nothing grows. */
  readonly least: boolean;
  readonly stretches: boolean;
}

export function trackOf(size: TrackSize, basis: number, collapsed: boolean): Track {
  const breadth = (value: TrackBreadth) => {
    if (collapsed) return 0;
    return typeof value === 'string'
      ? value
      : typeof value === 'object' && Number.isNaN(basis)
        ? 'auto'
        : Math.max(0, resolve(value, basis));
  };
  const [min, written] = [breadth(size.min), breadth(size.max)];
  const max = size.fitContent ? 'max-content' : written;
  const base = typeof min === 'number' ? min : 0;
  const cap = size.fitContent && typeof written === 'number' ? written : Infinity;
  return {
    min,
    max,
    flex: collapsed ? null : size.flex,
    cap,
    collapsed,
    base,
    limit: typeof max === 'number' ? Math.max(max, base) : Infinity,
  };
}

const sum = (tracks: readonly Track[], of: (track: Track) => number) =>
  tracks.reduce((total, track) => total + of(track), 0);
const baseOf = (track: Track) => track.base;
const hasIntrinsicMin = (track: Track) => typeof track.min === 'string';
const hasIntrinsicMax = (track: Track) => typeof track.max === 'string' && track.flex === null;
const hasMaxContentMax = (track: Track) => hasIntrinsicMax(track) && track.max !== 'min-content';

export function totalSize(tracks: readonly Track[], gap: number): number {
  return Math.max(0, sum(tracks, (track) => (track.collapsed ? 0 : track.base + gap)) - gap);
}

/** Shares space equally, each track up to its headroom. Returns what is left. */
function share(
  tracks: readonly Track[],
  space: number,
  headroom: (track: Track) => number,
  give: (track: Track, amount: number) => void,
): number {
  let left = space;
  const sorted = tracks.toSorted((a, b) => Math.min(headroom(a), 1e9) - Math.min(headroom(b), 1e9));
  sorted.forEach((track, index) => {
    const amount = Math.max(0, Math.min(left / (sorted.length - index), headroom(track)));
    give(track, amount);
    left -= amount;
  });
  return left;
}

/** https://drafts.csswg.org/css-grid/#algo-track-sizing */
class TrackSizer {
  constructor(
    private readonly tracks: readonly Track[],
    private readonly demands: readonly Demand[],
    private readonly room: Room,
  ) {}

  run(): void {
    const { tracks, room } = this;
    const bySpan = new Map<number, Demand[]>();
    for (const demand of this.demands) {
      const flexes = demand.span > 1 && this.spanned(demand).some((track) => track.flex !== null);
      const key = flexes ? Infinity : demand.span;
      if (key === 1) this.fitSingle(demand, tracks[demand.start]);
      else
        bySpan
          .set(key, bySpan.get(key) ?? [])
          .get(key)
          ?.push(demand);
    }
    for (const [span, demands] of [...bySpan].sort((a, b) => a[0] - b[0])) this.fitSpanning(demands, span === Infinity);
    for (const track of tracks) track.limit = track.limit === Infinity ? track.base : Math.max(track.limit, track.base);
    if (room.least) return;
    const free = Number.isNaN(room.size) ? Infinity : room.size - totalSize(tracks, room.gap);
    const growable = tracks.filter((track) => track.limit > track.base);
    if (free === Infinity) for (const track of growable) track.base = track.limit;
    else if (free > 0)
      share(
        growable,
        free,
        (track) => track.limit - track.base,
        (track, amount) => (track.base += amount),
      );
    this.expandFlexible();
    const spare = (Number.isNaN(room.size) ? room.min : room.size) - totalSize(tracks, room.gap);
    const automatic =
      room.stretches && spare > 0 ? tracks.filter((track) => track.max === 'auto' && track.flex === null) : [];
    for (const track of automatic) track.base += spare / automatic.length;
  }

  private spanned({ start, span }: Demand): readonly Track[] {
    return this.tracks.slice(start, start + span);
  }

  private minimumOf(demand: Demand, tracks: readonly Track[]): number {
    const automatic =
      tracks.some((track) => track.min === 'auto') &&
      (tracks.length === 1 || tracks.every((track) => track.flex === null));
    const cap =
      sum(tracks, (track) => (typeof track.max === 'number' ? track.max + this.room.gap : Infinity)) - this.room.gap;
    return demand.minimum(automatic, cap);
  }

  private fitSingle(demand: Demand, track: Track): void {
    if (hasIntrinsicMin(track)) {
      const wanted =
        track.min === 'auto'
          ? this.minimumOf(demand, [track])
          : track.min === 'min-content'
            ? demand.minContent()
            : demand.maxContent();
      track.base = Math.max(track.base, wanted);
    }
    if (hasIntrinsicMax(track)) {
      const wanted = track.max === 'min-content' ? demand.minContent() : Math.min(demand.maxContent(), track.cap);
      track.limit = Math.max(track.limit === Infinity ? 0 : track.limit, wanted);
    }
    track.limit = Math.max(track.limit, track.base);
  }

  private fitSpanning(demands: readonly Demand[], flexible: boolean): void {
    const mayGrow = (track: Track) => !flexible || track.flex !== null;
    const grow = (
      field: 'base' | 'limit',
      affects: (track: Track) => boolean,
      wanted: (demand: Demand, tracks: readonly Track[]) => number,
    ) => this.grow(demands, field, (track) => mayGrow(track) && affects(track), wanted);
    grow('base', hasIntrinsicMin, (demand, tracks) => this.minimumOf(demand, tracks));
    grow(
      'base',
      (track) => hasIntrinsicMin(track) && track.min !== 'auto',
      (demand) => demand.minContent(),
    );
    grow(
      'base',
      (track) => track.min === 'max-content',
      (demand) => demand.maxContent(),
    );
    for (const track of this.tracks) track.limit = Math.max(track.limit, track.base);
    if (flexible) return;
    const unlimited = this.tracks.filter((track) => track.limit === Infinity);
    grow('limit', hasIntrinsicMax, (demand) => demand.minContent());
    this.grow(demands, 'limit', hasMaxContentMax, (demand) => demand.maxContent(), new Set(unlimited));
  }

  /** https://drafts.csswg.org/css-grid/#extra-space */
  private grow(
    demands: readonly Demand[],
    field: 'base' | 'limit',
    affects: (track: Track) => boolean,
    wanted: (demand: Demand, tracks: readonly Track[]) => number,
    unlimited?: ReadonlySet<Track>,
  ): void {
    const sizeOf = (track: Track) => (track[field] === Infinity ? track.base : track[field]);
    const planned = new Map<Track, number>();
    for (const demand of demands) {
      const spanned = this.spanned(demand);
      const affected = spanned.filter(affects);
      if (affected.length === 0) continue;
      const extra = Math.max(0, wanted(demand, spanned) - sum(spanned, sizeOf) - this.room.gap * (spanned.length - 1));
      const given = new Map<Track, number>();
      const give = (track: Track, amount: number) => given.set(track, (given.get(track) ?? 0) + amount);
      const flexes = sum(affected, (track) => track.flex ?? 0);
      if (flexes > 0) for (const track of affected) give(track, (extra * (track.flex ?? 0)) / flexes);
      else {
        const left = share(
          affected,
          extra,
          (track) => Math.min(unlimited?.has(track) ? Infinity : track.limit, track.cap) - sizeOf(track),
          give,
        );
        const open = affected.some(hasIntrinsicMax) ? affected.filter(hasIntrinsicMax) : affected;
        share(open, left, (track) => (field === 'base' ? Infinity : track.cap - sizeOf(track)), give);
      }
      for (const [track, amount] of given) planned.set(track, Math.max(planned.get(track) ?? 0, amount));
    }
    for (const [track, amount] of planned) track[field] = sizeOf(track) + amount;
  }

  /** https://drafts.csswg.org/css-grid/#algo-find-fr-size */
  private fractionFor(tracks: readonly Track[], space: number): number {
    let flexible = tracks.filter((track) => track.flex !== null);
    for (;;) {
      const leftover = space - totalSize(tracks, this.room.gap) + sum(flexible, baseOf);
      const fraction =
        leftover /
        Math.max(
          1,
          sum(flexible, (track) => track.flex ?? 0),
        );
      const still = flexible.filter((track) => fraction * (track.flex ?? 0) >= track.base);
      if (still.length === flexible.length || still.length === 0) return fraction;
      flexible = still;
    }
  }

  private expandFlexible(): void {
    const { tracks, room } = this;
    const flexible = tracks.filter((track) => track.flex !== null);
    if (flexible.length === 0) return;
    let fraction = 0;
    let { size } = room;
    if (Number.isNaN(size)) {
      for (const track of flexible) fraction = Math.max(fraction, track.base / Math.max(1, track.flex ?? 0));
      for (const demand of this.demands) {
        const spanned = this.spanned(demand);
        if (spanned.some((track) => track.flex !== null))
          fraction = Math.max(fraction, this.fractionFor(spanned, demand.maxContent()));
      }
      const total =
        totalSize(tracks, room.gap) + sum(flexible, (track) => Math.max(0, fraction * (track.flex ?? 0) - track.base));
      if (total < room.min || total > room.max) size = total < room.min ? room.min : room.max;
    }
    if (!Number.isNaN(size)) fraction = this.fractionFor(tracks, size);
    for (const track of flexible) track.base = Math.max(track.base, fraction * (track.flex ?? 0));
  }
}

/** Leaves the size of each track in its `base`. */
export function sizeTracks(tracks: readonly Track[], demands: readonly Demand[], room: Room): void {
  new TrackSizer(tracks, demands, room).run();
}
