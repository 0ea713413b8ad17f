import { HttpCache, validators } from './cache/http-cache.js';
import { Carrier, type CarrierOptions } from './carrier.js';
import { decodeContent, limitSize } from './content-coding.js';
import type { Cookie } from './cookies/cookie.js';
import { CookieJar } from './cookies/jar.js';
import { aborted, NetError } from './errors.js';
import { type Requester, SharedLimiter } from './host-limiter.js';
import type { HopResponse, Interceptor } from './interceptor.js';
import { readDataUrl, readFile } from './local-schemes.js';
import {
  type HeaderList,
  headerValue,
  type NetRequest,
  type NetResponse,
  type ResponseHead,
  withoutHeaders,
} from './messages.js';
import { checkFileAccess, checkPageAccess, domainFilter } from './policy/access.js';
import { AddressSpaces, isCallersOwn } from './policy/address-space.js';
import { ClientHints, userAgentDataOf } from './policy/client-hints.js';
import { checkCors, checkPreflight, exposedHeaders, preflightHeaders } from './policy/cors.js';
import { type CredentialOptions, Credentials } from './policy/credentials.js';
import type { StrictHostStore } from './policy/hsts.js';
import { earlierUrlsOf, firstHop, followRedirect, isRedirect, upgradeHop } from './policy/redirects.js';
import { browserHeaders, type Hop, isSafeMethod, siteContext } from './policy/request-headers.js';
import { basicAuthorizationOf } from './policy/url-credentials.js';
import { guardOf, type UrlGuard } from './policy/url-guard.js';
import { privateRefusal } from './transports/resolver.js';
import type { Transport, TransportRequest, TransportResponse, TransportSocket } from './transports/transport.js';

/** What is sent, and where it may go. */
export interface RequestOptions extends CredentialOptions, CarrierOptions {
  /** Every other host is refused before any look-up. `*.example.org` covers that domain and all below it. */
  allowedDomains?: readonly string[];
  /** Lets pages from public addresses reach loopback, private and link-local ones. */
  allowPrivateNetwork?: boolean;
  /** Requests at once to each host. The default is 8. */
  connections?: number;
}

export interface SessionOptions extends RequestOptions {
  transport: Transport;
  userAgent?: string;
  /** What else the browser says of itself, in lower case. Client hints follow from the user agent. */
  clientHeaders?: HeaderList;
  /** The size of a body after decompression. The default is 64 MB. */
  maxBodyBytes?: number;
  /** Hears a response's cookies before the response is handed over. */
  onCookie?: (cookie: Cookie) => void;
  strictHostStore?: StrictHostStore;
  /** Whether a URL is in the scope of a service worker. */
  hasWorkerFor?: (url: URL) => boolean;
  /** Stands for the options that hold secrets, and is told by its owner where the user goes. Sessions may share it. */
  credentials?: Credentials;
}

const CONDITIONAL = ['if-match', 'if-none-match', 'if-modified-since', 'if-unmodified-since', 'if-range', 'range'];

/** The network as one browser context sees it: https://fetch.spec.whatwg.org/#fetching. */
export class Session {
  readonly cookies: CookieJar;
  private cache = new HttpCache();
  private readonly limiter: SharedLimiter;
  private readonly isAllowed: (host: string) => boolean;
  private readonly spaces = new AddressSpaces();
  private readonly hints = new ClientHints();
  private readonly credentials: Credentials;
  private readonly guard: UrlGuard | undefined;
  private readonly carrier: Carrier;
  private readonly maxBodyBytes: number;

  constructor(private readonly options: SessionOptions) {
    this.cookies = new CookieJar(options.onCookie);
    this.limiter = new SharedLimiter(options.connections ?? 8);
    this.isAllowed = domainFilter(options.allowedDomains);
    this.guard = guardOf(options);
    this.credentials = options.credentials ?? new Credentials(options);
    const { transport, userAgent, allowedDomains, allowPrivateNetwork, proxy } = options;
    this.carrier = new Carrier(options, this.credentials, (...call) =>
      new Session({ transport, userAgent, allowedDomains, allowPrivateNetwork, proxy }).fetch(...call),
    );
    this.maxBodyBytes = options.maxBodyBytes ?? 64 * 2 ** 20;
  }

