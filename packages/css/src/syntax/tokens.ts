import { asciiLowerCase } from '@lb/dom';
import { consumeNumber, tokenTypes as T, tokenize } from 'css-tree/tokenizer';

export type TokenType =
  | 'ident'
  | 'function'
  | 'at'
  | 'hash'
  | 'string'
  | 'url'
  | 'delim'
  | 'number'
  | 'percentage'
  | 'dimension'
  | 'space'
  | '('
  | '['
  | '{'
  | 'bad';

/** A component value: https://drafts.csswg.org/css-syntax/#component-value. All have one shape, for speed. */
export interface Token {
  readonly type: TokenType;
  /** The decoded text. A function's name and a dimension's unit are in lower case. */
  readonly value: string;
  /** An identifier in lower case; empty for every other token. */
  readonly keyword: string;
  readonly number: number;
  readonly children: readonly Token[];
  readonly start: number;
  end: number;
}

export type Tokens = readonly Token[];

const NO_TOKENS: Tokens = [];
/** Whatever reads tokens may recurse, so deeper brackets make the value invalid. */
const MAX_DEPTH = 200;
const ESCAPE = /\\(?:([0-9a-f]{1,6})(?:\r\n|[ \t\n\r\f])?|\r\n|[\n\r\f]|([\s\S])|$)|\0/gi;

function decode(text: string, atEnd = '\ufffd'): string {
  if (!text.includes('\\') && !text.includes('\0')) return text;
  return text.replace(ESCAPE, (whole, hex?: string, character?: string) => {
    if (whole === '\\') return atEnd;
    if (whole === '\0' || character === '\0') return '\ufffd';
    if (hex === undefined) return character ?? '';
    const code = Number.parseInt(hex, 16);
    return code === 0 || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? '\ufffd' : String.fromCodePoint(code);
  });
}

function unquote(text: string): string {
  const escapes = text.length > 2 && text[text.length - 2] === '\\' ? (/\\*.$/s.exec(text)?.[0].length ?? 1) - 1 : 0;
  const closed = text.length > 1 && text.endsWith(text[0]) && escapes % 2 === 0;
  return decode(text.slice(1, closed ? -1 : undefined), '');
}

const lowerCase = (text: string) => (text.toLowerCase() === text ? text : asciiLowerCase(text));

export function makeToken(type: TokenType, value: string, number = 0, children = NO_TOKENS, start = 0, end = 0): Token {
  return { type, value, keyword: type === 'ident' ? lowerCase(value) : '', number, children, start, end };
}

function leaf(source: string, type: number, start: number, end: number): Token {
  const make = (kind: TokenType, value: string, number = 0) => makeToken(kind, value, number, NO_TOKENS, start, end);
  const text = source.slice(start, end);
  switch (type) {
    case T.Ident:
      return make('ident', decode(text));
    case T.WhiteSpace:
      return make('space', ' ');
    case T.Number:
      return make('number', text, Number(text));
    case T.Percentage:
      return make('percentage', '%', Number(text.slice(0, -1)));
    case T.Dimension: {
      const split = consumeNumber(text, 0);
      return make('dimension', asciiLowerCase(decode(text.slice(split))), Number(text.slice(0, split)));
    }
    case T.Hash:
      return make('hash', decode(text.slice(1)));
    case T.AtKeyword:
      return make('at', decode(text.slice(1)));
    case T.String:
      return make('string', unquote(text));
    case T.Url:
      return make('url', decode(text.slice(text.indexOf('(') + 1, text.endsWith(')') ? -1 : undefined).trim()));
    case T.Delim:
    case T.Colon:
    case T.Semicolon:
    case T.Comma:
    case T.CDO:
    case T.CDC:
      return make('delim', text);
    default:
      return make('bad', text);
  }
}

/** Comments are always dropped, and white space unless it is asked for. */
export function parseTokens(text: string, keepSpace = false): Tokens {
  const source = text.includes('\0') ? text.replaceAll('\0', '\ufffd') : text;
  const top: Token[] = [];
  const open: Token[] = [];
  let list = top;
  let closer = -1;
  let tooDeep = false;
  tokenize(source, (type, start, end) => {
    if (type === T.Comment || (type === T.WhiteSpace && !keepSpace) || tooDeep) return;
    if (type === closer) {
      (open.pop() as Token).end = end;
      const outer = open.at(-1);
      list = (outer?.children as Token[] | undefined) ?? top;
      closer = outer ? closerOf(outer.type) : -1;
    } else if (
      type === T.Function ||
      type === T.LeftParenthesis ||
      type === T.LeftSquareBracket ||
      type === T.LeftCurlyBracket
    ) {
      const kind = type === T.Function ? 'function' : (source[start] as TokenType);
      const children: Token[] = [];
      const name = asciiLowerCase(decode(source.slice(start, end - 1)));
      const token = makeToken(kind, name, 0, children, start, source.length);
      list.push(token);
      tooDeep = open.push(token) > MAX_DEPTH;
      list = children;
      closer = closerOf(kind);
    } else if (type !== T.WhiteSpace || list.at(-1)?.type !== 'space') list.push(leaf(source, type, start, end));
  });
  return tooDeep ? [makeToken('bad', '')] : top;
}

function closerOf(type: TokenType): number {
  return type === '[' ? T.RightSquareBracket : type === '{' ? T.RightCurlyBracket : T.RightParenthesis;
}

export function isDelim(token: Token | undefined, character: string): boolean {
  return token !== undefined && token.type === 'delim' && token.value === character;
}

export function isFunction(token: Token | undefined, name: string): boolean {
  return token !== undefined && token.type === 'function' && token.value === name;
}

export function splitAt(tokens: Tokens, delimiter: string): Tokens[] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (isDelim(token, delimiter)) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts;
}

export function withoutSpace(tokens: Tokens): Tokens {
  return tokens.filter((token) => token.type !== 'space');
}

export function someToken(tokens: Tokens, test: (token: Token) => boolean): boolean {
  return tokens.some((token) => test(token) || someToken(token.children, test));
}

/** The keyword that is the whole of a value; else empty. */
export function soleKeyword(tokens: Tokens): string {
  return tokens.length === 1 ? tokens[0].keyword : '';
}

/** The address in `url()` or a string. */
export function urlOf(token: Token | undefined): string | undefined {
  if (token?.type === 'url' || token?.type === 'string') return token.value;
  const inner = token && isFunction(token, 'url') ? withoutSpace(token.children)[0] : undefined;
  return inner?.type === 'string' ? inner.value : undefined;
}
