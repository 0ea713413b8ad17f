import { asciiLowerCase } from '@lb/dom';
import { serializeIdentifier, serializeNumber, serializeString } from '../syntax/serialize.js';
import { isDelim, soleKeyword, splitAt, type Token, type Tokens, urlOf } from '../syntax/tokens.js';
import { type Length, parseLength, parseNumber, percentage, resolveLength } from '../values/length.js';
import { allDefined, either, keyword, length, single, type ValueType, wordsOf } from './value-types.js';

/** The three sets of metrics that lb has: those of Times, Arial and Courier. */
export type FontFace = 'serif' | 'sans' | 'mono';

export interface FontFamily {
  /** That of the first family that a system with only those three fonts has. */
  readonly face: FontFace;
  readonly text: string;
  /** In lower case, the families up to that one. */
  readonly names: readonly string[];
}

const FACES = new Map<string, FontFace>([
  ...['serif', 'times', 'times new roman', 'liberation serif', '-webkit-body'].map((name) => [name, 'serif'] as const),
  ...['sans-serif', 'sans', 'system-ui', 'arial', 'helvetica', 'liberation sans'].map(
    (name) => [name, 'sans'] as const,
  ),
  ...['monospace', 'courier', 'courier new', 'cousine', 'liberation mono'].map((name) => [name, 'mono'] as const),
]);
const GENERIC = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui|math|inherit|initial|unset|revert|default)$/i;

export const fontFamily: ValueType<FontFamily> = {
  parse(tokens) {
    let face: FontFace | undefined;
    const written: string[] = [];
    const names: string[] = [];
    for (const part of splitAt(tokens, ',')) {
      const quoted = part.length === 1 && part[0].type === 'string';
      if (!quoted && (part.length === 0 || part.some((token) => token.type !== 'ident'))) return undefined;
      const name = part.map((token) => token.value).join(' ');
      if (!quoted && /^(inherit|initial|unset|revert|default)$/i.test(name)) return undefined;
      if (!face) names.push(name.toLowerCase());
      face ??= FACES.get(asciiLowerCase(name));
      if (GENERIC.test(name)) written.push(quoted ? serializeString(name) : asciiLowerCase(name));
      else written.push(name && serializeIdentifier(name) === name ? name : serializeString(name));
    }
    return { face: face ?? 'serif', text: written.join(', '), names };
  },
  write: (value) => value.text,
};

export const fontSizeValue = either(
  keyword('xx-small x-small small medium large x-large xx-large xxx-large smaller larger math', {
    '-webkit-xxx-large': 'xxx-large',
  }),
  length(0),
);

const WEIGHTS = new Map([
  ['normal', 400],
  ['bold', 700],
]);

export const fontWeightValue = either(
  keyword('bolder lighter'),
  single(
    (token, units) => (token.number > 1000 ? undefined : (WEIGHTS.get(token.keyword) ?? parseNumber(token, units, 1))),
    serializeNumber,
  ),
);

const slant = keyword('normal italic oblique');
export const fontStyle: typeof slant = {
  ...slant,
  parse: (tokens, units) =>
    slant.parse(tokens[0].keyword === 'oblique' && tokens[1]?.type === 'dimension' ? [tokens[0]] : tokens, units),
};

/** A bare number is kept as a percentage, since it is inherited as a share of each element's own font size. */
export const lineHeight = either(
  keyword('normal'),
  single<Length>((token, units) => {
    const factor = parseNumber(token, units, 0);
    if (factor !== undefined) return percentage(factor * 100);
    const height = parseLength(token, units, 0);
    return typeof height === 'object' ? resolveLength(height, units('em')) : height;
  }),
);

export const spacing = (whenZero: string) =>
  single(
    (token, units) => {
      const value = token.keyword === 'normal' ? 0 : parseLength(token, units);
      return typeof value === 'object' ? resolveLength(value, units('em')) : value;
    },
    (value) => (value === 0 ? whenZero : `${serializeNumber(value)}px`),
  );

export type ContentItem =
  | { readonly kind: 'text' | 'attribute' | 'image'; readonly text: string }
  | { readonly kind: 'open-quote' | 'close-quote' | 'no-open-quote' | 'no-close-quote' }
  /** `counters()` has a separator. */
  | { readonly kind: 'counter'; readonly name: string; readonly separator: string | null; readonly style: string };

export interface Content {
  readonly items: readonly ContentItem[];
  /** What follows the slash, for assistive technology. */
  readonly alternative: readonly ContentItem[] | null;
}

const QUOTES = wordsOf('open-quote close-quote no-open-quote no-close-quote');

function contentItem(token: Token): ContentItem | undefined {
  if (token.type === 'string') return { kind: 'text', text: token.value };
  const quote = QUOTES.get(token.keyword);
  if (quote) return { kind: quote };
  const url = urlOf(token);
  if (url !== undefined) return { kind: 'image', text: url };
  if (token.type !== 'function') return undefined;
  if (/(gradient|image-set)$/.test(token.value)) return { kind: 'image', text: '' };
  const [name, ...rest] = token.children.filter((child) => !isDelim(child, ','));
  if (name?.type !== 'ident') return undefined;
  if (token.value === 'attr') return { kind: 'attribute', text: name.value };
  if (token.value !== 'counter' && (token.value !== 'counters' || rest[0]?.type !== 'string')) return undefined;
  const separator = token.value === 'counters' ? (rest.shift() as Token).value : null;
  return { kind: 'counter', name: name.value, separator, style: rest[0]?.keyword || 'decimal' };
}

const contentItems = (tokens: Tokens) => (tokens.length > 0 ? allDefined(tokens.map(contentItem)) : undefined);

export const content = either(keyword('normal none'), {
  parse(tokens): Content | undefined {
    const [items, alternative = null, ...more] = splitAt(tokens, '/').map((part) => contentItems(part) ?? false);
    return items && alternative !== false && more.length === 0 ? { items, alternative } : undefined;
  },
});

/** The name of a counter style, or a string to show as it is. */
export const listStyleType = single((token): string | { readonly text: string } | undefined =>
  token.type === 'string' ? { text: token.value } : token.keyword || undefined,
);

export const cursor: ValueType<string> = {
  parse(tokens) {
    const word = soleKeyword(splitAt(tokens, ',').at(-1) ?? []);
    const known =
      /^(auto|default|none|context-menu|help|pointer|progress|wait|cell|crosshair|(vertical-)?text|alias|copy|move|no-drop|not-allowed|all-scroll|(-webkit-)?(grab|grabbing|zoom-in|zoom-out)|([nsew]|[ns][ew]|ew|ns|nesw|nwse|col|row)-resize)$/;
    return known.test(word) ? word : undefined;
  },
};