  /** Resolves once the head of the final response is in. It and the body fail with a `NetError`. */
  async fetch(
    request: NetRequest,
    signal: AbortSignal = new AbortController().signal,
    intercept?: Interceptor,
    requester?: Requester,
  ): Promise<NetResponse> {
    let hop: Hop = { ...firstHop(request), requester };
    if (!/^https?:$/.test(hop.url.protocol)) return this.fetchLocal(hop, signal);
    for (;;) {
      this.checkAccess(hop.request, hop.url);
      hop = await this.prepare(hop);
      if (request.mode === 'websocket') return this.connect(hop, signal, intercept);
      if (hop.tainting === 'cors') await this.preflight(hop, signal, intercept);
      const turn = childController(signal);
      try {
        const response = await this.exchange(
          hop,
          turn,
          intercept,
          hop.chain.length > 1 ? 'redirect' : 'request',
          (outgoing, own) => this.fetchThroughCache(hop, outgoing, own),
        );
        const { status, headers } = response;
        if (hop.tainting === 'cors') checkCors(hop.request, hop.origin, headers);
        const authorization = this.logIn(hop, response);
        if (authorization && authorization !== hop.authorization) {
          hop = { ...hop, authorization };
          turn.abort(DONE);
          continue;
        }
        const lacksHints = request.destination === 'document' && this.hints.learn(hop.url, headers);
        if (lacksHints && !hop.isRetriedForHints && isSafeMethod(hop.request.method)) {
          hop = { ...hop, isRetriedForHints: true, request: { ...hop.request, cache: 'no-cache' } };
          turn.abort(DONE);
          continue;
        }
        const location = headers.find(([name]) => name === 'location')?.[1];
        if (!isRedirect(status) || !location) return answer(hop, response, hop.tainting);
        if (request.redirect === 'manual') return answer(hop, response, 'opaqueredirect');
        if (request.redirect === 'error')
          throw new NetError('REDIRECT', `${hop.url.href} redirects, which was refused`);
        const next = followRedirect(hop, status, location, headers);
        turn.abort(DONE);
        if (request.yieldsToWorkers && this.options.hasWorkerFor?.(next.url)) return leftToWorker(hop, response);
        hop = next;
      } catch (error) {
        turn.abort(DONE);
        throw error;
      }
    }
  }

  /** For a navigation that a service worker will answer: fails as the request itself would be refused, and sends nothing. */
  async admit(request: NetRequest): Promise<void> {
    const first = firstHop(request);
    this.checkAccess(request, first.url);
    const hop = await this.prepare(first);
    const { hostname, origin } = hop.url;
    const isPrivate = this.spaces.seemsPrivate(hostname);
    // A name that cannot be looked up leads to no private address, and the worker is there for just such a time.
    const resolvesPrivately = () => this.options.transport.isPrivate?.(origin).catch(() => false);
    if (this.isPublicOnly(hop) && (isPrivate || (await resolvesPrivately()))) throw privateRefusal(hostname);
    if (request.destination === 'document') this.notePage(hop.url, isPrivate);
  }

  /** Takes on another session's cookies and strict hosts. */
  copyFrom(other: Session): void {
    for (const cookie of other.cookies.all()) this.cookies.put(cookie);
    this.carrier.strictHosts.copyFrom(other.carrier.strictHosts);
  }

  clearCache(): void {
    this.cache = new HttpCache();
  }

  private checkAccess(request: NetRequest, url: URL): void {
    if (!this.isAllowed(url.hostname))
      throw new NetError('DOMAIN_NOT_ALLOWED', `${url.hostname} is not an allowed domain`);
    checkPageAccess(request, url);
  }

