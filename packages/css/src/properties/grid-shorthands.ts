import { makeToken, soleKeyword, splitAt, type Token, type Tokens } from '../syntax/tokens.js';
import type { Parts } from './shorthands.js';

const AUTO = makeToken('ident', 'auto');

/** `grid-area`, `grid-row` and `grid-column`. A line that is left out repeats a name, and is otherwise `auto`. */
export function expandGridLines(tokens: Tokens, longhands: readonly string[]): Parts | undefined {
  const lines = splitAt(tokens, '/');
  if (lines.length > longhands.length) return undefined;
  for (let index = lines.length; index < longhands.length; index++) {
    const model = lines[index === 3 ? 1 : 0];
    lines.push(soleKeyword(model) ? model : [AUTO]);
  }
  return Object.fromEntries(longhands.map((name, index) => [name, lines[index]]));
}

export function expandGridTemplate(tokens: Tokens): Parts | undefined {
  if (soleKeyword(tokens) === 'none') return {};
  const [left, columns, ...more] = splitAt(tokens, '/');
  const areas = left.filter((token) => token.type === 'string');
  if (more.length > 0 || (!columns && areas.length === 0)) return undefined;
  if (areas.length === 0) return { 'grid-template-rows': left, 'grid-template-columns': columns };
  const rows: Token[] = [];
  left.forEach((token, index) => {
    const next: Token | undefined = left[index + 1];
    if (token.type !== 'string') rows.push(token);
    else if (!next || next.type === 'string' || next.type === '[') rows.push(AUTO);
  });
  return { 'grid-template-rows': rows, 'grid-template-columns': columns, 'grid-template-areas': areas };
}

export function expandGrid(tokens: Tokens): Parts | undefined {
  const halves = splitAt(tokens, '/');
  const flowing = halves.findIndex((half) => half.some((token) => token.keyword === 'auto-flow'));
  if (flowing < 0) return expandGridTemplate(tokens);
  if (halves.length !== 2) return undefined;
  const [axis, other] = flowing === 0 ? ['row', 'column'] : ['column', 'row'];
  const sizes = halves[flowing].filter((token) => token.keyword !== 'auto-flow' && token.keyword !== 'dense');
  return {
    'grid-auto-flow': [makeToken('ident', axis), ...halves[flowing].filter((token) => token.keyword === 'dense')],
    [`grid-auto-${axis}s`]: sizes.length > 0 ? sizes : undefined,
    [`grid-template-${other}s`]: halves[1 - flowing],
  };
}
