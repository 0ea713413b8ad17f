import type { ComputedStyle, GridLine, TrackListItem, TrackSize } from '@lb/css';
import { resolve } from '../sizing/edges.js';

/** 0 for columns and 1 for rows. */
export type Axis = 0 | 1;

/** The explicit grid along one axis. Lines are counted from 0. */
export interface Template {
  readonly tracks: readonly TrackSize[];
  /** Areas may need more tracks than are sized. */
  readonly count: number;
  readonly names: ReadonlyMap<string, readonly number[]>;
  /** The tracks from `auto-fit`, which collapse when empty. */
  readonly fitted: readonly [start: number, end: number];
}

/** A grid may name no line further out than this, so that a huge number costs nothing. */
export const MAX_LINE = 2000;

const isTrack = (item: TrackListItem): item is TrackSize => 'min' in item;

/** https://drafts.csswg.org/css-grid/#auto-repeat */
function autoRepetitions(items: readonly TrackListItem[], room: number, gap: number): number {
  const breadth = (value: TrackSize['min']) => (typeof value === 'string' ? 0 : resolve(value, room));
  const total = (list: readonly TrackListItem[]): number =>
    list.reduce((sum: number, item) => {
      if (isTrack(item)) return sum + Math.max(breadth(item.min), breadth(item.max)) + gap;
      return 'repeat' in item && typeof item.repeat === 'number' ? sum + item.repeat * total(item.items) : sum;
    }, 0);
  const repeated = items.find((item) => 'repeat' in item && typeof item.repeat === 'string');
  if (!repeated || !('repeat' in repeated) || !Number.isFinite(room)) return 1;
  return Math.max(1, Math.floor((room + gap - total(items) + 0.001) / Math.max(1, total(repeated.items))));
}

export function templateOf(
  style: ComputedStyle,
  axis: Axis,
  room: number,
  gap: number,
  inherited?: Pick<Template, 'count' | 'names'> | null,
): Template {
  const { items, subgrid } = axis === 0 ? style.gridTemplateColumns : style.gridTemplateRows;
  const tracks: TrackSize[] = [];
  const names = new Map<string, number[]>([...(inherited?.names ?? [])].map(([name, lines]) => [name, [...lines]]));
  const addName = (name: string, line: number) =>
    names
      .set(name, names.get(name) ?? [])
      .get(name)
      ?.push(line);
  let fitted: [number, number] = [0, 0];
  let subgridLine = 0;
  const add = (item: TrackListItem): void => {
    if (isTrack(item)) tracks.push(item);
    else if ('repeat' in item) {
      const start = tracks.length;
      const times = typeof item.repeat === 'number' ? item.repeat : autoRepetitions(items, room, gap);
      for (let i = 0; i < Math.min(times, MAX_LINE) && tracks.length < MAX_LINE; i++) item.items.forEach(add);
      if (item.repeat === 'auto-fit') fitted = [start, tracks.length];
    } else {
      for (const name of item) addName(name, subgrid ? subgridLine : tracks.length);
      subgridLine++;
    }
  };
  items.forEach(add);
  const areas = style.gridTemplateAreas;
  for (const [name, area] of areas?.named ?? []) {
    addName(`${name}-start`, axis === 0 ? area.columnStart : area.rowStart);
    addName(`${name}-end`, axis === 0 ? area.columnEnd : area.rowEnd);
  }
  for (const lines of names.values()) lines.sort((a, b) => a - b);
  const count = inherited?.count ?? Math.max(tracks.length, (axis === 0 ? areas?.columns : areas?.rows) ?? 0);
  return { tracks, count, names, fitted };
}

/** The `count`th line with a name beyond `from`, going back if `count` is negative. Every implicit line has every name. */
function namedLine({ names, count: last }: Template, name: string, count: number, from: number): number {
  const lines = names.get(name) ?? [];
  const beyond = count > 0 ? lines.filter((line) => line > from) : lines.filter((line) => line < from).reverse();
  const missing = Math.abs(count) - beyond.length;
  if (missing <= 0) return beyond[Math.abs(count) - 1];
  return count > 0 ? Math.max(last, from) + missing : Math.min(0, from) - missing;
}

const bounded = (line: number) => Math.max(-MAX_LINE, Math.min(line, MAX_LINE));

/** Undefined for `auto` and for a span. */
export function lineOf(template: Template, { span, count, name }: GridLine, side: 'start' | 'end'): number | undefined {
  if (span || (count === 0 && name === '')) return undefined;
  if (name === '') return bounded(count > 0 ? count - 1 : template.count + 1 + count);
  const edge = count === 0 ? template.names.get(`${name}-${side}`)?.[0] : undefined;
  return edge ?? bounded(namedLine(template, name, count || 1, count < 0 ? template.count + 1 : -1));
}

export function linesIn(style: ComputedStyle, axis: Axis): readonly [GridLine, GridLine] {
  return axis === 0 ? [style.gridColumnStart, style.gridColumnEnd] : [style.gridRowStart, style.gridRowEnd];
}

/** https://drafts.csswg.org/css-grid/#line-placement. The start is undefined where it is left to auto-placement. */
export function extentOf(
  template: Template,
  style: ComputedStyle,
  axis: Axis,
): { start: number | undefined; span: number } {
  const [first, second] = linesIn(style, axis);
  let start = lineOf(template, first, 'start');
  let end = lineOf(template, second, 'end');
  const spanOf = (line: GridLine) => (line.span ? Math.min(line.count || 1, MAX_LINE) : 1);
  const across = (line: GridLine, from: number, sign: number) =>
    line.span && line.name ? namedLine(template, line.name, sign * spanOf(line), from) : from + sign * spanOf(line);
  if (start !== undefined) end ??= across(second, start, 1);
  else if (end !== undefined) start = across(first, end, -1);
  else return { start, span: spanOf(first.span ? first : second) };
  return { start: Math.min(start, end), span: Math.max(1, Math.abs(end - start)) };
}
