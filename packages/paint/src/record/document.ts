// https://drafts.csswg.org/css2/#painting-order, in the order that hit testing uses.
import { bodyOf, State } from '@lb/dom';
import type { Rect } from '@lb/layout';
import { Box, type Child, Flag, type Frames, isLayer, PSEUDO, paintOrder, TextBox } from '@lb/layout/boxes';
import { fill, group, type Item, type RoundedRect } from '../display-list.js';
import { recordLayers } from './backgrounds.js';
import { recordBorderImage } from './border-image.js';
import { borderWidthsOf, recordBorder, recordOutline, recordShadows } from './borders.js';
import type { Context } from './context.js';
import { recordControl, recordNativeFace } from './controls.js';
import { filtersOf } from './filters.js';
import { BLACK, type Looks } from './looks.js';
import { recordInsideMarker, recordOutsideMarker } from './markers.js';
import { recordReplaced } from './replaced.js';
import { Scopes } from './scopes.js';
import { inset, rounded, type Sides, snapped } from './shapes.js';
import { recordFragment } from './text.js';

/** How far outside its box a shadow, an outline or a marker is looked for. */
const OVERHANG = 150;

const hasBackground = (looks: Looks) =>
  looks.color('background-color')[3] > 0 || looks.keyword('background-image') !== 'none';

const collapsesBorders = ({ style }: Box) =>
  style.borderCollapse === 'collapse' && /table(?!-caption)/.test(style.display);

/** For a part of a document. */
export interface Sieve {
  /** The rectangle is that of one line of a text. */
  shows(child: Child, rect: Rect): boolean;
  /** The background of the whole document is left out. */
  readonly isBare?: boolean;
}

class DocumentRecorder {
  private readonly scopes: Scopes;
  /** The box whose background is that of the whole document. */
  private lender: Box | undefined;
  /** Collapsed borders lie over the backgrounds of all cells, so they wait. */
  private collapsed: Box[] = [];

  constructor(
    private readonly context: Context,
    private readonly root: Box,
    private readonly frames: Frames,
    private readonly area: Rect,
    private readonly sieve?: Sieve,
  ) {
    this.scopes = new Scopes(context, frames);
  }

  record(): Item[] {
    const { context, scopes } = this;
    const canvas = this.canvas();
    for (const child of paintOrder(this.root)) {
      if (child instanceof TextBox) context.fonts.want(child.style, child.text);
      else if (child.is(Flag.TopLayer) && (this.sieve?.shows(child, this.area) ?? true)) this.backdrop(child);
      if (child.style.visibility !== 'visible' || !this.isInArea(child)) continue;
      if (child instanceof TextBox || isLayer(child)) this.collapsedBorders();
      if (child instanceof Box) this.box(child);
      else if (!(child.parent as Box).traits.faded)
        for (const [rect, items] of this.text(child)) scopes.add(child, rect, items);
    }
    this.collapsedBorders();
    return this.sieve?.isBare ? scopes.items : [...canvas, ...scopes.items];
  }

  private isInArea(child: Child, rects = this.frames.rects(child)): boolean {
    const { x, y, width, height } = this.area;
    const slack = child instanceof TextBox ? child.style.fontSize : OVERHANG;
    return rects.some(
      (rect) =>
        rect.y - slack < y + height &&
        rect.y + rect.height + slack > y &&
        rect.x - slack < x + width &&
        rect.x + rect.width + slack > x &&
        (this.sieve?.shows(child, rect) ?? true),
    );
  }

  /** https://drafts.csswg.org/css-backgrounds/#special-backgrounds */
  private canvas(): Item[] {
    const { context, area } = this;
    const { recording, dom, document } = context;
    const [html] = this.root.children;
    if (!(html instanceof Box)) return [];
    const looks = recording.looksOf(html.style);
    const body = html.children.find((child) => child.node === bodyOf(dom, document));
    this.lender = body instanceof Box && !hasBackground(looks) ? body : html;
    const border = snapped(this.frames.localRects(html)[0], recording.scale);
    const canvas = snapped(area, recording.scale);
    const base = looks.isDark ? [fill(canvas, [18, 18, 18, 1])] : [];
    return [...base, ...recordLayers(context, 'background', { box: this.lender, border, canvas })];
  }

  private backdrop(box: Box): void {
    const { recording, styles, dom } = this.context;
    const style = styles.computed(box.node, 'backdrop');
    const looks = recording.looksOf(style);
    const dims = dom.hasState(box.node, State.Modal) && !looks.isAuthored('background-color');
    const items = [fill(this.area, dims ? [0, 0, 0, 0.1] : looks.color('background-color'))];
    const backdrop = style.backdropFilter ? filtersOf(this.context, looks, 'backdrop-filter') : undefined;
    this.scopes.add(this.root, this.area, [group({ opacity: style.opacity, backdrop }, items)]);
  }

  private *text(text: TextBox, isMask = false): Generator<[Rect, Item[]]> {
    const { context, frames } = this;
    const isMoved = frames.effectsOn(text) !== null;
    const rects = frames.localRects(text);
    const shown = isMoved ? frames.rects(text) : rects;
    for (const [index, rect] of rects.entries()) {
      if (shown.length === rects.length && !this.isInArea(text, [shown[index]])) continue;
      const isSymbol = text.fixedWidth >= 0;
      yield [
        rect,
        isSymbol
          ? recordInsideMarker(context, text, rect)
          : recordFragment(context, frames, text, index, rect, isMask ? BLACK : undefined),
      ];
    }
  }

