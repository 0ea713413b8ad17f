// https://drafts.fxtf.org/filter-effects/#ShorthandEquivalents
import type { Filter, PlainFilter } from '../display-list.js';
import type { Context } from './context.js';
import type { Looks } from './looks.js';

const UNCHANGED = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const GREY = [0.213, 0.715, 0.072, 0.213, 0.715, 0.072, 0.213, 0.715, 0.072];
const SEPIA = [0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131];
const QUARTER_TURN = [-0.213, -0.715, 0.928, 0.143, 0.14, -0.283, -0.787, 0.715, 0.072];

const mixed = (from: number[], to: number[], share: number) => from.map((value, i) => value + (to[i] - value) * share);
const times = (factor: number) => UNCHANGED.map((value) => value * factor);

function colors(rows: number[], shift = 0, opacity = 1): PlainFilter {
  const row = (index: number) => [...rows.slice(3 * index, 3 * index + 3), 0, shift];
  return { kind: 'colors', matrix: [...row(0), ...row(1), ...row(2), 0, 0, 0, opacity, 0] };
}

export function colorFilter(name: string, amount: number): PlainFilter | undefined {
  const share = Math.min(1, amount);
  switch (name) {
    case 'grayscale':
      return colors(mixed(UNCHANGED, GREY, share));
    case 'sepia':
      return colors(mixed(UNCHANGED, SEPIA, share));
    case 'saturate':
      return colors(mixed(GREY, UNCHANGED, amount));
    case 'hue-rotate': {
      const angle = (amount * Math.PI) / 180;
      return colors(
        mixed(GREY, UNCHANGED, Math.cos(angle)).map((value, i) => value + Math.sin(angle) * QUARTER_TURN[i]),
      );
    }
    case 'invert':
      return colors(times(1 - 2 * share), share);
    case 'brightness':
      return colors(times(amount));
    case 'contrast':
      return colors(times(amount), (1 - amount) / 2);
    case 'opacity':
      return colors(UNCHANGED, 0, share);
    default:
      return undefined;
  }
}

export function filtersOf({ recording }: Context, looks: Looks, property: 'filter' | 'backdrop-filter'): Filter[] {
  return looks.tokens(property).flatMap(({ keyword, value, children }): Filter | [] => {
    if (keyword === 'none') return [];
    if (value === 'blur') return { kind: 'blur', deviation: looks.pixels(children[0]) ?? 0 };
    if (value === 'drop-shadow') {
      const { x, y, blur, color } = looks.shadow(children);
      return { kind: 'shadow', x, y, blur: 2 * blur, color };
    }
    const filter = colorFilter(value, looks.number(children[0]) ?? Number(value !== 'hue-rotate'));
    if (!filter) recording.lacks.add('SVG filters on HTML elements');
    return filter ?? [];
  });
}
