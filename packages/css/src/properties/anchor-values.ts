// https://drafts.csswg.org/css-anchor-position-1/#anchor-pos and #anchor-size-fn
import { makeToken, someToken, splitAt, type Token, type Tokens } from '../syntax/tokens.js';
import { parseFactor } from '../values/length.js';
import { allDefined, type ValueType } from './value-types.js';

export interface AnchorQuery {
  /** Empty for the default anchor. */
  readonly name: string;
  readonly asksSize: boolean;
  /** A keyword, which may be empty for a size, or how far along the anchor. */
  readonly part: string | number;
}

/** What a value with anchor functions parses to. The style's field takes `fallback`, and layout resolves `tokens`. */
export class Anchored {
  constructor(
    readonly tokens: Tokens,
    readonly fallback: unknown,
  ) {}
}

const isAnchorFunction = ({ type, value }: Token) =>
  type === 'function' && (value === 'anchor' || value === 'anchor-size');

function queryOf({ value, children }: Token): AnchorQuery | undefined {
  const [tokens] = splitAt(children, ',');
  const name = tokens.find((token) => token.type === 'ident' && token.value.startsWith('--'));
  const [part, extra] = tokens.filter((token) => token !== name);
  const query = { name: name?.value ?? '', asksSize: value === 'anchor-size' };
  const words = query.asksSize
    ? /^(width|height|(self-)?(block|inline))$/
    : /^(inside|outside|top|left|right|bottom|center|(self-)?(start|end))$/;
  if (extra || !part) return extra || !query.asksSize ? undefined : { ...query, part: '' };
  if (words.test(part.keyword)) return { ...query, part: part.keyword };
  const share = query.asksSize || part.type === 'number' ? undefined : parseFactor(part, () => 1);
  return share === undefined ? undefined : { ...query, part: share };
}

/** Puts pixels, or else its fallback, in place of each anchor function. Undefined if one has neither. */
export function resolveAnchors(
  tokens: Tokens,
  resolve: (query: AnchorQuery) => number | undefined,
): Tokens | undefined {
  const replace = (token: Token): Token | undefined => {
    if (!isAnchorFunction(token)) {
      const children = token.children.length > 0 ? resolveAnchors(token.children, resolve) : token.children;
      return children && { ...token, children };
    }
    const query = queryOf(token);
    const pixels = query && resolve(query);
    const [fallback] = splitAt(token.children, ',')[1] ?? [];
    const found = pixels === undefined ? query && fallback && replace(fallback) : makeToken('dimension', 'px', pixels);
    // Its place in the text tells `calc()` whether a sign has space round it.
    return found && { ...found, start: token.start, end: token.end };
  };
  return allDefined(tokens.map(replace));
}

/** Lets a type take the anchor functions that `allowed` names. `unset` is its value where one finds no anchor. */
export function anchored<T>(type: ValueType<T>, allowed: RegExp, unset: NoInfer<T>): ValueType<T> {
  return {
    write: type.write,
    parse(tokens, units) {
      const plain = type.parse(tokens, units);
      if (plain !== undefined || !someToken(tokens, isAnchorFunction)) return plain;
      if (someToken(tokens, (token) => isAnchorFunction(token) && !allowed.test(token.value))) return undefined;
      const [trial, fallback] = [0, undefined].map((pixels) => resolveAnchors(tokens, () => pixels));
      if (!trial || type.parse(trial, units) === undefined) return undefined;
      return new Anchored(tokens, (fallback && type.parse(fallback, units)) ?? unset) as T;
    },
  };
}
