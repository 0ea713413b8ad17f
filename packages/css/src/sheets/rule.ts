import { asciiLowerCase } from '@lb/dom';
import { tokenTypes as T, tokenize } from 'css-tree/tokenizer';
import { closerFor } from '../syntax/declarations.js';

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

interface OpenBlock {
  readonly rule: MutableRule;
  readonly holdsDeclarations: boolean;
  /** Where the run of declarations that is being read began. */
  runStart: number;
  /** Whether that run holds anything but white space. */
  runFilled: boolean;
}

/** https://drafts.csswg.org/css-syntax/#parse-a-stylesheet, in one pass that allocates only the rules. */
export function parseRules(text: string, nested = false): readonly MutableRule[] {
  const sheet: MutableRule = { kind: '', prelude: '', declarations: '', rules: NO_RULES, compiled: null };
  const open: OpenBlock[] = [];
  let block: OpenBlock = { rule: sheet, holdsDeclarations: nested, runStart: 0, runFilled: false };
  const closers: number[] = [];
  /** The first token of the rule or declaration that is being read. */
  let itemStart = -1;
  let firstType = 0;
  let firstEnd = 0;

  const append = (rule: MutableRule) => {
    if (block.rule.rules === NO_RULES) block.rule.rules = [rule];
    else (block.rule.rules as MutableRule[]).push(rule);
  };
  const endRun = (end: number) => {
    if (!block.runFilled) return;
    const declarations = text.slice(block.runStart, end);
    if (block.rule.rules === NO_RULES && (block.rule.kind === 'style' || !GROUPING.test(block.rule.kind)))
      block.rule.declarations = declarations;
    else append({ kind: 'declarations', prelude: '', declarations, rules: NO_RULES, compiled: null });
    block.runFilled = false;
  };
  const beginRule = (end: number, rules: readonly MutableRule[] | null): MutableRule => {
    const isAtRule = firstType === T.AtKeyword;
    const kind = isAtRule ? asciiLowerCase(text.slice(itemStart, firstEnd)) : 'style';
    const rule = {
      kind,
      prelude: text.slice(isAtRule ? firstEnd : itemStart, end).trim(),
      declarations: '',
      rules,
      compiled: null,
    };
    endRun(itemStart);
    append(rule);
    itemStart = -1;
    return rule;
  };
  const endItem = (start: number, end: number) => {
    if (itemStart >= 0 && firstType === T.AtKeyword) {
      beginRule(start, null);
      block.runStart = end;
    } else if (itemStart >= 0 && block.holdsDeclarations) block.runFilled = true;
    itemStart = -1;
  };
  const closeBlock = (start: number, end: number) => {
    endItem(start, end);
    endRun(start);
    block = open.pop() ?? block;
    block.runStart = end;
  };

  tokenize(text, (type, start, end) => {
    if (type === T.WhiteSpace || type === T.Comment) return;
    if (closers.length > 0) {
      if (type === closers[closers.length - 1]) closers.pop();
      else if (closerFor(type)) closers.push(closerFor(type));
    } else if (type === T.RightCurlyBracket && open.length > 0) closeBlock(start, end);
    else if (type === T.Semicolon && (block.holdsDeclarations || (itemStart >= 0 && firstType === T.AtKeyword))) {
      endItem(start, end);
    } else if (itemStart >= 0 || open.length > 0 || (type !== T.CDO && type !== T.CDC)) {
      if (itemStart < 0) {
        itemStart = start;
        firstType = type;
        firstEnd = end;
      }
      const isValue = () => block.holdsDeclarations && text.startsWith('--', itemStart);
      if (type === T.LeftCurlyBracket && open.length < MAX_DEPTH && !isValue()) {
        const rule = beginRule(start, NO_RULES);
        open.push(block);
        const holdsDeclarations =
          block.holdsDeclarations || rule.kind === 'style' || rule.kind === '@scope' || !GROUPING.test(rule.kind);
        block = { rule, holdsDeclarations, runStart: end, runFilled: false };
      } else if (closerFor(type)) closers.push(closerFor(type));
    }
  });
  for (let depth = open.length; depth >= 0; depth--) closeBlock(text.length, text.length);
  return sheet.rules ?? NO_RULES;
}
