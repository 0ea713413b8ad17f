import type { Box } from '../boxes/box.js';
import type { Rect } from '../layout.js';
import { type Axis, lineOf, linesIn, type Template } from './template.js';

/** Where the tracks of an axis start and end, from the start of the content box. */
export interface Tracks {
  readonly starts: readonly number[];
  readonly ends: readonly number[];
}

export interface GridLines extends Tracks {
  readonly template: Template;
  /** How many implicit tracks come first. */
  readonly before: number;
}

/** What a subgrid takes from its parent along an axis. The tracks are null until the parent has sized them. */
export interface Inheritance extends Pick<Template, 'count' | 'names'> {
  readonly gap: number;
  readonly tracks: Tracks | null;
}

/** The containing block that a grid container gives an out-of-flow box: https://drafts.csswg.org/css-grid/#abspos-items */
export function gridAreaOf(container: Box, child: Box, padding: Rect): Rect {
  const { grid } = container.details;
  if (!grid) return padding;
  const along = (axis: Axis, origin: number, low: number, size: number) => {
    const { template, before, starts, ends } = grid[axis];
    const [first, second] = linesIn(child.style, axis);
    let start = (lineOf(template, first, 'start') ?? Number.NaN) + before;
    let end = (lineOf(template, second, 'end') ?? Number.NaN) + before;
    if (second.span) end = start + (second.count || 1);
    else if (first.span) start = end - (first.count || 1);
    else if (start > end) [start, end] = [end, start];
    const from = origin + (starts[start] ?? (start === starts.length ? ends.at(-1) : undefined) ?? low - origin);
    const to = origin + (ends[end - 1] ?? (end === 0 ? starts[0] : undefined) ?? low + size - origin);
    return [from, Math.max(0, to - from)];
  };
  const [x, width] = along(0, container.edges.left, padding.x, padding.width);
  const [y, height] = along(1, container.edges.top, padding.y, padding.height);
  return { x: container.style.direction === 'rtl' ? container.width - x - width : x, y, width, height };
}
