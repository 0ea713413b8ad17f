import { type ComputedStyle, Containment } from '@lb/css';
import { type Box, Flag } from '../boxes/box.js';
import { DEFAULT_SIZE } from '../replaced/natural.js';
import { type Edges, edgesOf, resolve, snap } from './edges.js';
import { maxContentOf, minContentOf } from './intrinsic.js';

// Widths and heights here are of the border box, and NaN stands for one that is automatic or indefinite.

type SizeValue = ComputedStyle['width'] | ComputedStyle['maxWidth'];

export const clamp = (value: number, min: number, max: number) => Math.max(min, Math.min(value, max));
export const orElse = (value: number, fallback: number) => (Number.isNaN(value) ? fallback : value);

function outer(box: Box, size: number, edges: number): number {
  return box.style.boxSizing === 'border-box' ? Math.max(size, edges) : Math.max(size, 0) + edges;
}

export function heightFrom(box: Box, value: SizeValue, edges: Edges, basis: number): number {
  if (typeof value === 'string')
    return value === 'stretch' ? Math.max(edges.vertical, basis - edges.marginsDown) : Number.NaN;
  return typeof value === 'object' && Number.isNaN(basis) ? basis : outer(box, resolve(value, basis), edges.vertical);
}

export function minHeightOf(box: Box, edges: Edges, basis: number): number {
  const { minHeight } = box.style;
  if (minHeight === 'auto') return edges.vertical;
  return orElse(
    heightFrom(box, minHeight, edges, typeof minHeight === 'object' ? orElse(basis, 0) : basis),
    edges.vertical,
  );
}

export function maxHeightOf(box: Box, edges: Edges, basis: number): number {
  const { maxHeight } = box.style;
  return maxHeight === 'none' ? Infinity : orElse(heightFrom(box, maxHeight, edges, basis), Infinity);
}

export function clampHeight(box: Box, height: number, edges: Edges, basis: number): number {
  return clamp(height, minHeightOf(box, edges, basis), maxHeightOf(box, edges, basis));
}

/** Width over height; 0 for none. */
export function ratioOf(box: Box): number {
  const { ratio, auto } = box.style.aspectRatio;
  if (box.kind !== 'replaced' || box.traits.containment & Containment.Size) return box.kind === 'table' ? 0 : ratio;
  return ((auto || ratio === 0) && box.details.natural?.ratio) || ratio;
}

function ratioIsOfBorderBox({ style }: Box): boolean {
  return style.boxSizing === 'border-box' && !style.aspectRatio.auto;
}

export function heightFromRatio(box: Box, width: number, edges: Edges): number {
  if (ratioIsOfBorderBox(box)) return Math.max(edges.vertical, snap(width / ratioOf(box)));
  return snap(Math.max(0, width - edges.horizontal) / ratioOf(box)) + edges.vertical;
}

export function widthFromRatio(box: Box, height: number, edges: Edges): number {
  if (ratioIsOfBorderBox(box)) return Math.max(edges.horizontal, snap(height * ratioOf(box)));
  return snap(Math.max(0, height - edges.vertical) * ratioOf(box)) + edges.horizontal;
}

/** Applies the limits on height to a width that is tied to it by a ratio. */
function withinHeightLimits(box: Box, width: number, edges: Edges, basisHeight: number): number {
  const max = maxHeightOf(box, edges, basisHeight);
  return clamp(
    width,
    widthFromRatio(box, minHeightOf(box, edges, basisHeight), edges),
    max < Infinity ? widthFromRatio(box, max, edges) : max,
  );
}

/**
 * The width that the content, or a ratio, asks for. `available` is the room for the border box: 0 gives the
 * min-content width and Infinity the max-content width. `height` is one that the parent imposes.
 */
export function fitWidth(box: Box, edges: Edges, available: number, basisHeight: number, height = Number.NaN): number {
  const hasRatio = ratioOf(box) > 0;
  if (hasRatio) {
    const definite = orElse(
      height,
      clampHeight(box, heightFrom(box, box.style.height, edges, basisHeight), edges, basisHeight),
    );
    if (!Number.isNaN(definite)) return widthFromRatio(box, definite, edges);
  }
  const fills = box.details.natural?.fills && available < Infinity;
  // With only a ratio, a box asks for no width at all, unless its width is a percentage.
  const natural =
    box.details.natural?.fills && typeof box.style.width === 'object' ? DEFAULT_SIZE.width : maxContentOf(box);
  const max = fills ? Math.max(available, edges.horizontal) : natural + edges.horizontal;
  const width = max <= available || fills ? max : Math.max(minContentOf(box) + edges.horizontal, available);
  return hasRatio ? withinHeightLimits(box, width, edges, basisHeight) : width;
}

