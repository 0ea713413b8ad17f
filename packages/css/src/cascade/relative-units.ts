import { findContainer } from '../conditions/container.js';
import { resolveLength } from '../values/length.js';
import { areaUnit, type UnitResolver } from '../values/units.js';
import type { ComputedStyle } from './computed-style.js';

/** The x-height, the advance of a zero and the cap height of each face, in ems. */
const PROPORTIONS = {
  serif: { ex: 0.458984, ch: 0.5, cap: 0.6548 },
  sans: { ex: 0.5283, ch: 0.5562, cap: 0.688 },
  mono: { ex: 0.5283, ch: 0.6001, cap: 0.6587 },
};

function fontUnit(unit: string, { fontSize, fontFamily, lineHeight }: ComputedStyle): number {
  const { ex, ch, cap } = PROPORTIONS[fontFamily.face];
  if (unit === 'ch') return Math.round(ch * Math.round(fontSize));
  if (unit === 'lh') return lineHeight === 'normal' ? Math.round(fontSize * 1.14) : resolveLength(lineHeight, fontSize);
  return fontSize * (unit === 'ex' ? ex : unit === 'cap' ? cap : 1);
}

/** Reads the style when asked, so while `font-size` is being computed an `em` is still the parent's. */
export function unitsOf(style: ComputedStyle): UnitResolver {
  return (unit) => {
    if (unit === 'em') return style.fontSize;
    const { root, parent, environment } = style.source;
    if (unit[0] === 'r') return unit === 'rem' ? (root ?? style).fontSize : fontUnit(unit.slice(1), root ?? style);
    if (unit.includes('v')) return areaUnit(unit, environment.viewport);
    if (!unit.startsWith('cq')) return fontUnit(unit, style);
    const sizeAlong = (axis: 'width' | 'height') => {
      const found = parent && findContainer(parent, (other) => axis === 'width' || other.containerType === 'size');
      return (found?.source.container ?? environment.viewport)[axis];
    };
    return areaUnit(unit, { width: sizeAlong('width'), height: sizeAlong('height') });
  };
}
