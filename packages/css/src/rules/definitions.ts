import { Block } from '../cascade/block.js';
import type { Registration } from '../cascade/variables.js';
import type { MutableRule, Rule } from '../sheets/rule.js';
import { splitDeclarations } from '../syntax/declarations.js';
import { parseTokens } from '../syntax/tokens.js';
import { isValidSyntax } from '../values/syntax.js';
import type { RuleIndex } from './rule-index.js';

/** The custom properties that `@property` rules register, and those of scripts, which win. */
export function registryOf(
  { registrations }: RuleIndex,
  scripted: ReadonlyMap<string, Registration>,
): Map<string, Registration> {
  const registry = new Map<string, Registration>();
  for (const { prelude, declarations } of registrations) {
    const descriptors = new Map(splitDeclarations(declarations).map(({ name, value }) => [name.toLowerCase(), value]));
    const syntax = parseTokens(descriptors.get('syntax') ?? '')[0]?.value ?? '';
    if (!isValidSyntax(syntax) || !descriptors.has('inherits')) continue;
    registry.set(prelude, {
      syntax,
      inherits: descriptors.get('inherits') === 'true',
      initial: descriptors.get('initial-value'),
    });
  }
  return new Map([...registry, ...scripted]);
}

/** The blocks of `@keyframes` for its end, or for its start. */
export function finalKeyframe(keyframes: Rule | undefined, reversed: boolean): Block[] {
  const [word, percent] = reversed ? ['from', 0] : ['to', 100];
  const isFinal = ({ prelude }: Rule) =>
    parseTokens(prelude).some(
      (token) => token.keyword === word || (token.type === 'percentage' && token.number === percent),
    );
  return ((keyframes?.rules ?? []) as MutableRule[]).filter(isFinal).map((frame) => {
    frame.compiled ??= new Block(frame.declarations, 'author', 'animation');
    return frame.compiled as Block;
  });
}

/** Whether styles computed under one index still hold under the other, given the same matched rules. */
export function sameDefinitions(a: RuleIndex, b: RuleIndex): boolean {
  const [first, second] = [a, b].map((index) => [...index.registrations, ...index.keyframes.values()]);
  return first.length === second.length && first.every((rule, position) => rule === second[position]);
}