export function widthFrom(
  box: Box,
  value: SizeValue,
  edges: Edges,
  basis: number,
  available: number,
  basisHeight: number,
): number {
  if (typeof value !== 'string')
    return typeof value === 'object' && Number.isNaN(basis)
      ? basis
      : outer(box, resolve(value, basis), edges.horizontal);
  if (value === 'auto' || value === 'none') return Number.NaN;
  if (value === 'stretch') return Number.isNaN(basis) ? basis : Math.max(edges.horizontal, available);
  return fitWidth(
    box,
    edges,
    value === 'min-content' ? 0 : value === 'max-content' ? Infinity : available,
    basisHeight,
  );
}

export function clampWidth(
  box: Box,
  width: number,
  edges: Edges,
  basis: number,
  available: number,
  basisHeight: number,
): number {
  const { minWidth, maxWidth } = box.style;
  let result = width;
  if (maxWidth !== 'none')
    result = Math.min(result, orElse(widthFrom(box, maxWidth, edges, basis, available, basisHeight), Infinity));
  if (minWidth !== 'auto') {
    result = Math.max(
      result,
      orElse(
        widthFrom(
          box,
          minWidth,
          edges,
          typeof minWidth === 'object' ? orElse(basis, 0) : basis,
          available,
          basisHeight,
        ),
        0,
      ),
    );
  }
  return Math.max(result, edges.horizontal + (box.kind === 'table' ? minContentOf(box) : 0));
}

/** The used width. `room` is what there is for the margin box, which an automatic width fills if `stretch` is set. */
export function usedWidth(
  box: Box,
  basis: number,
  basisHeight: number,
  room: number,
  stretch: boolean,
  height = Number.NaN,
): number {
  const edges = edgesOf(box, basis);
  const available = Math.max(edges.horizontal, room - edges.marginsAcross);
  if (stretch && box.traits.hasAutoWidth && box.kind !== 'table') return available;
  let width = widthFrom(box, box.style.width, edges, basis, available, basisHeight);
  if (Number.isNaN(width)) {
    const hasRatio = box.kind !== 'replaced' && ratioOf(box) > 0;
    const followsHeight =
      hasRatio && !Number.isNaN(orElse(height, heightFrom(box, box.style.height, edges, basisHeight)));
    if (!stretch || followsHeight) width = fitWidth(box, edges, available, basisHeight, height);
    else width = hasRatio ? withinHeightLimits(box, available, edges, basisHeight) : available;
  }
  return clampWidth(box, width, edges, basis, available, basisHeight);
}

/** The height of the content box as far as styles fix it before layout, for percentages that are needed that early. */
export function knownInnerHeight(start: Box | null): number {
  let box = start;
  while (box && (box.kind === 'inline' || box.is(Flag.Anonymous))) box = box.parent;
  if (!box) return Number.NaN;
  if (!box.parent) return box.environment.viewport.height;
  const { edges } = box.traits;
  const { height, alignSelf } = box.style;
  const container = box.parent.style;
  const isStretched =
    height === 'auto' &&
    box.parent.kind === 'flex' &&
    container.flexDirection.startsWith('row') &&
    container.flexWrap === 'nowrap' &&
    /^(normal|stretch)$/.test(alignSelf === 'auto' ? container.alignItems : alignSelf) &&
    !box.traits.outOfFlow;
  const basis =
    (isStretched || typeof height === 'object') && !box.traits.outOfFlow ? knownInnerHeight(box.parent) : Number.NaN;
  return (
    clampHeight(box, heightFrom(box, isStretched ? 'stretch' : height, edges, basis), edges, basis) - edges.vertical
  );
}

/** What a child adds to its parent's min-content (`available` 0) or max-content (Infinity) width, margins included. */
export function contribution(box: Box, available: number): number {
  const edges = edgesOf(box, 0);
  const { width, maxWidth } = box.style;
  const basisHeight = box.traits.hasPercentHeight && ratioOf(box) > 0 ? knownInnerHeight(box.parent) : Number.NaN;
  // https://drafts.csswg.org/css-sizing/#min-content-zero
  const natural = available === 0 ? box.details.natural : undefined;
  const compresses =
    natural?.compressible && (typeof width === 'object' || (natural.replaced && typeof maxWidth === 'object'));
  let size = compresses ? 0 : widthFrom(box, width, edges, Number.NaN, available, basisHeight);
  if (Number.isNaN(size)) size = fitWidth(box, edges, available, basisHeight);
  return clampWidth(box, size, edges, Number.NaN, available, basisHeight) + edges.marginsAcross;
}
