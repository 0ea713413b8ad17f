import { NetError } from '../errors.js';
import { type HeaderList, headerTokens, headerValue, type NetRequest } from '../messages.js';
import type { TransportResponse } from '../transports/transport.js';

const SIMPLE_METHODS = new Set(['GET', 'HEAD', 'POST']);
const SIMPLE_TYPE = /^\s*(application\/x-www-form-urlencoded|multipart\/form-data|text\/plain)\s*(;|$)/i;
const ALWAYS_EXPOSED = 'cache-control content-language content-length content-type expires last-modified pragma';

/** https://fetch.spec.whatwg.org/#cors-safelisted-request-header */
function isSafelisted(name: string, value: string): boolean {
  if (value.length > 128) return false;
  if (name === 'accept-language' || name === 'content-language') return /^[\w *,.;=-]*$/.test(value);
  if (name === 'range') return /^bytes=\d+-\d*$/.test(value);
  return (
    !/["():<>?@[\\\]{}]/.test(value) && (name === 'accept' || (name === 'content-type' && SIMPLE_TYPE.test(value)))
  );
}

function unsafeHeaderNames({ headers }: NetRequest): string[] {
  const names = new Set(headers.map(([name]) => name.toLowerCase()));
  return [...names].filter((name) => !isSafelisted(name, headerValue(headers, name) as string)).sort();
}

/** The headers of the preflight that a cross-origin request needs; null if it needs none. */
export function preflightHeaders(request: NetRequest): HeaderList | null {
  const names = unsafeHeaderNames(request);
  if (names.length === 0 && SIMPLE_METHODS.has(request.method)) return null;
  const headers: HeaderList = [['access-control-request-method', request.method]];
  if (names.length > 0) headers.push(['access-control-request-headers', names.join(',')]);
  return headers;
}

const refusal = (request: NetRequest, reason: string) =>
  new NetError('CORS', `CORS does not let the page read ${request.url}: ${reason}`);

/** https://fetch.spec.whatwg.org/#concept-cors-check */
export function checkCors(request: NetRequest, origin: string, headers: HeaderList): void {
  const allowed = headerValue(headers, 'access-control-allow-origin');
  const withCredentials = request.credentials === 'include';
  if (allowed !== origin && (allowed !== '*' || withCredentials)) {
    throw refusal(request, `Access-Control-Allow-Origin is ${allowed === null ? 'missing' : `'${allowed}'`}`);
  }
  if (withCredentials && headerValue(headers, 'access-control-allow-credentials') !== 'true') {
    throw refusal(request, 'Access-Control-Allow-Credentials is not true');
  }
}

/** https://fetch.spec.whatwg.org/#cors-preflight-fetch */
export function checkPreflight(request: NetRequest, origin: string, { status, headers }: TransportResponse): void {
  if (status < 200 || status > 299) throw refusal(request, `the preflight got status ${status}`);
  checkCors(request, origin, headers);
  const lists = (tokens: string[], token: string) =>
    tokens.includes(token) || (tokens.includes('*') && request.credentials !== 'include');
  const { method } = request;
  if (!SIMPLE_METHODS.has(method) && !lists(headerTokens(headers, 'access-control-allow-methods'), method)) {
    throw refusal(request, `the method ${method} is not allowed`);
  }
  const names = headerTokens(headers, 'access-control-allow-headers').map((name) => name.toLowerCase());
  const refused = unsafeHeaderNames(request).find((name) => !lists(names, name));
  if (refused) throw refusal(request, `the header ${refused} is not allowed`);
}

/** https://fetch.spec.whatwg.org/#concept-filtered-response-cors */
export function exposedHeaders(request: NetRequest, headers: HeaderList): HeaderList {
  const listed = headerTokens(headers, 'access-control-expose-headers').map((name) => name.toLowerCase());
  if (listed.includes('*') && request.credentials !== 'include') return headers;
  const exposed = new Set([...ALWAYS_EXPOSED.split(' '), ...listed]);
  return headers.filter(([name]) => exposed.has(name));
}
