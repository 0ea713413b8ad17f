// https://w3c.github.io/ServiceWorker/#on-fetch-request-algorithm: requests on their way to a service worker, and back.
import { acceptFor, headerValue, NetError, type NetRequest, type ResponseHead, redirectOf } from '@lb/net';
import { ask, clientIdOf } from '../context/questions.js';
import type { NetworkEvent } from '../embedder.js';
import { isSecureContext } from '../html/secure-context.js';
import type { HiddenResponse } from '../network/hidden-responses.js';
import type { InFlight } from '../network/requests.js';
import type { Page } from '../page.js';
import { sandboxAllows } from '../scope.js';
import { controllerOf, registryOf, tellRegistry, usesServiceWorkers } from './registry.js';
import { registrationFor } from './stored.js';

/** A request while a service worker has it. */
export interface Offer {
  readonly request: NetRequest;
  readonly origin: string;
  phase: 'offered' | 'dispatched' | 'answered';
  bytes: number;
}

export type Offered = InFlight & { offer: Offer };

/** As for a response from the network. */
const MAX_BODY_BYTES = 64 * 2 ** 20;

/** Gives whether a service worker has taken the request. */
export function offerToWorker(page: Page, id: number, inFlight: InFlight, request: NetRequest): boolean {
  const { purpose } = inFlight;
  const { tab } = page;
  const { url } = request;
  const scope = page.scopes.get(inFlight.scope);
  if (!scope || !url.startsWith('http') || request.mode === 'websocket' || !usesServiceWorkers(page)) return false;
  if (purpose.kind !== 'navigation') {
    const controller = controllerOf(page, scope);
    if (!controller) return false;
    inFlight.offer = { request, origin: scope.origin, phase: 'offered', bytes: 0 };
    tellRegistry(page, scope.origin, ['fetch', id, url, controller]);
    return true;
  }
  const frame = page.frameOfScope(scope);
  const above = frame.parent?.window;
  if (!registrationFor(tab, url) || !sandboxAllows(frame, 'same-origin')) return false;
  if (above && (!isSecureContext(page, above) || /^(object|embed)$/.test(page.dom.tag(frame.element)))) return false;
  const { origin } = new URL(url);
  inFlight.offer = { request, origin, phase: 'offered', bytes: 0 };
  purpose.clientId ??= tab.random.uuid();
  // What a worker has stored of a site is for those who may go to that site.
  const question = { kind: 'admit', origin, request: { ...request, body: null }, navigation: id } as const;
  ask(tab, registryOf(page, origin, above ? page.topUrlOf(above) : url), question);
  return true;
}

export function receiveAdmission(page: Page, id: number, event: NetworkEvent): void {
  const { requests } = page.tab;
  const offer = requests.inFlight.get(id)?.offer;
  if (event.kind === 'error') requests.refuse(id, event.code, event.message);
  else if (offer) tellRegistry(page, offer.origin, ['fetch', id, offer.request.url, null]);
}

/** The request and its clients, as a fetch event shows them. */
export function describeOffer(page: Page, { offer: { request }, purpose, scope: id }: Offered) {
  const { url, method, mode, credentials, cache, destination, referrerPolicy } = request;
  const scope = page.scopes.get(id);
  const isNavigation = purpose.kind === 'navigation';
  const owner =
    scope?.kind === 'worker' && url === scope.url && !scope.context ? page.scopes.get(scope.owner) : undefined;
  const [own, owners] = [scope, owner].map((each) => (each && !isNavigation ? clientIdOf(page, each) : ''));
  const accept: NetRequest['headers'] = headerValue(request.headers, 'accept') ? [] : [['accept', acceptFor(request)]];
  const isOwnReferrer = request.referrer?.startsWith(`${new URL(url).origin}/`) || !isNavigation;
  return {
    request: {
      ...{ url, method, mode, credentials, cache, destination },
      redirect: isNavigation ? 'manual' : request.redirect,
      referrer: (isOwnReferrer && referrerPolicy !== 'no-referrer' && request.referrer?.split('#')[0]) || '',
      referrerPolicy: referrerPolicy || 'strict-origin-when-cross-origin',
      keepalive: purpose.kind === 'script' && !!purpose.keepalive,
      isReloadNavigation: isNavigation && cache === 'no-cache',
      isHistoryNavigation: isNavigation && typeof purpose.navigation.history === 'object',
    },
    headers: [...request.headers, ...accept],
    clientId: owners || own,
    resultingClientId: isNavigation ? purpose.clientId : owners && own,
  };
}

