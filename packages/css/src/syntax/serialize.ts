import type { Token, Tokens } from './tokens.js';

const hexEscape = (character: string) => `\\${character.charCodeAt(0).toString(16)} `;
const isControl = (character: string) => character < ' ' || character === '\x7f';

/** https://drafts.csswg.org/cssom/#serialize-an-identifier, which is also `CSS.escape`. */
export function serializeIdentifier(name: string): string {
  if (/^[a-z_][\w-]*$/i.test(name)) return name;
  if (name === '-') return '\\-';
  return name.replace(/(?<=^-?)\d|[^\w\u0080-\uffff-]/g, (character) => {
    if (character === '\0') return '\ufffd';
    return isControl(character) || /\d/.test(character) ? hexEscape(character) : `\\${character}`;
  });
}

/** https://drafts.csswg.org/cssom/#serialize-a-string */
export function serializeString(text: string): string {
  const escaped = text.replace(/["\\]|[^ -~\u0080-\uffff]/g, (character) =>
    isControl(character) ? hexEscape(character) : `\\${character}`,
  );
  return `"${escaped}"`;
}

/** Chromium writes six significant digits. */
export function serializeNumber(number: number): string {
  if (Math.abs(number) >= 1e6) return number.toExponential(5).replace(/\.?0*e\+(\d)$/, 'e+0$1');
  return String(Number.isInteger(number) ? number : Number(number.toPrecision(6)));
}

export function serializeToken(token: Token, inner: (tokens: Tokens) => string = serializeTokens): string {
  switch (token.type) {
    case 'ident':
      return serializeIdentifier(token.value);
    case 'string':
      return serializeString(token.value);
    case 'url':
      return `url(${serializeString(token.value)})`;
    case 'hash':
      return `#${token.value}`;
    case 'at':
      return `@${serializeIdentifier(token.value)}`;
    case 'number':
      return /^[+-]?\d+$/.test(token.value) ? String(token.number) : serializeNumber(token.number);
    case 'percentage':
    case 'dimension':
      return serializeNumber(token.number) + token.value;
    case 'function':
      return `${token.value.replace(/^(translate|scale|rotate|skew)([xyz])$/, (_, name, axis) => name + axis.toUpperCase())}(${inner(token.children)})`;
    case '(':
      return `(${inner(token.children)})`;
    case '[':
      return `[${inner(token.children)}]`;
    case '{':
      return `{${inner(token.children)}}`;
    default:
      return token.value;
  }
}

/** Writes tokens that were parsed without white space, with one space between them and none before a comma. */
export function serializeTokens(tokens: Tokens, write: (token: Token) => string = serializeToken): string {
  let text = '';
  for (const token of tokens) {
    const tight = text === '' || (token.type === 'delim' && (token.value === ',' || token.value === ':'));
    text += (tight ? '' : ' ') + write(token);
  }
  return text;
}
