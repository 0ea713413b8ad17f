// The cascade of the properties that have no field in a style, for a reader who asks many of them.
import { INHERITED, longhandsOf } from '../properties/catalog.js';
import { initialTokens } from '../properties/longhand.js';
import type { Tokens } from '../syntax/tokens.js';
import type { Declarations, Origin } from './block.js';
import type { ComputedStyle } from './computed-style.js';
import { declared } from './declared.js';
import type { RuleNode } from './rule-tree.js';

export interface Cascaded {
  /** With variables filled in. */
  readonly tokens: Tokens;
  /** The style that it was declared on: an ancestor's, if it is inherited. */
  readonly holder: ComputedStyle;
  /** Undefined for an initial value. */
  readonly origin?: Origin;
}

/** A logical longhand may set any side of a border, so all those count as one. */
const familyOf = (longhand: string) =>
  longhand.startsWith('border-') ? longhand.slice(longhand.lastIndexOf('-')) : longhand;

const familiesIn = new WeakMap<Declarations, ReadonlySet<string>>();

function mayDeclare({ source }: ComputedStyle, longhand: string): boolean {
  const family = familyOf(longhand);
  for (let node = source.rules; node.declarations; node = node.parent as RuleNode) {
    let families = familiesIn.get(node.declarations);
    if (!families) {
      families = new Set(node.declarations.list.flatMap(({ name }) => longhandsOf(name).map(familyOf)));
      familiesIn.set(node.declarations, families);
    }
    if (families.has(family)) return true;
  }
  return false;
}

/** `inherit` gives the same for the parent's style, and may remember its answers. */
export function cascadedValue(
  style: ComputedStyle,
  longhand: string,
  inherit: (parent: ComputedStyle) => Cascaded,
): Cascaded {
  const { parent } = style.source;
  const winner = mayDeclare(style, longhand) ? declared(style, longhand) : undefined;
  const specified = winner?.specified;
  if (specified && !specified.wide) return { tokens: specified.tokens, holder: style, origin: winner.block.origin };
  const inherits = specified?.wide === 'inherit' || (INHERITED.has(longhand) && specified?.wide !== 'initial');
  return inherits && parent ? inherit(parent) : { tokens: initialTokens(longhand), holder: style };
}
