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
import { fieldsOf } from './wire.js';

/** Node ends a longer timer at once. */
const LONGEST_SLEEP_MS = 2 ** 31 - 1;

type Send = (request: NetRequest, intercept: Interceptor) => Promise<NetResponse>;
type Next = Parameters<Interceptor>[1];

const LARGEST_KEPT_BODY = 20 * 2 ** 20;

export class Exchange {
  /** The last hop, which is a redirect if another follows. */
  private last: { readonly url: string; readonly response: HopResponse; readonly wasSent: boolean } | undefined;
  private askedAt = 0;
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
    for (const session of this.listeners) session.emit(method, ...params);
    this.target.group?.browser.trace?.noteRequest(method, params[0] ?? {}, this.facts);
  }

  async run(send: Send): Promise<NetResponse> {
    const { target, facts, request } = this;
    const isUncached = this.settings.some(({ isCacheDisabled }) => isCacheDisabled);
    if (facts.type === 'Document') target.resources.beginNavigation(facts.loaderId, this.abort);
    this.signal.addEventListener('abort', this.abort);
    try {
      const isFile = request.url.startsWith('file:') && (request.initiator ?? 'file:').startsWith('file:');
      const response = await (isFile ? this.readFile(send) : send)(
        isUncached ? { ...request, cache: 'reload' } : request,
        (sent, next, kind) => (kind === 'preflight' ? this.preflight(sent, next) : this.hop(sent, next)),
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
    return { ...request, headers: [...headers], ignoresCertificates, proxyLogin: this.target.context?.proxyLogin };
  }

  get isRedirected(): boolean {
    return this.last !== undefined;
  }

  private get listeners() {
    return this.facts.isUnseen ? [] : this.target.listeners('Network');
  }

  /** A worker's requests follow its page's settings too, and all follow the browser's. */
  private get settings() {
    const { target } = this;
    const targets = [target.group?.browser.target, target.host, target];
    return targets.flatMap((each) => [...(each?.sessions ?? [])]).map(({ network }) => network);
  }

  /** The network puts only HTTP to an interceptor, and Chrome holds files as well. */
  private readFile(send: Send): Send {
    return async (request, intercept) => {
      let read: NetResponse | undefined;
      const { url, method, headers, body } = request;
      const { body: bytes, ...answer } = await this.hop({ url: url.split('#')[0], method, headers, body }, async () => {
        read = await send(request, intercept);
        return { ...read.head, body: read.body };
      });
      return { head: { url, redirected: false, type: 'basic', ...read?.head, ...answer }, body: bytes };
    };
  }

  private async hop(original: TransportRequest, next: Next): Promise<HopResponse> {
    const request = this.dress(original);
    const { requestId } = this.facts;
    this.announce(request);
    if (this.settings.some(({ blocked }) => blocked?.some((pattern) => matchesWildcard(`*${pattern}*`, request.url)))) {
      throw new NetError('BLOCKED', 'a client has blocked this URL');
    }
    let latest: [TransportRequest, HopResponse] | undefined;
    const send = async (sent: TransportRequest) => {
      const latency = Math.max(0, ...this.settings.map(({ conditions }) => conditions?.latency ?? 0));
      if (this.settings.some(({ isOffline }) => isOffline) && sent.url.startsWith('http'))
        throw new NetError('CONNECTION_FAILED', 'net::ERR_INTERNET_DISCONNECTED');
      this.askedAt = performance.now();
      if (latency > 0) await sleep(Math.min(latency, LONGEST_SLEEP_MS));
      latest = [sent, await next(sent)];
      return latest[1];
    };
    const response = await (this.facts.isUnseen ? send(request) : intercept(this, request, send));
    // Drivers take the status from this report, so it is of the last answer, and not of a challenge that led to it.
    const [sent, answer] = latest ?? [];
    const wasSent = !!answer && (!answer.isCached || !!answer.confirmation) && request.url.startsWith('http');
    if (sent && answer && wasSent) this.reportWire(sent, answer.confirmation ?? answer);
    else if (answer?.isCached) this.emit('Network.requestServedFromCache', { requestId });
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
      this.target.resources.drop(facts.requestId);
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
    if (this.listeners.length === 0 && !this.target.group?.browser.trace) return;
    this.target.resources.put({ facts, url: request.url, postData: request.body, contentType: '', body: undefined });
    this.emit('Network.requestWillBeSent', {
      requestId,
      loaderId,
      documentURL: type === 'Document' ? request.url : (this.request.initiator ?? ''),
      request: describeRequest(request, this.request),
      timestamp: timestamp(),
      wallTime: Date.now() / 1000,
      initiator:
        type === 'Preflight' ? { type: 'preflight', requestId: requestId.replace('.preflight', '') } : facts.initiator,
      redirectHasExtraInfo: last?.wasSent ?? false,
      redirectResponse: last && describeResponse(last.url, last.response, this.askedAt),
      type,
      frameId: type === 'Preflight' ? undefined : frameId,
      hasUserGesture: false,
    });
  }

  private reportWire(request: TransportRequest, response: HopResponse): void {
    const { requestId } = this.facts;
    const { requestHead, responseHead: headersText } = response.wire ?? {};
    if (this.listeners.length === 0) return;
    const { host, pathname, search, protocol } = new URL(request.url);
    const pseudo = {
      ':authority': host,
      ':method': request.method,
      ':path': pathname + search,
      ':scheme': protocol.slice(0, -1),
    };
    const headers = headersObject(
      requestHead
        ? fieldsOf(requestHead.toString('latin1'))
        : [...Object.entries(response.wire ? pseudo : { host }), ...request.headers],
    );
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
      headersText,
    });
  }

  private respond(url: string, head: Omit<HopResponse, 'body'>): void {
    const { requestId, loaderId, frameId, type } = this.facts;
    const [response, hasExtraInfo] = [
      { ...describeResponse(url, head, this.askedAt), fromServiceWorker: !!this.facts.isServed },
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
    let chunks: Uint8Array[] | undefined = this.listeners.length > 0 ? [] : undefined;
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
    const { confirmation, wire = confirmation?.wire, isCached } = this.last?.response ?? {};
    this.finish(wire?.bytes ?? (isCached ? 0 : size));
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
    if (this.facts.isUnseen) return;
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
