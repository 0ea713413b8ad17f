import { type ComputedStyle, declaredKeywords, type Length, resolveLength } from '@lb/css';
import { type Strut, strutOf } from '../block/strut.js';
import type { Box } from '../boxes/box.js';
import { gridOf } from '../table/table-grid.js';

export interface Sides {
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly left: number;
}

/** The used margins, with `auto` as zero, and as `Sides` the border plus padding. */
export interface Edges extends Sides {
  readonly horizontal: number;
  readonly vertical: number;
  readonly border: Sides;
  readonly marginTop: number;
  readonly marginRight: number;
  readonly marginBottom: number;
  readonly marginLeft: number;
  readonly marginsAcross: number;
  readonly marginsDown: number;
  readonly topStrut: Strut;
  readonly bottomStrut: Strut;
}

/** The most that Chromium's lengths can hold. */
const LARGEST = 2 ** 25;

/** Chromium keeps lengths in sixty-fourths of a pixel, cut towards zero. Rounding alike keeps long pages in step. */
export function snap(pixels: number): number {
  const bounded = Math.max(-LARGEST, Math.min(pixels, LARGEST));
  return Math.trunc(bounded * 64 + (pixels < 0 ? -1e-4 : 1e-4)) / 64 + 0;
}

export function resolve(length: Length, basis: number): number {
  return snap(typeof length === 'number' ? length : resolveLength(length, basis));
}

const NO_SIDES: Sides = { top: 0, right: 0, bottom: 0, left: 0 };

/** `border` replaces the style's own, as collapsed borders do. */
export function resolveEdges(style: ComputedStyle, basis: number, border?: Sides, padded = true): Edges {
  const { display } = style;
  const isTablePart = display.startsWith('table-') && display !== 'table-caption';
  const isBare = isTablePart && display !== 'table-cell';
  const margin = (length: Length | 'auto') => (length === 'auto' || isTablePart ? 0 : resolve(length, basis));
  const padding = (length: Length) => (isBare || !padded ? 0 : Math.max(0, resolve(length, basis)));
  const used = border ?? (isBare ? NO_SIDES : bordersOf(style));
  const top = used.top + padding(style.paddingTop);
  const right = used.right + padding(style.paddingRight);
  const bottom = used.bottom + padding(style.paddingBottom);
  const left = used.left + padding(style.paddingLeft);
  const marginTop = margin(style.marginTop);
  const marginRight = margin(style.marginRight);
  const marginBottom = margin(style.marginBottom);
  const marginLeft = margin(style.marginLeft);
  return {
    top,
    right,
    bottom,
    left,
    horizontal: left + right,
    vertical: top + bottom,
    border: used,
    marginTop,
    marginRight,
    marginBottom,
    marginLeft,
    marginsAcross: marginLeft + marginRight,
    marginsDown: marginTop + marginBottom,
    topStrut: strutOf(marginTop, style.defaultMarginTop),
    bottomStrut: strutOf(marginBottom, style.defaultMarginBottom),
  };
}

/** Scrollbars take no room, but `scrollbar-gutter` keeps it for them all the same. */
export function gutterOf(style: ComputedStyle): Sides {
  const [stable, bothEdges] = declaredKeywords(style, 'scrollbar-gutter');
  if (stable === undefined || stable === 'auto') return NO_SIDES;
  const [thickness] = declaredKeywords(style, 'scrollbar-width');
  const width = thickness === 'none' ? 0 : thickness === 'thin' ? 10 : 15;
  return { top: 0, right: width, bottom: 0, left: bothEdges ? width : 0 };
}

/** A gutter counts as border, since it is outside the padding. That of the root element is the viewport's. */
function bordersOf(style: ComputedStyle): Sides {
  const hasGutter = style.overflowY !== 'visible' && style.overflowY !== 'clip' && style.source.root !== style;
  const gutter = hasGutter ? gutterOf(style) : NO_SIDES;
  const { borderTopWidth: top, borderBottomWidth: bottom } = style;
  const [left, right] = [style.borderLeftWidth + gutter.left, style.borderRightWidth + gutter.right];
  return top + right + bottom + left === 0 ? NO_SIDES : { top, right, bottom, left };
}

/** `basis` is the width that percentages refer to. */
export function edgesOf(box: Box, basis: number): Edges {
  // Collapsed borders, the table's own included, are settled when its grid is formed.
  if (box.kind === 'table') gridOf(box);
  const { traits, override } = box;
  if (!traits.hasPercentEdges) return override?.edges ?? traits.edges;
  return resolveEdges(box.style, basis, override?.edges.border, override?.padded);
}

/** Gives a box other borders than its style's, and perhaps no padding. Returns whether that changed anything. */
export function overrideEdges(box: Box, border: Sides = NO_SIDES, padded = true): boolean {
  const old = box.override?.edges.border;
  if (old?.top === border.top && old.right === border.right && old.bottom === border.bottom && old.left === border.left)
    return false;
  box.override = { edges: resolveEdges(box.style, 0, border, padded), padded };
  return true;
}
