// Most of a large sheet applies to nothing on the page. Finding where its rules end takes only brackets, strings and
// comments, and is several times quicker than making tokens of it all.

const MATTERS = new Uint8Array(128);
for (const character of '{}()[];"\'\\/') MATTERS[character.charCodeAt(0)] = 1;
const UNQUOTED_URL = /(?<=(?:^|[^\w-])url)\((?!\s*["'])/iy;

function opensUnquotedUrl(text: string, at: number): boolean {
  UNQUOTED_URL.lastIndex = at;
  return UNQUOTED_URL.test(text);
}

function commentEnd(text: string, start: number): number {
  const end = text.indexOf('*/', start + 2);
  return end < 0 ? text.length : end + 2;
}

/** Where a string or an unquoted URL ends: at its closer, or for a string at a newline that is not escaped. */
function literalEnd(text: string, start: number, closer: number): number {
  let at = start + 1;
  for (; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === closer || (code === 10 && closer !== 41)) break;
    if (code === 92) at += text.startsWith('\r\n', at + 1) ? 2 : 1;
  }
  return at;
}

/** Passes over white space and comments, and at the top of a sheet over the marks of an HTML comment too. */
export function skipBlank(text: string, start: number, atTop: boolean): number {
  let at = start;
  while (at < text.length) {
    const code = text.charCodeAt(at);
    if (code === 32 || (code >= 9 && code <= 13) || (code === 0xfeff && at === 0)) at++;
    else if (code === 47 && text[at + 1] === '*') at = commentEnd(text, at);
    else if (atTop && (text.startsWith('<!--', at) || text.startsWith('-->', at))) at += code === 60 ? 4 : 3;
    else break;
  }
  return at;
}

/** The place after the bracket that closes the one at `start`. */
export function bracketEnd(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 92) at++;
    else if (code === 34 || code === 39) at = literalEnd(text, at, code);
    else if (code === 47 && text[at + 1] === '*') at = commentEnd(text, at) - 1;
    else if (code === 40 || code === 91) depth++;
    else if ((code === 41 || code === 93) && --depth === 0) return at + 1;
  }
  return text.length;
}

/** The next `;`, `{` or `}` that is outside all brackets and is asked for; else the end of the text. */
export function nextBoundary(
  text: string,
  start: number,
  semicolon: boolean,
  opening: boolean,
  closing: boolean,
): number {
  const closers: string[] = [];
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= 128 || MATTERS[code] === 0) continue;
    const character = text[at];
    if (
      closers.length === 0 &&
      (character === ';' ? semicolon : character === '{' ? opening : character === '}' && closing)
    )
      return at;
    if (character === '\\') at++;
    else if (character === '/') at = text[at + 1] === '*' ? commentEnd(text, at) - 1 : at;
    else if (character === '"' || character === "'") at = literalEnd(text, at, code);
    else if (character === '(' && (text.charCodeAt(at - 1) | 32) === 108 && opensUnquotedUrl(text, at))
      at = literalEnd(text, at, 41);
    else if (character === '(' || character === '[' || character === '{')
      closers.push(code === 40 ? ')' : code === 91 ? ']' : '}');
    else if (character === closers[closers.length - 1]) closers.pop();
  }
  return text.length;
}

const ORDINARY = String.raw`[^{}()[\]"'\\/@]*`;
const STRING = String.raw`"[^"\\\n{}]*"|'[^'\\\n{}]*'`;
const URL_ARGUMENT = String.raw`(?<=url)\((?:${STRING}|[^"'(){}[\]\\*]*)\)`;

/** Text with no brace, comment or at-rule, whose brackets are closed and nest no deeper than this. */
function balanced(depth: number): string {
  const inner = depth > 0 && balanced(depth - 1);
  const brackets = inner ? String.raw`|(?<!url)\(${inner}\)|${URL_ARGUMENT}` : '';
  return String.raw`${ORDINARY}(?:(?:\\[^{}]|/(?!\*)|${STRING}${brackets}|\[[\w-]+\]|\[[\w-]+[~|^$*]?=(?:${STRING}|[\w-]+)\])${ORDINARY}){0,200}`;
}

let plainRule: RegExp | undefined;
/** A shorter sheet is read sooner than the pattern is compiled. */
const SHORTEST_SHEET = 10_000;

/** The selector and declarations of the style rule at `start`, if it is of the common kind that one pattern can read. */
export function plainRuleAt(text: string, start: number): RegExpExecArray | null {
  if (text.length < SHORTEST_SHEET) return null;
  plainRule ??= new RegExp(String.raw`(${balanced(1)})\{[ \t\n\r\f]*(?![ \t\n\r\f])(${balanced(2)})\}`, 'iy');
  plainRule.lastIndex = start;
  return plainRule.exec(text);
}
