import { tokenTypes as T, tokenize } from 'css-tree/tokenizer';
import { parseTokens } from './tokens.js';

/** A declaration whose name and value have not been checked. */
export interface RawDeclaration {
  readonly name: string;
  readonly value: string;
  readonly important: boolean;
}

/** The closing token for one that opens a block; else 0. */
export function closerFor(type: number): number {
  if (type === T.Function || type === T.LeftParenthesis) return T.RightParenthesis;
  return type === T.LeftSquareBracket ? T.RightSquareBracket : type === T.LeftCurlyBracket ? T.RightCurlyBracket : 0;
}

const BLANK = String.raw`[ \t\n]`;
const ORDINARY = String.raw`[ \t\n\w#$%&*+,.:<=>?@^-]|/(?!\*)`;

/** A value with no string, comment, escape or URL, and with brackets that are round and nest no deeper than this. */
const plainValue = (depth: number): string =>
  `(?:${ORDINARY}${depth > 0 ? String.raw`|(?<!url)\(${plainValue(depth - 1)}\)` : ''}){0,500}`;

const PLAIN = new RegExp(
  String.raw`${BLANK}*((?:--|-?[a-z_])[\w-]*)${BLANK}*:${BLANK}*(?!${BLANK})(${plainValue(2)})(!important${BLANK}*)?(?:;${BLANK}*|$)`,
  'iy',
);

function splitPlain(text: string): RawDeclaration[] | undefined {
  const declarations: RawDeclaration[] = [];
  for (PLAIN.lastIndex = 0; PLAIN.lastIndex < text.length; ) {
    const match = PLAIN.exec(text);
    if (!match) return undefined;
    declarations.push({ name: match[1], value: match[2].trimEnd(), important: match[3] !== undefined });
  }
  return declarations;
}

/** Finds the declarations of a block by their offsets alone, and leaves their values as text. */
export function splitDeclarations(text: string): RawDeclaration[] {
  return splitPlain(text) ?? splitTokens(text);
}

function splitTokens(text: string): RawDeclaration[] {
  const declarations: RawDeclaration[] = [];
  const closers: number[] = [];
  let state: 'name' | 'colon' | 'value' | 'invalid' = 'name';
  let name = '';
  let start = -1;
  let end = -1;
  let endBeforeBang = -1;
  /** How many tokens have been read since the last `!`, counting it; negative before any. */
  let sinceBang = -Infinity;
  let lastStart = 0;

  const finish = () => {
    if (state === 'value') {
      const important = sinceBang === 2 && text.slice(lastStart, end).toLowerCase() === 'important';
      const stop = important ? endBeforeBang : end;
      declarations.push({ name, value: stop > start && start >= 0 ? text.slice(start, stop) : '', important });
    }
    state = 'name';
    start = end = -1;
    sinceBang = -Infinity;
  };

  tokenize(text, (type, from, to) => {
    if (type === T.WhiteSpace || type === T.Comment) return;
    if (type === T.Semicolon && closers.length === 0) return finish();
    if (state === 'value') {
      if (type === T.Delim && text[from] === '!' && closers.length === 0) {
        endBeforeBang = end;
        sinceBang = 0;
      }
      sinceBang++;
      if (start < 0) start = from;
      lastStart = from;
      end = to;
    } else if (state === 'name' && type === T.Ident) {
      name = text.slice(from, to);
      if (name.includes('\\')) name = parseTokens(name)[0].value;
      state = 'colon';
    } else state = state === 'colon' && type === T.Colon ? 'value' : 'invalid';
    if (closers.length > 0 && type === closers[closers.length - 1]) closers.pop();
    else if (closerFor(type)) closers.push(closerFor(type));
  });
  finish();
  return declarations;
}
