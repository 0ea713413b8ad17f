import { alignmentOffset, alignmentShare, autoMarginShare, distribute } from '../block/alignment.js';
import { type Box, childBoxes, Flag } from '../boxes/box.js';
import { setStaticPosition } from '../positioned/out-of-flow.js';
import { resolve, snap } from '../sizing/edges.js';
import { layOut, measure, request, type Space } from '../sizing/lay-out.js';
import { clamp, clampHeight, orElse, ratioOf, usedWidth } from '../sizing/sizes.js';
import { FlexItem } from './flex-item.js';
import { hypotheticalSize } from './solver.js';

export function gapOf(gap: Box['style']['rowGap'], basis: number): number {
  return gap === 'normal' ? 0 : Math.max(0, resolve(gap, orElse(basis, 0)));
}

interface Line {
  readonly items: readonly FlexItem[];
  size: number;
  /** From the line's start to the baseline that its items share. */
  readonly ascent: number;
}

/** https://drafts.csswg.org/css-flexbox/#layout-algorithm. Places run left to right and are mirrored for right to left. */
class FlexLayout {
  private readonly isRow: boolean;
  private readonly reversed: boolean;
  private readonly wraps: boolean;
  private readonly wrapsBack: boolean;
  private readonly rightToLeft: boolean;
  private readonly mainGap: number;
  private readonly crossGap: number;

  constructor(
    private readonly box: Box,
    private readonly space: Space,
  ) {
    const { flexDirection, flexWrap, direction, rowGap, columnGap } = box.style;
    this.isRow = flexDirection === 'row' || flexDirection === 'row-reverse';
    this.reversed = flexDirection === 'row-reverse' || flexDirection === 'column-reverse';
    this.wraps = flexWrap !== 'nowrap';
    this.wrapsBack = flexWrap === 'wrap-reverse';
    this.rightToLeft = direction === 'rtl';
    const [across, down] = [gapOf(columnGap, space.width), gapOf(rowGap, space.height)];
    this.mainGap = this.isRow ? across : down;
    this.crossGap = this.isRow ? down : across;
  }

  run(): number {
    const { box, space, isRow, mainGap, crossGap } = this;
    const items: FlexItem[] = [];
    for (const child of childBoxes(box))
      if (!child.traits.outOfFlow) items.push(new FlexItem(child, box, space, isRow));
    const fit = (content: number) => orElse(space.height, clamp(content, space.minHeight, space.maxHeight));
    const lengthOf = (line: readonly FlexItem[]) =>
      Math.max(
        0,
        line.reduce((sum, item) => sum + hypotheticalSize(item) + item.margins + mainGap, -mainGap),
      );
    let wanted = lengthOf(items);
    let mainSize = isRow ? space.width : fit(wanted);
    for (const item of items) {
      if (item.awaitsMinimum && (this.wraps ? item.base + item.margins : wanted) > mainSize) item.measureMinimum();
    }
    const lines =
      items.length === 0
        ? []
        : box.environment.flexSolver(items, mainSize, mainGap, this.wraps).map((line) => this.measureLine(line));
    if (!isRow && lines.length > 1) {
      wanted = lines.reduce((longest, line) => Math.max(longest, lengthOf(line.items)), 0);
      mainSize = fit(wanted);
      box.flags |= Flag.HeightSensitive;
    }
    const stacked = Math.max(
      0,
      lines.reduce((sum, line) => sum + line.size + crossGap, -crossGap),
    );
    const crossSize = isRow ? fit(stacked) : space.width;

    const { alignContent } = box.style;
    let free = crossSize - stacked;
    if (!this.wraps || (free > 0 && (alignContent === 'normal' || alignContent === 'stretch'))) {
      for (const line of lines) line.size += free / lines.length;
      free = 0;
    }
    let [offset, between] = distribute(alignContent, free, lines.length, this.wrapsBack);
    for (const line of this.wrapsBack ? lines.toReversed() : lines) {
      this.placeLine(line, offset, mainSize);
      offset += line.size + crossGap + between;
    }
    if (lines.length > 0) this.setBaseline(lines[0].items);
    if (items.length < box.children.length) this.placeOutOfFlow(isRow ? crossSize : mainSize);
    return isRow ? stacked : wanted;
  }

  private sharesBaseline({ align, box }: FlexItem): boolean {
    return this.isRow && align === 'baseline' && box.style.marginTop !== 'auto' && box.style.marginBottom !== 'auto';
  }

