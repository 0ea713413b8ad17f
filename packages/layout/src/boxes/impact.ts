import { type ComputedStyle, differences } from '@lb/css';

/** Properties that decide which boxes there are. */
const STRUCTURAL =
  /^(display|position|float|order|content|contentVisibility|contain|containerType|overflow[XY]|column(Count|Width|Span)|alignContent|listStyle.*|whiteSpaceCollapse|overflowWrap|textTransform|webkitBoxOrient|borderCollapse|writingMode|zoom)$/;
/** Properties that are read only when geometry is asked for. */
const AFTER_LAYOUT =
  /^(top|right|bottom|left|zIndex|opacity|clip|clipPath|transform|translate|rotate|scale|transformOrigin|perspective|filter|backdropFilter|willChange|isolation|pointerEvents|interactivity|cursor|animationName|visibility)$/;

/** How much of the work that was done for a box a change of style undoes. */
export type Impact = 'nothing' | 'drawing' | 'layout' | 'boxes';

/** Many elements go from one shared style to another together. */
const known = new WeakMap<ComputedStyle, WeakMap<ComputedStyle, Impact>>();

export function impactOf(old: ComputedStyle, style: ComputedStyle): Impact {
  const impacts = known.get(old) ?? new WeakMap<ComputedStyle, Impact>();
  let impact = impacts.get(style);
  if (impact === undefined) {
    const changed = differences(old, style);
    impact =
      changed.length === 0 ? 'nothing' : changed.every((field) => AFTER_LAYOUT.test(field)) ? 'drawing' : 'layout';
    if (changed.some((field) => STRUCTURAL.test(field))) impact = 'boxes';
    known.set(old, impacts.set(style, impact));
  }
  return impact;
}
