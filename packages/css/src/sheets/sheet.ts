import { parseSelectorIn } from '../selectors/parse.js';
import { type MutableRule, parseRules, type Rule } from './rule.js';

export class SheetError extends Error {
  override readonly name = 'SheetError';

  /** The codes are the names of the DOM exceptions that CSSOM throws. */
  constructor(
    readonly code: 'SyntaxError' | 'IndexSizeError' | 'HierarchyRequestError',
    message: string,
  ) {
    super(message);
  }
}

interface Contents {
  /** Differs for every content that a sheet has had. */
  readonly id: number;
  readonly rules: readonly MutableRule[];
  /** The id of the contents that these have come from by nothing but rules added at the end. */
  readonly stem?: number;
}

/** Room for all the sheets of a heavy site. */
const [CACHED_CHARACTERS, CACHED_SHEETS] = [3_000_000, 500];
const cache = new Map<string, Contents>();
let cachedCharacters = 0;
let lastId = 0;

/** Goes up when any sheet is edited, so that an engine knows when to look at its own again. */
export const sheetEdits = { count: 0 };

/** Pages of one site share their sheets, and so the work of parsing them. */
function contentsOf(text: string): Contents {
  let contents = cache.get(text);
  if (!contents) {
    contents = { id: ++lastId, rules: parseRules(text) };
    cachedCharacters += text.length + 200;
    for (const oldest of cache.keys()) {
      if (cachedCharacters <= CACHED_CHARACTERS && cache.size < CACHED_SHEETS) break;
      cachedCharacters -= oldest.length + 200;
      cache.delete(oldest);
    }
    cache.set(text, contents);
  }
  return contents;
}

const KNOWN_AT_RULE =
  /^@(import|namespace|media|supports|layer|container|scope|starting-style|(-webkit-)?keyframes|font-face|page|property|counter-style|font-feature-values|font-palette-values|view-transition|position-try|function)$/;

function isValid({ kind, prelude, rules }: Rule, parent: Rule | undefined): boolean {
  if (kind === 'declarations') return true;
  if (kind !== 'style')
    return KNOWN_AT_RULE.test(kind) && (kind === '@layer' || (rules === null) === /^@(import|namespace)$/.test(kind));
  if (parent?.kind.endsWith('keyframes')) return /^((from|to|[\d.]+%)\s*(,\s*|$))+$/i.test(prelude);
  // A prefix is checked against the sheet's `@namespace` rules only when the rule is used.
  return prelude.includes('|') || parseSelectorIn(prelude, { parent: parent && 'scope' }) !== null;
}

function validCopy(rules: readonly Rule[], parent?: Rule): MutableRule[] {
  return rules
    .filter((rule) => isValid(rule, parent))
    .map((rule) => ({ ...rule, rules: rule.rules && validCopy(rule.rules, rule), compiled: null }));
}

/** A style sheet. It shares its rules with every sheet of the same text until they are asked for. */
export class Sheet {
  private contents: Contents | undefined;
  private owned = false;
  private off = false;
  private mediaText = '';

  /** `url` is what `@import` resolves against. */
  constructor(
    private text = '',
    readonly url = 'about:blank',
  ) {}

  get disabled(): boolean {
    return this.off;
  }

  set disabled(disabled: boolean) {
    if (disabled !== this.off) sheetEdits.count++;
    this.off = disabled;
  }

  get media(): string {
    return this.mediaText;
  }

  set media(media: string) {
    if (media !== this.mediaText) sheetEdits.count++;
    this.mediaText = media;
  }

  /** The valid rules. Each keeps its identity until it is deleted; change them only through this sheet. */
  get rules(): readonly Rule[] {
    if (!this.owned) this.contents = { id: ++lastId, rules: validCopy(this.snapshot().rules) };
    this.owned = true;
    return this.snapshot().rules;
  }

  /** What a copy holds for a field's value. Until it has rules of its own, its text says all there is to say. */
  inCopy(value: object): unknown {
    return value === this.contents && !this.owned ? undefined : value;
  }

  /** Makes a copy of a sheet, perhaps from another process, count as different from every other. */
  renumber(): void {
    if (this.owned) this.edited();
  }

  /** For the cascade, which must not pay for a copy. */
  snapshot(): Contents {
    this.contents ??= contentsOf(this.text);
    return this.contents;
  }

  replace(text: string): void {
    this.text = text;
    this.contents = undefined;
    this.owned = false;
    sheetEdits.count++;
  }

  /** https://drafts.csswg.org/cssom/#insert-a-css-rule */
  insertRule(text: string, index: number, parent?: Rule): Rule {
    const siblings = (parent ? parent.rules : this.rules) as MutableRule[];
    if (index > siblings.length)
      throw new SheetError('IndexSizeError', `there is no place ${index} among ${siblings.length} rules`);
    const parsed = parseRules(text, parent?.kind === 'style');
    const [rule] = parsed.length === 1 ? validCopy(parsed, parent) : [];
    if (!rule) throw new SheetError('SyntaxError', `failed to parse the rule '${text.slice(0, 200)}'`);
    const isLate = () => parent || siblings.slice(0, index).some((other) => other.rules !== null);
    if (rule.kind === '@import' ? isLate() : rule.rules !== null && siblings[index]?.kind === '@import') {
      throw new SheetError('HierarchyRequestError', '@import rules must come before all others');
    }
    const { id, stem = id } = this.snapshot();
    siblings.splice(index, 0, rule);
    this.edited(!parent && index === siblings.length - 1 ? stem : undefined);
    return rule;
  }

  deleteRule(index: number, parent?: Rule): void {
    const siblings = (parent ? parent.rules : this.rules) as MutableRule[];
    if (index >= siblings.length)
      throw new SheetError('IndexSizeError', `there is no rule ${index} among ${siblings.length}`);
    siblings.splice(index, 1);
    this.edited();
  }

  /** Changes a rule's selector or condition, or its declarations. */
  updateRule(rule: Rule, change: { prelude?: string; declarations?: string }): void {
    Object.assign(rule, change);
    this.edited();
  }

  private edited(stem?: number): void {
    this.contents = { id: ++lastId, rules: this.rules as MutableRule[], stem };
    sheetEdits.count++;
  }
}