  private textInside(box: Box): Item[] {
    return box.children.flatMap((child) =>
      child instanceof Box ? this.textInside(child) : [...this.text(child, true)].flatMap(([, items]) => items),
    );
  }

  private box(box: Box): void {
    const { context, frames, scopes } = this;
    if (box.kind === 'break' || box.traits.faded || (box.is(Flag.Anonymous) && box.kind !== 'replaced')) return;
    const looks = context.recording.looksOf(box.style);
    const all = frames.localRects(box);
    // The blocks inside an inline box count among its rectangles, and are not drawn as a part of it.
    const rects = box.kind === 'inline' && all.length > (box.rects?.length ?? 0) / 4 ? [] : all;
    rects.forEach((rect, index) => {
      const [isFirst, isLast] = [index === 0, index === rects.length - 1];
      const [hasLeft, hasRight] = box.style.direction === 'rtl' ? [isLast, isFirst] : [isFirst, isLast];
      const whole = rounded(snapped(rect, context.recording.scale), looks);
      const border = {
        ...whole,
        radii: whole.radii?.map((radius, i) => ((i > 1 && i < 6 ? hasRight : hasLeft) ? radius : 0)),
      };
      const own = borderWidthsOf(looks);
      scopes.add(
        box,
        rect,
        this.fragment(box, looks, border, { ...own, left: hasLeft ? own.left : 0, right: hasRight ? own.right : 0 }),
      );
    });
    if (collapsesBorders(box)) this.collapsed.push(box);
  }

  private fragment(box: Box, looks: Looks, border: RoundedRect, widths: Sides): Item[] {
    const { context, frames } = this;
    const { dom } = context;
    const isElement = !box.is(PSEUDO | Flag.Anonymous);
    const items = recordShadows(border, widths, looks, false);
    if (box.style.backdropFilter)
      items.push(group({ clip: border, backdrop: filtersOf(context, looks, 'backdrop-filter') }));
    const face = isElement ? recordNativeFace(context, box, border) : undefined;
    if (face) items.push(...face);
    else {
      if (box !== this.lender)
        items.push(...recordLayers(context, 'background', { box, border, text: () => this.textInside(box) }));
      items.push(...recordShadows(border, widths, looks, true));
      const isBare = collapsesBorders(box) || box.kind === 'row' || box.kind === 'section' || box.kind === 'column';
      if (!isBare) items.push(this.borderOf(box, looks, border, widths));
    }
    if (box.kind === 'replaced') {
      const content = inset(border, box.edges);
      items.push(
        ...((isElement ? recordControl(context, box, border) : undefined) ?? recordReplaced(context, box, content)),
      );
    }
    if (box.style.display === 'list-item') items.push(...recordOutsideMarker(context, frames, box));
    items.push(...recordOutline(border, looks, isElement && dom.hasState(box.node, State.FocusVisible)));
    return items.filter((item) => item.kind !== 'group' || item.items.length > 0 || item.backdrop);
  }

  /** A fieldset's border runs through the middle of its legend, and leaves a gap for it. */
  private borderOf(box: Box, looks: Looks, border: RoundedRect, widths: Sides): Item {
    const { dom } = this.context;
    const image = recordBorderImage(this.context, box, looks, border, widths);
    if (image) return image;
    const legend =
      box.is(Flag.Fieldset) &&
      box.children.find(
        (child) =>
          child instanceof Box && dom.tag(child.node) === 'legend' && !child.traits.floating && !child.traits.outOfFlow,
      );
    if (!legend) return group({}, recordBorder(border, widths, looks));
    const [gap] = this.frames.localRects(legend);
    const drop = Math.max(0, Math.round((gap.height - widths.top) / 2));
    return group(
      { clipOut: gap },
      recordBorder({ ...border, y: border.y + drop, height: border.height - drop }, widths, looks),
    );
  }

  /** Each is centred on the edge of its box. The widest comes last, and of equal ones a cell's. */
  private collapsedBorders(): void {
    if (this.collapsed.length === 0) return;
    const { recording } = this.context;
    const widest = ({ style }: Box) => Math.max(...Object.values(borderWidthsOf(recording.looksOf(style))));
    for (const box of this.collapsed.splice(0).sort((a, b) => widest(a) - widest(b))) {
      const looks = recording.looksOf(box.style);
      const widths = borderWidthsOf(looks);
      const [rect] = this.frames.localRects(box);
      const share = box.kind === 'table' ? 0 : -0.5;
      const outer = inset(rect, {
        top: widths.top * share,
        right: widths.right * share,
        bottom: widths.bottom * share,
        left: widths.left * share,
      });
      this.scopes.add(box, rect, recordBorder(snapped(outer, recording.scale), widths, looks));
    }
  }
}

/** What a document shows in an area of its viewport. */
export function recordDocument(context: Context, area: Rect, sieve?: Sieve): Item[] {
  const boxes = context.layout?.boxes?.();
  return boxes ? new DocumentRecorder(context, boxes.root, boxes.frames, area, sieve).record() : [];
}
