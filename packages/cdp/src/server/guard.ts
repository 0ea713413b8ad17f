// Whoever can speak to the server can read local files and every cookie, so it is strict about who may.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { ServeOptions } from './options.js';

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  static of(error: unknown): Refusal {
    return error instanceof Refusal ? error : new Refusal(500, (error as Error).message);
  }
}

/** Narrower than what counts as loopback for a page: no subdomain of localhost will do. */
const isLoopback = (host: string) => /^(localhost|127(\.\d{1,3}){3}|::1|\[::1])$/i.test(host);
const digest = (text: string) => createHash('sha256').update(text).digest();

export function checkBinding(host: string, token: string | undefined): void {
  if (token === '' || (token === undefined && !isLoopback(host))) {
    const message = token === '' ? 'the token is empty' : `serving on ${host}, which is not loopback, needs a token`;
    throw Object.assign(new Error(message), { code: 'BAD_OPTION' });
  }
}

/** Gives a request's URL, or throws a `Refusal`. A page in a browser can reach loopback, but not with these headers. */
export function screen({ url: path, headers }: IncomingMessage, { token, allowedOrigins = [] }: ServeOptions): URL {
  const url = path?.startsWith('/') ? URL.parse(`http://${headers.host ?? 'localhost'}${path}`) : null;
  if (!url) throw new Refusal(400, 'The request has no valid URL');
  const isFromPage = headers.origin !== undefined || !['none', undefined].includes(headers['sec-fetch-site'] as string);
  const isAllowed = allowedOrigins.some((origin) => origin === '*' || origin === headers.origin);
  if (isFromPage && headers.origin !== url.origin && !isAllowed) {
    throw new Refusal(403, `Requests from ${headers.origin ?? 'web pages'} are refused; see --allow-origin`);
  }
  if (token === undefined) {
    if (!isLoopback(url.hostname)) throw new Refusal(403, 'The Host header must name a loopback address or localhost');
  } else {
    const given = url.searchParams.get('token') ?? /^Bearer (.*)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
    if (!timingSafeEqual(digest(given), digest(token))) throw new Refusal(401, 'The token is missing or wrong');
  }
  return url;
}
