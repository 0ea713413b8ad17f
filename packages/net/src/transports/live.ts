import { Readable } from 'node:stream';
import type { Dispatcher } from 'undici';
import { aborted, NetError } from '../errors.js';
import { undici, undiciAgent } from '../libraries.js';
import { type HeaderList, headerValue } from '../messages.js';
import { seemsPrivate } from '../policy/address-space.js';
import { Connector, type ConnectorOptions, type Route } from './connector.js';
import { codeOf, describeFault } from './faults.js';
import { serverHead } from './http1/lenient-socket.js';
import { environmentProxy, givenProxy, type ProxyOption, parseProxy } from './proxy.js';
import { privateRefusal, Resolver } from './resolver.js';
import { connectSocket } from './socket.js';
import type { Transport, TransportRequest, TransportResponse } from './transport.js';
import { isSocks, loginRefusal, proxyHeaders } from './tunnel.js';
import type { Wire } from './wire.js';

export interface LiveOptions extends ConnectorOptions {
  /** Without it, `http_proxy`, `https_proxy`, `all_proxy` and `no_proxy` decide. */
  proxy?: ProxyOption;
  /** Gives a host's addresses, in place of the system's resolver. */
  resolve?(host: string): Promise<string[]>;
}

const IDEMPOTENT = new Set(['GET', 'HEAD', 'OPTIONS', 'PUT', 'DELETE']);
const CLOSED_BY_PEER = new Set(['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE', 'UND_ERR_INFO']);

/** The connections of one route. */
interface Pool {
  readonly dispatcher: Dispatcher;
  readonly connector: Connector;
}

function createPool(route: Route, options: LiveOptions, resolver: Resolver): Pool {
  const Agent = undiciAgent();
  const connector = new Connector(route, options, resolver);
  const dispatcher = new Agent({
    allowH2: !route.fresh,
    ...(route.fresh && { pipelining: 0 }),
    // How long to wait is the page's decision.
    headersTimeout: 0,
    bodyTimeout: 0,
    connect({ protocol, host }, done) {
      connector.open(new URL(`${protocol}//${host}`)).then(
        (socket) => done(null, socket),
        (error) => done(error, null),
      );
    },
  });
  return { dispatcher, connector };
}

function dispatchOptions({ url: href, method, headers, body }: TransportRequest, route: Route) {
  const url = new URL(href);
  const path = url.pathname + url.search;
  if (!route.isForwarded) return { origin: url.origin, path, method, headers: headers.flat(), body };
  const proxy = new URL(route.proxy);
  const added = [['host', url.host], ...proxyHeaders(proxy)].filter(([name]) => headerValue(headers, name) === null);
  return { origin: proxy.origin, path: url.origin + path, method, headers: [...added, ...headers].flat(), body };
}

function toHeaderList(headers: Record<string, string | string[] | undefined>): HeaderList {
  const list: HeaderList = [];
  for (const [name, values = []] of Object.entries(headers)) {
    for (const value of typeof values === 'string' ? [values] : values) list.push([name, value]);
  }
  return list;
}

