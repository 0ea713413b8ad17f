// The engine loads modules synchronously, so a whole graph is fetched before any of it is evaluated.

import { decodeText } from '@lb/html';
import type { ResponseHead } from '@lb/net';
import { type ImportSpecifier, initSync, parse } from 'es-module-lexer';
import { IMPORT_HELPER } from '../../bridge/names.js';
import { noteScript } from '../animations/style-changes.js';
import { activeScope, fail, number, op, string } from '../bridge/op.js';
import { allowsScript } from '../html/csp.js';
import { fetchBlocking } from '../network/fetch-ops.js';
import { contentTypeOf, isOk, requestFrom } from '../network/request-init.js';
import type { Page } from '../page.js';
import type { Scope } from '../scope.js';
import { advanceSoon } from './document-loader.js';
import { resolveSpecifier } from './import-map.js';
import { bodyOf, loadResource, type ResourceRequest } from './resources.js';

/** A fetched module. Its name is the URL that was asked for, which redirects may make differ from its base. */
export interface ModuleRecord {
  readonly base: string;
  readonly source: string;
  readonly dependencies: readonly string[];
}

/** An `import()` whose graph is still being fetched. */
export interface PendingImport {
  readonly name: string;
  readonly callback: number;
}

const JAVASCRIPT_TYPE = /^((text|application)\/(x-)?(java|ecma)script|text\/(javascript1\.[0-5]|jscript|livescript))$/;
const STATIC = -1;
const META = -2;

export function isJavaScriptType(essence: string): boolean {
  return JAVASCRIPT_TYPE.test(essence);
}

export function moduleRequest(url: string): ResourceRequest {
  return { url, destination: 'script', mode: 'cors', credentials: 'same-origin' };
}

function importsIn(source: string): readonly ImportSpecifier[] {
  initSync();
  try {
    return parse(source)[0];
  } catch {
    // The engine will report the syntax error, and better than the lexer does.
    return [];
  }
}

/** The lexer reads a specifier with `eval`, which a V8 page process lacks. There, one with escapes is fetched late. */
function specifierOf({ n: specifier, s: start, e: end }: ImportSpecifier, source: string): string | undefined {
  const written = source.slice(start, end);
  return specifier ?? (written.includes('\\') ? undefined : written);
}