  private measureLine(items: readonly FlexItem[]): Line {
    const { space, isRow } = this;
    let size = 0;
    let ascent = -Infinity;
    let descent = -Infinity;
    for (const item of items) {
      const { box, used } = item;
      item.size = snap(item.size);
      if (!isRow) {
        if (!item.stretches && ratioOf(box) > 0)
          item.cross = usedWidth(box, space.width, space.basis, space.width, false, item.size);
        size = Math.max(size, item.cross + used.marginsAcross);
      } else if (!item.stretches || this.wraps || Number.isNaN(space.height)) {
        const { height, baseline } = measure(box, request(item.size, space.width, space.basis));
        item.cross = height;
        item.baseline = used.marginTop + orElse(baseline, height);
        if (!this.sharesBaseline(item)) size = Math.max(size, height + used.marginsDown);
        else {
          ascent = Math.max(ascent, item.baseline);
          descent = Math.max(descent, height + used.marginsDown - item.baseline);
        }
      }
    }
    return { items, size: Math.max(size, ascent + descent), ascent };
  }

  private layOutItem(item: FlexItem, lineSize: number): void {
    const { space } = this;
    const { box, used } = item;
    if (this.isRow) {
      const height = item.stretches ? clampHeight(box, lineSize - used.marginsDown, used, space.basis) : 'own';
      layOut(box, request(item.size, space.width, space.basis, height));
      return;
    }
    const width = item.stretches && this.wraps ? usedWidth(box, space.width, space.basis, lineSize, true) : item.cross;
    const definite = item.hasDefiniteBasis || !Number.isNaN(space.basis) || ratioOf(box) > 0;
    layOut(box, request(width, space.width, space.basis, item.size, definite));
    if (box.is(Flag.HeightSensitive)) this.box.flags |= Flag.HeightSensitive;
  }

  private placeLine(line: Line, crossStart: number, mainSize: number): void {
    const { isRow, rightToLeft, mainGap, space } = this;
    const { edges, style } = this.box;
    const [startSide, endSide] = rightToLeft
      ? (['marginRight', 'marginLeft'] as const)
      : (['marginLeft', 'marginRight'] as const);
    let free = mainSize + mainGap;
    let autoMargins = 0;
    for (const item of line.items) {
      const { marginLeft, marginRight, marginTop, marginBottom } = item.box.style;
      this.layOutItem(item, line.size);
      free -= item.size + item.margins + mainGap;
      autoMargins +=
        Number((isRow ? marginLeft : marginTop) === 'auto') + Number((isRow ? marginRight : marginBottom) === 'auto');
    }
    const perMargin = free > 0 && autoMargins > 0 ? free / autoMargins : 0;
    const justify = !isRow && style.justifyContent === 'right' ? 'start' : style.justifyContent;
    let [main, between] = distribute(
      justify,
      perMargin > 0 ? 0 : free,
      line.items.length,
      this.reversed,
      isRow && rightToLeft,
    );
    for (const item of this.reversed ? line.items.toReversed() : line.items) {
      const { box, used } = item;
      const own = box.style;
      if ((isRow ? own[startSide] : own.marginTop) === 'auto') main += perMargin;
      const spare = line.size - (isRow ? box.height + used.marginsDown : box.width + used.marginsAcross);
      const share = isRow
        ? autoMarginShare(own.marginTop, own.marginBottom)
        : autoMarginShare(own[startSide], own[endSide]);
      let cross = crossStart;
      if (share !== undefined) cross += Math.max(0, spare) * share;
      else
        cross += this.sharesBaseline(item)
          ? line.ascent - item.baseline
          : alignmentOffset(item.align, spare, this.wrapsBack);
      const x = (isRow ? main : cross) + used[startSide];
      box.x = edges.left + (rightToLeft ? space.width - x - box.width : x);
      box.y = edges.top + (isRow ? cross : main) + used.marginTop;
      main += item.size + item.margins + mainGap + between;
      if ((isRow ? own[endSide] : own.marginBottom) === 'auto') main += perMargin;
    }
  }

  private setBaseline(items: readonly FlexItem[]): void {
    const { box: first } =
      items.find((item) => this.sharesBaseline(item)) ?? items[this.reversed ? items.length - 1 : 0];
    this.box.baseline = this.box.lastBaseline = first.y + orElse(first.baseline + first.shift, first.height);
  }

  /** Each stands where it would as the only item. */
  private placeOutOfFlow(height: number): void {
    const { box, isRow, rightToLeft } = this;
    for (const child of childBoxes(box)) {
      if (!child.traits.outOfFlow) continue;
      const { alignSelf } = child.style;
      const main = alignmentShare(box.style.justifyContent, this.reversed, isRow && rightToLeft);
      const cross = alignmentShare(alignSelf === 'auto' ? box.style.alignItems : alignSelf, this.wrapsBack);
      const [along, down] = isRow ? [main, cross] : [cross, main];
      const across = rightToLeft ? 1 - along : along;
      setStaticPosition(child, box.edges.left + across * this.space.width, box.edges.top + down * height, across, down);
    }
  }
}

/** Returns the height that the content asks for. */
export function layOutFlex(box: Box, space: Space): number {
  return new FlexLayout(box, space).run();
}
