import { isSameSite, isTrustworthy } from '../sites.js';
import { type Cookie, cookieKey, parseCookie, sendable, toBytes, toText } from './cookie.js';

/** How a request stands to the site it goes to. `lax` and `unsafe` are top-level navigations from another site. */
export type SiteContext = 'same-site' | 'lax' | 'unsafe' | 'cross-site';

const COOKIES_PER_DOMAIN = 180;
/** Chromium sends a fresh cookie without SameSite on a cross-site POST, since sign-in flows rely on it. */
const LAX_GRACE_MS = 120_000;

function pathMatches(path: string, prefix: string): boolean {
  return path === prefix || (path.startsWith(prefix) && (prefix.endsWith('/') || path[prefix.length] === '/'));
}

function allows(context: SiteContext, { sameSite, created }: Cookie): boolean {
  if (context === 'same-site' || sameSite === 'none') return true;
  if (context === 'lax') return sameSite !== 'strict';
  return context === 'unsafe' && sameSite === 'unspecified' && Date.now() - created < LAX_GRACE_MS;
}

const isLive = ({ expires }: Cookie) => expires === null || expires > Date.now();

export class CookieJar {
  private readonly byDomain = new Map<string, Map<string, Cookie>>();

  /** `changed` hears each cookie that `store` accepts. */
  constructor(private readonly changed?: (cookie: Cookie) => void) {}

  all(): Cookie[] {
    return [...this.byDomain.values()].flatMap((cookies) => [...cookies.values()].filter(isLive));
  }

  /** Adds, replaces or deletes a cookie, with no checks and without reporting it. */
  put(given: Cookie): void {
    const cookie = sendable(given);
    const cookies = this.byDomain.get(cookie.domain) ?? new Map<string, Cookie>();
    if (isLive(cookie)) cookies.set(cookieKey(cookie), cookie);
    else cookies.delete(cookieKey(cookie));
    if (cookies.size > COOKIES_PER_DOMAIN) cookies.delete(cookies.keys().next().value as string);
    if (cookies.size > 0) this.byDomain.set(cookie.domain, cookies);
    else this.byDomain.delete(cookie.domain);
  }

  /** The value of a request's Cookie header. The context costs a look-up, so it is asked for only when it matters. */
  header(url: URL, context: () => SiteContext, forScript = false): string {
    return this.matching(url, context, forScript)
      .map(({ name, value }) => (name ? `${name}=${value}` : value))
      .join('; ');
  }

  private matching(url: URL, context: () => SiteContext, forScript: boolean): Cookie[] {
    if (this.byDomain.size === 0) return [];
    const candidates = this.forHost(url.hostname).filter(
      (cookie) =>
        pathMatches(url.pathname, cookie.path) &&
        !(forScript && cookie.httpOnly) &&
        (!cookie.secure || isTrustworthy(url)),
    );
    const standing = candidates.length > 0 ? context() : 'same-site';
    return candidates
      .filter((cookie) => allows(standing, cookie))
      .sort((a, b) => b.path.length - a.path.length || a.created - b.created);
  }

  /** Takes the value of a Set-Cookie header, if the rules let it in. */
  store(url: URL, text: string, context: SiteContext, fromScript = false): void {
    const cookie = parseCookie(text, url);
    if (!cookie || (context === 'cross-site' && cookie.sameSite !== 'none')) return;
    const old = this.byDomain.get(cookie.domain)?.get(cookieKey(cookie));
    if (fromScript && (cookie.httpOnly || (old?.httpOnly && isLive(old)))) return;
    const shadows = (other: Cookie) =>
      other.secure && other.name === cookie.name && pathMatches(cookie.path, other.path);
    if (!isTrustworthy(url) && this.forHost(url.hostname).some(shadows)) return;
    if (old) cookie.created = old.created;
    this.put(cookie);
    this.changed?.(cookie);
  }

  /** What `document.cookie` gives. */
  read(documentUrl: string, topLevelUrl = documentUrl): string {
    const url = httpUrl(documentUrl);
    return url ? toText(this.header(url, () => frameContext(url, topLevelUrl), true)) : '';
  }

  /** The cookies that `read` shows. */
  list(documentUrl: string, topLevelUrl = documentUrl): Cookie[] {
    const url = httpUrl(documentUrl);
    const found = url ? this.matching(url, () => frameContext(url, topLevelUrl), true) : [];
    return found.map((cookie) => ({ ...cookie, name: toText(cookie.name), value: toText(cookie.value) }));
  }

  /** What assigning to `document.cookie` does. */
  write(documentUrl: string, text: string, topLevelUrl = documentUrl): void {
    const url = httpUrl(documentUrl);
    if (url) this.store(url, toBytes(text), frameContext(url, topLevelUrl), true);
  }

  private forHost(host: string): Cookie[] {
    const found: Cookie[] = [];
    for (let domain = host; domain; domain = domain.includes('.') ? domain.slice(domain.indexOf('.') + 1) : '') {
      for (const cookie of this.byDomain.get(domain)?.values() ?? []) {
        if (isLive(cookie) && (domain === host || !cookie.hostOnly)) found.push(cookie);
      }
    }
    return found;
  }
}

const httpUrl = (url: string) => (/^https?:/.test(url) ? URL.parse(url) : null);

const frameContext = (url: URL, topLevelUrl: string) => (isSameSite(url, topLevelUrl) ? 'same-site' : 'cross-site');
