// Requests, responses and failures in the protocol's terms.
import { isUtf8 } from 'node:buffer';
import { decodeText } from '@lb/html';
import {
  type HeaderList,
  type HopResponse,
  headerValue,
  type NetRequest,
  type TransportRequest,
  type Wire,
} from '@lb/net';
import type { Protocol } from '../protocol/types.js';
import { describeWire, fieldsOf } from './wire.js';

const ERROR_NAMES: Record<string, string | undefined> = {
  ABORTED: 'ABORTED',
  BAD_PROXY: 'PROXY_CONNECTION_FAILED',
  BAD_RESPONSE: 'INVALID_RESPONSE',
  BAD_URL: 'ABORTED',
  BLOCKED: 'BLOCKED_BY_CLIENT',
  BODY_LIMIT: 'FILE_TOO_BIG',
  CONNECTION_FAILED: 'CONNECTION_FAILED',
  CONNECTION_REFUSED: 'CONNECTION_REFUSED',
  CSP: 'BLOCKED_BY_RESPONSE',
  DNS: 'NAME_NOT_RESOLVED',
  DOMAIN_NOT_ALLOWED: 'BLOCKED_BY_CLIENT',
  FILE: 'FILE_NOT_FOUND',
  OFFLINE: 'INTERNET_DISCONNECTED',
  PRIVATE_NETWORK: 'BLOCKED_BY_LOCAL_NETWORK_ACCESS_CHECKS',
  REDIRECT: 'TOO_MANY_REDIRECTS',
  TIMEOUT: 'TIMED_OUT',
  TLS: 'CERT_AUTHORITY_INVALID',
};

/** Failures that have a name of their own in Chrome, by what lb's message says. */
const ERRORS_BY_CAUSE: readonly [RegExp, string][] = [
  [/CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/, 'CERT_DATE_INVALID'],
  [/ERR_TLS_CERT_ALTNAME_INVALID/, 'CERT_COMMON_NAME_INVALID'],
  [/WRONG_VERSION_NUMBER|EPROTO\)/, 'SSL_PROTOCOL_ERROR'],
  [/^the connection to the proxy .* it (answered|closed)/, 'TUNNEL_CONNECTION_FAILED'],
  [/^(connection refused by|cannot resolve the name of) the proxy /, 'PROXY_CONNECTION_FAILED'],
  [/ failed: .*ECONNRESET/, 'CONNECTION_RESET'],
  [/ failed: other side closed$/, 'EMPTY_RESPONSE'],
];

/** Chrome's name for a failure. One that a client chose has it as its message already. */
export function errorTextOf({ code = '', message }: { code?: string; message: string }): string {
  if (message.startsWith('net::')) return message;
  return `net::ERR_${ERRORS_BY_CAUSE.find(([cause]) => cause.test(message))?.[1] ?? ERROR_NAMES[code] ?? 'FAILED'}`;
}

/** Repeated headers are joined by line breaks. */
export function headersObject(headers: HeaderList, separator = '\n'): Protocol.Network.Headers {
  const joined = new Map<string, string>();
  for (const [name, value] of headers)
    joined.set(name, joined.has(name) ? joined.get(name) + separator + value : value);
  return Object.fromEntries(joined);
}

/** The names are spelt as the server spelt them. */
function asSent(headers: HeaderList, wire: Wire | undefined): HeaderList {
  const names = new Map(fieldsOf(wire?.responseHead ?? '').map(([name]) => [name.toLowerCase(), name]));
  return headers.map(([name, value]) => [names.get(name) ?? name, value]);
}

export const allHeadersOf = ({ headers, setCookies = [], wire }: HopResponse): HeaderList =>
  asSent([...headers, ...setCookies.map((value): [string, string] => ['set-cookie', value])], wire);

/** Chrome writes its own headers with capitals, and others as it was given them. */
const OWN_HEADER =
  /^(accept(-\w+)?|access-control-request-\w+|authorization|cache-control|content-type|cookie|origin|pragma|referer|upgrade-insecure-requests|user-agent)$/;
const capitalised = (name: string) =>
  OWN_HEADER.test(name) ? name.replace(/(?<=^|-)[a-z]/g, (letter) => letter.toUpperCase()) : name;

/** A larger body is left for `Network.getRequestPostData`, as Chrome leaves a file's. */
const LARGEST_SHOWN_BODY = 16 * 2 ** 20;

export function describeRequest(
  sent: TransportRequest,
  original: NetRequest,
  hasCookie = false,
): Protocol.Network.Request {
  const body = sent.body && sent.body.length <= LARGEST_SHOWN_BODY && Buffer.from(sent.body);
  const headers = sent.headers.filter(([name]) => hasCookie || name !== 'cookie');
  return {
    url: sent.url,
    urlFragment: /#.*/s.exec(original.url)?.[0],
    method: sent.method,
    headers: headersObject(headers.map(([name, value]) => [capitalised(name), value])),
    hasPostData: sent.body ? true : undefined,
    ...(body && {
      postData: isUtf8(body) ? body.toString() : undefined,
      postDataEntries: [{ bytes: body.toString('base64') }],
    }),
    mixedContentType: 'none',
    initialPriority: original.mode === 'navigate' ? 'VeryHigh' : original.destination === 'image' ? 'Low' : 'High',
    referrerPolicy: (original.referrerPolicy || 'strict-origin-when-cross-origin') as 'origin',
  };
}

export const essenceOf = (contentType: string): string => contentType.split(/[;,]/)[0].trim().toLowerCase();
const charsetOf = (contentType: string) => /;\s*charset="?([^";,\s]+)/i.exec(contentType)?.[1].toLowerCase() ?? '';

export function describeResponse(
  url: string,
  response: Omit<HopResponse, 'body'>,
  askedAt = 0,
): Protocol.Network.Response {
  const { wire } = response.confirmation ?? response;
  const contentType = headerValue(response.headers, 'content-type') ?? '';
  return {
    url,
    status: response.status,
    statusText: response.statusText,
    headers: headersObject(asSent(response.headers, wire), wire ? ', ' : '\n'),
    mimeType: essenceOf(contentType),
    charset: charsetOf(contentType),
    connectionReused: false,
    connectionId: 0,
    fromDiskCache: !!response.isCached && !response.confirmation,
    fromServiceWorker: false,
    encodedDataLength: 0,
    responseTime: Date.now(),
    protocol: url.startsWith('http') ? 'http/1.1' : url.split(':')[0],
    securityState: url.startsWith('https:') ? 'secure' : 'insecure',
    ...(wire && describeWire(wire, askedAt)),
  };
}

/** Text is decoded, and anything else is given in base64. */
export function describeBody(body: Buffer, contentType: string): { body: string; base64Encoded: boolean } {
  const isText = /^text\/|[/+](json|xml)$|script$/.test(essenceOf(contentType));
  const charset = charsetOf(contentType);
  if (isText && (!/^(utf-?8)?$/.test(charset) || isUtf8(body)))
    return { body: decodeText(body, charset || null, 'utf-8'), base64Encoded: false };
  return { body: body.toString('base64'), base64Encoded: true };
}

export async function readAll(body: HopResponse['body']): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of body) chunks.push(chunk);
  return Buffer.concat(chunks);
}
