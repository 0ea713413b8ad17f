import { type ComputedStyle, Containment, resolveLength, type WritingMode } from '@lb/css';
import { type Edges, resolveEdges } from '../sizing/edges.js';
import { type Font, fontOf } from '../text/font.js';

const isPercentage = (value: unknown) => typeof value === 'object';
const MAKES_CONTAINING_BLOCK = /^(transform|translate|rotate|scale|perspective|filter|backdrop-filter|contain)$/;

/** What layout derives from a style, worked out once for all the boxes that share it. */
export class Traits {
  readonly outOfFlow: boolean;
  readonly floating: boolean;
  /** With percentages taken as zero. */
  readonly edges: Edges;
  readonly hasPercentEdges: boolean;
  readonly hasPercentHeight: boolean;
  /** No width, limit or ratio stands in the way of filling the containing block. */
  readonly hasAutoWidth: boolean;
  readonly containment: number;
  readonly transformed: boolean;
  /** It is the containing block of fixed descendants, and so of absolute ones too. */
  readonly holdsFixed: boolean;
  /** It is drawn just where it is laid out, with nothing cut off. */
  readonly undisturbed: boolean;
  /** It or an ancestor has no opacity. */
  readonly faded: boolean;
  readonly wraps: boolean;
  readonly font: Font;
  readonly lineHeight: number;
  /** How far the inline box reaches above its baseline, leading included. */
  readonly above: number;
  /** For a style that `logicalStyle` has made: the writing mode that it is seen from, and the true style. */
  seenFrom: WritingMode = 'horizontal-tb';
  physical: ComputedStyle | null = null;
  /** The last one that was made from this style. */
  logical: ComputedStyle | null = null;

  constructor(style: ComputedStyle) {
    const { position, containerType, lineHeight, contentVisibility } = style;
    this.outOfFlow = position === 'absolute' || position === 'fixed';
    this.floating = style.float !== 'none';
    this.edges = resolveEdges(style, 0);
    this.hasPercentEdges =
      isPercentage(style.marginTop) ||
      isPercentage(style.marginRight) ||
      isPercentage(style.marginBottom) ||
      isPercentage(style.marginLeft) ||
      isPercentage(style.paddingTop) ||
      isPercentage(style.paddingRight) ||
      isPercentage(style.paddingBottom) ||
      isPercentage(style.paddingLeft);
    this.hasPercentHeight =
      isPercentage(style.height) ||
      isPercentage(style.minHeight) ||
      isPercentage(style.maxHeight) ||
      style.height === 'stretch' ||
      style.minHeight === 'stretch';
    this.hasAutoWidth =
      style.width === 'auto' &&
      style.maxWidth === 'none' &&
      (style.minWidth === 'auto' || style.minWidth === 0) &&
      style.aspectRatio.ratio === 0;
    let containment = style.contain;
    if (contentVisibility !== 'visible') containment |= Containment.Layout | Containment.Paint;
    if (containerType === 'size' || contentVisibility === 'hidden')
      containment |= Containment.Size | Containment.InlineSize;
    else if (containerType === 'inline-size') containment |= Containment.InlineSize;
    this.containment = containment;
    this.transformed = (style.transform ?? style.translate ?? style.rotate ?? style.scale) !== null;
    this.holdsFixed =
      this.transformed ||
      style.perspective ||
      style.filter ||
      style.backdropFilter ||
      (containment & (Containment.Layout | Containment.Paint)) !== 0 ||
      style.willChange.some((name) => MAKES_CONTAINING_BLOCK.test(name));
    this.undisturbed =
      position === 'static' &&
      !this.holdsFixed &&
      style.clipPath === 'none' &&
      style.overflowX === 'visible' &&
      style.overflowY === 'visible';
    const { parent } = style.source;
    this.faded = (style.opacity === 0 && style.display !== 'contents') || (parent !== null && traitsOf(parent).faded);
    this.wraps = style.textWrapMode === 'wrap';
    this.font = fontOf(style);
    const { ascent, descent, lineSpacing } = this.font;
    this.lineHeight =
      lineHeight === 'normal' ? lineSpacing : Math.floor(resolveLength(lineHeight, style.fontSize) * 64 + 0.01) / 64;
    this.above = ascent + Math.floor((this.lineHeight - ascent - descent) / 2);
  }
}

export function traitsOf(style: ComputedStyle): Traits {
  (style as { derived: unknown }).derived ??= new Traits(style);
  return style.derived as Traits;
}
