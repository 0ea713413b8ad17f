import { isDelim, makeToken, parseTokens, soleKeyword, splitAt, type Token, type Tokens } from '../syntax/tokens.js';
import { isColor } from '../values/color.js';
import { longhandsOf } from './catalog.js';
import { matchesGrammar } from './grammar.js';
import { expandGrid, expandGridLines, expandGridTemplate } from './grid-shorthands.js';
import { accepts } from './longhand.js';

/** The longhands that a shorthand's value names. Those left out are reset, and each is validated afterwards. */
export type Parts = Record<string, Tokens | undefined>;
type Expander = (tokens: Tokens, name: string) => Parts | undefined;

const COMMA = makeToken('delim', ',');
const zip = (names: readonly string[], values: readonly (Tokens | undefined)[]): Parts =>
  Object.fromEntries(names.map((name, index) => [name, values[index]]));

const fourSides: Expander = (tokens, name) => {
  const [top, right = top, bottom = top, left = right] = tokens;
  return tokens.length > 4 ? undefined : zip(longhandsOf(name), [[top], [right], [bottom], [left]]);
};

/** Two values, of which the second defaults to the first. Either may be several tokens long. */
const pair: Expander = (tokens, name) => {
  const [first, second] = longhandsOf(name);
  for (let split = Math.min(tokens.length, 2); split > 0; split--) {
    const head = tokens.slice(0, split);
    const tail = split < tokens.length ? tokens.slice(split) : head;
    if (accepts(first, head) && accepts(second, tail)) return { [first]: head, [second]: tail };
  }
  return undefined;
};

/** Gives each run of tokens to the first longhand, not yet set, that takes it. */
function anyOrder(tokens: Tokens, longhands: readonly string[], longest = 4): Parts | undefined {
  const parts: Parts = {};
  for (let at = 0; at < tokens.length; ) {
    const start = at;
    for (let size = Math.min(longest, tokens.length - at); size > 0 && at === start; size--) {
      const run = tokens.slice(at, at + size);
      const taker = longhands.find((longhand) => !parts[longhand] && accepts(longhand, run));
      if (!taker) continue;
      parts[taker] = run;
      at += size;
    }
    if (at === start) return undefined;
  }
  return tokens.length > 0 ? parts : undefined;
}

const borderSides: Expander = (tokens, name) => {
  const side = anyOrder(tokens, ['border-top-width', 'border-top-style', 'border-top-color'], 1);
  const names = longhandsOf(name).filter((longhand) => !longhand.includes('image'));
  return (
    side &&
    zip(
      names,
      names.map((longhand) => side[`border-top-${longhand.slice(-5)}`]),
    )
  );
};

const radii: Expander = (tokens, name) => {
  const halves = splitAt(tokens, '/');
  if (halves.length > 2 || halves.some((half) => half.length === 0)) return undefined;
  const [across, down] = halves.map((half) => fourSides(half, name));
  if (!across || (halves.length === 2 && !down)) return undefined;
  return zip(
    longhandsOf(name),
    longhandsOf(name).map((corner) => [...(across[corner] ?? []), ...(down?.[corner] ?? [])]),
  );
};

const flex: Expander = (tokens, name) => {
  if (soleKeyword(tokens) === 'none') return flex(parseTokens('0 0 auto'), name);
  const parts = anyOrder(tokens, longhandsOf(name), 1);
  return (
    parts && {
      'flex-grow': parseTokens('1'),
      'flex-shrink': parseTokens('1'),
      'flex-basis': parseTokens('0%'),
      ...parts,
    }
  );
};

const SYSTEM_FONT = /^(caption|icon|menu|message-box|small-caption|status-bar|-webkit-(small-|mini-)?control)$/;

