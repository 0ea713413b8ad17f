import type { Alignment } from '@lb/css';
import { type Box, Flag } from '../boxes/box.js';
import { type Edges, edgesOf } from '../sizing/edges.js';
import { minContentOf } from '../sizing/intrinsic.js';
import { measure, request, type Space } from '../sizing/lay-out.js';
import {
  clampHeight,
  fitWidth,
  heightFrom,
  heightFromRatio,
  maxHeightOf,
  minHeightOf,
  orElse,
  ratioOf,
  usedWidth,
  widthFrom,
} from '../sizing/sizes.js';
import type { Flexible } from './solver.js';

/** An item with its flex base size and limits: https://drafts.csswg.org/css-flexbox/#algo-main-item */
export class FlexItem implements Flexible {
  readonly used: Edges;
  readonly align: Alignment;
  /** It takes the cross size of its line. */
  readonly stretches: boolean;
  readonly margins: number;
  readonly edges: number;
  readonly grow: number;
  readonly shrink: number;
  base = 0;
  min = 0;
  max = Infinity;
  size = 0;
  /** Of the border box. */
  cross = 0;
  baseline = 0;
  /** Its main size comes from a definite basis, so that percentages inside it may refer to it. */
  hasDefiniteBasis = false;
  /** Its automatic minimum can matter only if it has to shrink, and has not been measured. */
  awaitsMinimum = false;

  constructor(
    readonly box: Box,
    container: Box,
    private readonly space: Space,
    private readonly isRow: boolean,
  ) {
    const { style } = box;
    const edges = edgesOf(box, space.width);
    this.used = edges;
    this.align = style.alignSelf === 'auto' ? container.style.alignItems : style.alignSelf;
    const isAutomatic = isRow
      ? style.height === 'auto' && style.marginTop !== 'auto' && style.marginBottom !== 'auto'
      : style.width === 'auto' && style.marginLeft !== 'auto' && style.marginRight !== 'auto';
    this.stretches = isAutomatic && (this.align === 'normal' || this.align === 'stretch');
    this.margins = isRow ? edges.marginsAcross : edges.marginsDown;
    this.edges = isRow ? edges.horizontal : edges.vertical;
    this.grow = style.flexGrow;
    this.shrink = container.style.display[0] === '-' && !box.is(Flag.Anonymous) ? 0 : style.flexShrink;
    const fillsLine = this.stretches && container.style.flexWrap === 'nowrap';
    if (isRow) this.sizeInRow(fillsLine);
    else this.sizeInColumn(fillsLine);
    const dependsOnHeight = isRow ? this.stretches && ratioOf(box) > 0 : typeof style.flexBasis === 'object';
    if (box.traits.hasPercentHeight || dependsOnHeight) container.flags |= Flag.HeightSensitive;
  }

  private sizeInRow(fillsLine: boolean): void {
    const { box, used, space } = this;
    const { flexBasis, width, minWidth, maxWidth } = box.style;
    const available = space.width - used.marginsAcross;
    const widthOf = (value: typeof width | typeof maxWidth) =>
      widthFrom(box, value, used, space.width, available, space.basis);
    this.cross = fillsLine
      ? clampHeight(box, orElse(space.height, space.basis) - used.marginsDown, used, space.basis)
      : Number.NaN;
    this.base = flexBasis === 'content' ? Number.NaN : widthOf(flexBasis === 'auto' ? width : flexBasis);
    this.awaitsMinimum = flexBasis === 'auto' && !Number.isNaN(this.base);
    if (Number.isNaN(this.base))
      this.base = fitWidth(box, used, box.details.natural?.fills ? available : Infinity, space.basis, this.cross);
    this.max = orElse(widthOf(maxWidth), Infinity);
    this.min = Math.max(
      orElse(widthOf(minWidth), this.edges),
      box.kind === 'table' ? minContentOf(box) + this.edges : 0,
    );
    if (!this.awaitsMinimum) this.measureMinimum();
  }

  private sizeInColumn(fillsLine: boolean): void {
    const { box, used, space } = this;
    const { flexBasis, height } = box.style;
    this.cross = usedWidth(box, space.width, space.basis, space.width, fillsLine);
    this.base =
      flexBasis === 'content'
        ? Number.NaN
        : heightFrom(box, flexBasis === 'auto' ? height : flexBasis, used, space.basis);
    this.hasDefiniteBasis = !Number.isNaN(this.base);
    this.awaitsMinimum = flexBasis === 'auto' && this.hasDefiniteBasis;
    if (!this.hasDefiniteBasis) this.base = this.contentHeight();
    this.max = maxHeightOf(box, used, space.basis);
    this.min = minHeightOf(box, used, space.basis);
    if (!this.awaitsMinimum) this.measureMinimum();
  }

  private contentHeight(): number {
    const { box, space, cross, used } = this;
    const fromRatio = ratioOf(box) > 0 ? heightFromRatio(box, cross, used) : 0;
    if (fromRatio > 0 && (box.kind === 'replaced' || box.isScrollContainer || box.style.minHeight !== 'auto'))
      return fromRatio;
    return Math.max(fromRatio, measure(box, request(cross, space.width, space.basis, 'content')).height);
  }

  /** https://drafts.csswg.org/css-flexbox/#min-size-auto */
  measureMinimum(): void {
    const { box, used, space, isRow } = this;
    const { style } = box;
    const minimum = isRow ? style.minWidth : style.minHeight;
    const isContentBased = !isRow && typeof minimum === 'string' && minimum.endsWith('content');
    const scrolls =
      box.kind === 'replaced' ? style.overflowX !== 'visible' && style.overflowX !== 'clip' : box.isScrollContainer;
    if (!isContentBased && (minimum !== 'auto' || scrolls)) return;
    // A percentage lets a replaced element shrink to nothing.
    const basis = box.details.natural?.compressible && !box.details.natural.replaced ? 0 : space.width;
    const specified = isRow
      ? widthFrom(box, style.width, used, basis, space.width - used.marginsAcross, space.basis)
      : heightFrom(box, style.height, used, space.basis);
    const content = isRow ? fitWidth(box, used, 0, space.basis, this.cross) : this.contentHeight();
    this.min = Math.max(this.min, isContentBased ? content : Math.min(content, orElse(specified, Infinity), this.max));
  }
}
