import { Box, Flag } from '../boxes/box.js';
import { layOutLines } from '../inline/lines.js';
import { flowOf, type InlineRun } from '../inline/run.js';
import { setStaticPosition } from '../positioned/out-of-flow.js';
import { edgesOf } from '../sizing/edges.js';
import { layOut, request, type Space } from '../sizing/lay-out.js';
import { orElse, usedWidth } from '../sizing/sizes.js';
import { alignmentShare, autoMarginShare } from './alignment.js';
import { FloatSpace, type FloatView } from './floats.js';
import { clampedBottom } from './line-clamp.js';
import { leadOf } from './margins.js';
import { extent, join, NO_STRUT, withoutDefaults } from './strut.js';

/** Lays out a float or an atomic inline, whose size does not depend on where it ends up. */
export function layOutShrunk(box: Box, container: Box, { width, basis }: Space): void {
  if (box.traits.hasPercentHeight) container.flags |= Flag.HeightSensitive;
  layOut(box, request(usedWidth(box, width, basis, width, false), width, basis));
}

/** Stacks the children of one block container. Positions are from its border box. */
class BlockFlow {
  /** The bottom of what has been placed, before the margins in `strut`. */
  private cursor: number;
  private strut = NO_STRUT;
  /** Margins met now collapse with the container's top, and have been counted there. */
  private atTop: boolean;
  private isEmpty = true;
  private metFloats = false;
  /** Clearance keeps the pending margins from collapsing with the container's bottom. */
  private trapped = false;
  private readonly left: number;

  constructor(
    private readonly box: Box,
    private readonly space: Space,
    private readonly floats: FloatView,
  ) {
    this.cursor = box.edges.top;
    this.left = box.edges.left;
    this.atTop = !box.is(Flag.Independent) && box.edges.top === 0;
  }

  /** Returns the height of the content. */
  run(): number {
    const { box, space, floats } = this;
    const flow = flowOf(box);
    const legend = box.is(Flag.Fieldset) ? this.placeLegend(flow) : undefined;
    for (let i = 0; i < flow.length; i++) {
      const item = flow[i];
      if (!(item instanceof Box)) this.addLines(item);
      else if (item.traits.outOfFlow) {
        const share = Number(box.style.direction === 'rtl');
        setStaticPosition(item, this.left + share * space.width, this.cursor + extent(this.strut), share, 0);
      } else if (item.traits.floating) {
        this.metFloats = true;
        layOutShrunk(item, box, space);
        const left = floats.x + this.left;
        floats.space.place(item, floats, floats.y + this.cursor + extent(this.strut), left, left + space.width);
      } else if (item !== legend) this.addBlock(item);
    }
    const { edges } = box;
    let bottom = this.cursor;
    if (box.is(Flag.Independent) || edges.bottom > 0 || !Number.isNaN(space.height) || this.trapped) {
      bottom += extent(box.is(Flag.Quirky) ? withoutDefaults(this.strut) : this.strut);
    } else if (bottom - edges.top >= space.minHeight && bottom - edges.top <= space.maxHeight) box.trail = this.strut;
    if (box.is(Flag.Independent)) bottom = Math.max(bottom, floats.space.bottom);
    if (box.is(Flag.Marked) && Number.isNaN(box.baseline)) bottom = Math.max(bottom, edges.top + box.traits.lineHeight);
    if (box.style.webkitLineClamp !== 'none') bottom = clampedBottom(box) ?? bottom;

    return Math.max(0, bottom - edges.top);
  }

  /** The legend of a fieldset sits in its top border. */
  private placeLegend(flow: readonly (Box | InlineRun)[]): Box | undefined {
    const { box, space } = this;
    const isLegend = (item: Box | InlineRun): item is Box =>
      item instanceof Box &&
      box.environment.dom.tag(item.node) === 'legend' &&
      !item.traits.outOfFlow &&
      !item.traits.floating;
    const legend = flow.find(isLegend);
    if (!legend) return undefined;
    layOutShrunk(legend, box, space);
    const { top } = box.edges.border;
    this.placeAcross(legend, this.left, space.width);
    legend.y = Math.max(0, (top - legend.height) / 2);
    this.cursor += Math.max(0, legend.y + legend.height + legend.edges.marginBottom - top);
    return legend;
  }

  private addLines(run: InlineRun): void {
    const bottom = layOutLines(run, this.box, this.space, this.floats, this.cursor + extent(this.strut));
    this.metFloats ||= run.hasFloats;
    if (!run.isPhantom) this.advance(bottom);
  }

  private advance(bottom: number): void {
    this.cursor = bottom;
    this.strut = NO_STRUT;
    this.atTop = this.trapped = this.isEmpty = false;
  }

