import type { SiteContext } from '../cookies/jar.js';
import type { Requester } from '../host-limiter.js';
import type { HeaderList, NetRequest } from '../messages.js';
import { isSameSite, isTrustworthy } from '../sites.js';

/** A request on its way through redirects. */
export interface Hop {
  request: NetRequest;
  /** The current URL, without its fragment. */
  url: URL;
  /** The URLs so far, the current one last. */
  chain: URL[];
  /** The origin that the request speaks for; 'null' once redirects have passed through a third party. */
  origin: string;
  tainting: 'basic' | 'cors' | 'opaque';
  requester?: Requester;
  /** Somebody other than the user chose the URL, and may not send it to a private address. */
  isGuarded?: boolean;
  /** The Basic login that it is sent with. */
  authorization?: string;
  isPreflight?: boolean;
  /** It is being sent again because of `Critical-CH`. */
  isRetriedForHints?: boolean;
}

const HTML = 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8';
const ACCEPT: Record<string, string> = {
  document: HTML,
  iframe: HTML,
  style: 'text/css,*/*;q=0.1',
  image: 'image/webp,image/svg+xml,image/*,*/*;q=0.8',
};
const MAX_REFERRER = 4096;

export const acceptFor = ({ destination }: NetRequest): string => ACCEPT[destination] ?? '*/*';

export const isSafeMethod = (method: string): boolean => method === 'GET' || method === 'HEAD';

/** https://w3c.github.io/webappsec-referrer-policy/#determine-requests-referrer */
function referrerOf({ referrer, referrerPolicy }: NetRequest, target: URL): string | null {
  const source = referrer?.startsWith('http') ? URL.parse(referrer) : null;
  if (!source) return null;
  const origin = `${source.origin}/`;
  const whole = source.href.length > MAX_REFERRER ? origin : source.origin + source.pathname + source.search;
  const sameOrigin = source.origin === target.origin;
  const downgrade = source.protocol === 'https:' && !isTrustworthy(target);
  switch (referrerPolicy) {
    case 'no-referrer':
      return null;
    case 'origin':
      return origin;
    case 'unsafe-url':
      return whole;
    case 'same-origin':
      return sameOrigin ? whole : null;
    case 'strict-origin':
      return downgrade ? null : origin;
    case 'origin-when-cross-origin':
      return sameOrigin ? whole : origin;
    case 'no-referrer-when-downgrade':
      return downgrade ? null : whole;
    default:
      if (sameOrigin) return whole;
      return downgrade ? null : origin;
  }
}

/** https://w3c.github.io/webappsec-fetch-metadata/#sec-fetch-site-header */
function fetchSite({ request: { initiator, origin }, chain }: Hop): string {
  if (initiator === null) return 'none';
  if (chain.every((url) => url.origin === origin)) return 'same-origin';
  return chain.every((url) => isSameSite(url, origin ?? '')) ? 'same-site' : 'cross-site';
}

export function siteContext({ request, url }: Hop): SiteContext {
  if (request.initiator === null) return 'same-site';
  const fromSameSite = isSameSite(url, request.origin ?? '');
  if (request.destination !== 'document') {
    return fromSameSite && isSameSite(url, request.topLevelUrl ?? request.initiator) ? 'same-site' : 'cross-site';
  }
  if (fromSameSite) return 'same-site';
  return isSafeMethod(request.method) ? 'lax' : 'unsafe';
}

/** The headers that a browser adds, unless the request has its own. Of two with one name, the later counts. */
export function browserHeaders(hop: Hop, userAgent: string, clientHeaders: HeaderList = []): HeaderList {
  const { request, url } = hop;
  const headers: HeaderList = [
    ['user-agent', userAgent],
    ['accept', acceptFor(request)],
    ['accept-language', 'en-US,en;q=0.9'],
    ['accept-encoding', 'gzip, deflate, br'],
  ];
  for (const header of [...clientHeaders, ...(request.clientHeaders ?? [])])
    if (!header[0].startsWith('sec-') || isTrustworthy(url)) headers.push(header);
  const referrer = referrerOf(request, url);
  if (referrer) headers.push(['referer', referrer]);
  if (
    hop.tainting === 'cors' ||
    request.mode === 'websocket' ||
    (request.initiator !== null && !isSafeMethod(request.method))
  ) {
    const hidden = request.mode !== 'cors' && request.mode !== 'websocket' && request.referrerPolicy === 'no-referrer';
    headers.push(['origin', hidden ? 'null' : hop.origin]);
  }
  if (request.mode === 'navigate') headers.push(['upgrade-insecure-requests', '1']);
  if (isTrustworthy(url)) {
    headers.push(['sec-fetch-site', fetchSite(hop)], ['sec-fetch-mode', request.mode]);
    headers.push(['sec-fetch-dest', request.destination || 'empty']);
    if (request.initiator === null) headers.push(['sec-fetch-user', '?1']);
  }
  if (request.cache === 'no-cache') headers.push(['cache-control', 'max-age=0']);
  if (request.cache === 'no-store' || request.cache === 'reload') {
    headers.push(['cache-control', 'no-cache'], ['pragma', 'no-cache']);
  }
  return headers;
}

/** The value of `Accept-Language` for languages in order of preference, weighted as Chromium does. */
export function acceptLanguage(languages: readonly string[]): string {
  return languages.map((tag, index) => (index === 0 ? tag : `${tag};q=0.${Math.max(10 - index, 1)}`)).join();
}
