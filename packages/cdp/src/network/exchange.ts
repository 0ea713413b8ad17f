// One request of a page, as the Network and Fetch domains see and steer it.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type HopResponse,
  headerValue,
  type Interceptor,
  matchesWildcard,
  NetError,
  type NetRequest,
  type NetResponse,
  type TransportRequest,
} from '@lb/net';
import type { Target } from '../browser/target.js';
import type { RequestFacts } from '../messages.js';
import { type EventName, type EventParams, type Protocol, timestamp } from '../protocol/types.js';
import { allHeadersOf, describeRequest, describeResponse, errorTextOf, headersObject } from './describe.js';
import { EventStreamReader } from './event-stream.js';
import { intercept } from './interception.js';
import { observeSocket } from './socket.js';

/** Node ends a longer timer at once. */
const LONGEST_SLEEP_MS = 2 ** 31 - 1;

type Send = (request: NetRequest, intercept: Interceptor) => Promise<NetResponse>;
type Next = Parameters<Interceptor>[1];

const LARGEST_KEPT_BODY = 20 * 2 ** 20;

export class Exchange {
  /** The last hop, which is a redirect if another follows. */
  private last: { readonly url: string; readonly response: HopResponse; readonly wasSent: boolean } | undefined;
  private isAnnounced = false;
  private isOver = false;
  private readonly abort = () => this.fail(new NetError('ABORTED', 'the request was cancelled'));

  constructor(
    readonly target: Target,
    readonly facts: RequestFacts,
    readonly request: NetRequest,
    readonly signal: AbortSignal,
  ) {}

  emit<E extends EventName>(method: E, ...params: EventParams<E>): void {
    for (const session of this.target.listeners('Network')) session.emit(method, ...params);
  }

  async run(send: Send): Promise<NetResponse> {
    const { target, facts, request } = this;
    const isUncached = this.settings.some(({ isCacheDisabled }) => isCacheDisabled);
    if (facts.type === 'Document') target.resources.beginNavigation(facts.loaderId, this.abort);
    this.signal.addEventListener('abort', this.abort);
    try {
      const response = await send(isUncached ? { ...request, cache: 'reload' } : request, (sent, next, kind) =>
        kind === 'preflight' ? this.preflight(sent, next) : this.hop(sent, next),
      );
      if (!this.isAnnounced) this.announce(request);
      const url = response.head.url.split('#')[0];
      this.respond(url, this.last?.response ?? response.head);
      return { ...response, body: this.relay(url, response) };
    } catch (error) {
      this.fail(error as NetError);
      throw error;
    }
  }

  /** A request with the headers and the trust that the page's sessions ask for. */
  dress(request: TransportRequest): TransportRequest {
    const headers = new Map(request.headers);
    for (const [name, value] of this.settings.flatMap(({ headers: extra }) => Object.entries(extra ?? {}))) {
      headers.delete(name.toLowerCase());
      headers.set(/^(authorization|cookie)$/i.test(name) ? name.toLowerCase() : name, value);
    }
    const ignoresCertificates = this.settings.some((each) => each.ignoresCertificates) || undefined;
    return { ...request, headers: [...headers], ignoresCertificates };
  }

  private get settings() {
    return [...this.target.sessions].map(({ network }) => network);
  }

  private async hop(original: TransportRequest, next: Next): Promise<HopResponse> {
    const request = this.dress(original);
    const { requestId } = this.facts;
    this.announce(request);
    if (this.settings.some(({ blocked }) => blocked?.some((pattern) => matchesWildcard(`*${pattern}*`, request.url)))) {
      throw new NetError('BLOCKED', 'a client has blocked this URL');
    }
    let wasSent = false;
    const response = await intercept(this, request, async (sent) => {
      const latency = Math.max(0, ...this.settings.map(({ conditions }) => conditions?.latency ?? 0));
      if (this.settings.some(({ isOffline }) => isOffline))
        throw new NetError('CONNECTION_FAILED', 'net::ERR_INTERNET_DISCONNECTED');
      if (latency > 0) await sleep(Math.min(latency, LONGEST_SLEEP_MS));
      const answer = await next(sent);
      if (answer.isCached) this.emit('Network.requestServedFromCache', { requestId });
      else if (!wasSent) this.reportWire(sent, answer);
      wasSent ||= !answer.isCached;
      return answer;
    });
    this.last = { url: request.url, response, wasSent };
    return response;
  }

  /** A preflight is a request of its own to a client. */
  private async preflight(request: TransportRequest, next: Next): Promise<HopResponse> {
    const facts = { ...this.facts, requestId: `${this.facts.requestId}.preflight`, type: 'Preflight' } as const;
    const own = new Exchange(this.target, facts, this.request, this.signal);
    try {
      const response = await own.hop(request, next);
      own.respond(request.url, response);
      own.finish(0);
      return response;
    } catch (error) {
      own.fail(error as NetError);
      throw error;
    }
  }

