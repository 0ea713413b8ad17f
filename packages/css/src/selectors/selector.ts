import type { Dom, NodeId } from '@lb/dom';

export type Combinator = ' ' | '>' | '+' | '~';
export type AttributeOperator = '' | '=' | '~=' | '|=' | '^=' | '$=' | '*=';

/** What else must change for a pseudo-class to change its answer. */
export type Dependency = 'state' | 'form' | 'link' | 'inherited' | 'children' | 'nothing';

export interface PseudoClass {
  readonly test: (dom: Dom, element: NodeId) => boolean;
  readonly dependsOn: Dependency;
}

/** A namespace of `undefined` is any namespace. */
export interface AttributeSelector {
  readonly kind: 'attribute';
  readonly namespace: string | null | undefined;
  readonly name: string;
  readonly lowerName: string;
  readonly operator: AttributeOperator;
  readonly value: string;
  readonly lowerValue: string;
  readonly ignoreCase: 'always' | 'in-html' | 'never';
}

export interface NthSelector {
  readonly kind: 'nth';
  readonly step: number;
  readonly offset: number;
  readonly fromEnd: boolean;
  readonly ofType: boolean;
  readonly of: SelectorList | null;
}

export type SimpleSelector =
  | AttributeSelector
  | NthSelector
  | { readonly kind: 'id'; readonly name: string }
  | { readonly kind: 'pseudo-class'; readonly pseudoClass: PseudoClass }
  | { readonly kind: 'is' | 'not' | 'has'; readonly list: SelectorList }
  | { readonly kind: 'host' | 'host-context'; readonly argument: Compound | null }
  /** `anchor` is the element that a relative selector in `:has()` starts from. */
  | { readonly kind: 'scope' | 'anchor' };

/** A compound selector and, through `left`, all that stands before it. */
export interface Compound {
  /** The local name, or empty for any. */
  name: string;
  lowerName: string;
  namespace: string | null | undefined;
  id: string;
  classes: readonly string[];
  others: readonly SimpleSelector[];
  /** How `left` relates to this compound. */
  combinator: Combinator;
  left: Compound | null;
}

export interface ComplexSelector {
  /** With a pseudo-element, this describes the originating element. */
  readonly subject: Compound;
  readonly specificity: number;
  /** How many compounds it has, with those of the rules that it is nested in. */
  readonly size: number;
  /** The pseudo-element's name, or empty. Those after `::part()` and `::slotted()` count too. */
  readonly pseudoElement: string;
  readonly slotted: Compound | null;
  /** The names in `::part()`, and the pseudo-classes after it. */
  readonly part: { readonly names: readonly string[]; readonly state: Compound } | null;
  /** As CSSOM writes it. */
  readonly text: string;
}

export type SelectorList = readonly ComplexSelector[];

const NOTHING: readonly never[] = [];

export function emptyCompound(): Compound {
  return {
    name: '',
    lowerName: '',
    namespace: undefined,
    id: '',
    classes: NOTHING,
    others: NOTHING,
    combinator: ' ',
    left: null,
  };
}

export function serializeSelector(list: SelectorList): string {
  return list.map((selector) => selector.text).join(', ');
}