  /** Settles a hop's scheme, its login, and whether whoever chose its URL may send it to a private address. */
  private async prepare(given: Hop): Promise<Hop> {
    const isByUser = given.request.initiator === null && given.chain.length === 1;
    if (isByUser && !this.options.credentials) this.credentials.name(given.url.origin);
    const hop = this.carrier.strictHosts.upgrades(given.url) ? upgradeHop(given) : given;
    const { request, url } = hop;
    const { transport, allowedDomains } = this.options;
    if (hop !== given) this.credentials.upgrade(given.url.origin, url.origin);
    if (mayLogIn(hop)) hop.authorization ??= basicAuthorizationOf(url) ?? this.credentials.authorizationFor(url.origin);
    if (this.guard && (this.guard.isOfModel || isCallersOwn(request)))
      hop.isGuarded = await this.guard.confines(url, !!allowedDomains, transport);
    return hop;
  }

  /** Keeps a URL's login if the server took it, and gives the one that answers the server if it did not. */
  private logIn(hop: Hop, { status, headers }: HopResponse): string | undefined {
    if (!mayLogIn(hop)) return undefined;
    const { initiator, origin, destination } = hop.request;
    if (status !== 401) {
      // An image or a frame must not log the user in to another site.
      if (initiator === null || destination === 'document' || origin === hop.url.origin)
        this.credentials.remember(hop.url, initiator === null);
      return undefined;
    }
    const hasOwn = headerValue(hop.request.headers, 'authorization') !== null;
    return hasOwn ? undefined : this.credentials.answer(hop.url.origin, headers);
  }

  /** Sends a hop's request, by way of the interceptor if there is one. */
  private async exchange(
    hop: Hop,
    turn: AbortController,
    intercept: Interceptor | undefined,
    kind: Parameters<Interceptor>[2],
    send: (outgoing: TransportRequest, turn: AbortController) => Promise<HopResponse>,
  ): Promise<HopResponse> {
    if (!intercept) return send(this.outgoing(hop), turn);
    const original = this.outgoing(hop);
    // An address that the user puts in place of the page's is the user's choice.
    const next = async (changed: TransportRequest) => {
      const url = URL.parse(changed.url);
      if (!url || !/^https?:$/.test(url.protocol)) throw new NetError('BAD_URL', `'${changed.url}' is not an HTTP URL`);
      this.checkAccess(hop.request, url);
      return send(
        {
          ...changed,
          headers: this.withFreshCookies(hop, original, changed),
          isPublicOnly: changed.url === original.url && original.isPublicOnly,
        },
        childController(turn.signal),
      );
    };
    return this.takeCookies(hop, await intercept(original, next, kind));
  }

  /** The jar may have changed while an interceptor held the request. */
  private withFreshCookies(hop: Hop, original: TransportRequest, { url, headers }: TransportRequest): HeaderList {
    const cookieIn = (list: HeaderList) => headerValue(list, 'cookie');
    if (url !== original.url || cookieIn(headers) !== cookieIn(original.headers)) return headers;
    const cookie = cookieIn(this.outgoing(hop).headers);
    if (cookie === cookieIn(headers)) return headers;
    return [
      ...withoutHeaders(headers, ['cookie']),
      ...(cookie === null ? [] : [['cookie', cookie] as [string, string]]),
    ];
  }

  private async fetchLocal(hop: Hop, signal: AbortSignal): Promise<NetResponse> {
    const { url, request } = hop;
    if (url.protocol === 'data:') return answer(hop, readDataUrl(url.href), 'basic');
    if (url.protocol !== 'file:') throw new NetError('BAD_URL', `the scheme ${url.protocol} is not supported`);
    checkFileAccess(request);
    const file = await readFile(url, request.initiator === null, signal);
    return answer(hop, { ...file, body: limitSize(file.body, this.maxBodyBytes) }, hop.tainting);
  }

