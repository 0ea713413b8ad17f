import { NetError } from '../errors.js';
import { type HeaderList, headerTokens, type NetRequest, type ResponseHead, withoutHeaders } from '../messages.js';
import { type Hop, isSafeMethod } from './request-headers.js';

const MAX_REDIRECTS = 20;
const BODY_HEADERS = ['content-encoding', 'content-language', 'content-location', 'content-type'];

export const isRedirect = (status: number): boolean => [301, 302, 303, 307, 308].includes(status);

/** https://fetch.spec.whatwg.org/#concept-main-fetch: works out how far the response may be shown. */
export function startHop(request: NetRequest, previous?: Hop): Hop {
  const url = URL.parse(request.url);
  if (!url) throw new NetError('BAD_URL', `'${request.url}' is not a valid URL`);
  url.hash = '';
  let origin = previous?.origin ?? request.origin ?? 'null';
  if (previous && previous.url.origin !== url.origin && previous.url.origin !== request.origin) origin = 'null';
  let tainting = previous?.tainting ?? 'basic';
  const isOwn = url.origin === request.origin && url.origin !== 'null' && tainting === 'basic';
  if (
    !isOwn &&
    request.mode !== 'navigate' &&
    request.mode !== 'websocket' &&
    request.initiator !== null &&
    url.protocol !== 'data:'
  ) {
    if (request.mode === 'same-origin' && url.protocol !== 'file:') {
      throw new NetError('CORS', `${url.origin} is not the page's own origin`);
    }
    tainting = request.mode === 'no-cors' ? 'opaque' : 'cors';
  }
  return { request, url, chain: [...(previous?.chain ?? []), url], origin, tainting, requester: previous?.requester };
}

/** A request's hop, with the redirects that the caller has followed. */
export function firstHop(request: NetRequest): Hop {
  let previous: Hop | undefined;
  for (const url of request.earlierUrls ?? []) previous = startHop({ ...request, url }, previous);
  return startHop(request, previous);
}

export const earlierUrlsOf = ({ chain }: Hop): string[] => chain.slice(0, -1).map(({ href }) => href);

/** The request that follows from a response; undefined if that is no redirect. Throws a `NetError` if it is a bad one. */
export function redirectOf(given: NetRequest, { status, headers, url, hop }: ResponseHead): NetRequest | undefined {
  const location = headers.find(([name]) => name === 'location')?.[1];
  if (!isRedirect(status) || !location) return undefined;
  const request = hop ? { ...given, ...hop, url } : given;
  if (request.method !== given.method)
    Object.assign(request, { body: null, headers: withoutHeaders(given.headers, BODY_HEADERS) });
  const next = followRedirect(firstHop(request), status, location, headers);
  return { ...next.request, earlierUrls: earlierUrlsOf(next) };
}

/** The same hop with https for its scheme, which does not count as a redirect. */
export function upgradeHop(hop: Hop): Hop {
  const url = new URL(hop.request.url);
  url.protocol = 'https:';
  const upgraded = startHop({ ...hop.request, url: url.href }, { ...hop, chain: hop.chain.slice(0, -1) });
  return { ...upgraded, origin: hop.origin };
}

/** https://fetch.spec.whatwg.org/#http-redirect-fetch */
export function followRedirect(hop: Hop, status: number, location: string, headers: HeaderList): Hop {
  // Header values are bytes, and those of a URL are escaped one by one.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const target = URL.parse(escaped, hop.url.href);
  if (!target || !/^https?:$/.test(target.protocol)) {
    throw new NetError('REDIRECT', `${hop.url.host} redirects to '${location}', which is not an http or https URL`);
  }
  if (hop.chain.length > MAX_REDIRECTS) throw new NetError('REDIRECT', `more than ${MAX_REDIRECTS} redirects`);
  if (!location.includes('#')) target.hash = new URL(hop.request.url).hash;
  const request = { ...hop.request, url: target.href };
  if (status === 303 ? !isSafeMethod(request.method) : status < 303 && request.method === 'POST') {
    Object.assign(request, { method: 'GET', body: null, headers: withoutHeaders(request.headers, BODY_HEADERS) });
  }
  if (target.origin !== hop.url.origin) request.headers = withoutHeaders(request.headers, ['authorization', 'cookie']);
  request.referrerPolicy = headerTokens(headers, 'referrer-policy').at(-1) ?? request.referrerPolicy;
  return startHop(request, hop);
}
