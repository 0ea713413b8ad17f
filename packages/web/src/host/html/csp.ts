// https://w3c.github.io/webappsec-csp/ for scripts, sheets, images, frames, workers and connections.
import { createHash } from 'node:crypto';
import { type NodeId, splitOnWhitespace } from '@lb/dom';
import { headerValue, type ResponseHead } from '@lb/net';
import { ancestorsOf } from '../navigation/frames.js';
import type { Page } from '../page.js';
import type { Frame, Scope } from '../scope.js';

export interface Policy {
  /** What `'self'` means. */
  readonly self: string;
  readonly directives: Map<string, string[]>;
}

const FALLBACKS = {
  'script-src-elem': ['script-src', 'default-src'],
  'script-src-attr': ['script-src', 'default-src'],
  'script-src': ['default-src'],
  'style-src-elem': ['style-src', 'default-src'],
  'img-src': ['default-src'],
  'connect-src': ['default-src'],
  'frame-src': ['child-src', 'default-src'],
  'worker-src': ['child-src', 'script-src', 'default-src'],
} as const;
type Directive = keyof typeof FALLBACKS;

const HOST_SOURCE = /^(?:([a-z][a-z\d+.-]*):\/\/)?(\*|(?:\*\.)?[a-z\d.-]+)(?::(\d+|\*))?(\/[^?#]*)?$/i;
const UPGRADES: Record<string, string[] | undefined> = {
  'http:': ['https:', 'ws:', 'wss:'],
  'https:': ['wss:'],
  'ws:': ['wss:'],
};

export function parsePolicies(header: string, self: string): Policy[] {
  if (header === '') return [];
  return header.split(',').map((text) => {
    const directives = text.split(';').map(splitOnWhitespace);
    const entries = directives
      .filter(([name]) => name)
      .map(([name, ...sources]) => [name.toLowerCase(), sources] as const);
    return { self, directives: new Map(entries.reverse()) };
  });
}

const schemeAllows = (allowed: string, actual: string) => allowed === actual || !!UPGRADES[allowed]?.includes(actual);

/** https://w3c.github.io/webappsec-csp/#match-url-to-source-expression */
function matchesSource(source: string, url: URL, self: URL): boolean {
  if (source === '*') return /^(http|ws)s?:$/.test(url.protocol) || url.protocol === self.protocol;
  if (source.toLowerCase() === "'self'") return url.host === self.host && schemeAllows(self.protocol, url.protocol);
  if (/^[a-z][a-z\d+.-]*:$/i.test(source)) return schemeAllows(source.toLowerCase(), url.protocol);
  const [, scheme, written, port, path] = HOST_SOURCE.exec(source) ?? [];
  if (!written || !schemeAllows(scheme ? `${scheme.toLowerCase()}:` : self.protocol, url.protocol)) return false;
  const host = written.toLowerCase();
  if (!(host.startsWith('*') ? url.hostname.endsWith(host.slice(1)) : url.hostname === host)) return false;
  const isDefault = url.port === '' && (port === undefined || port === '80' || port === '443');
  if (port !== '*' && port !== url.port && !isDefault) return false;
  return !path || (path.endsWith('/') ? url.pathname.startsWith(path) : url.pathname === path);
}

function matchesAny(sources: readonly string[], url: string, { self }: Policy): boolean {
  return sources.some((source) => matchesSource(source, new URL(url), new URL(self)));
}

/** Whether every policy of a scope passes a test of the sources that it has for a directive. */
function allows(
  page: Page,
  scope: Scope,
  directive: Directive,
  what: string,
  test: (sources: readonly string[], policy: Policy) => boolean,
): boolean {
  for (const policy of scope.policies) {
    const name = [directive, ...FALLBACKS[directive]].find((each) => policy.directives.has(each));
    if (!name || test(policy.directives.get(name) as string[], policy)) continue;
    page.tab.warn('CSP', `the page's Content Security Policy (${name}) blocked ${what}`);
    page.tab.tell({ kind: 'violation', frame: page.frameOfScope(scope).id, directive, blocked: what });
    page.notify(['violation', scope.id, directive, what]);
    return false;
  }
  return true;
}

export function allowsUrl(page: Page, scope: Scope, directive: Directive, url: string): boolean {
  return allows(page, scope, directive, url, (sources, policy) => matchesAny(sources, url, policy));
}

function hasNonce({ dom, nonces }: Page, sources: readonly string[], element: NodeId | null): boolean {
  const nonce = element && (nonces.get(element) ?? dom.attribute(element, 'nonce'));
  return !!nonce && sources.includes(`'nonce-${nonce}'`);
}

/** For a script from a URL. `element` is null for one that another script imports. */
export function allowsScript(
  page: Page,
  scope: Scope,
  url: string,
  element: NodeId | null,
  byParser: boolean,
): boolean {
  return allows(page, scope, 'script-src-elem', url, (sources, policy) => {
    // An import carries the nonce of the script that it comes from, which has passed this test to be running.
    if (element ? hasNonce(page, sources, element) : sources.some((source) => source.startsWith("'nonce-")))
      return true;
    const integrity = splitOnWhitespace((element && page.dom.attribute(element, 'integrity')) || '');
    if (integrity.length > 0 && integrity.every((hash) => sources.includes(`'${hash}'`))) return true;
    return sources.includes("'strict-dynamic'") ? !byParser : matchesAny(sources, url, policy);
  });
}

/** For a script's own text. `element` is null for an event handler attribute or a `javascript:` URL. */
export function allowsInline(page: Page, scope: Scope, text: string, element: NodeId | null, byParser = true): boolean {
  return allows(page, scope, element ? 'script-src-elem' : 'script-src-attr', 'inline', (sources) => {
    const isDynamic = sources.includes("'strict-dynamic'");
    if (hasNonce(page, sources, element) || (isDynamic && !byParser)) return true;
    return admitsText(sources, text, !!element || sources.includes("'unsafe-hashes'"), isDynamic);
  });
}

function admitsText(sources: readonly string[], text: string, mayHash: boolean, isDynamic = false): boolean {
  const hashes = sources.map((source) => /^'(sha(?:256|384|512))-(.*)'$/.exec(source)).filter((hash) => !!hash);
  const matches = ([, algorithm, hash]: string[]) =>
    createHash(algorithm).update(text).digest().equals(Buffer.from(hash, 'base64'));
  if (mayHash && hashes.some(matches)) return true;
  const isStrict = isDynamic || hashes.length > 0 || sources.some((source) => source.startsWith("'nonce-"));
  return !isStrict && sources.includes("'unsafe-inline'");
}

/** For the sheet of a `<link>` or `<style>`, and for those that it imports. */
export function allowsSheet(
  page: Page,
  scope: Scope,
  element: NodeId,
  sheet: { url: string } | { text: string },
): boolean {
  return allows(page, scope, 'style-src-elem', 'url' in sheet ? sheet.url : 'inline', (sources, policy) => {
    if (hasNonce(page, sources, element)) return true;
    return 'url' in sheet ? matchesAny(sources, sheet.url, policy) : admitsText(sources, sheet.text, true);
  });
}

/** Whether a URL may be fetched before the parser has come to its element, which may have a nonce. */
export function allowsPreload({ policies }: Scope, directive: Directive, url: string): boolean {
  return policies.every((policy) => {
    const sources = [directive, ...FALLBACKS[directive]].map((name) => policy.directives.get(name)).find(Boolean);
    return !sources || matchesAny(sources, url, policy) || sources.some((source) => source.startsWith("'nonce-"));
  });
}

export function allowsEval(page: Page, scope: Scope): boolean {
  return allows(page, scope, 'script-src', 'eval', (sources) => sources.includes("'unsafe-eval'"));
}

/** Whether a policy would refuse `eval`, without reporting anything. */
export function restrictsEval({ policies }: Scope): boolean {
  return policies.some(({ directives }) => {
    const sources = directives.get('script-src') ?? directives.get('default-src');
    return sources && !sources.includes("'unsafe-eval'");
  });
}

/** Whether a response lets itself be shown in this frame, by `frame-ancestors` or else `X-Frame-Options`. */
export function allowsEmbedding(page: Page, frame: Frame, head: ResponseHead): boolean {
  const origins = ancestorsOf(frame).map(({ window }) => window.origin);
  if (origins.length === 0 || !page.isActive(frame.window)) return true;
  const own = new URL(head.url).origin;
  const refuse = (cause: string) => {
    page.tab.tell({
      kind: 'refusal',
      frame: frame.id,
      text: `Refused to display '${own}/' in a frame because ${cause}.`,
    });
    return false;
  };
  const policies = parsePolicies(headerValue(head.headers, 'content-security-policy') ?? '', head.url);
  const ruling = policies.filter(({ directives }) => directives.has('frame-ancestors'));
  if (ruling.length > 0) {
    const admits = (policy: Policy, origin: string) =>
      URL.canParse(origin) && matchesAny(policy.directives.get('frame-ancestors') as string[], origin, policy);
    const isAdmitted = ruling.every((policy) => origins.every((origin) => admits(policy, origin)));
    return isAdmitted || refuse("an ancestor violates its Content Security Policy directive 'frame-ancestors'");
  }
  const option = headerValue(head.headers, 'x-frame-options')?.toLowerCase();
  const isAdmitted = option !== 'deny' && (option !== 'sameorigin' || origins.every((origin) => origin === own));
  return isAdmitted || refuse(`it set 'X-Frame-Options' to '${option}'`);
}

export function requiresTrustedTypes({ policies }: Scope): boolean {
  return policies.some(({ directives }) => directives.get('require-trusted-types-for')?.includes("'script'"));
}

/** https://w3c.github.io/trusted-types/dist/spec/#should-block-create-policy */
export function allowsTrustedPolicy({ policies }: Scope, name: string, isRepeated: boolean): boolean {
  return policies.every(({ directives }) => {
    const names = directives.get('trusted-types');
    return (
      !names || ((names.includes(name) || names.includes('*')) && (!isRepeated || names.includes("'allow-duplicates'")))
    );
  });
}