const font: Expander = (tokens, name) => {
  if (SYSTEM_FONT.test(soleKeyword(tokens)))
    return font(parseTokens(tokens[0].keyword.endsWith('control') ? '13.3333px Arial' : '16px Arial'), name);
  const size = tokens.findIndex((token) => accepts('font-size', [token]) && !accepts('font-weight', [token]));
  if (size < 0) return undefined;
  const before = tokens.slice(0, size).filter((token) => token.keyword !== 'normal');
  const parts =
    before.length > 0 ? anyOrder(before, ['font-style', 'font-weight', 'font-variant-caps', 'font-stretch'], 1) : {};
  const hasHeight = isDelim(tokens[size + 1], '/');
  return (
    parts && {
      ...parts,
      'font-size': [tokens[size]],
      'line-height': hasHeight ? tokens.slice(size + 2, size + 3) : undefined,
      'font-family': tokens.slice(size + (hasHeight ? 3 : 1)),
    }
  );
};

export const WHITE_SPACE = new Map([
  ['normal', 'collapse wrap'],
  ['nowrap', 'collapse nowrap'],
  ['pre', 'preserve nowrap'],
  ['pre-wrap', 'preserve wrap'],
  ['pre-line', 'preserve-breaks wrap'],
  ['break-spaces', 'break-spaces wrap'],
]);

const whiteSpace: Expander = (tokens, name) => {
  const meaning = WHITE_SPACE.get(soleKeyword(tokens));
  return anyOrder(meaning ? parseTokens(meaning) : tokens, longhandsOf(name), 1);
};

const listStyle: Expander = (tokens, name) => {
  const none = tokens.find((token) => token.keyword === 'none');
  const rest = tokens.filter((token) => token.keyword !== 'none');
  const parts = rest.length > 0 ? anyOrder(rest, longhandsOf(name), 1) : {};
  return parts && none ? { 'list-style-type': [none], ...parts } : parts;
};

const container: Expander = (tokens, name) => zip(longhandsOf(name), splitAt(tokens, '/'));

/** Splits a `<bg-position>` into its horizontal and vertical parts. */
function position(tokens: Tokens, [x, y]: readonly string[]): Parts | undefined {
  const center = parseTokens('center');
  for (let split = 1; split <= Math.min(2, tokens.length); split++) {
    const [head, tail] = [tokens.slice(0, split), split < tokens.length ? tokens.slice(split) : center];
    if (tokens.length === 2 && split === 2) break;
    if (accepts('background-position-x', head) && accepts('background-position-y', tail))
      return { [x]: head, [y]: tail };
    if (accepts('background-position-x', tail) && accepts('background-position-y', head))
      return { [x]: tail, [y]: head };
  }
  return undefined;
}

/** One layer of `background` or `mask`, whose longhands start with the image, the position and the size. */
function imageLayer(tokens: Tokens, [image, x, y, size, ...others]: readonly string[]): Parts | undefined {
  const isPlace = (token: Token) =>
    accepts('background-position-x', [token]) || accepts('background-position-y', [token]);
  const start = tokens.findIndex(isPlace);
  let end = Math.max(start, 0);
  while (start >= 0 && end < tokens.length && isPlace(tokens[end])) end++;
  const place = start < 0 ? {} : position(tokens.slice(start, end), [x, y]);
  if (place && start >= 0 && isDelim(tokens[end], '/')) {
    place[size] = tokens.slice(end + 1, end + (accepts(size, tokens.slice(end + 1, end + 3)) ? 3 : 2));
    end += 1 + place[size].length;
  }
  const rest = [...tokens.slice(0, Math.max(start, 0)), ...tokens.slice(end)];
  const parts = rest.length > 0 ? anyOrder(rest, [image, ...others], 2) : {};
  if (!place || !parts || tokens.length === 0) return undefined;
  const origin = image.replace('image', 'origin');
  return { [image.replace('image', 'clip')]: parts[origin], ...place, ...parts };
}

