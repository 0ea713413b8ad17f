// Borders, outlines and the shadows of boxes: https://drafts.csswg.org/css-backgrounds/#borders
import { type Color, fill, group, type Item, type RoundedRect, stroke } from '../display-list.js';
import { darkened, type Looks } from './looks.js';
import { allRound, inset, polygon, SIDES, type Sides } from './shapes.js';

interface Line {
  readonly style: string;
  readonly color: Color;
}

const LINE_WIDTHS: Record<string, number | undefined> = { thin: 1, medium: 3, thick: 5 };
const FOCUS_RING: Color = [16, 16, 16, 1];

const scaled = ({ top, right, bottom, left }: Sides, share: number): Sides => ({
  top: top * share,
  right: right * share,
  bottom: bottom * share,
  left: left * share,
});

function ring(outer: RoundedRect, widths: Sides, ink: Color, from = 0, to = 1): Item {
  return { kind: 'shape', shape: inset(outer, scaled(widths, from)), hole: inset(outer, scaled(widths, to)), ink };
}

/** The two tones of a border that stands out or sinks in. Chromium gives black a grey of its own. */
function shaded(color: Color, isDark: boolean): Color {
  const [red, green, blue, alpha] = color;
  if (red + green + blue === 0) return isDark ? [154, 154, 154, alpha] : [238, 238, 238, alpha];
  return isDark ? darkened(color) : color;
}

/** A line all the way round, as it looks along one side. */
function recordLine(outer: RoundedRect, widths: Sides, { style, color }: Line, side: number): Item[] {
  const width = widths[SIDES[side]];
  const isLit = side === 0 || side === 3;
  if (style === 'double' && width >= 3)
    return [ring(outer, widths, color, 0, 1 / 3), ring(outer, widths, color, 2 / 3)];
  if (style === 'inset' || style === 'outset')
    return [ring(outer, widths, shaded(color, isLit === (style === 'inset')))];
  if (style === 'groove' || style === 'ridge') {
    const isDark = isLit === (style === 'groove');
    return [ring(outer, widths, shaded(color, isDark), 0, 0.5), ring(outer, widths, shaded(color, !isDark), 0.5)];
  }
  if (style !== 'dashed' && style !== 'dotted') return [ring(outer, widths, color)];
  const isRound = style === 'dotted' && width > 3;
  const steps = style === 'dashed' ? (width < 3 ? [3, 2] : [2, 1]) : isRound ? [0, 2] : [1, 1];
  const pen = { width, dashes: steps.map((step) => step * width), cap: isRound ? 'round' : 'butt' };
  const middle = inset(outer, scaled(widths, 0.5));
  if (outer.radii) return [stroke(middle, color, pen)];
  const path =
    side % 2 === 0
      ? `M${outer.x} ${middle.y + (side ? middle.height : 0)}h${outer.width}`
      : `M${middle.x + (side === 1 ? middle.width : 0)} ${outer.y}v${outer.height}`;
  return [stroke({ path }, color, pen)];
}

/** The part of a box that belongs to one side: up to the mitres, and on past them where corners are round. */
function wedge(outer: RoundedRect, widths: Sides, side: number) {
  const reach = Math.min(outer.width / (widths.left + widths.right), outer.height / (widths.top + widths.bottom));
  const inner = inset(outer, scaled(widths, outer.radii ? Math.max(1, reach) : 1));
  const corner = ({ x, y, width, height }: RoundedRect, index: number) => [
    x + (index % 4 === 1 || index % 4 === 2 ? width : 0),
    y + (index % 4 > 1 ? height : 0),
  ];
  return polygon([corner(outer, side), corner(outer, side + 1), corner(inner, side + 1), corner(inner, side)].flat());
}

function recordLines(outer: RoundedRect, widths: Sides, lines: readonly Line[]): Item[] {
  const sides = [0, 1, 2, 3].filter((side) => widths[SIDES[side]] > 0);
  if (sides.length === 0) return [];
  const first = lines[sides[0]];
  const isEven = sides.every(
    (side) => lines[side].style === first.style && `${lines[side].color}` === `${first.color}`,
  );
  if (isEven && (first.style === 'solid' || first.style === 'double'))
    return first.color[3] > 0 ? recordLine(outer, widths, first, sides[0]) : [];
  return sides
    .filter((side) => lines[side].color[3] > 0)
    .map((side) =>
      lines[side].style === 'solid' && !outer.radii
        ? fill(wedge(outer, widths, side), lines[side].color)
        : group({ clip: wedge(outer, widths, side) }, recordLine(outer, widths, lines[side], side)),
    );
}

export function borderWidthsOf({ style }: Looks): Sides {
  const { borderTopWidth: top, borderRightWidth: right, borderBottomWidth: bottom, borderLeftWidth: left } = style;
  return { top, right, bottom, left };
}

export function recordBorder(outer: RoundedRect, widths: Sides, looks: Looks): Item[] {
  if (widths.top + widths.right + widths.bottom + widths.left === 0) return [];
  const { borderTopStyle, borderRightStyle, borderBottomStyle, borderLeftStyle } = looks.style;
  const lines = [borderTopStyle, borderRightStyle, borderBottomStyle, borderLeftStyle].map((style, side) => {
    const property = `border-${SIDES[side]}-color`;
    // A shaded border that has no colour of its own does not take that of the text.
    const isPlain =
      /set$|groove|ridge/.test(style) &&
      /^(currentcolor|)$/.test(looks.keyword(property)) &&
      looks.tokens(property)[0]?.type === 'ident';
    return { style, color: isPlain ? ([0, 0, 0, 1] as const) : looks.color(property) };
  });
  return recordLines(outer, widths, lines);
}

export function recordOutline(border: RoundedRect, looks: Looks, showsFocus: boolean): Item[] {
  const style = showsFocus && !looks.isAuthored('outline-style') ? 'auto' : looks.keyword('outline-style');
  if (style === 'none') return [];
  const [token] = looks.tokens('outline-width');
  const offset = looks.pixels(looks.tokens('outline-offset')[0]) ?? 0;
  if (style === 'auto') {
    const outer = inset({ ...border, radii: border.radii ?? Array(8).fill(2) }, allRound(-1 - offset));
    return [ring(outer, allRound(2), looks.isAuthored('outline-color') ? looks.color('outline-color') : FOCUS_RING)];
  }
  const width = looks.pixels(token) ?? LINE_WIDTHS[token.keyword] ?? 3;
  const line = { style, color: looks.color('outline-color') };
  return recordLines(inset(border, allRound(-offset - width)), allRound(width), Array(4).fill(line));
}

export function recordShadows(border: RoundedRect, widths: Sides, looks: Looks, areInset: boolean): Item[] {
  if (looks.savesInk) return [];
  return looks
    .shadows('box-shadow')
    .filter(({ isInset }) => isInset === areInset)
    .map(({ x, y, blur, spread, color: ink }) => {
      const area = areInset ? inset(border, widths) : border;
      const shape = inset({ ...area, x: area.x + x, y: area.y + y }, allRound(areInset ? spread : -spread));
      if (!areInset) return group({ clipOut: border }, [{ kind: 'shape', shape, ink, blur }]);
      const around = inset(
        { ...area, radii: undefined },
        allRound(-3 * blur - Math.abs(x) - Math.abs(y) - Math.abs(spread) - 1),
      );
      return group({ clip: area }, [{ kind: 'shape', shape: around, hole: shape, ink, blur }]);
    });
}
