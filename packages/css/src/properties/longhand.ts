import { boundedCache } from '../syntax/bounded-cache.js';
import { parseTokens, type Tokens } from '../syntax/tokens.js';
import { INITIAL_VALUES, physicalName } from './catalog.js';
import { matchesGrammar } from './grammar.js';
import { LONGHANDS, type Longhand } from './table.js';

/** The typed longhands that a name sets in horizontal writing, left to right and right to left; null if layout does not read it. */
export const typedTargets = boundedCache(2000, (name): readonly [Longhand, Longhand] | null => {
  const [ltr, rtl] = (['ltr', 'rtl'] as const).map((direction) =>
    LONGHANDS.get(physicalName(name, { direction, writingMode: 'horizontal-tb' })),
  );
  return ltr && rtl ? [ltr, rtl] : null;
});

export const initialTokens = boundedCache(2000, (name) => parseTokens(INITIAL_VALUES.get(name) ?? ''));

export function accepts(longhand: string, tokens: Tokens): boolean {
  if (tokens.length === 0) return false;
  const typed = typedTargets(longhand);
  return typed ? typed[0].type.parse(tokens, () => 1) !== undefined : matchesGrammar(longhand, tokens);
}
