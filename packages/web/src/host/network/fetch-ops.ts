import type { NetRequest, ResponseHead } from '@lb/net';
import { isForbiddenRequestHeader } from '../../bridge/header-rules.js';
import { activeScope, bytes, fail, nullable, number, oneOf, op, string } from '../bridge/op.js';
import type { NetworkEvent, RequestSource } from '../embedder.js';
import { withClient } from '../emulation/emulation.js';
import { spliceBody } from '../file/held-files.js';
import { allowsUrl } from '../html/csp.js';
import { matchesIntegrity } from '../loading/resources.js';
import type { Page } from '../page.js';
import type { Scope } from '../scope.js';
import { controllerOf } from '../service-workers/registry.js';
import type { Tab } from '../tab.js';
import { keepHidden, mayUseHidden } from './hidden-responses.js';
import { requestFrom } from './request-init.js';
import { type InFlight, localHead, type Purpose } from './requests.js';

/** What a script chooses of a request. The guest sends it as JSON. */
export type ScriptRequest = Pick<
  NetRequest,
  'url' | 'method' | 'headers' | 'credentials' | 'redirect' | 'cache' | 'referrerPolicy'
> & {
  mode: 'cors' | 'no-cors' | 'same-origin';
  referrer?: string | null;
  keepalive?: boolean;
  api?: RequestSource['api'];
  /** The fetch event whose request a service worker passes on. */
  passes?: number;
};

function parseRequest(page: Page, scope: Scope, json: string, body: Uint8Array | null): NetRequest {
  const sent = JSON.parse(json) as ScriptRequest;
  const request = requestFrom(page, scope, {
    url: string(sent.url, page),
    method: string(sent.method, page),
    headers: sent.headers.filter(([name, value]) => !isForbiddenRequestHeader(string(name, page), string(value, page))),
    body,
    mode: oneOf('cors', 'no-cors', 'same-origin')(sent.mode, page),
    credentials: oneOf('omit', 'same-origin', 'include')(sent.credentials, page),
    redirect: oneOf('follow', 'manual', 'error')(sent.redirect, page),
    cache: oneOf('default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached')(sent.cache, page),
    referrerPolicy: string(sent.referrerPolicy, page),
    ...(sent.referrer !== undefined && { referrer: nullable(string)(sent.referrer, page) }),
  });
  const original = scope.kind === 'worker' && scope.service?.events.get(sent.passes ?? 0);
  if (!original || original.url !== request.url || original.method !== request.method) return request;
  // The server must see who really asked, or a worker would make every other site's request its own.
  const { headers, redirect } = request;
  return { ...original, headers, body, redirect: original.mode === 'navigate' ? 'manual' : redirect };
}

/** https://fetch.spec.whatwg.org/#concept-filtered-response */
function filtered(head: ResponseHead): ResponseHead {
  if (head.type === 'basic' || head.type === 'cors') return head;
  const url = head.type === 'opaque' ? '' : head.url;
  return { url, status: 0, statusText: '', headers: [], redirected: false, type: head.type };
}

function warnOfFailure(tab: Tab, { url, purpose }: InFlight, cause: string): void {
  // Nothing on the page comes of a beacon.
  if (purpose.kind === 'script' && purpose.api !== 'beacon') tab.warn('REQUEST_FAILED', `${url} failed: ${cause}`);
}

/** The body of an opaque response never enters the guest, which gets a number for it if it is kept. */
function endOpaque(page: Page, callback: number, head: ResponseHead, body?: Uint8Array): void {
  const hidden = body && keepHidden(page, { head, body });
  page.guest.call('runCallback', callback, 'head', JSON.stringify({ ...filtered(head), hidden }));
  page.guest.call('runCallback', callback, 'end');
}