function exchange(
  { dispatcher, connector }: Pool,
  request: Dispatcher.DispatchOptions,
  signal: AbortSignal,
  describe: (error: unknown) => Error,
): Promise<TransportResponse> {
  return new Promise((resolve, reject) => {
    let control: Dispatcher.DispatchController | undefined;
    let body: Readable | undefined;
    let fault: Error | undefined;
    let sentAt = 0;
    let multiplexed: Wire | undefined;
    const abort = () => (control ? control.abort(aborted()) : reject(aborted()));
    const finish = () => {
      signal.removeEventListener('abort', abort);
      body?.push(null);
    };
    // What arrived before a fault is still read, which destroying the stream would not allow.
    async function* chunks(stream: Readable) {
      yield* stream;
      if (fault) throw fault;
    }
    signal.addEventListener('abort', abort);
    dispatcher.dispatch(request, {
      onRequestStart(controller) {
        control = controller;
        sentAt = performance.now();
        if (signal.aborted) abort();
      },
      onResponseStart(controller, status, received, reason) {
        if (status < 200) return;
        body = new Readable({ highWaterMark: 1 << 18, read: () => controller.resume() });
        // Only HTTP/2 has no reason phrase.
        const peer = reason ? undefined : connector.peers.get(new URL(request.origin as string).host);
        multiplexed = peer && { peer, sentAt, answeredAt: performance.now(), bytes: 0 };
        const head = reason
          ? serverHead(reason)
          : { status, statusText: '', headers: toHeaderList(received), wire: multiplexed };
        resolve({ ...head, body: chunks(body) });
      },
      onResponseData(controller, chunk) {
        if (multiplexed) multiplexed.bytes += chunk.length;
        if (!body?.push(chunk)) controller.pause();
      },
      onResponseEnd: finish,
      onResponseError(_, error) {
        fault = describe(error);
        finish();
        reject(error);
      },
    });
  });
}

/** The real network, on undici: keep-alive, HTTP/2 and proxies. */
export function liveTransport(options: LiveOptions = {}): Transport {
  const proxyFor = options.proxy === undefined ? environmentProxy : givenProxy(options.proxy);
  const pools = new Map<string, Pool>();
  const resolver = new Resolver(options.resolve);

  async function plan(request: Omit<TransportRequest, 'method' | 'headers' | 'body'>) {
    const url = new URL(request.url);
    const { proxy: server = proxyFor(url), proxyLogin, ignoresCertificates, identity, issuers } = request;
    const proxy = server && proxyLogin ? parseProxy({ server, ...proxyLogin }).url.href : server;
    const describe = (error: unknown) => describeFault(error, url, proxy);
    const isPrivate = proxy
      ? seemsPrivate(url.hostname)
      : await resolver.isPrivate(url.hostname).catch((error) => Promise.reject(describe(error)));
    if (isPrivate && request.isPublicOnly) throw privateRefusal(url.hostname);
    const isForwarded = proxy !== '' && url.protocol === 'http:' && !isSocks(new URL(proxy));
    const route: Route = {
      proxy,
      isForwarded,
      isPrivate,
      ipv4Only: false,
      fresh: false,
      ignoresCertificates,
      identity,
      issuers,
    };
    return { route, describe };
  }

  return {
    async send(request, signal) {
      const { route, describe } = await plan(request);
      for (;;) {
        if (signal.aborted) throw aborted();
        const key = JSON.stringify(route);
        const pool = pools.get(key) ?? createPool(route, options, resolver);
        pools.set(key, pool);
        try {
          const response = await exchange(pool, dispatchOptions(request, route), signal, describe);
          if (response.status !== 407) return { ...response, isPrivate: route.isPrivate };
          if (route.isForwarded) throw loginRefusal(new URL(route.proxy));
          throw new NetError('BAD_RESPONSE', `${new URL(request.url).host} asks for a proxy's login, and is no proxy`);
        } catch (error) {
          // Node gives up on each address but the last after a moment, which a slow link may not beat.
          if (!route.ipv4Only && error instanceof AggregateError && codeOf(error) === 'ETIMEDOUT')
            route.ipv4Only = true;
          else if (!route.fresh && IDEMPOTENT.has(request.method) && CLOSED_BY_PEER.has(codeOf(error)))
            route.fresh = true;
          else throw describe(error);
        }
      }
    },
    async connect(request, signal) {
      const { route, describe } = await plan(request);
      if (signal.aborted) throw aborted();
      const { dispatcher } = createPool({ ...route, fresh: true, isForwarded: false }, options, resolver);
      return connectSocket(undici().WebSocket, dispatcher, request, signal, describe);
    },
    isPrivate: async (url) => (await plan({ url })).route.isPrivate,
    async close() {
      await Promise.all([...pools.values()].map(({ dispatcher }) => dispatcher.destroy()));
      pools.clear();
    },
  };
}
