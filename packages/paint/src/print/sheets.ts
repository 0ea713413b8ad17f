// From a document to the display lists of its pages.
import type { Layout, Rect, Size } from '@lb/layout';
import { type Child, TextBox } from '@lb/layout/boxes';
import { group, type Item } from '../display-list.js';
import { PaintError } from '../limits.js';
import type { Context } from '../record/context.js';
import { recordDocument } from '../record/document.js';
import { isFixed, type Span, slicesOf } from './breaks.js';
import { type Annotation, annotationsOf } from './links.js';
import { recordMargins, type Templates } from './margins.js';
import { type Paper, paperOf } from './paper.js';

export interface PrintOptions {
  readonly paper: Paper;
  /** From 0.1 to 2. */
  readonly scale?: number;
  readonly background?: boolean;
  /** The size of `@page` wins over the paper's. */
  readonly prefersCssSize?: boolean;
  /** The first and last of each, from 1. Without any, all pages are printed. */
  readonly ranges?: readonly (readonly [number, number])[];
  readonly templates?: Templates;
  /** Headings make an outline. */
  readonly outline?: boolean;
  /** The default is `print`. */
  readonly mediaType?: 'screen' | 'print';
}

/** One page, in CSS pixels. */
export interface Sheet extends Size {
  readonly items: readonly Item[];
  readonly annotations: readonly Annotation[];
}

/** A document that is too wide is made smaller, as in Chromium. */
const MOST_SHRINKING = 1.5;

function layOut(context: Context, options: PrintOptions) {
  const { recording, styles, document } = context;
  const { scale = 1, mediaType: type = 'print', prefersCssSize = false } = options;
  const layout = context.layout as Layout;
  const media = { type, features: styles.viewport.media?.features ?? {} };
  const use = ({ width, height, margins }: Paper, zoom: number) => {
    const room = { width: width - margins.left - margins.right, height: height - margins.top - margins.bottom };
    const viewport = { width: Math.round(room.width / zoom), height: Math.round(room.height / zoom), media };
    if (recording.scene.useViewport) recording.scene.useViewport(viewport);
    else styles.setViewport(viewport);
    return viewport;
  };
  use(options.paper, scale);
  const paper = paperOf(context, options.paper, prefersCssSize);
  const { width } = use(paper, scale);
  const zoom = scale / Math.min(MOST_SHRINKING, Math.max(1, layout.scrollMetrics(document).width / width));
  const viewport = use(paper, zoom);
  layout.scrollTo(document, 0, 0);
  return { layout, paper, zoom, viewport };
}

export function recordSheets(first: Context, options: PrintOptions): Sheet[] {
  const { recording, document } = first;
  const { layout, paper, zoom, viewport } = layOut(first, options);
  // The rules for print may bring fonts of their own.
  const context = recording.contextAnew(document);
  context.fonts.apply();
  const { root, frames } = (layout.boxes as Required<Layout>['boxes'])();
  const slices = slicesOf(context, root, frames, viewport.height, layout.scrollMetrics(document).height);
  const annotations = annotationsOf(context, root, frames, options.outline === true);
  const { ranges = [], templates } = options;
  const isWanted = (number: number) =>
    ranges.length === 0 || ranges.some(([from, to]) => number >= from && number <= to);
  if (!slices.some((_, index) => isWanted(index + 1)))
    throw new PaintError('BAD_OPTION', 'Page range exceeds page count');

  const whole = { x: 0, y: 0, width: viewport.width, height: viewport.height };
  const part = ({ top, bottom }: Span, lines: Span, at: number) => {
    const area = { ...whole, y: top, height: bottom - top };
    const shows = (child: Child, { y, height }: Rect) =>
      !isFixed(frames, child) &&
      (child instanceof TextBox
        ? y + height > lines.top && y + height <= lines.bottom
        : y + height > top + 0.5 || y >= top);
    return group(
      { matrix: [1, 0, 0, 1, 0, at - top], clip: area },
      recordDocument(context, area, { shows, isBare: true }),
    );
  };
  const fixed = recordDocument(context, whole, { shows: (child) => isFixed(frames, child), isBare: true });
  const { left, top } = paper.margins;
  return slices.flatMap((slice, index) => {
    if (!isWanted(index + 1)) return [];
    const { header } = slice;
    const drop = header ? header.bottom - header.top : 0;
    const behind = recordDocument(context, { ...whole, y: slice.top }, { shows: () => false });
    const content = [
      group({ matrix: [1, 0, 0, 1, 0, -slice.top] }, behind),
      part(slice, slice.lines, drop),
      ...(header ? [part({ ...header, bottom: header.bottom + 1 }, header, 0)] : []),
      ...fixed,
    ];
    const items: Item[] = [group({ matrix: [zoom, 0, 0, zoom, left, top], clip: whole }, content)];
    if (templates) items.push(recordMargins(context, templates, paper, index + 1, slices.length));
    const own = annotations
      .filter(({ y, height, kind }) => {
        const at = y + Math.min(height, kind === 'target' ? 1 : 8);
        return at > slice.lines.top && at <= slice.lines.bottom;
      })
      .map((each) => {
        const [x, y] = [left + zoom * each.x, top + zoom * (each.y - slice.top + drop)];
        return { ...each, x, y, width: zoom * each.width, height: zoom * each.height };
      });
    return { width: paper.width, height: paper.height, items, annotations: own };
  });
}