/** For comma-separated shorthands. A layer that leaves a longhand out gives it `initial`. */
function layered(
  expandLayer: (tokens: Tokens, longhands: readonly string[]) => Parts | undefined,
  initial: (name: string) => Tokens,
): Expander {
  return (tokens, name) => {
    const longhands = longhandsOf(name);
    const layers = splitAt(tokens, ',').map((layer) => expandLayer(layer, longhands));
    if (!layers.every((layer) => layer !== undefined)) return undefined;
    const join = (longhand: string) => {
      if (layers.length === 1 || longhand === 'background-color') return layers[layers.length - 1][longhand];
      if (/^animation-(timeline|range)/.test(longhand)) return undefined;
      return layers.flatMap((layer) => [COMMA, ...(layer[longhand] ?? initial(longhand))]).slice(1);
    };
    return zip(longhands, longhands.map(join));
  };
}

/** A name could be any word, so it is tried last. */
function timedLayer(tokens: Tokens, longhands: readonly string[]): Parts | undefined {
  const isName = (longhand: string) => /-(name|property)$/.test(longhand);
  const timing = longhands.filter((longhand) => !isName(longhand) && !/^animation-(timeline|range)/.test(longhand));
  return anyOrder(tokens, [...timing, ...longhands.filter(isName)], 1);
}

/** For the shorthands that layout never reads and that have no order of their own here. */
const byGrammar: Expander = (tokens, name) => {
  if (!matchesGrammar(name, tokens)) return undefined;
  const longhands = longhandsOf(name);
  if (/^(marker|rule-(break|color|style|width))$/.test(name))
    return zip(
      longhands,
      longhands.map(() => tokens),
    );
  const [first, ...afterSlash] = splitAt(tokens, '/');
  const parts =
    (tokens.length === 1 && isColor(tokens[0])
      ? anyOrder(
          first,
          longhands.filter((longhand) => longhand.endsWith('color')),
        )
      : anyOrder(first, longhands)) ?? {};
  if (name.endsWith('-image')) return { ...parts, ...anyOrder(afterSlash.flat(), longhands.slice(2)) };
  return parts;
};

const FOUR_SIDES = /^(margin|padding|inset|border-(width|style|color)|scroll-(margin|padding)|corner-shape)$/;
const PAIR =
  /-(block|inline)(-(width|style|color))?$|^(gap|overflow|overscroll-behavior|border-spacing|contain-intrinsic-size|place-.*|interest-delay|corner-.*-shape)$/;
const BORDER_SIDES = /^border(-(top|right|bottom|left|(block|inline)(-start|-end)?))?$/;

export type ShorthandShape = 'four-sides' | 'pair' | 'border' | 'other';

export function shapeOf(name: string): ShorthandShape {
  return BORDER_SIDES.test(name) ? 'border' : FOUR_SIDES.test(name) ? 'four-sides' : PAIR.test(name) ? 'pair' : 'other';
}

export function expandShorthand(name: string, tokens: Tokens, initial: (name: string) => Tokens): Parts | undefined {
  const shape = shapeOf(name);
  if (shape !== 'other') return (shape === 'border' ? borderSides : shape === 'pair' ? pair : fourSides)(tokens, name);
  switch (name) {
    case 'all':
      return undefined;
    case 'border-radius':
      return radii(tokens, name);
    case 'flex':
      return flex(tokens, name);
    case 'font':
      return font(tokens, name);
    case 'white-space':
      return whiteSpace(tokens, name);
    case 'list-style':
      return listStyle(tokens, name);
    case 'container':
      return container(tokens, name);
    case 'flex-flow':
    case 'text-wrap':
      return anyOrder(tokens, longhandsOf(name), 1);
    case 'columns':
      return anyOrder(tokens, ['column-width', 'column-count'], 1);
    case 'grid':
      return expandGrid(tokens);
    case 'grid-template':
      return expandGridTemplate(tokens);
    case 'grid-area':
    case 'grid-row':
    case 'grid-column':
      return expandGridLines(tokens, longhandsOf(name));
    case 'background':
    case 'mask':
      return layered(imageLayer, initial)(tokens, name);
    case 'background-position':
    case 'mask-position':
      return layered(position, initial)(tokens, name);
    case 'animation':
    case 'transition':
      return layered(timedLayer, initial)(tokens, name);
    default:
      return byGrammar(tokens, name);
  }
}
