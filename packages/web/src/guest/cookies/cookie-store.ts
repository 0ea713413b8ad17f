// https://cookiestore.spec.whatwg.org/, with the attributes that Chromium still gives for each cookie.
import type { Cookie } from '@lb/net/cookies';
import { EventImpl } from '../dom/event.js';
import { EventTargetImpl } from '../dom/event-target.js';
import { resolveIn } from '../fetch/exchange.js';
import { host } from '../host.js';
import { GlobalScope } from '../html/global-scope.js';
import { keepCallback } from '../script/callbacks.js';

interface Query {
  name?: string;
  url?: string;
}

interface CookieInit {
  name: string;
  value: string;
  expires?: number | null;
  maxAge?: number | null;
  domain?: string | null;
  path?: string;
  sameSite?: string;
}

const MAX_PAIR_BYTES = 4096;
const MAX_ATTRIBUTE_BYTES = 1024;

const normalize = (text: string) => text.replace(/^[ \t]+|[ \t]+$/g, '');
const sizeOf = (text: string) => host.encodeUtf8(text).byteLength;
const keyOf = ({ domain, hostOnly, path, name }: Cookie) => `${domain};${hostOnly};${path};${name}`;

function itemOf({ domain, hostOnly, expires, name, path, sameSite, secure, value }: Cookie) {
  const shown = sameSite === 'unspecified' ? 'lax' : sameSite;
  return { domain: hostOnly ? null : domain, expires, name, partitioned: false, path, sameSite: shown, secure, value };
}

/** https://cookiestore.spec.whatwg.org/#set-a-cookie. Gives the rule that a cookie breaks, if any. */
function faultOf({ name, value, domain, path, expires, maxAge }: Required<CookieInit>, ownHost: string) {
  if (/[^\t -:<-~\x80-\uffff]/.test(name + value + path)) return 'has a semicolon or a control character';
  if ((name || value).includes('=') || !(name || value)) return "has no name, or one with '='";
  if (/^__(host-)?http-/i.test(name) || (!name && /^__(host|secure|http)-/i.test(value)))
    return 'has a reserved prefix';
  if (sizeOf(name + value) > MAX_PAIR_BYTES || sizeOf(path) > MAX_ATTRIBUTE_BYTES) return 'is too long';
  if (/^__host-/i.test(name) && (domain !== null || path !== '/')) return 'has the prefix __Host- and a domain or path';
  if (domain !== null && !`.${ownHost}`.endsWith(`.${domain.toLowerCase()}`)) return 'is for another domain';
  if (expires !== null && maxAge !== null) return "has both 'expires' and 'maxAge'";
  return path.startsWith('/') ? undefined : "has a path that does not begin with '/'";
}

export class CookieChangeEventImpl extends EventImpl {
  constructor(type: string, { changed = [], deleted = [], ...init }: { changed?: object[]; deleted?: object[] } = {}) {
    super(type, { ...init, changed: Object.freeze(changed), deleted: Object.freeze(deleted) });
  }
}

export class CookieStoreImpl extends EventTargetImpl {
  /** The cookies as they were when listeners last heard. */
  private seen: Cookie[] | undefined;

  constructor(private readonly scope: GlobalScope) {
    super();
  }

  async get(query: string | Query): Promise<object | null> {
    if (typeof query !== 'string' && Object.keys(query).length === 0) throw new TypeError('The query is empty.');
    return (await this.getAll(query))[0] ?? null;
  }

  async getAll(query: string | Query): Promise<object[]> {
    const { name, url }: Query = typeof query === 'string' ? { name: query } : query;
    const { scope } = this;
    const target = url === undefined ? null : (resolveIn(scope, url) ?? '');
    const isOwn = target === null || target.split('#')[0] === host.scopeUrl(scope.id).split('#')[0];
    if (!isOwn && scope.definition.name === 'Window') throw new TypeError("The URL is not the document's own.");
    const found = this.list(target).filter((cookie) => name === undefined || cookie.name === normalize(name));
    await this.nextTask();
    return found.map(itemOf);
  }

  async set(first: string | CookieInit, second?: string): Promise<void> {
    const given: CookieInit = typeof first === 'string' ? { name: first, value: second as string } : first;
    const { expires = null, maxAge = null, domain = null, sameSite = 'strict' } = given;
    const url = host.scopeUrl(this.scope.id);
    const path = (given.path ?? '/') || host.urlPart(url, 'pathname').replace(/\/[^/]*$/, '') || '/';
    const [name, value] = [given.name, given.value].map(normalize);
    this.list(null);
    const fault = faultOf({ name, value, expires, maxAge, domain, path, sameSite }, host.urlPart(url, 'hostname'));
    if (fault) throw new TypeError(`The cookie ${fault}.`);
    const date = expires === null ? null : new Date(Math.max(0, Math.min(expires, 2.5e14))).toUTCString();
    const attributes = Object.entries({
      Domain: domain,
      Path: path,
      Expires: date,
      'Max-Age': maxAge,
      SameSite: sameSite,
    });
    const rest = attributes.map(([key, setting]) => (setting === null ? '' : `; ${key}=${setting}`));
    host.storeCookie(this.scope.id, `${name}=${value}; Secure${rest.join('')}`);
    await this.nextTask();
  }

  delete(given: string | Omit<CookieInit, 'value'>): Promise<void> {
    const options = typeof given === 'string' ? { name: given } : given;
    return this.set({ ...options, value: normalize(options.name) ? '' : 'deleted', expires: 0 });
  }

  protected override listenersChanged(type: string): void {
    const { scope } = this;
    if (type !== 'change' || this.seen || scope.isDiscarded || host.origin(scope.id) === 'null') return;
    this.seen = this.list(null);
    host.watchCookies(
      scope.id,
      keepCallback(() => this.look(), scope.id),
    );
  }

  private look(): void {
    const [before = [], now] = [this.seen, this.list(null)];
    this.seen = now;
    const [old, kept] = [new Set(before.map((each) => JSON.stringify(each))), new Set(now.map(keyOf))];
    const changed = now.filter((each) => !old.has(JSON.stringify(each))).map(itemOf);
    const gone = before.filter((each) => !kept.has(keyOf(each))).map(itemOf);
    const deleted = gone.map(({ value: _value, expires: _expires, ...rest }) => rest);
    if (changed.length + deleted.length > 0)
      this.scope.queueTask(() => this.fire('change', { changed, deleted }, 'CookieChangeEvent'));
  }

  private list(url: string | null): Cookie[] {
    return JSON.parse(host.listCookies(this.scope.id, url));
  }

  private nextTask(): Promise<void> {
    return new Promise((resolve) => this.scope.queueTask(resolve));
  }
}

/** @idl Window ServiceWorkerGlobalScope */
export class ScopeCookies extends GlobalScope {
  get cookieStore(): CookieStoreImpl {
    return this.sameObject('cookieStore', () => new CookieStoreImpl(this));
  }
}
