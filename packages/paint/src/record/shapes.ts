import { resolveLength, type Token } from '@lb/css';
import type { Rect, Size } from '@lb/layout';
import type { Path, RoundedRect } from '../display-list.js';
import type { Looks } from './looks.js';

export interface Sides {
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly left: number;
}

export const SIDES = ['top', 'right', 'bottom', 'left'] as const;
const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'];

export const allRound = (width: number): Sides => ({ top: width, right: width, bottom: width, left: width });

/** Moves each edge to the nearest pixel of the picture. What has a size keeps at least one. */
export function snapped({ x, y, width, height }: Rect, scale: number): Rect {
  const round = (value: number) => Math.round(value * scale) / scale;
  const span = (start: number, size: number) => round(start + size) - round(start) || (size > 1 / 16 ? 1 / scale : 0);
  return { x: round(x), y: round(y), width: span(x, width), height: span(y, height) };
}

/** Negative widths make it larger. A corner that is square stays so. */
export function inset({ x, y, width, height, radii }: RoundedRect, { top, right, bottom, left }: Sides): RoundedRect {
  const cuts = [left, top, right, top, right, bottom, left, bottom];
  return {
    x: x + left,
    y: y + top,
    width: Math.max(0, width - left - right),
    height: Math.max(0, height - top - bottom),
    radii: radii?.map((radius, index) => radius && Math.max(0, radius - cuts[index])),
  };
}

/** https://drafts.csswg.org/css-backgrounds/#corner-overlap */
export function rounded(rect: Rect, looks: Looks): RoundedRect {
  const { width, height } = rect;
  const radii = CORNERS.flatMap((corner) => {
    const [across, down = across] = looks.tokens(`border-${corner}-radius`).map((token) => looks.length(token) ?? 0);
    return [resolveLength(across ?? 0, width), resolveLength(down ?? 0, height)];
  });
  if (!radii.some((radius) => radius > 0)) return rect;
  const share = (side: number, first: number, second: number) => side / (radii[first] + radii[second] || 1e-9);
  const factor = Math.min(1, share(width, 0, 2), share(width, 4, 6), share(height, 1, 7), share(height, 3, 5));
  return { ...rect, radii: radii.map((radius) => Math.max(0, radius * factor)) };
}

export function polygon(points: readonly number[]): Path {
  return { path: `M${points.join(' ')}Z` };
}

export function ellipse(x: number, y: number, across: number, down = across): RoundedRect {
  const radii = [across, down, across, down, across, down, across, down];
  return { x: x - across, y: y - down, width: 2 * across, height: 2 * down, radii };
}

/** One axis of a position, as how far along `room` it is. */
export function offsetIn(room: number, tokens: readonly Token[], looks: Looks): number {
  const [first, second] = tokens;
  if (!first || first.keyword === 'center') return room / 2;
  const distance = resolveLength(looks.length(first.keyword ? second : first) ?? 0, room);
  return /^(right|bottom)$/.test(first.keyword) ? room - distance : distance;
}

/** https://drafts.csswg.org/css-values/#position */
export function positionIn(room: Size, tokens: readonly Token[], looks: Looks): [x: number, y: number] {
  const split = tokens.length > 2 && !tokens[1].keyword ? 2 : 1;
  const parts = [tokens.slice(0, split), tokens.slice(split)];
  if (/^(top|bottom)$/.test(parts[0][0]?.keyword) || /^(left|right)$/.test(parts[1][0]?.keyword)) parts.reverse();
  return [offsetIn(room.width, parts[0], looks), offsetIn(room.height, parts[1], looks)];
}
