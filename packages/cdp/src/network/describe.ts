// Requests, responses and failures in the protocol's terms.
import { isUtf8 } from 'node:buffer';
import { decodeText } from '@lb/html';
import { type HeaderList, type HopResponse, headerValue, type NetRequest, type TransportRequest } from '@lb/net';
import type { Protocol } from '../protocol/types.js';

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

/** Chrome's name for a failure. One that a client chose has it as its message already. */
export function errorTextOf({ code = '', message }: { code?: string; message: string }): string {
  return message.startsWith('net::') ? message : `net::ERR_${ERROR_NAMES[code] ?? 'FAILED'}`;
}

/** Repeated headers are joined by line breaks. */
export function headersObject(headers: HeaderList): Protocol.Network.Headers {
  const joined = new Map<string, string>();
  for (const [name, value] of headers) joined.set(name, joined.has(name) ? `${joined.get(name)}\n${value}` : value);
  return Object.fromEntries(joined);
}

export const allHeadersOf = ({ headers, setCookies = [] }: HopResponse): HeaderList => [
  ...headers,
  ...setCookies.map((value): [string, string] => ['set-cookie', value]),
];

/** Chrome writes its own headers with capitals, and others as it was given them. */
const OWN_HEADER =
  /^(accept(-\w+)?|authorization|cache-control|content-type|cookie|origin|pragma|referer|upgrade-insecure-requests|user-agent)$/;
const capitalised = (name: string) =>
  OWN_HEADER.test(name) ? name.replace(/(?<=^|-)[a-z]/g, (letter) => letter.toUpperCase()) : name;

export function describeRequest(
  sent: TransportRequest,
  original: NetRequest,
  hasCookie = false,
): Protocol.Network.Request {
  const body = sent.body && Buffer.from(sent.body);
  const headers = sent.headers.filter(([name]) => hasCookie || name !== 'cookie');
  return {
    url: sent.url,
    urlFragment: /#.*/s.exec(original.url)?.[0],
    method: sent.method,
    headers: headersObject(headers.map(([name, value]) => [capitalised(name), value])),
    ...(body && {
      postData: isUtf8(body) ? body.toString() : undefined,
      hasPostData: true,
      postDataEntries: [{ bytes: body.toString('base64') }],
    }),
    mixedContentType: 'none',
    initialPriority: original.mode === 'navigate' ? 'VeryHigh' : original.destination === 'image' ? 'Low' : 'High',
    referrerPolicy: (original.referrerPolicy || 'strict-origin-when-cross-origin') as 'origin',
  };
}

export const essenceOf = (contentType: string): string => contentType.split(/[;,]/)[0].trim().toLowerCase();
const charsetOf = (contentType: string) => /;\s*charset="?([^";,\s]+)/i.exec(contentType)?.[1].toLowerCase() ?? '';

export function describeResponse(url: string, response: Omit<HopResponse, 'body'>): Protocol.Network.Response {
  const contentType = headerValue(response.headers, 'content-type') ?? '';
  return {
    url,
    status: response.status,
    statusText: response.statusText,
    headers: headersObject(response.headers),
    mimeType: essenceOf(contentType),
    charset: charsetOf(contentType),
    connectionReused: false,
    connectionId: 0,
    fromDiskCache: response.isCached ?? false,
    fromServiceWorker: false,
    encodedDataLength: 0,
    responseTime: Date.now(),
    protocol: url.startsWith('http') ? undefined : url.split(':')[0],
    securityState: url.startsWith('https:') ? 'secure' : 'insecure',
  };
}

/** Text is decoded, and anything else is given in base64. */
export function describeBody(body: Buffer, contentType: string): { body: string; base64Encoded: boolean } {
  const isText = /^text\/|[/+](json|xml)$|script$/.test(essenceOf(contentType));
  const charset = charsetOf(contentType);
  if (isText && (charset || isUtf8(body)))
    return { body: decodeText(body, charset || null, 'utf-8'), base64Encoded: false };
  return { body: body.toString('base64'), base64Encoded: true };
}

export async function readAll(body: HopResponse['body']): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of body) chunks.push(chunk);
  return Buffer.concat(chunks);
}
