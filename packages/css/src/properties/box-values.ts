import { serializeNumber } from '../syntax/serialize.js';
import { isDelim, isFunction, soleKeyword, type Tokens } from '../syntax/tokens.js';
import { type Length, parseLength, parseNumber, parsePixels } from '../values/length.js';
import { matchesGrammar } from './grammar.js';
import { allDefined, either, keyword, length, single, type ValueType, writeLength } from './value-types.js';

const displayKeyword = keyword(
  'none contents block inline inline-block flow-root list-item flex inline-flex grid inline-grid table inline-table table-row-group table-header-group table-footer-group table-row table-cell table-column-group table-column table-caption -webkit-box -webkit-inline-box ruby ruby-text math',
  { flow: 'block', '-webkit-flex': 'flex', '-webkit-inline-flex': 'inline-flex' },
);
export type Display = NonNullable<ReturnType<typeof displayKeyword.parse>>;

/** The forms with several keywords, which are sorted here. */
const DISPLAY_PHRASES = new Map<string, Display>([
  ['block flow', 'block'],
  ['flow inline', 'inline'],
  ['block flow-root', 'flow-root'],
  ['flow-root inline', 'inline-block'],
  ['block flex', 'flex'],
  ['flex inline', 'inline-flex'],
  ['block grid', 'grid'],
  ['grid inline', 'inline-grid'],
  ['block table', 'table'],
  ['inline table', 'inline-table'],
  ['block list-item', 'list-item'],
  ['block flow list-item', 'list-item'],
  ['inline list-item', 'inline'],
  ['block math', 'block'],
  ['inline math', 'math'],
]);

const phrase = (tokens: Tokens) => tokens.map((token) => token.keyword || '?');

export const display: ValueType<Display> = {
  parse: (tokens, units) => displayKeyword.parse(tokens, units) ?? DISPLAY_PHRASES.get(phrase(tokens).sort().join(' ')),
  write: (value) => value,
};

const INTRINSIC_SYNONYMS = {
  '-webkit-min-content': 'min-content',
  '-webkit-max-content': 'max-content',
  '-webkit-fit-content': 'fit-content',
  '-webkit-fill-available': 'stretch',
} as const;
export const size = either(keyword('auto min-content max-content fit-content stretch', INTRINSIC_SYNONYMS), length(0));
export const maxSize = either(
  keyword('none min-content max-content fit-content stretch', INTRINSIC_SYNONYMS),
  length(0),
);
export const flexBasis = either(keyword('auto content min-content max-content fit-content stretch'), length(0));

const NAMED_WIDTHS = new Map([
  ['thin', 1],
  ['medium', 3],
  ['thick', 5],
]);
export const borderWidth = single((token, units) => {
  const width = NAMED_WIDTHS.get(token.keyword) ?? parsePixels(token, units, 0);
  return width && Math.max(1, Math.floor(width + 1e-4));
}, writeLength);

export interface AspectRatio {
  /** Width over height; 0 for none. */
  readonly ratio: number;
  /** A replaced element's natural ratio comes first. */
  readonly auto: boolean;
  readonly text: string;
}

export const aspectRatio: ValueType<AspectRatio> = {
  parse(tokens, units) {
    const rest = tokens.filter((token) => token.keyword !== 'auto');
    const auto = rest.length < tokens.length;
    if (rest.length === 0) return tokens.length === 1 ? { ratio: 0, auto, text: 'auto' } : undefined;
    if (rest.length !== 1 && (rest.length !== 3 || !isDelim(rest[1], '/'))) return undefined;
    const width = parseNumber(rest[0], units, 0);
    const height = rest[2] ? parseNumber(rest[2], units, 0) : 1;
    if (width === undefined || height === undefined) return undefined;
    const text = `${auto ? 'auto ' : ''}${serializeNumber(width)} / ${serializeNumber(height)}`;
    return { ratio: height && width / height, auto, text };
  },
  write: (value) => value.text,
};

/** The top, right, bottom and left of `rect()`. */
export const clipRect = single((token, units) => {
  if (!isFunction(token, 'rect')) return undefined;
  const edges = token.children.filter((child) => !isDelim(child, ','));
  if (edges.length !== 4) return undefined;
  return allDefined(edges.map((edge) => (edge.keyword === 'auto' ? 'auto' : parsePixels(edge, units))));
});

/** As much of a clip path as decides what it hides: the insets of a rectangle, or the points of a polygon. */
export type ClipPath =
  { readonly kind: 'inset' | 'polygon'; readonly lengths: readonly Length[] } | { readonly kind: 'empty' | 'other' };

