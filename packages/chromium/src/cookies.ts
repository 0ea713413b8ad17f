import type { Cookie } from '@lb/net/cookies';
import type { Protocol } from './protocol.js';

const SAME_SITE = { strict: 'Strict', lax: 'Lax', none: 'None', unspecified: undefined } as const;

/** lb's jar holds bytes, and the protocol text. */
const toBytes = (text: string) => Buffer.from(text).toString('latin1');
const toText = (bytes: string) => Buffer.from(bytes, 'latin1').toString();

export function fromProtocol({
  name,
  value,
  domain,
  path,
  expires,
  session,
  secure,
  httpOnly,
  sameSite,
}: Protocol.Network.Cookie): Cookie {
  return {
    name: toBytes(name),
    value: toBytes(value),
    domain: domain.replace(/^\./, ''),
    hostOnly: !domain.startsWith('.'),
    path,
    expires: session ? null : Math.round(expires * 1000),
    secure,
    httpOnly,
    sameSite: (sameSite?.toLowerCase() ?? 'unspecified') as Cookie['sameSite'],
    created: 0,
  };
}

export function toProtocol({
  name,
  value,
  domain,
  hostOnly,
  path,
  expires,
  secure,
  httpOnly,
  sameSite,
}: Cookie): Protocol.Network.CookieParam {
  return {
    name: toText(name),
    value: toText(value),
    domain: hostOnly ? domain : `.${domain}`,
    path,
    expires: expires === null ? undefined : Math.max(expires / 1000, 1),
    secure,
    httpOnly,
    sameSite: SAME_SITE[sameSite],
  };
}