  private addBlock(child: Box): void {
    const { box, space, floats } = this;
    const { clear } = child.style;
    let lead = leadOf(child, space.width);
    if (this.isEmpty && box.is(Flag.Quirky)) lead = withoutDefaults(lead);
    if (clear !== 'none' && this.metFloats) this.atTop = false;
    const before = this.atTop ? NO_STRUT : join(this.strut, lead);
    const unclearedY = this.cursor + extent(before);
    const y = clear === 'none' ? unclearedY : Math.max(unclearedY, floats.space.clearance(clear) - floats.y);
    child.y = y;
    if (child.is(Flag.Independent) && floats.space.reachesBelow(floats.y + y)) this.placeBesideFloats(child);
    else {
      const width = usedWidth(child, space.width, space.basis, space.width, this.stretches(child));
      child.width = width;
      this.placeAcross(child, this.left, space.width);
      const own = box.is(Flag.Independent)
        ? Infinity
        : floats.y + box.edges.top + orElse(space.height, space.maxHeight);
      const limit = Math.min(floats.limit, own);
      const view = child.is(Flag.Independent)
        ? null
        : { space: floats.space, x: floats.x + child.x, y: floats.y + y, limit };
      layOut(child, request(width, space.width, space.basis), view);
    }
    if (child.traits.hasPercentHeight || (box.environment.quirks && child.is(Flag.HeightSensitive)))
      box.flags |= Flag.HeightSensitive;
    this.metFloats ||= child.is(Flag.LeadsWithFloats);
    box.flags |= child.flags & Flag.HoldsFloats;
    if (child.is(Flag.CollapsesThrough) && child.height === 0) {
      if (y > unclearedY) {
        this.advance(y - extent(lead));
        this.strut = join(lead, child.edges.bottomStrut);
        this.trapped = true;
      } else if (!this.atTop) this.strut = join(before, child.edges.bottomStrut);
      return;
    }
    this.advance(child.y + child.height);
    this.strut = join(child.trail, child.edges.bottomStrut);
    if (Number.isNaN(box.baseline)) box.baseline = child.y + child.shift + child.baseline;
    const last =
      child.isScrollContainer && child.kind === 'flow'
        ? child.height + child.edges.marginBottom
        : child.shift + child.lastBaseline;
    if (!Number.isNaN(last) && child.kind !== 'table') box.lastBaseline = child.y + last;
  }

  private stretches(child: Box): boolean {
    if (child.is(Flag.ShrinksToFit)) return false;
    const justify = child.style.justifySelf === 'auto' ? this.box.style.justifyItems : child.style.justifySelf;
    return justify === 'normal' || justify === 'stretch' || child.is(Flag.Anonymous);
  }

  private placeAcross(child: Box, left: number, room: number): void {
    const { style } = child;
    const { marginLeft, marginsAcross } = edgesOf(child, this.space.width);
    const free = room - child.width - marginsAcross;
    child.x = left + marginLeft;
    if (free === 0) return;
    const { direction, textAlign, justifyItems } = this.box.style;
    const rightToLeft = this.box.parent ? direction === 'rtl' : style.writingMode.endsWith('rl');
    const justified = alignmentShare(
      style.justifySelf === 'auto' ? justifyItems : style.justifySelf,
      false,
      rightToLeft,
    );
    let share = rightToLeft ? 1 - justified : justified;
    if (free > 0) {
      const legacy =
        textAlign === '-webkit-center'
          ? 0.5
          : textAlign === '-webkit-right'
            ? 1
            : textAlign === '-webkit-left'
              ? 0
              : share;
      share = autoMarginShare(style.marginLeft, style.marginRight) ?? legacy;
    }
    child.x += free * share;
  }

  /** A box that floats cannot enter goes in the first gap that is wide enough for it. */
  private placeBesideFloats(child: Box): void {
    const { space, floats } = this;
    const { marginLeft, marginRight } = edgesOf(child, space.width);
    const [start, end] = [floats.x + this.left, floats.x + this.left + space.width];
    for (let height = 0; ; ) {
      const band = floats.space.band(floats.y + child.y, height, start, end);
      // A margin may lie under a float, and a negative one does not count beside floats.
      const isNarrowed = band.until < Infinity;
      const left = isNarrowed ? Math.max(band.left - marginLeft, start) : start;
      const right = isNarrowed ? Math.min(band.right + marginRight, end) : end;
      const width = usedWidth(child, space.width, space.basis, right - left, this.stretches(child));
      const needed = width + marginLeft + (band.right < end ? marginRight : Math.min(0, marginRight));
      if (isNarrowed && needed > right - left + 0.01) {
        child.y = band.until - floats.y;
        height = 0;
        continue;
      }
      layOut(child, request(width, space.width, space.basis));
      const whole = floats.space.band(floats.y + child.y, child.height, start, end);
      if (child.height <= height || (whole.left === band.left && whole.right === band.right)) {
        this.placeAcross(child, left - floats.x, right - left);
        return;
      }
      height = child.height;
    }
  }
}

/** https://drafts.csswg.org/css2/#block-formatting. Returns the height of the content. */
export function layOutFlow(box: Box, space: Space, floats: FloatView | null): number {
  if (box.children.length === 0 && !box.is(Flag.Marked)) return 0;
  return new BlockFlow(box, space, floats ?? { space: new FloatSpace(), x: 0, y: 0, limit: Infinity }).run();
}