/** Turns each `import(` into a call of the guest's helper, which fetches the graph first. */
export function rewriteImports(source: string, base: string, imports?: readonly ImportSpecifier[]): string {
  if (!imports && !/\bimport\s*\(/.test(source)) return source;
  let rewritten = '';
  let done = 0;
  for (const { d: parenthesis, ss: start } of (imports ?? importsIn(source)).toSorted((a, b) => a.ss - b.ss)) {
    if (parenthesis < 0) continue;
    rewritten += `${source.slice(done, start)}${IMPORT_HELPER}(${JSON.stringify(base)},`;
    done = parenthesis + 1;
  }
  return rewritten + source.slice(done);
}

function compile(page: Page, scope: Scope, name: string, base: string, text: string): ModuleRecord {
  const imports = importsIn(text);
  const dependencies = imports.flatMap((each) => {
    const specifier = each.d === STATIC ? specifierOf(each, text) : undefined;
    return specifier === undefined ? [] : (resolveSpecifier(scope.importMap, specifier, base) ?? []);
  });
  const meta = imports.some(({ d }) => d === META) ? `${IMPORT_HELPER}.meta(import.meta,${JSON.stringify(base)});` : '';
  const record = { base, source: meta + rewriteImports(text, base, imports).replace(/^#!/, '//'), dependencies };
  scope.modules.set(name, record);
  if (scope.kind === 'window') noteScript(scope, text);
  page.sources.keep(name, record.source, false);
  return record;
}

/** Gives the name of the new module. */
export function addInlineModule(page: Page, scope: Scope, text: string): string {
  const name = `${page.urlOf(scope).split('#')[0]}#module-${scope.modules.size}`;
  compile(page, scope, name, page.baseUrlOf(scope), text);
  return name;
}

function fetchModule(page: Page, scope: Scope, name: string): ModuleRecord | 'loading' | 'failed' {
  const resource = loadResource(page, scope, moduleRequest(name));
  if (resource.state !== 'ready' || !resource.head) return resource.state === 'loading' ? 'loading' : 'failed';
  return compileResponse(page, scope, name, resource.head, bodyOf(resource)) ?? 'failed';
}

function compileResponse(
  page: Page,
  scope: Scope,
  name: string,
  head: ResponseHead,
  body: Uint8Array,
): ModuleRecord | undefined {
  const { essence } = contentTypeOf(head);
  const text = decodeText(body, 'utf-8', 'utf-8');
  const base = head.url;
  if (isJavaScriptType(essence)) return compile(page, scope, name, base, text);
  if (/[/+]json$/.test(essence)) {
    return compile(page, scope, name, base, `export default JSON.parse(${JSON.stringify(text)});`);
  }
  if (essence === 'text/css') {
    const source = `const sheet = new CSSStyleSheet(); sheet.replaceSync(${JSON.stringify(text)}); export default sheet;`;
    return compile(page, scope, name, base, source);
  }
  page.tab.warn('RESOURCE_FAILED', `${name} was not run as a module: its type is ${essence || 'missing'}`);
  return undefined;
}

/** How far a module's graph has come. It starts to fetch the parts that have become known. */
export function graphState(page: Page, scope: Scope, root: string): 'loading' | 'ready' | 'failed' {
  let state: 'loading' | 'ready' = 'ready';
  const names = new Set([root]);
  for (const name of names) {
    const known = scope.modules.get(name);
    if (!known && name !== root && !allowsScript(page, scope, name, null, false)) return 'failed';
    const record = known ?? fetchModule(page, scope, name);
    if (record === 'failed') return record;
    if (record === 'loading') state = record;
    else for (const dependency of record.dependencies) names.add(dependency);
  }
  return state === 'ready' && !page.guest.hasLinked(scope, root) ? 'loading' : state;
}

export function settleImports(page: Page, scope: Scope): void {
  for (const pending of [...scope.imports]) {
    const state = graphState(page, scope, pending.name);
    if (state === 'loading') continue;
    scope.imports = scope.imports.filter((other) => other !== pending);
    page.guest.call('runCallback', pending.callback, state === 'ready');
  }
}

export function resolveModuleName(page: Page, scope: Scope, referrer: string, specifier: string): string {
  if (!scope.modules.has(referrer) && scope.modules.has(specifier)) return specifier;
  return resolveOrFail(scope, specifier, scope.modules.get(referrer)?.base ?? page.baseUrlOf(scope));
}

function resolveOrFail(scope: Scope, specifier: string, base: string): string {
  const name = resolveSpecifier(scope.importMap, specifier, base);
  return name ?? fail('TypeError', `Failed to resolve module specifier "${specifier}".`);
}

/** An `import()` in code given to `eval` is not rewritten, so it is the one way that a module is needed unfetched. */
export function moduleSource(page: Page, scope: Scope, name: string): string {
  let record = scope.modules.get(name);
  if (!record && page.tab.options.external && allowsScript(page, scope, name, null, false)) {
    const { head, body } = fetchBlocking(page, requestFrom(page, scope, moduleRequest(name)));
    record = isOk(head) ? compileResponse(page, scope, name, head, body) : undefined;
  }
  return record?.source ?? fail('TypeError', `Failed to fetch dynamically imported module: ${name}`);
}

export const moduleOps = {
  resolveModule: op([activeScope, string, string], (_page, scope, specifier, base) =>
    resolveOrFail(scope, specifier, base),
  ),
  /** Calls back with whether the whole graph has been fetched. */
  fetchModuleGraph: op([activeScope, string, number], (page, scope, name, callback) => {
    if (scope.kind === 'worker' && scope.service) fail('TypeError', 'import() is disallowed in a service worker.');
    if (allowsScript(page, scope, name, null, false)) {
      scope.imports.push({ name, callback });
      advanceSoon(page, scope);
    } else page.tab.loop.queue({ kind: 'callback', scope: scope.id, callback, args: [false] });
  }),
};