/** Calls the guest with `('head', json)`, then `('data', bytes)` for each chunk, and `('end')` or `('error', code)`. */
export function receiveForScript(page: Page, scope: Scope, request: InFlight, event: NetworkEvent): void {
  const { guest, tab } = page;
  const purpose = request.purpose as Extract<Purpose, { kind: 'script' }>;
  const { callback, hidden } = purpose;
  if (event.kind === 'error') {
    warnOfFailure(tab, request, event.message);
    guest.call('runCallback', callback, 'error', event.code);
  } else if (event.kind !== 'head') {
    if (!hidden) guest.call('runCallback', callback, event.kind, event.kind === 'data' ? event.bytes : undefined);
    else if (event.kind === 'data') hidden.chunks.push(event.bytes);
    else endOpaque(page, callback, hidden.head, Buffer.concat(hidden.chunks));
  } else if (filtered(event.head) === event.head) {
    if (event.head.status >= 500) warnOfFailure(tab, request, `status ${event.head.status}`);
    guest.call('runCallback', callback, 'head', JSON.stringify(event.head));
  } else if (purpose.api !== 'beacon' && mayUseHidden(page, scope)) purpose.hidden = { head: event.head, chunks: [] };
  else {
    tab.requests.abort(event.request);
    endOpaque(page, callback, event.head);
  }
}

/** `url` is what the Content Security Policy judges. */
export function startForScript(
  page: Page,
  scope: Scope,
  request: NetRequest,
  callback: number,
  { url = request.url, keepalive = false, api, passes }: Partial<ScriptRequest>,
): number {
  const { requests } = page.tab;
  if (allowsUrl(page, scope, 'connect-src', url))
    return requests.start(scope.id, request, { kind: 'script', callback, keepalive, api, passes });
  const id = requests.add(scope.id, url, { kind: 'script', callback });
  requests.refuse(id, 'CSP', 'the Content Security Policy forbids it');
  return id;
}

export const fetchOps = {
  startFetch: op(
    [activeScope, number, string, nullable(bytes), nullable(string)],
    (page, scope, callback, json, ...body) => {
      const { keepalive, api, passes = 0 } = JSON.parse(json) as ScriptRequest;
      return startForScript(page, scope, parseRequest(page, scope, json, spliceBody(page, ...body)), callback, {
        keepalive: keepalive === true,
        passes: scope.kind === 'worker' && scope.service?.events.has(passes) ? passes : undefined,
        api: api && oneOf('xhr', 'beacon', 'eventsource')(api, page),
      });
    },
  ),
  abortFetch: op([number], (page, id) => {
    if (page.tab.requests.inFlight.get(id)?.purpose.kind === 'script') page.tab.requests.abort(id);
  }),

  matchesIntegrity: op([bytes, string], (_page, body, metadata) => matchesIntegrity({ chunks: [body] }, metadata)),

  /** Calls back as `startFetch` does, before it returns. */
  fetchSync: op(
    [activeScope, number, string, nullable(bytes), nullable(string)],
    (page, scope, callback, json, ...body) => {
      const request = parseRequest(page, scope, json, spliceBody(page, ...body));
      if (!allowsUrl(page, scope, 'connect-src', request.url)) {
        fail('NetworkError', 'The Content Security Policy forbids this request.');
      }
      const response = fetchPastWorker(page, scope, request);
      const head = filtered(response.head);
      page.guest.call('runCallback', callback, 'head', JSON.stringify(head));
      if (head.status !== 0) page.guest.call('runCallback', callback, 'data', response.body);
      page.guest.call('runCallback', callback, 'end');
    },
  ),
};

/** A service worker shares its page's thread, so it cannot answer a script that blocks. */
export function fetchPastWorker(page: Page, scope: Scope, request: NetRequest): ReturnType<typeof fetchBlocking> {
  let isOk = false;
  try {
    const response = fetchBlocking(page, request);
    isOk = response.head.status < 400;
    return response;
  } finally {
    if (!isOk && controllerOf(page, scope))
      page.tab.warn(
        'UNSUPPORTED',
        `${request.url} failed, and as a synchronous request it was not put to the service worker`,
      );
  }
}

export function fetchBlocking(page: Page, request: NetRequest): { head: ResponseHead; body: Uint8Array } {
  const blob = request.method === 'GET' && page.blobUrls.get(request.url.split('#')[0]);
  if (blob) return { head: localHead(request.url, blob.type, blob.bytes), body: blob.bytes };
  try {
    const { embedder, options, requests } = page.tab;
    if (options.offline && request.url.startsWith('http')) throw new Error('the tab is offline');
    const delayMs = requests.pacing.delayOf(request);
    if (page.tab.isAnchored)
      Object.assign(page.tab.loop.chain, { hasAsked: true, lastFetched: request.url.split('?')[0] });
    return embedder.fetchSync(withClient(request, options), delayMs);
  } catch (error) {
    return fail('NetworkError', `Failed to load '${request.url}': ${(error as Error).message}`);
  }
}
