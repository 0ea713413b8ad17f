import { boundedCache } from '../syntax/bounded-cache.js';
import { isDelim, makeToken, parseTokens, soleKeyword, someToken, type Token, type Tokens } from '../syntax/tokens.js';
import { longhandsOf, SHORTHANDS } from './catalog.js';
import { CSS_WIDE_KEYWORDS, matchesGrammar } from './grammar.js';
import { initialTokens, typedTargets } from './longhand.js';
import { expandShorthand } from './shorthands.js';

/** A longhand's valid value, as declared. */
export interface Specified {
  readonly tokens: Tokens;
  /** A CSS-wide keyword such as `inherit`; else empty. */
  readonly wide: string;
  /** A shorthand left it out, so it has its initial value. */
  readonly implied: boolean;
  /** The computed value of a typed longhand, unless that needs a relative unit. */
  readonly constant: unknown;
}

/** By longhand. Null is an invalid declaration, and `pending` one that waits for `var()` or `env()`. */
export type ParsedValue = ReadonlyMap<string, Specified> | 'pending' | null;

/** https://quirks.spec.whatwg.org/#the-unitless-length-quirk */
const UNITLESS_IN_QUIRKS =
  /^((min-|max-)?(width|height)|(margin|padding)(-(top|right|bottom|left))?|top|right|bottom|left|font-size|text-indent|(letter|word|border)-spacing|border(-\w+)?-width|vertical-align)$/;

export function isSubstitution({ type, value }: Token): boolean {
  return type === 'function' && (value === 'var' || value === 'env');
}

function isMalformed(token: Token): boolean {
  if (token.type === 'bad') return true;
  if (!isSubstitution(token) || token.value !== 'var') return false;
  const [name, next] = token.children;
  return name?.type !== 'ident' || !name.value.startsWith('--') || (next !== undefined && !isDelim(next, ','));
}

/** Whether tokens may be the value of a custom property, or of any property while they hold `var()`. */
export function isDeclarationValue(tokens: Tokens): boolean {
  return !someToken(tokens, isMalformed) && !tokens.some((token) => isDelim(token, '!') || isDelim(token, ';'));
}

function specify(longhand: string, given: Tokens | undefined): Specified | undefined {
  const tokens = given ?? initialTokens(longhand);
  const implied = given === undefined;
  if (given?.length === 0) return undefined;
  const typed = typedTargets(longhand);
  if (!typed)
    return implied || matchesGrammar(longhand, tokens) ? { tokens, wide: '', implied, constant: undefined } : undefined;
  let relative = false;
  const value = typed[0].type.parse(tokens, () => {
    relative = true;
    return 1;
  });
  return value === undefined ? undefined : { tokens, wide: '', implied, constant: relative ? undefined : value };
}

function parseTokensOf(name: string, tokens: Tokens): ParsedValue {
  if (tokens.length === 0 || !isDeclarationValue(tokens)) return null;
  if (someToken(tokens, isSubstitution)) return 'pending';
  const wide = soleKeyword(tokens);
  if (CSS_WIDE_KEYWORDS.has(wide)) {
    const specified = { tokens, wide, implied: false, constant: undefined };
    return new Map(longhandsOf(name).map((longhand) => [longhand, specified]));
  }
  const parts = SHORTHANDS.has(name) ? expandShorthand(name, tokens, initialTokens) : { [name]: tokens };
  if (!parts) return null;
  const values = new Map<string, Specified>();
  for (const longhand of longhandsOf(name)) {
    const specified = specify(longhand, parts[longhand]);
    if (!specified) return null;
    values.set(longhand, specified);
  }
  return values;
}

const parsers = new Map<string, (text: string) => ParsedValue>();

/** Parses the value of a property that is known by its canonical name and is not a custom one. */
export function parseValue(name: string, text: string, quirks = false): ParsedValue {
  let parser = parsers.get(name);
  if (!parser) {
    parser = boundedCache(500, (value) => parseTokensOf(name, parseTokens(value)));
    parsers.set(name, parser);
  }
  const parsed = parser(text);
  if (parsed || !quirks || !UNITLESS_IN_QUIRKS.test(name)) return parsed;
  const inPixels = (token: Token) => (token.type === 'number' ? makeToken('dimension', 'px', token.number) : token);
  return parseTokensOf(name, parseTokens(text).map(inPixels));
}
