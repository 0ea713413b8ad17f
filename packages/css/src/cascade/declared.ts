import { type Flow, longhandsOf, physicalName } from '../properties/catalog.js';
import { parseValue, type Specified } from '../properties/specified.js';
import { boundedCache } from '../syntax/bounded-cache.js';
import type { RawDeclaration } from '../syntax/declarations.js';
import type { Tokens } from '../syntax/tokens.js';
import type { Block } from './block.js';
import type { ComputedStyle } from './computed-style.js';
import { isReverted, type RuleNode } from './rule-tree.js';

export interface Declared {
  /** Null if the value turned out invalid once its variables were filled in. */
  readonly specified: Specified | null;
  readonly declaration: RawDeclaration;
  readonly block: Block;
}

/** Longer values are not parsed after substitution, so that a huge variable costs nothing for each use. */
const MAX_SUBSTITUTED = 100_000;

/** For a writing mode and a direction: from a property to the longhands it sets, by their physical names. */
const longhandsSetIn = boundedCache(8, (writingMode) =>
  (['ltr', 'rtl'] as const).map((direction) => {
    const flow = { direction, writingMode } as Flow;
    return boundedCache(
      2000,
      (name) => new Map(longhandsOf(name).map((longhand) => [physicalName(longhand, flow), longhand])),
    );
  }),
);

export function substituted(style: ComputedStyle, { name, value }: RawDeclaration, longhand: string): Specified | null {
  const text = style.source.variables.substitute(value);
  const parsed = text === undefined || text.length > MAX_SUBSTITUTED ? null : parseValue(name, text);
  return (parsed !== 'pending' && parsed?.get(longhand)) || null;
}

/** The cascade for one physical longhand, typed or not: the declaration that wins on this very element. */
export function declared(style: ComputedStyle, property: string): Declared | undefined {
  const longhandsSet = longhandsSetIn(style.writingMode)[Number(style.direction === 'rtl')];
  let reverting: Declared | undefined;
  for (let node = style.source.rules; node.declarations; node = node.parent as RuleNode) {
    const { list, block } = node.declarations;
    for (let i = list.length - 1; i >= 0; i--) {
      const declaration = list[i];
      const longhand = longhandsSet(declaration.name).get(property);
      if (!longhand || (reverting && isReverted(reverting.specified?.wide ?? '', reverting.block, block))) continue;
      const parsed = parseValue(declaration.name, declaration.value, style.source.environment.quirks);
      if (parsed === null) continue;
      const specified =
        parsed === 'pending' ? substituted(style, declaration, longhand) : (parsed.get(longhand) ?? null);
      if (!specified?.wide.startsWith('revert')) return { specified, declaration, block };
      reverting = { specified, declaration, block };
    }
  }
  return undefined;
}

/** The tokens declared for a property on this very element; none where it has a CSS-wide keyword or no value. */
export function declaredTokens(style: ComputedStyle, property: string): Tokens {
  const specified = declared(style, property)?.specified;
  return specified && !specified.wide ? specified.tokens : [];
}
