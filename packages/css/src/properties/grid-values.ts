import { splitOnWhitespace } from '@lb/dom';
import { isFunction, soleKeyword, splitAt, type Token, type Tokens } from '../syntax/tokens.js';
import { type Length, parseInteger, parseLength } from '../values/length.js';
import type { UnitResolver } from '../values/units.js';
import { allDefined, type ValueType } from './value-types.js';

export type TrackBreadth = Length | 'auto' | 'min-content' | 'max-content';

export interface TrackSize {
  readonly min: TrackBreadth;
  /** The limit of `fit-content()` where that is set. It does not count where `flex` does. */
  readonly max: TrackBreadth;
  readonly flex: number | null;
  readonly fitContent: boolean;
}

/** An array holds the names of a line. */
export type TrackListItem =
  | TrackSize
  | readonly string[]
  | { readonly repeat: number | 'auto-fill' | 'auto-fit'; readonly items: readonly TrackListItem[] };

export interface TrackList {
  readonly subgrid: boolean;
  readonly items: readonly TrackListItem[];
}

/** Lines are counted from 0. */
export interface GridArea {
  rowStart: number;
  rowEnd: number;
  columnStart: number;
  columnEnd: number;
}

export interface GridAreas {
  readonly rows: number;
  readonly columns: number;
  readonly named: ReadonlyMap<string, GridArea>;
}

/** `auto` has no span, count or name. */
export interface GridLine {
  readonly span: boolean;
  readonly count: number;
  readonly name: string;
}

const BREADTH_KEYWORDS = ['auto', 'min-content', 'max-content'] as const;

function breadth(token: Token, units: UnitResolver): TrackBreadth | undefined {
  return BREADTH_KEYWORDS.find((word) => word === token.keyword) ?? parseLength(token, units, 0);
}

export function trackSize(token: Token, units: UnitResolver): TrackSize | undefined {
  const fitContent = isFunction(token, 'fit-content');
  const isRange = isFunction(token, 'minmax');
  const parts = fitContent || isRange ? splitAt(token.children, ',') : [[token]];
  if (parts.length !== (isRange ? 2 : 1) || parts.some((part) => part.length !== 1)) return undefined;
  const upper = parts[parts.length - 1][0];
  const flex = upper.type === 'dimension' && upper.value === 'fr' && upper.number >= 0 ? upper.number : null;
  const max = flex === null ? breadth(upper, units) : 'auto';
  const min = isRange ? breadth(parts[0][0], units) : fitContent ? 'auto' : max;
  return min === undefined || max === undefined ? undefined : { min, max, flex, fitContent };
}

function trackItems(tokens: Tokens, units: UnitResolver, nested: boolean): TrackListItem[] | undefined {
  const item = (token: Token): TrackListItem | undefined => {
    if (token.type === '[') return allDefined(token.children.map((name) => (name.keyword ? name.value : undefined)));
    if (!isFunction(token, 'repeat')) return trackSize(token, units);
    const [[count, ...extra], body, ...more] = splitAt(token.children, ',');
    if (nested || !count || !body?.length || extra.length + more.length > 0) return undefined;
    const repeat =
      (['auto-fill', 'auto-fit'] as const).find((word) => word === count.keyword) ?? parseInteger(count, units, 1);
    const items = trackItems(body, units, true);
    if (repeat === undefined || !items) return undefined;
    const isUnsized = (track: TrackListItem) =>
      'min' in track && typeof track.min === 'string' && typeof track.max === 'string';
    return typeof repeat === 'string' && items.some(isUnsized) ? undefined : { repeat, items };
  };
  return allDefined(tokens.map(item));
}

export const trackList: ValueType<TrackList> = {
  parse(tokens, units) {
    if (soleKeyword(tokens) === 'none') return { subgrid: false, items: [] };
    const subgrid = tokens[0].keyword === 'subgrid';
    const items = trackItems(subgrid ? tokens.slice(1) : tokens, units, false);
    return items && (subgrid || !items.every(Array.isArray)) ? { subgrid, items } : undefined;
  },
};

export const autoTracks: ValueType<readonly TrackSize[]> = {
  parse: (tokens, units) => allDefined(tokens.map((token) => trackSize(token, units))),
};

export const gridAreas: ValueType<GridAreas | null> = {
  parse(tokens) {
    if (soleKeyword(tokens) === 'none') return null;
    if (tokens.some((token) => token.type !== 'string')) return undefined;
    const rows = tokens.map((token) => splitOnWhitespace(token.value.replace(/\.+/g, ' . ')));
    const columns = rows[0].length;
    if (columns === 0 || rows.some((row) => row.length !== columns)) return undefined;
    const named = new Map<string, GridArea>();
    let unfilled = 0;
    rows.forEach((cells, row) => {
      cells.forEach((name, column) => {
        if (name === '.') return;
        const area = named.get(name) ?? { rowStart: row, rowEnd: 0, columnStart: column, columnEnd: 0 };
        area.rowEnd = row + 1;
        area.columnStart = Math.min(area.columnStart, column);
        area.columnEnd = Math.max(area.columnEnd, column + 1);
        named.set(name, area);
        unfilled--;
      });
    });
    for (const area of named.values()) unfilled += (area.rowEnd - area.rowStart) * (area.columnEnd - area.columnStart);
    return unfilled === 0 ? { rows: rows.length, columns, named } : undefined;
  },
};

export const gridLine: ValueType<GridLine> = {
  parse(tokens, units) {
    const line = { span: false, count: 0, name: '' };
    if (soleKeyword(tokens) === 'auto') return line;
    for (const token of tokens) {
      const count = parseInteger(token, units);
      if (token.keyword === 'span' && !line.span) line.span = true;
      else if (count && !line.count) line.count = count;
      else if (token.keyword && token.keyword !== 'auto' && !line.name) line.name = token.value;
      else return undefined;
    }
    return line.span && (line.count < 0 || tokens.length === 1) ? undefined : line;
  },
};

export const autoFlow: ValueType<{ readonly column: boolean; readonly dense: boolean }> = {
  parse(tokens) {
    const words = tokens.map((token) => token.keyword || '?').sort();
    if (!/^((column|dense|row)|column dense|dense row)$/.test(words.join(' '))) return undefined;
    return { column: words.includes('column'), dense: words.includes('dense') };
  },
};
