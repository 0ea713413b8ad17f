import { asciiLowerCase } from '@lb/dom';
import { nextBoundary, plainRuleAt, skipBlank } from '../syntax/scan.js';

/** A rule of a sheet, split by its braces and otherwise still text. */
export interface Rule {
  /** `style`, `declarations` for those that follow a nested rule, or an at-rule's name with its `@`. */
  readonly kind: string;
  /** The selector, or what follows an at-rule's name. */
  readonly prelude: string;
  /** The declarations before the first nested rule. */
  readonly declarations: string;
  /** Null for an at-rule with no block. */
  readonly rules: readonly Rule[] | null;
}

export interface MutableRule extends Rule {
  prelude: string;
  declarations: string;
  rules: readonly MutableRule[] | null;
  /** What the cascade has made of the rule so far. */
  compiled: unknown;
}

const NO_RULES: readonly MutableRule[] = [];
const GROUPING = /^@(media|supports|layer|container|scope|starting-style|(-webkit-)?keyframes|(-moz-)?document)$/;
/** Rules nested deeper are dropped, so that whatever reads rules may recurse. */
const MAX_DEPTH = 100;

const AT_KEYWORD = /@[\w-]+/y;

class RuleParser {
  private at = 0;

  constructor(private readonly text: string) {}

  /** Reads the contents of a block into its rule, up to and including the closing brace. */
  block(rule: MutableRule, holdsDeclarations: boolean, depth: number): void {
    const { text } = this;
    const rules: MutableRule[] = [];
    // The run of declarations that is being read.
    let runStart = -1;
    let runEnd = -1;
    const endRun = () => {
      if (runStart < 0) return;
      const declarations = text.slice(runStart, runEnd);
      if (rules.length === 0 && (rule.kind === 'style' || !GROUPING.test(rule.kind))) rule.declarations = declarations;
      else rules.push({ kind: 'declarations', prelude: '', declarations, rules: NO_RULES, compiled: null });
      runStart = -1;
    };
    for (;;) {
      const start = skipBlank(text, this.at, depth === 0);
      if (start >= text.length || (depth > 0 && text[start] === '}')) {
        this.at = start + 1;
        break;
      }
      const plain = holdsDeclarations || depth >= MAX_DEPTH ? null : plainRuleAt(text, start);
      if (plain) {
        rules.push({
          kind: 'style',
          prelude: plain[1].trim(),
          declarations: plain[2],
          rules: NO_RULES,
          compiled: null,
        });
        this.at = start + plain[0].length;
        continue;
      }
      AT_KEYWORD.lastIndex = start;
      const name = text[start] === '@' ? AT_KEYWORD.exec(text)?.[0] : undefined;
      // The value of a custom property may hold braces.
      const opensNothing = depth >= MAX_DEPTH || (holdsDeclarations && text.startsWith('--', start));
      const end = nextBoundary(text, start, holdsDeclarations || name !== undefined, !opensNothing, depth > 0);
      const hasBlock = text[end] === '{';
      this.at = text[end] === '}' ? end : end + 1;
      if (hasBlock || name !== undefined) {
        endRun();
        const kind = name === undefined ? 'style' : asciiLowerCase(name);
        const prelude = text.slice(start + (name?.length ?? 0), end).trim();
        const child: MutableRule = {
          kind,
          prelude,
          declarations: '',
          rules: hasBlock ? NO_RULES : null,
          compiled: null,
        };
        rules.push(child);
        if (hasBlock)
          this.block(
            child,
            holdsDeclarations || kind === 'style' || kind === '@scope' || !GROUPING.test(kind),
            depth + 1,
          );
      } else if (holdsDeclarations) {
        if (runStart < 0) runStart = start;
        runEnd = end;
      }
    }
    endRun();
    if (rules.length > 0) rule.rules = rules;
  }
}

/** https://drafts.csswg.org/css-syntax/#parse-a-stylesheet, as far as the braces and semicolons go. */
export function parseRules(text: string, nested = false): readonly MutableRule[] {
  const sheet: MutableRule = { kind: '', prelude: '', declarations: '', rules: NO_RULES, compiled: null };
  new RuleParser(text).block(sheet, nested, 0);
  return sheet.rules ?? NO_RULES;
}