  /** https://websockets.spec.whatwg.org/#websocket-opening-handshake. An open socket takes none of its host's turns. */
  private async connect(hop: Hop, signal: AbortSignal, intercept?: Interceptor): Promise<NetResponse> {
    let socket: TransportSocket | undefined;
    const response = await this.exchange(hop, childController(signal), intercept, 'socket', async (outgoing, turn) => {
      socket = await this.carrier.connect(outgoing, turn.signal);
      if (!socket) throw new NetError('NO_RESPONSE', 'this transport has no WebSockets');
      return { ...this.takeCookies(hop, socket), body: limitSize(socket.body, this.maxBodyBytes) };
    });
    if (!socket) throw new NetError('BLOCKED', 'a WebSocket cannot be answered without its server');
    return { ...answer(hop, response, 'basic'), send: socket.send };
  }

  /** Stores a response's cookies, and takes them out of its headers. */
  private takeCookies(hop: Hop, response: HopResponse): HopResponse {
    const setCookies = response.headers.filter(([name]) => name === 'set-cookie').map(([, value]) => value);
    if (setCookies.length === 0) return response;
    if (hasCredentials(hop)) for (const value of setCookies) this.cookies.store(hop.url, value, siteContext(hop));
    return { ...response, headers: withoutHeaders(response.headers, ['set-cookie']), setCookies };
  }

  private async preflight(hop: Hop, signal: AbortSignal, intercept?: Interceptor): Promise<void> {
    const headers = preflightHeaders(hop.request);
    if (!headers) return;
    const request: NetRequest = { ...hop.request, method: 'OPTIONS', headers, body: null, credentials: 'omit' };
    const turn = childController(signal);
    try {
      const probe = { ...hop, request, authorization: undefined, isPreflight: true };
      const response = await this.exchange(probe, turn, intercept, 'preflight', (...sent) => this.send(probe, ...sent));
      checkPreflight(hop.request, hop.origin, response);
    } finally {
      turn.abort(DONE);
    }
  }

  /** https://fetch.spec.whatwg.org/#http-network-or-cache-fetch */
  private async fetchThroughCache(hop: Hop, outgoing: TransportRequest, turn: AbortController): Promise<HopResponse> {
    const { cache: mode, headers } = hop.request;
    const { method } = outgoing;
    // A response to a request with cookies must not answer one without.
    const key = (credentials: boolean) => `${credentials} ${outgoing.url}`;
    if (!isSafeMethod(method)) {
      return this.send(hop, outgoing, turn).finally(() => {
        for (const credentials of [true, false]) this.cache.delete(key(credentials));
      });
    }
    if (method !== 'GET' || mode === 'no-store' || CONDITIONAL.some((name) => headerValue(headers, name) !== null)) {
      return this.send(hop, outgoing, turn);
    }
    const own = key(hasCredentials(hop));
    const entry = mode === 'reload' ? undefined : this.cache.find(own, outgoing);
    if (!entry && mode === 'only-if-cached') throw new NetError('NO_RESPONSE', `${outgoing.url} is not in the cache`);
    let confirmation: HopResponse | undefined;
    if (!entry || mode === 'no-cache' || (mode === 'default' && !entry.freshness.answers(outgoing))) {
      const conditions = entry ? validators(entry.response) : [];
      const start = performance.now();
      const response = await this.send(hop, { ...outgoing, headers: [...outgoing.headers, ...conditions] }, turn);
      const delayMs = performance.now() - start;
      if (!entry || response.status !== 304)
        return { ...response, body: this.cache.storing(own, outgoing, response, delayMs) };
      this.cache.refresh(entry, outgoing, response.headers, delayMs);
      confirmation = response;
    }
    turn.abort(DONE);
    if (entry.response.isPrivate && outgoing.isPublicOnly) throw privateRefusal(hop.url.hostname);
    return { ...entry.response, setCookies: undefined, isCached: true, confirmation };
  }

