import type { Page } from '../page.js';
import type { Scope } from '../scope.js';

/** A null address blocks its specifier. */
type SpecifierMap = Map<string, string | null>;

export interface ImportMap {
  readonly imports: SpecifierMap;
  readonly scopes: Map<string, SpecifierMap>;
}

/** https://html.spec.whatwg.org/#resolving-a-url-like-module-specifier */
function urlLike(specifier: string, base: string): string | null {
  return (/^\.{0,2}\//.test(specifier) ? URL.parse(specifier, base) : URL.parse(specifier))?.href ?? null;
}

function entriesOf(value: unknown): [string, unknown][] {
  if (value === undefined) return [];
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw new TypeError('expected an object');
  return Object.entries(value);
}

function merge(map: SpecifierMap, written: unknown, base: string): SpecifierMap {
  for (const [key, address] of entriesOf(written)) {
    const specifier = urlLike(key, base) ?? key;
    if (!map.has(specifier)) map.set(specifier, typeof address === 'string' ? urlLike(address, base) : null);
  }
  return map;
}

/** https://html.spec.whatwg.org/#register-an-import-map. An earlier map's rules win. */
export function registerImportMap(page: Page, scope: Scope, text: string): void {
  const base = page.baseUrlOf(scope);
  const { imports, scopes } = scope.importMap;
  try {
    const written = Object.fromEntries(entriesOf(JSON.parse(text)));
    merge(imports, written.imports, base);
    for (const [prefix, rules] of entriesOf(written.scopes)) {
      const url = URL.parse(prefix, base)?.href;
      if (url) scopes.set(url, merge(scopes.get(url) ?? new Map(), rules, base));
    }
  } catch (error) {
    page.tab.warn('SCRIPT_ERROR', `an import map is not valid: ${(error as Error).message}`);
  }
}

/** The keys that are `text` or a folder above it, the longest first. */
function matching(map: Map<string, unknown>, text: string): string[] {
  const matches = (key: string) => key === text || (key.endsWith('/') && text.startsWith(key));
  return [...map.keys()].filter(matches).sort((a, b) => b.length - a.length);
}

/** https://html.spec.whatwg.org/#resolve-a-module-specifier; null if it cannot be resolved. */
export function resolveSpecifier({ imports, scopes }: ImportMap, specifier: string, base: string): string | null {
  const asUrl = urlLike(specifier, base);
  const normalized = asUrl ?? specifier;
  for (const map of [...matching(scopes, base).map((key) => scopes.get(key) as SpecifierMap), imports]) {
    const [key] = matching(map, normalized);
    if (key === undefined) continue;
    const address = map.get(key) ?? null;
    if (address === null || key === normalized) return address;
    const url = URL.parse(normalized.slice(key.length), address)?.href;
    return url?.startsWith(address) ? url : null;
  }
  return asUrl;
}
