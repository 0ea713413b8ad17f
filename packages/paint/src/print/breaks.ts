// https://drafts.csswg.org/css-break/#breaking-rules. The document is laid out as one strip, and this cuts it.
import { Box, type Child, Flag, type Frames, paintOrder, TextBox } from '@lb/layout/boxes';
import { MOST_PAGES, PaintError } from '../limits.js';
import type { Context } from '../record/context.js';

export interface Span {
  readonly top: number;
  readonly bottom: number;
}

/** The part of the strip that a page shows. */
export interface Slice extends Span {
  /** A line belongs to the page if it ends in here. Where columns do not line up, two pages share a little of the strip. */
  readonly lines: Span;
  /** A table's header, which is shown again above the rest. */
  readonly header?: Span;
}

interface Strip {
  readonly lines: Span[];
  /** What is moved whole to the next page, if it fits on one. */
  readonly blocks: Span[];
  readonly forced: number[];
  readonly tables: (Span & { readonly header: Span })[];
  bottom: number;
}

const FORCES = /^(page|always|left|right|recto|verso)$/;
/** The room for what must follow a box with `break-after: avoid`. */
const KEPT_WITH_NEXT = 40;
const SLACK = 0.5;

export function isFixed(frames: Frames, child: Child): boolean {
  let effect = frames.effectsOn(child);
  while (effect && effect.kind !== 'fixed') effect = effect.outer;
  return effect !== null;
}

function stripOf({ recording }: Context, root: Box, frames: Frames): Strip {
  const strip: Strip = { lines: [], blocks: [], forced: [], tables: [], bottom: 0 };
  const spansOf = (child: Child) => frames.rects(child).map(({ y, height }) => ({ top: y, bottom: y + height }));
  for (const child of paintOrder(root)) {
    if (!child.parent?.parent || isFixed(frames, child)) continue;
    const spans = spansOf(child);
    for (const { bottom } of spans) strip.bottom = Math.max(strip.bottom, bottom);
    if (child instanceof TextBox) {
      const { lineHeight } = (child.parent as Box).traits;
      for (const { top, bottom } of spans)
        strip.lines.push({ top: top - Math.max(0, Math.floor((lineHeight - (bottom - top)) / 2)), bottom });
    } else if (child.kind !== 'inline' && spans.length > 0) {
      const [span] = spans;
      const looks = recording.looksOf(child.style);
      const [before, after] = ['break-before', 'break-after'].map((name) => looks.keyword(name));
      const avoids = /^avoid(-page)?$/;
      if (child.kind === 'replaced' || child.kind === 'row' || avoids.test(child.style.breakInside))
        strip.blocks.push(span);
      if (child.is(Flag.InlineLevel | Flag.Anonymous) || child.traits.outOfFlow) continue;
      if (FORCES.test(before)) strip.forced.push(span.top - Math.max(0, child.edges.marginTop));
      if (FORCES.test(after)) strip.forced.push(span.bottom + Math.max(0, child.edges.marginBottom));
      if (avoids.test(after)) strip.blocks.push({ top: span.top, bottom: span.bottom + KEPT_WITH_NEXT });
      if (child.style.display === 'table-header-group' && child.parent instanceof Box)
        strip.tables.push({ ...spansOf(child.parent)[0], header: span });
    }
  }
  strip.forced.sort((a, b) => a - b);
  return strip;
}

const crossing = (spans: readonly Span[], y: number) =>
  spans.filter(({ top, bottom }) => top < y - SLACK && bottom > y + SLACK);
const highest = (spans: readonly Span[], y: number) => spans.reduce((least, { top }) => Math.min(least, top), y);

function cutOf({ blocks, forced, lines }: Strip, start: number, room: number, isFirst: boolean): number {
  const limit = start + room;
  const isUsed = (y: number) => !isFirst || [lines, blocks].some((spans) => spans.some(({ top }) => top < y - SLACK));
  const wanted = forced.find((y) => y > start + SLACK && isUsed(y));
  if (wanted !== undefined && wanted <= limit + SLACK) return wanted;
  const movable = blocks.filter(({ top, bottom }) => top > start + SLACK && top < limit && bottom - top <= room);
  let cut = limit;
  for (let raised = highest(crossing(movable, cut), cut); raised < cut; raised = highest(crossing(movable, cut), cut)) {
    // Blocks side by side may leave no clean cut.
    if (cut < limit && raised < start + room / 2) break;
    cut = raised;
  }
  return cut;
}

/** `length` is how far the document can be scrolled through. */
export function slicesOf(context: Context, root: Box, frames: Frames, height: number, length: number): Slice[] {
  const strip = stripOf(context, root, frames);
  const end = Math.min(strip.bottom, length) - SLACK;
  const slices: Slice[] = [];
  for (let [top, last] = [0, -Infinity]; slices.length === 0 || last < end; ) {
    if (slices.length === MOST_PAGES) throw new PaintError('TOO_LARGE', `the PDF would have over ${MOST_PAGES} pages`);
    const { header } =
      strip.tables.find(
        (table) =>
          table.header.bottom <= top + SLACK &&
          table.bottom > top + 4 &&
          table.header.bottom - table.header.top < height / 4,
      ) ?? {};
    const room = height - (header ? header.bottom - header.top : 0);
    const cut = Math.max(cutOf(strip, top, room, slices.length === 0), last + 1);
    const moved = crossing(strip.lines, cut).filter((line) => line.top > top + SLACK && cut - line.top < height / 2);
    const next = highest(moved, cut);
    const kept = strip.lines.reduce(
      (most, { bottom }) => (bottom <= cut + SLACK ? Math.max(most, bottom) : most),
      next,
    );
    slices.push({ top, bottom: kept, lines: { top: last + SLACK, bottom: cut + SLACK }, header });
    [top, last] = [next, cut];
  }
  return slices;
}
