// https://drafts.csswg.org/css-anchor-position-1/
import {
  type AnchorQuery,
  anchoredValues,
  type ComputedStyle,
  declaredKeywords,
  positionOptions,
  withValues,
} from '@lb/css';
import type { Box } from '../boxes/box.js';
import { traitsOf } from '../boxes/traits.js';
import { union } from '../geometry/rects.js';
import type { Rect } from '../layout.js';
import { clamp } from '../sizing/sizes.js';
import type { Anchors } from './anchors.js';
import { areaIn, place } from './out-of-flow.js';
import { areaTracks } from './position-area.js';

type Option = ReturnType<typeof positionOptions>[number];

const AXES = [
  {
    at: 'x',
    size: 'width',
    insets: ['left', 'right'],
    margins: ['marginLeft', 'marginRight'],
    self: 'justifySelf',
    toward: ['right', 'left'],
  },
  {
    at: 'y',
    size: 'height',
    insets: ['top', 'bottom'],
    margins: ['marginTop', 'marginBottom'],
    self: 'alignSelf',
    toward: ['end', 'start'],
  },
] as const;
type Axis = (typeof AXES)[number];

const TOLERANCE = 1 / 64;

const centresOnAnchor = (style: ComputedStyle, { self }: Axis) =>
  style[self] === 'center' &&
  declaredKeywords(style, self === 'alignSelf' ? 'align-self' : 'justify-self')[0] === 'anchor-center';

export function isAnchored({ style: own, details }: Box): boolean {
  const style = details.unanchored ?? own;
  return (
    style.source.anchored !== null || style.positionArea.length > 0 || AXES.some((axis) => centresOnAnchor(style, axis))
  );
}

/** What an anchor function in a field comes to, in a containing block. */
function answer(
  field: string,
  { asksSize, part }: AnchorQuery,
  anchor: Rect,
  area: Rect,
  rightToLeft: boolean,
): number | undefined {
  const own = AXES[Number(/top|bottom|height/i.test(field))];
  if (asksSize) return anchor[part === '' ? own.size : /width|inline/.test(`${part}`) ? 'width' : 'height'];
  const fromEnd = Number(field === own.insets[1]);
  const logical = (share: number) => (rightToLeft && own.at === 'x' ? 1 - share : share);
  const shares: Record<string, number | undefined> = {
    [own.insets[0]]: 0,
    [own.insets[1]]: 1,
    center: 0.5,
    inside: fromEnd,
    outside: 1 - fromEnd,
    start: logical(0),
    end: logical(1),
  };
  const share = typeof part === 'number' ? logical(part) : shares[part.replace('self-', '')];
  if (share === undefined) return undefined;
  const distance = anchor[own.at] + share * anchor[own.size] - area[own.at];
  return fromEnd ? area[own.size] - distance : distance;
}

/** With a default anchor, a box may use all that its containing block scrolls to. */
function outerArea(box: Box, block: Box, hasAnchor: boolean): Rect {
  const area = areaIn(block, box);
  const scrolls = block.parent ? block.isScrollContainer : box.style.position !== 'fixed';
  return hasAnchor && scrolls
    ? (union(area, { ...area, height: block.contentHeight + block.edges.vertical - 2 * area.y }) as Rect)
    : area;
}

/** Lays a box out by one option, and returns whether it fits. A flip is made by mirroring the anchors, and then the box. */
function tryOption(box: Box, block: Box, anchors: Anchors, { style, flipsAcross, flipsDown }: Option): boolean {
  const outer = outerArea(box, block, anchors.rectOf('', box, style, block) !== undefined);
  const mirrored = ({ x, y, width, height }: Rect): Rect => ({
    x: flipsAcross ? 2 * outer.x + outer.width - x - width : x,
    y: flipsDown ? 2 * outer.y + outer.height - y - height : y,
    width,
    height,
  });
  const rectOf = (name: string) => {
    const rect = anchors.rectOf(name, box, style, block);
    return rect && mirrored(rect);
  };
  const [anchor, rightToLeft] = [rectOf(''), block.style.direction === 'rtl'];
  const tracks = anchor && style.positionArea.length > 0 ? areaTracks(style.positionArea, rightToLeft) : undefined;
  const area = { ...outer };
  const centred = AXES.map((axis) => !!anchor && centresOnAnchor(style, axis));
  const values: Record<string, unknown> = {};
  AXES.forEach(({ at, size, insets, margins, self, toward }, index) => {
    if (!anchor || !(tracks || centred[index])) return;
    for (const field of [...insets, ...margins]) if (style[field] === 'auto') values[field] = 0;
    if (!tracks) return;
    const [[first, last], start, end] = [tracks[index], anchor[at], anchor[at] + anchor[size]];
    const lines = [Math.min(outer[at], start), start, end, Math.max(outer[at] + outer[size], end)];
    area[at] = lines[first];
    area[size] = lines[last + 1] - lines[first];
    if (style[self] !== 'auto' && style[self] !== 'normal') return;
    values[self] = first + last === 2 ? 'center' : toward[Number(last === 2)];
    centred[index] = last - first === 2;
  });
  const resolved = anchoredValues(style, (field, query) => {
    const rect = rectOf(query.name);
    return rect && answer(field, query, rect, area, rightToLeft);
  });
  const known = Object.entries(resolved).filter(([, value]) => value !== 'auto');
  box.style = withValues(style, { ...values, ...Object.fromEntries(known) });
  box.traits = traitsOf(box.style);
  const room = place(box, block, area);
  const rect = { x: box.x, y: box.y + block.shift, width: box.width, height: box.height };
  const fits = AXES.map(({ at, size, margins, insets, self }, index) => {
    const [before, after] = margins.map((margin) => box.edges[margin]);
    const within = (bounds: Rect) =>
      clamp(rect[at], bounds[at] + before, bounds[at] + bounds[size] - rect[size] - after);
    if (anchor && centred[index]) rect[at] = anchor[at] + (anchor[size] - rect[size] + before - after) / 2;
    const hasRoom = rect[size] + before + after <= room[size] + TOLERANCE;
    const isAligned = !/^(auto|normal)$/.test(box.style[self]) && insets.every((inset) => box.style[inset] !== 'auto');
    // https://drafts.csswg.org/css-align/#auto-safety-position
    if (isAligned) rect[at] = within(hasRoom ? room : (union(room, outer) as Rect));
    return hasRoom;
  });
  const { x, y } = mirrored(rect);
  [box.x, box.y] = [x, y - block.shift];
  return fits.every(Boolean);
}

/** https://drafts.csswg.org/css-anchor-position-1/#fallback-apply */
export function placeAnchored(box: Box, block: Box, anchors: Anchors): void {
  const unanchored = box.details.unanchored ?? box.style;
  box.note({ unanchored });
  const options = positionOptions(unanchored);
  if (!options.some((option) => tryOption(box, block, anchors, option)) && options.length > 1)
    tryOption(box, block, anchors, options[0]);
}
