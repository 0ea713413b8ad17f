import { Block, type Origin } from '../cascade/block.js';
import type { Namespaces } from '../selectors/arguments.js';
import { parseSelectorIn } from '../selectors/parse.js';
import type { SelectorList } from '../selectors/selector.js';
import type { MutableRule } from '../sheets/rule.js';
import { type SkimmedSelector, skimSelectors } from './skim.js';

/** What `&` means where a rule stands. */
export type Nesting = StyleRule | 'scope' | undefined;

/** A style rule for the cascade. Its selectors and declarations are each parsed when first needed. */
export class StyleRule {
  readonly skimmed: readonly (SkimmedSelector | null)[];
  /** Whether it may give a `::before` or `::after` its content. */
  readonly maySetContent: boolean;
  private list: SelectorList | null | undefined;
  private parsed: Block | undefined;

  private constructor(
    readonly selectorText: string,
    private readonly declarations: string,
    private readonly nesting: Nesting,
    private readonly namespaces: Namespaces | undefined,
  ) {
    this.skimmed = skimSelectors(selectorText);
    const mayHavePseudoElement = this.skimmed.some((selector) => selector?.pseudoElement !== '');
    this.maySetContent = mayHavePseudoElement && /(^|[^\w-])content\s*:/i.test(declarations);
  }

  /** Declarations that follow a nested rule match exactly as the rule round them does. */
  static of(rule: MutableRule, nesting: Nesting, namespaces: Namespaces | undefined): StyleRule {
    const outer = rule.kind === 'declarations' && nesting instanceof StyleRule ? nesting : undefined;
    const selectorText = outer?.selectorText ?? (rule.kind === 'style' ? rule.prelude : '&');
    const context = outer ? outer.nesting : nesting;
    const known = rule.compiled as StyleRule | null;
    if (known?.selectorText === selectorText && known.declarations === rule.declarations && known.nesting === context)
      return known;
    const compiled = new StyleRule(selectorText, rule.declarations, context, namespaces);
    rule.compiled = compiled;
    return compiled;
  }

  /** Null if the rule, or one that it is nested in, is invalid. */
  get selectors(): SelectorList | null {
    if (this.list === undefined) {
      const parent = this.nesting instanceof StyleRule ? this.nesting.selectors : this.nesting;
      this.list = parent === null ? null : parseSelectorIn(this.selectorText, { parent, namespaces: this.namespaces });
    }
    return this.list;
  }

  block(origin: Origin, layer: string): Block {
    this.parsed ??= new Block(this.declarations, origin, layer);
    return this.parsed;
  }
}