function pass({ tab }: Page, inFlight: Offered, event: NetworkEvent): void {
  tab.embedder.served?.(event, inFlight.offer.request, tab.requests.sourceOf(inFlight));
  tab.requests.receive(event);
}

export function failOffer(page: Page, request: number, inFlight: Offered, cause: string): void {
  pass(page, inFlight, { kind: 'error', request, code: 'SERVICE_WORKER', message: `its service worker ${cause}` });
}

/** Null ends the body. */
export function continueAnswer(page: Page, request: number, inFlight: Offered, bytes: Uint8Array | null): void {
  inFlight.offer.bytes += bytes?.length ?? 0;
  if (inFlight.offer.bytes > MAX_BODY_BYTES) failOffer(page, request, inFlight, 'gave a body of more than 64 MB');
  else if (!bytes) pass(page, inFlight, { kind: 'end', request });
  else if (bytes.length > 0) pass(page, inFlight, { kind: 'data', request, bytes });
}

/** https://fetch.spec.whatwg.org/#concept-http-fetch, step 3. */
function mismatchOf(
  { mode, redirect, destination }: NetRequest,
  { type, redirected }: ResponseHead,
): string | undefined {
  const isManual = redirect === 'manual' || mode === 'navigate';
  if (type === 'cors' && mode === 'same-origin') return 'a response of another origin';
  if (type === 'opaque' && (mode !== 'no-cors' || destination.endsWith('worker'))) return 'an opaque response';
  if (type === 'opaqueredirect' && !isManual) return 'an opaque redirect';
  return redirected && (isManual || redirect === 'error') ? 'a response that was redirected' : undefined;
}

/** Follows a redirect that the network or a worker has left to the tab. Gives false if the response is none. */
export function followRedirect(
  { tab: { requests } }: Page,
  id: number,
  inFlight: InFlight,
  request: NetRequest,
  head: ResponseHead,
): boolean {
  try {
    const next = redirectOf(request, head);
    if (next) requests.start(inFlight.scope, next, inFlight.purpose, id);
    return next !== undefined;
  } catch (error) {
    if (!(error instanceof NetError)) throw error;
    requests.inFlight.set(id, inFlight);
    requests.refuse(id, error.code, error.message);
    return true;
  }
}

/** Takes a worker's response. Gives whether the guest is to send its body. */
export function beginAnswer(
  page: Page,
  id: number,
  inFlight: Offered,
  given: ResponseHead,
  hidden?: HiddenResponse,
): boolean {
  const { request } = inFlight.offer;
  const { mode, redirect } = request;
  const inner = hidden?.head ?? given;
  const isRedirect =
    [301, 302, 303, 307, 308].includes(inner.status) && headerValue(inner.headers, 'location') !== null;
  const mismatch = mismatchOf(request, inner) ?? (isRedirect && redirect === 'error' ? 'a redirect' : undefined);
  if (mismatch) failOffer(page, id, inFlight, `answered with ${mismatch}, which this request does not allow`);
  if (mismatch || (redirect === 'follow' && followRedirect(page, id, inFlight, request, inner))) return false;
  // A document or a worker is of the URL that was asked for, whatever the response says of itself.
  const isClient = mode === 'navigate' || request.destination.endsWith('worker');
  const url =
    isClient || !inner.url ? Object.assign(new URL(request.url), { username: '', password: '' }).href : inner.url;
  const type = mode === 'navigate' ? 'basic' : isRedirect ? 'opaqueredirect' : inner.type;
  inFlight.offer.phase = 'answered';
  pass(page, inFlight, {
    kind: 'head',
    request: id,
    head: { ...inner, url, type, redirected: inner.redirected || !!request.earlierUrls },
  });
  if (hidden) for (const bytes of [hidden.body, null]) continueAnswer(page, id, inFlight, bytes);
  return !hidden;
}
