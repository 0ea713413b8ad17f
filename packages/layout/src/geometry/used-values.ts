import { type ComputedStyle, type Length, serializeNumber, transformMatrix } from '@lb/css';
import { isAffine, toAffine } from '@lb/css/matrix';
import type { Box } from '../boxes/box.js';
import type { Size } from '../layout.js';
import { blockAround, relativeOffset } from '../positioned/offsets.js';
import { resolve } from '../sizing/edges.js';

type Side = 'top' | 'right' | 'bottom' | 'left';

const MARGINS = { top: 'marginTop', right: 'marginRight', bottom: 'marginBottom', left: 'marginLeft' } as const;
const PADDINGS = { top: 'paddingTop', right: 'paddingRight', bottom: 'paddingBottom', left: 'paddingLeft' } as const;

export function transformText({ transform }: ComputedStyle, size: Size): string {
  if (!transform) return 'none';
  const matrix = transformMatrix(transform, size);
  const list = (values: readonly number[]) => values.map((value) => serializeNumber(value + 0)).join(', ');
  return isAffine(matrix) ? `matrix(${list(toAffine(matrix))})` : `matrix3d(${list(matrix)})`;
}

/** Whether the resolved value of a physical longhand can differ from the computed one. If not, it needs no layout. */
export function needsLayout(style: ComputedStyle, longhand: string): boolean {
  const [group, side] = longhand.split('-') as [string, Side];
  if (style.source.anchored && (longhand in MARGINS || (group === 'margin' && side in MARGINS))) return true;
  if (group === 'margin' && side in MARGINS) return typeof style[MARGINS[side]] !== 'number';
  if (group === 'padding') return typeof style[PADDINGS[side]] !== 'number';
  if (longhand in MARGINS) return style.position !== 'static' && typeof style[longhand as Side] !== 'number';
  if (longhand === 'transform') return style.transform !== null;
  return /^(width|height|transform-origin|grid-template-(rows|columns))$/.test(longhand);
}

/** How far each side of the margin box is from that of the area that the box is placed in. */
function gapTo(box: Box, side: Side): number {
  const { edges } = box;
  const block = blockAround(box);
  const { x, y, width, height } = box.details.placement?.area ?? {
    x: block.edges.left,
    y: block.edges.top,
    width: block.width - block.edges.horizontal,
    height: block.height - block.edges.vertical,
  };
  const gaps = {
    top: box.y - y,
    left: box.x - x,
    right: x + width - box.x - box.width,
    bottom: y + height - box.y - box.height,
  };
  return gaps[side] - edges[MARGINS[side]];
}

function usedMargin(box: Box, side: Side): number {
  const { style, traits, kind } = box;
  const isAcross = side === 'left' || side === 'right';
  if (style[MARGINS[side]] !== 'auto') return box.edges[MARGINS[side]];
  if (traits.outOfFlow) {
    const { area } = box.details.placement ?? {};
    const [inset, opposite] = [
      style[side],
      style[({ top: 'bottom', bottom: 'top', left: 'right', right: 'left' } as const)[side]],
    ];
    return area && inset !== 'auto' && opposite !== 'auto'
      ? gapTo(box, side) - resolve(inset as Length, isAcross ? area.width : area.height)
      : 0;
  }
  const isBlock = kind !== 'inline' && !traits.floating && !style.display.startsWith('inline');
  return isAcross && isBlock && (box.parent?.kind === 'flow' || box.parent?.children.length === 1)
    ? gapTo(box, side)
    : 0;
}

/** https://drafts.csswg.org/cssom/#resolved-values. Undefined where the computed value stands. */
export function usedValue(box: Box, longhand: string): string | undefined {
  const { style, edges } = box;
  const [group, side] = longhand.split('-') as [string, Side];
  const isInline = box.kind === 'inline' || box.kind === 'break';
  const { zoom, unzoomed } = style.source;
  const pixels = (value: number) => `${serializeNumber(value / zoom + 0)}px`;
  if (group === 'margin') return pixels(usedMargin(box, side));
  if (group === 'padding') return pixels(edges[side] - edges.border[side]);
  if (longhand === 'width' || longhand === 'height') {
    const inset = style.boxSizing === 'border-box' ? 0 : longhand === 'width' ? edges.horizontal : edges.vertical;
    return isInline ? undefined : pixels(box[longhand] - inset);
  }
  if (longhand === 'transform')
    return transformText(unzoomed ?? style, { width: box.width / zoom, height: box.height / zoom });
  if (longhand === 'transform-origin')
    return `${pixels(resolve(style.transformOrigin[0], box.width))} ${pixels(resolve(style.transformOrigin[1], box.height))}`;
  if (group === 'grid') {
    const { starts, ends } = box.details.grid?.[longhand.endsWith('rows') ? 1 : 0] ?? {};
    return starts?.map((start, index) => pixels((ends?.[index] ?? 0) - start)).join(' ') || undefined;
  }
  const inset = longhand as Side;
  if (box.traits.outOfFlow) return pixels(gapTo(box, inset));
  const { x, y } = relativeOffset(box);
  return style.position === 'relative' ? pixels({ top: y, bottom: -y, left: x, right: -x }[inset]) : undefined;
}
