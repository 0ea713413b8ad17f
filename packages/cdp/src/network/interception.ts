// Holds requests, responses and challenges for the sessions that have the Fetch domain enabled.
import { type HopResponse, headerValue, matchesWildcard, NetError, ProxyRefusal, type TransportRequest } from '@lb/net';
import type { BrowserContext } from '../browser/context.js';
import type { Session } from '../browser/session.js';
import { invalid, type Protocol } from '../protocol/types.js';
import { allHeadersOf, describeRequest, readAll } from './describe.js';
import type { Exchange } from './exchange.js';

type Send = (request: TransportRequest) => Promise<HopResponse>;

/** What a client has decided. With nothing set, things go on unchanged. */
export interface Verdict {
  readonly request?: TransportRequest;
  readonly response?: HopResponse;
  readonly error?: NetError;
  readonly wantsResponse?: boolean;
  readonly credentials?: TransportRequest['proxyLogin'];
}

export interface Paused {
  readonly stage: 'Request' | 'Response' | 'Auth';
  readonly request: TransportRequest;
  /** Its body is replaced once a client has read it. */
  readonly response: HopResponse | undefined;
  /** The origin of the proxy that asks for a login, if it is not the server that does. */
  readonly proxy?: string;
  readonly isRedirected?: boolean;
  decide(verdict: Verdict): void;
}

/** After this many wrong passwords, the page gets the refusal. */
const MOST_CHALLENGES = 10;
let lastId = 0;

export class FetchState {
  readonly paused = new Map<string, Paused>();

  constructor(public settings: Protocol.Fetch.EnableRequest) {}

  wants(stage: 'Request' | 'Response', url: string, type: string): boolean {
    return (this.settings.patterns ?? [{}]).some(
      ({ urlPattern = '*', resourceType = type, requestStage = 'Request' }) =>
        requestStage === stage &&
        (resourceType === type || (resourceType === 'XHR' && type === 'Fetch')) &&
        matchesWildcard(urlPattern, url),
    );
  }

  find(requestId: string): Paused {
    return this.paused.get(requestId) ?? invalid('Invalid InterceptionId.');
  }

  /** Lets all that it holds go on. */
  release(): void {
    for (const paused of this.paused.values()) paused.decide({});
  }
}

function pause(
  exchange: Exchange,
  session: Session,
  requestId: string,
  held: Omit<Paused, 'decide'>,
): Promise<Verdict> {
  const { signal, facts } = exchange;
  const state = session.fetch;
  return new Promise((resolve) => {
    const decide = (verdict: Verdict) => {
      state?.paused.delete(requestId);
      signal.removeEventListener('abort', cancel);
      resolve(verdict);
    };
    const cancel = () => decide({ error: new NetError('ABORTED', 'the request was cancelled') });
    if (signal.aborted) return cancel();
    if (!state || !exchange.target.sessions.has(session)) return decide({});
    signal.addEventListener('abort', cancel);
    state.paused.set(requestId, { ...held, decide, isRedirected: exchange.isRedirected });
    const { stage, response } = held;
    const request = describeRequest(held.request, exchange.request, true);
    const about = { requestId, request, frameId: facts.frameId ?? exchange.target.id, resourceType: facts.type };
    if (stage === 'Auth') return session.emit('Fetch.authRequired', { ...about, authChallenge: challengeOf(held) });
    const responseHeaders = response && allHeadersOf(response).map(([name, value]) => ({ name, value }));
    const answer = { responseStatusCode: response?.status, responseStatusText: response?.statusText, responseHeaders };
    return session.emit('Fetch.requestPaused', { ...about, ...answer, networkId: facts.requestId });
  });
}

function challengeOf({ request, response, proxy }: Omit<Paused, 'decide'>): Protocol.Fetch.AuthChallenge {
  const header = headerValue(response?.headers ?? [], 'www-authenticate') ?? '';
  return {
    source: proxy ? 'Proxy' : 'Server',
    origin: proxy ?? new URL(request.url).origin,
    scheme: 'basic',
    realm: /realm="([^"]*)"/i.exec(header)?.[1] ?? '',
  };
}

