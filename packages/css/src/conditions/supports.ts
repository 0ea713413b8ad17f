import { canonicalName, isCustomProperty } from '../properties/catalog.js';
import { isDeclarationValue, parseValue } from '../properties/specified.js';
import { parseSelectorIn } from '../selectors/parse.js';
import { boundedCache } from '../syntax/bounded-cache.js';
import { splitDeclarations } from '../syntax/declarations.js';
import { parseTokens, type Token } from '../syntax/tokens.js';
import { evaluateCondition } from './condition.js';

/** Whether Chromium would accept the declaration, whether or not lb's layout heeds it. */
export function supportsDeclaration(property: string, value: string): boolean {
  const name = canonicalName(property);
  return isCustomProperty(name)
    ? isDeclarationValue(parseTokens(value))
    : name !== '' && parseValue(name, value) !== null;
}

function evaluate(text: string): boolean {
  const test = (token: Token) => {
    const inner = text.slice(token.children[0]?.start ?? 0, token.children.at(-1)?.end ?? 0);
    if (token.type === '(') {
      const declarations = splitDeclarations(inner);
      return declarations.length === 1 && supportsDeclaration(declarations[0].name, declarations[0].value);
    }
    if (token.value === 'selector') return parseSelectorIn(inner, { strict: true })?.length === 1;
    return token.value === 'font-format'
      ? /^(woff2?|truetype|opentype|collection)$/i.test(inner)
      : token.value === 'font-tech';
  };
  return evaluateCondition(parseTokens(text), test) === true;
}

/** The condition of `@supports`. As in `CSS.supports()`, the outer brackets may be left out. */
export const supportsCondition: (text: string) => boolean = boundedCache(
  500,
  (text) => evaluate(text) || evaluate(`(${text})`),
);