  private announce(request: TransportRequest): void {
    const { facts, last } = this;
    const { requestId, loaderId, frameId, type } = facts;
    this.isAnnounced = true;
    if (this.target.listeners('Network').length === 0) return;
    this.target.resources.put({ facts, url: request.url, postData: request.body, contentType: '', body: undefined });
    const cause = type === 'Preflight' ? 'preflight' : /^(XHR|Fetch|EventSource|Ping)$/.test(type) ? 'script' : 'other';
    this.emit('Network.requestWillBeSent', {
      requestId,
      loaderId,
      documentURL: type === 'Document' ? request.url : (this.request.initiator ?? ''),
      request: describeRequest(request, this.request),
      timestamp: timestamp(),
      wallTime: Date.now() / 1000,
      initiator: { type: cause },
      redirectHasExtraInfo: last?.wasSent ?? false,
      redirectResponse: last && describeResponse(last.url, last.response),
      type,
      frameId,
      hasUserGesture: false,
    });
  }

  private reportWire(request: TransportRequest, response: HopResponse): void {
    const { requestId } = this.facts;
    const headers = headersObject([['host', new URL(request.url).host], ...request.headers]);
    this.emit('Network.requestWillBeSentExtraInfo', {
      requestId,
      associatedCookies: [],
      headers,
      connectTiming: { requestTime: timestamp() },
    });
    this.emit('Network.responseReceivedExtraInfo', {
      requestId,
      blockedCookies: [],
      headers: headersObject(allHeadersOf(response)),
      resourceIPAddressSpace: 'Unknown',
      statusCode: response.status,
    });
  }

  private respond(url: string, head: Omit<HopResponse, 'body'>): void {
    const { requestId, loaderId, frameId, type } = this.facts;
    const [response, hasExtraInfo] = [
      { ...describeResponse(url, head), fromServiceWorker: !!this.facts.isServed },
      this.last?.wasSent ?? false,
    ];
    this.emit('Network.responseReceived', {
      requestId,
      loaderId,
      timestamp: timestamp(),
      type,
      response,
      hasExtraInfo,
      frameId,
    });
    if (head.status >= 400)
      this.logFailure(`the server responded with a status of ${head.status} (${head.statusText})`);
  }

  private async *relay(url: string, { head, body }: NetResponse): AsyncGenerator<Uint8Array> {
    const { facts, target } = this;
    const { requestId } = facts;
    const events = facts.type === 'EventSource' ? new EventStreamReader() : undefined;
    let chunks: Uint8Array[] | undefined = target.listeners('Network').length > 0 ? [] : undefined;
    let size = 0;
    try {
      for await (const chunk of body) {
        const rate = Math.min(
          ...this.settings.map(({ conditions }) => conditions?.downloadThroughput ?? 0).filter((each) => each > 0),
        );
        if (Number.isFinite(rate)) await sleep(Math.min((1000 * chunk.length) / rate, LONGEST_SLEEP_MS));
        size += chunk.length;
        if (size > LARGEST_KEPT_BODY) chunks = undefined;
        chunks?.push(chunk);
        this.emit('Network.dataReceived', {
          requestId,
          timestamp: timestamp(),
          dataLength: chunk.length,
          encodedDataLength: chunk.length,
        });
        for (const event of events?.read(chunk) ?? [])
          this.emit('Network.eventSourceMessageReceived', { requestId, timestamp: timestamp(), ...event });
        yield chunk;
      }
    } catch (error) {
      this.fail(error as NetError);
      throw error;
    }
    const contentType = headerValue(head.headers, 'content-type') ?? '';
    const postData = target.resources.get(requestId)?.postData ?? null;
    target.resources.put({ facts, url, postData, contentType, body: chunks && Buffer.concat(chunks) });
    this.finish(size);
  }

  private finish(encodedDataLength: number): void {
    const { requestId } = this.facts;
    this.signal.removeEventListener('abort', this.abort);
    this.target.resources.afterNavigation(requestId, () => {
      if (!this.isOver) this.emit('Network.loadingFinished', { requestId, timestamp: timestamp(), encodedDataLength });
      this.isOver = true;
    });
  }

  private fail(error: NetError): void {
    if (this.isOver) return;
    this.isOver = true;
    if (!this.isAnnounced) this.announce(this.request);
    const { requestId, type } = this.facts;
    const errorText = errorTextOf(error);
    const canceled = errorText === 'net::ERR_ABORTED';
    const blockedReason: Protocol.Network.BlockedReason | undefined =
      error.code === 'BLOCKED' ? 'inspector' : undefined;
    this.emit('Network.loadingFailed', { requestId, timestamp: timestamp(), type, errorText, canceled, blockedReason });
    if (!canceled) this.logFailure(error.code === 'CORS' ? `${errorText} (${error.message})` : errorText);
  }

  private logFailure(cause: string): void {
    const about = { url: this.request.url, networkRequestId: this.facts.requestId, timestamp: Date.now() };
    this.target.log({ source: 'network', level: 'error', text: `Failed to load resource: ${cause}`, ...about });
  }
}

export async function observeFetch(
  target: Target,
  facts: RequestFacts,
  request: NetRequest,
  signal: AbortSignal,
  send: Send,
) {
  await target.resumed;
  const exchange = new Exchange(target, facts, request, signal);
  return request.mode === 'websocket' ? observeSocket(exchange, send) : exchange.run(send);
}