const asksForPassword = ({ status, headers }: HopResponse) =>
  status === 401 && /(^|,)\s*basic\b/i.test(headerValue(headers, 'www-authenticate') ?? '');

const authorized = (request: TransportRequest, authorization: string): TransportRequest => ({
  ...request,
  headers: [...new Map(request.headers).set('authorization', authorization)],
});

/** The login that a proxy takes is kept for all the context's requests, as in Chrome. */
async function throughProxy(exchange: Exchange, session: Session, id: string, first: TransportRequest, send: Send) {
  const context = exchange.target.context as BrowserContext;
  for (let request = first, tries = 0; ; tries++) {
    try {
      const response = await send(request);
      context.proxyLogin = request.proxyLogin ?? context.proxyLogin;
      return { request, response };
    } catch (refusal) {
      if (!(refusal instanceof ProxyRefusal) || tries >= MOST_CHALLENGES) throw refusal;
      const held = { stage: 'Auth', request, response: undefined, proxy: refusal.origin } as const;
      const { credentials: proxyLogin, error } = await pause(exchange, session, id, held);
      if (!proxyLogin) throw error ?? refusal;
      request = { ...request, proxyLogin };
    }
  }
}

async function authenticate(exchange: Exchange, session: Session, id: string, first: TransportRequest, send: Send) {
  const { logins } = exchange.target.context as BrowserContext;
  // As in Chrome, a login that has worked goes unasked to its folder and all below it.
  const [, known] = [...logins].findLast(([folder]) => first.url.startsWith(folder)) ?? [];
  const isOwn = headerValue(first.headers, 'authorization') !== null || exchange.request.credentials === 'omit';
  let { request, response } = await throughProxy(
    exchange,
    session,
    id,
    known && !isOwn ? authorized(first, known) : first,
    send,
  );
  for (let tries = 0; tries < MOST_CHALLENGES && asksForPassword(response); tries++) {
    const { credentials, error } = await pause(exchange, session, id, { stage: 'Auth', request, response });
    if (error) throw error;
    if (credentials === undefined) break;
    const authorization = `Basic ${Buffer.from(`${credentials.username}:${credentials.password}`).toString('base64')}`;
    // Unread, the challenge would keep one of its host's few connections.
    await readAll(response.body);
    response = await send(authorized(request, authorization));
    if (response.status !== 401) logins.set(new URL('.', request.url).href, authorization);
  }
  return response;
}

function through(exchange: Exchange, session: Session, send: Send): Send {
  return async (original) => {
    const id = `interception-job-${++lastId}.0`;
    const wants = (stage: 'Request' | 'Response') => session.fetch?.wants(stage, original.url, exchange.facts.type);
    const first = wants('Request')
      ? await pause(exchange, session, id, { stage: 'Request', request: original, response: undefined })
      : {};
    if (first.error) throw first.error;
    if (first.response) return first.response;
    const request = first.request ?? original;
    const handlesAuth = session.fetch?.settings.handleAuthRequests && (wants('Request') || wants('Response'));
    const response = await (handlesAuth ? authenticate(exchange, session, id, request, send) : send(request));
    if (!(first.wantsResponse ?? wants('Response'))) return response;
    const held = { ...response };
    const second = await pause(exchange, session, id, { stage: 'Response', request, response: held });
    if (second.error) throw second.error;
    return second.response ?? held;
  };
}

/** Sends a request by way of each intercepting session, the newest first. */
export function intercept(exchange: Exchange, request: TransportRequest, send: Send): Promise<HopResponse> {
  const { target } = exchange;
  const sessions = [...target.sessions].filter(({ fetch }) => fetch);
  return sessions.reduce((inner, session) => through(exchange, session, inner), send)(request);
}