export const clipPath: ValueType<ClipPath> = {
  parse(tokens, units) {
    if (!matchesGrammar('clip-path', tokens)) return undefined;
    const shape = tokens.find((token) => token.type === 'function');
    const end = shape?.children.findIndex((token) => token.keyword === 'round' || token.keyword === 'at') ?? -1;
    const lengths = (shape?.children.slice(0, end < 0 ? undefined : end) ?? [])
      .map((token) => parseLength(token, units))
      .filter((value) => value !== undefined);
    if (shape?.value === 'polygon') return { kind: 'polygon', lengths };
    const [top, right = top, bottom = top, left = right] = lengths;
    if (shape?.value === 'inset') return { kind: 'inset', lengths: [top, right, bottom, left] };
    const isZero = (value: Length) =>
      typeof value === 'number' ? value === 0 : !value.px && !value.percent && !value.curve;
    const radii = shape?.value === 'rect' ? [right] : shape?.value === 'xywh' ? lengths.slice(2) : lengths;
    return { kind: radii.some((radius) => radius !== undefined && isZero(radius)) ? 'empty' : 'other' };
  },
};

export const Containment = { Size: 1, InlineSize: 2, Layout: 4, Paint: 8, Style: 16 } as const;

const CONTAINMENTS = new Map([
  ['none', 0],
  ['size', Containment.Size | Containment.InlineSize],
  ['inline-size', Containment.InlineSize],
  ['layout', Containment.Layout],
  ['paint', Containment.Paint],
  ['style', Containment.Style],
  ['content', Containment.Layout | Containment.Paint | Containment.Style],
  ['strict', 31],
]);

export const containment: ValueType<number> = {
  parse: (tokens) => allDefined(tokens.map((token) => CONTAINMENTS.get(token.keyword)))?.reduce((a, b) => a | b),
  write: (value) => [...CONTAINMENTS].find(([, bits]) => bits === value)?.[0],
};

/** The length of `contain-intrinsic-width`; 0 for `none`. */
export const intrinsicSize: ValueType<number> = {
  parse(tokens, units) {
    const rest = tokens.length === 2 && tokens[0].keyword === 'auto' ? tokens.slice(1) : tokens;
    return rest.length !== 1 ? undefined : rest[0].keyword === 'none' ? 0 : parsePixels(rest[0], units, 0);
  },
};

export type Alignment =
  | 'auto'
  | 'normal'
  | 'stretch'
  | 'baseline'
  | 'last baseline'
  | `${'safe ' | ''}${'center' | 'start' | 'end' | 'flex-start' | 'flex-end' | 'self-start' | 'self-end' | 'left' | 'right'}`
  | 'space-between'
  | 'space-around'
  | 'space-evenly';

/** `others` are the values that this property takes beyond those that all alignment properties do. */
export function alignment(others: string): ValueType<Alignment> {
  const words = keyword(`normal stretch center start end flex-start flex-end ${others}`);
  return {
    parse(tokens, units) {
      const last = words.parse(tokens.slice(-1), units) as Alignment | undefined;
      if (tokens.length === 1)
        return last ?? (others.includes('self') && tokens[0].keyword === 'anchor-center' ? 'center' : undefined);
      if (tokens.length !== 2 || !last) return undefined;
      const first = tokens[0].keyword;
      if (last === 'baseline') return first === 'first' ? last : first === 'last' ? 'last baseline' : undefined;
      if (/^(normal|stretch|auto|space-)/.test(last)) return undefined;
      return first === 'safe'
        ? (`safe ${last}` as Alignment)
        : first === 'unsafe' || first === 'legacy'
          ? last
          : undefined;
    },
    write: (value) => value,
  };
}

/** For a property whose value matters to layout only by being other than `none` or `auto`. */
export function presence(property: string): ValueType<boolean> {
  return {
    parse(tokens) {
      if (soleKeyword(tokens) === 'none') return false;
      return matchesGrammar(property, tokens) ? true : undefined;
    },
  };
}

/** A list of identifiers and strings, without its commas. */
export function names(property: string, nothing: string): ValueType<readonly string[]> {
  return {
    parse(tokens) {
      if (soleKeyword(tokens) === nothing) return [];
      const list = tokens.filter((token) => !isDelim(token, ',')).map((token) => token.value);
      return matchesGrammar(property, tokens) ? list : undefined;
    },
  };
}
