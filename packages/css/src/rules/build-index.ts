import type { Origin } from '../cascade/block.js';
import { parseContainerQuery } from '../conditions/container.js';
import { matchesMedia } from '../conditions/media.js';
import { supportsCondition } from '../conditions/supports.js';
import { parseSelectorIn } from '../selectors/parse.js';
import type { MutableRule, Rule } from '../sheets/rule.js';
import { parseTokens, splitAt, type Token, urlOf } from '../syntax/tokens.js';
import type { Viewport } from '../values/units.js';
import type { Layer } from './layers.js';
import { type RuleContext, RuleIndex, type Scope } from './rule-index.js';
import { type Nesting, StyleRule } from './style-rule.js';

/** A sheet that applies, with the imports that have arrived and whose conditions hold. */
export interface ActiveSheet {
  /** Stands for the contents of the sheet and of all that it imports. */
  readonly key: string;
  /** The same for as long as rules are only added at its end. */
  readonly stem: number;
  readonly ordinal: number;
  readonly rules: readonly MutableRule[];
  readonly imports: ReadonlyMap<Rule, { readonly sheet: ActiveSheet; readonly layer: string | null }>;
}

const layerNames = (prelude: string) =>
  splitAt(parseTokens(prelude), ',').map((name) => name.map((token) => token.value).join(''));

export class IndexBuilder {
  private namespaces: Map<string, string> | undefined;
  private readonly media = new Map<string, boolean>();

  constructor(
    private readonly index: RuleIndex,
    private readonly viewport: Viewport,
  ) {}

  addSheet(sheet: ActiveSheet, layer: Layer, place: number): void {
    const context: RuleContext = { home: this.index, layer, containers: [], scope: null, sheet: sheet.ordinal, place };
    for (const rule of sheet.rules) {
      const imported = rule.kind === '@import' ? sheet.imports.get(rule) : undefined;
      if (imported)
        this.addSheet(imported.sheet, imported.layer === null ? layer : layer.sublayer(imported.layer), place);
      else this.addRule(rule, context, undefined);
    }
    this.namespaces = undefined;
  }

  private addRule(rule: MutableRule, context: RuleContext, nesting: Nesting): void {
    const { index } = this;
    const { kind, prelude } = rule;
    const descend = (inner = context, innerNesting = nesting) => {
      for (const child of rule.rules ?? []) this.addRule(child, inner, innerNesting);
    };
    if (kind === 'style' || (kind === 'declarations' && nesting)) {
      const compiled = StyleRule.of(rule, nesting, this.namespaces);
      if (rule.declarations) index.add(compiled, context);
      if (rule.rules?.length) descend(context, compiled);
    } else if (kind === '@media') {
      if (!this.media.has(prelude)) this.media.set(prelude, matchesMedia(prelude, this.viewport));
      if (this.media.get(prelude)) descend();
    } else if (kind === '@supports') {
      if (prelude.includes('(') && supportsCondition(prelude)) descend();
    } else if (kind === '@layer') {
      const layers = layerNames(prelude).map((name) => context.layer.sublayer(name));
      if (layers.length === 1) descend({ ...context, layer: layers[0] });
    } else if (kind === '@container') {
      index.hasSizeQueries = true;
      index.hasStyleQueries ||= prelude.includes('style(');
      descend({ ...context, containers: [...context.containers, parseContainerQuery(prelude)] });
    } else if (kind === '@scope') {
      const scope = this.scopeOf(prelude, context.scope, nesting);
      if (scope) descend({ ...context, scope }, 'scope');
    } else if (kind === '@keyframes' || kind === '@-webkit-keyframes')
      index.keyframes.set(parseTokens(prelude)[0]?.value, rule);
    else if (kind === '@font-face') index.fontFaces.push({ declarations: rule.declarations, sheet: context.sheet });
    else if (kind === '@page' && prelude === '') index.pages.push(rule.declarations);
    else if (kind === '@position-try') index.positionTries.set(prelude, rule);
    else if (kind === '@property') index.registrations.push(rule);
    else if (kind === '@namespace') {
      const tokens = parseTokens(prelude);
      this.namespaces ??= new Map();
      this.namespaces.set(tokens.length > 1 ? tokens[0].value : '', urlOf(tokens.at(-1)) ?? '');
    }
  }

  private scopeOf(prelude: string, outer: Scope | null, nesting: Nesting): Scope | null {
    const tokens = parseTokens(prelude);
    const parse = ({ start, end }: Token, within: Nesting) => {
      const parent = within instanceof StyleRule ? (within.selectors ?? []) : within;
      return parseSelectorIn(prelude.slice(start + 1, end - 1), { parent, namespaces: this.namespaces });
    };
    const to = tokens.findIndex((token) => token.keyword === 'to');
    const roots = tokens[0]?.type === '(' ? parse(tokens[0], nesting) : undefined;
    const limits = to >= 0 && tokens[to + 1] ? parse(tokens[to + 1], 'scope') : [];
    if (roots === null || limits === null) return null;
    for (const { subject } of [...(roots ?? []), ...limits]) this.index.features.add(subject, true);
    return { roots: roots ?? null, limits, outer };
  }
}

const CACHED_RULES = 30_000;
const cache = new Map<string, RuleIndex>();
let cachedRules = 0;

/** Documents and shadow roots with the same sheets get the same index. */
export function indexFor(
  sheets: readonly ActiveSheet[],
  origin: Origin,
  viewport: Viewport,
  quirks: boolean,
): RuleIndex {
  const key = `${origin} ${viewport.width} ${viewport.height} ${JSON.stringify(viewport.media)} ${quirks} ${sheets.map((sheet) => sheet.key)}`;
  let index = cache.get(key);
  // A hit moves to the young end, so that the default sheet is never the one to go.
  if (index) cache.delete(key);
  else {
    index = new RuleIndex(origin, quirks);
    const builder = new IndexBuilder(index, viewport);
    for (const [place, sheet] of sheets.entries()) builder.addSheet(sheet, index.unlayered, place);
    index.unlayered.assignRanks();
    cachedRules += index.size + 100;
    for (const [oldKey, old] of cache) {
      if (cachedRules <= CACHED_RULES) break;
      cachedRules -= old.size + 100;
      cache.delete(oldKey);
    }
  }
  cache.set(key, index);
  return index;
}
