import { isFunction, parseTokens, urlOf } from '../syntax/tokens.js';
import type { Rule } from './rule.js';
import { Sheet } from './sheet.js';

export interface Import {
  readonly rule: Rule;
  readonly url: string;
  /** Null for no layer, and empty for one with no name. */
  readonly layer: string | null;
  readonly supports: string;
  readonly media: string;
}

/** The `@import` rules that count, which are those before any rule with a block. */
export function importRules(rules: readonly Rule[], baseUrl: string): Import[] {
  const imports: Import[] = [];
  for (const rule of rules) {
    if (rule.rules !== null) break;
    if (rule.kind !== '@import') continue;
    const { prelude } = rule;
    const [address, ...rest] = parseTokens(prelude);
    const reference = urlOf(address);
    const url = reference ? URL.parse(reference, baseUrl)?.href : undefined;
    if (url === undefined) continue;
    const layerToken = rest[0]?.keyword === 'layer' || isFunction(rest[0], 'layer') ? rest.shift() : undefined;
    const layer = layerToken ? layerToken.children.map((token) => token.value).join('') : null;
    const condition = isFunction(rest[0], 'supports') ? rest.shift() : undefined;
    const supports = condition ? prelude.slice(condition.start + 'supports'.length, condition.end) : '';
    imports.push({ rule, url, layer, supports, media: rest[0] ? prelude.slice(rest[0].start) : '' });
  }
  return imports;
}

/** The absolute URLs that a sheet imports. */
export function importsOf(text: string, baseUrl: string): string[] {
  if (!/@import/i.test(text)) return [];
  return importRules(new Sheet(text).snapshot().rules, baseUrl).map(({ url }) => url);
}