  /** https://fetch.spec.whatwg.org/#http-network-fetch */
  private async send(hop: Hop, outgoing: TransportRequest, turn: AbortController): Promise<HopResponse> {
    await this.limiter.acquire(hop.url.origin, turn.signal, hop.requester);
    const response = this.takeCookies(hop, await this.carrier.send(outgoing, turn.signal));
    const isAsAsked = outgoing.url.startsWith(`${hop.url.origin}/`);
    if (response.isPrivate !== undefined && isAsAsked) this.spaces.learn(hop.url.hostname, response.isPrivate);
    if (hop.request.destination === 'document') this.notePage(hop.url, response.isPrivate);
    const chunks = decodeContent(response.body, response.headers, this.maxBodyBytes);
    async function* body() {
      try {
        yield* chunks;
      } finally {
        turn.abort(DONE);
      }
    }
    return { ...response, body: body() };
  }

  private notePage({ origin }: URL, isPrivate: boolean | undefined): void {
    const { allowedDomains, allowPrivateNetwork } = this.options;
    if (isPrivate === false) this.guard?.notePublicPage();
    else if (isPrivate && !allowedDomains && !allowPrivateNetwork) this.guard?.notePrivatePage(origin);
  }

  private isPublicOnly({ isGuarded, request, chain }: Hop): boolean {
    const { allowPrivateNetwork, ignoreHTTPSErrors } = this.options;
    return !allowPrivateNetwork && (isGuarded || this.spaces.confines(request, chain, !ignoreHTTPSErrors));
  }

  private outgoing(hop: Hop): TransportRequest {
    const { request, url } = hop;
    const headers = new Map(browserHeaders(hop, this.options.userAgent ?? 'lb', this.options.clientHeaders));
    if (request.mode !== 'websocket' && !hop.isPreflight) {
      const data = userAgentDataOf(headers.get('user-agent') as string, request.userAgentData);
      const topLevelUrl = request.destination === 'document' ? null : request.topLevelUrl;
      for (const [name, value] of this.hints.headersFor(url, topLevelUrl, data)) headers.set(name, value);
    }
    if (hop.authorization) headers.set('authorization', hop.authorization);
    for (const list of [this.credentials.headersFor(url.origin), request.headers]) {
      for (const [name] of list) headers.set(name.toLowerCase(), headerValue(list, name.toLowerCase()) as string);
    }
    const cookies = hasCredentials(hop) ? this.cookies.header(url, () => siteContext(hop)) : '';
    if (cookies) headers.set('cookie', headers.has('cookie') ? `${headers.get('cookie')}; ${cookies}` : cookies);
    const { method, body } = request;
    return {
      url: url.origin + url.pathname + url.search,
      method,
      headers: [...headers],
      body,
      ...(this.isPublicOnly(hop) && { isPublicOnly: true }),
    };
  }
}

/** A shared reason spares each finished request the stack trace of a new exception. */
const DONE = aborted();

/** Aborting the result ends one exchange and frees its connection; `signal` aborts it too. */
function childController(signal: AbortSignal): AbortController {
  if (signal.aborted) throw aborted();
  const child = new AbortController();
  const abort = () => child.abort(DONE);
  signal.addEventListener('abort', abort);
  child.signal.addEventListener('abort', () => signal.removeEventListener('abort', abort));
  return child;
}

function hasCredentials({ request, tainting }: Hop): boolean {
  return request.credentials === 'include' || (request.credentials === 'same-origin' && tainting === 'basic');
}

/** A URL's own login counts only where CORS is not involved. */
const mayLogIn = (hop: Hop) => hasCredentials(hop) && (hop.tainting !== 'cors' || !basicAuthorizationOf(hop.url));

function answer({ request, chain }: Hop, response: TransportResponse, type: ResponseHead['type']): NetResponse {
  const { status, statusText, body } = response;
  const headers = type === 'cors' ? exposedHeaders(request, response.headers) : response.headers;
  const url = Object.assign(new URL(request.url), { username: '', password: '' }).href;
  return { head: { url, status, statusText, headers, redirected: chain.length > 1, type }, body };
}

function leftToWorker(hop: Hop, response: TransportResponse): NetResponse {
  const { head } = answer(hop, response, 'opaqueredirect');
  return { head: { ...head, hop: { method: hop.request.method, earlierUrls: earlierUrlsOf(hop) } }, body: [] };
}
