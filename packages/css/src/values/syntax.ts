// https://drafts.css-houdini.org/css-properties-values-api/#syntax-strings
import { supportsDeclaration } from '../conditions/supports.js';
import { isDelim, parseTokens, type Token } from '../syntax/tokens.js';

/** For each type, a property that takes it and, keywords aside, no more. */
const PROBES = new Map(
  Object.entries({
    angle: 'rotate',
    color: 'color',
    image: 'list-style-image',
    integer: 'order',
    length: 'outline-offset',
    'length-percentage': 'margin-top',
    time: 'transition-delay',
    'transform-function': 'transform',
    url: 'list-style-image',
  }),
);
const TOKEN_TYPES = new Map(
  Object.entries({
    'custom-ident': 'ident',
    number: 'number',
    percentage: 'percentage',
    resolution: 'dimension',
    string: 'string',
  }),
);

interface Component {
  /** A type's name, or else a keyword. */
  readonly name: string;
  readonly isType: boolean;
  readonly multiplier: string;
}

function componentsOf(syntax: string): Component[] | null {
  const components = syntax
    .replaceAll('<transform-list>', '<transform-function>+')
    .split('|')
    .map((part) => {
      const [, type, keyword, multiplier] = /^\s*(?:<([a-z-]+)>|([a-z_-][\w-]*))([+#]?)\s*$/i.exec(part) ?? [];
      return (
        (keyword || PROBES.has(type) || TOKEN_TYPES.has(type)) && {
          name: type ?? keyword,
          isType: !keyword,
          multiplier,
        }
      );
    });
  return components.every(Boolean) ? (components as Component[]) : null;
}

function fits({ name, isType }: Component, token: Token, text: string): boolean {
  const probe = PROBES.get(name);
  if (!isType) return token.type === 'ident' && token.value === name;
  if (probe)
    return (
      (name === 'color' || token.type !== 'ident') && supportsDeclaration(probe, text.slice(token.start, token.end))
    );
  return (
    token.type === TOKEN_TYPES.get(name) || (token.value === 'calc' && /^(number|percentage|resolution)$/.test(name))
  );
}

export const isValidSyntax = (syntax: string): boolean => syntax.trim() === '*' || componentsOf(syntax) !== null;

export function matchesSyntax(syntax: string, text: string): boolean {
  if (syntax.trim() === '*') return true;
  const tokens = parseTokens(text);
  return (componentsOf(syntax) ?? []).some((component) => {
    const { multiplier } = component;
    if (
      tokens.length === 0 ||
      (multiplier === '' && tokens.length > 1) ||
      (multiplier === '#' && tokens.length % 2 === 0)
    )
      return false;
    return tokens.every((token, index) =>
      multiplier === '#' && index % 2 ? isDelim(token, ',') : fits(component, token, text),
    );
  });
}
