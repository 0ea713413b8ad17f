import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import type { Agent, Dispatcher, ProxyAgent } from 'undici';
import { aborted } from '../errors.js';
import type { HeaderList } from '../messages.js';
import { isPrivateHost } from '../policy/address-space.js';
import { codeOf, describeFault } from './faults.js';
import { proxyChooser } from './proxy.js';
import { privateRefusal, Resolver } from './resolver.js';
import { connectSocket } from './socket.js';
import type { Transport, TransportRequest, TransportResponse } from './transport.js';

export interface LiveOptions {
  /** An http, https or socks5 URL. Without it, `http_proxy`, `https_proxy`, `all_proxy` and `no_proxy` decide. */
  proxy?: string;
  /** PEM certificates to trust in place of the system's. */
  ca?: string;
  /** Gives a host's addresses, in place of the system's resolver. */
  resolve?(host: string): Promise<string[]>;
  /** Opens each direct connection, with its TLS if it needs any, in place of Node. */
  connect?(address: string, port: number): Socket;
}

// undici's main entry takes over 100 ms to load, so only proxies and WebSockets, which need all of it, pay for that.
const requireLazily = createRequire(import.meta.url);

const IDEMPOTENT = new Set(['GET', 'HEAD', 'OPTIONS', 'PUT', 'DELETE']);
const CLOSED_BY_PEER = new Set(['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE', 'UND_ERR_INFO']);

/** How a request is sent. Each way has its own pool of connections. */
interface Route {
  proxy: string;
  ipv4Only: boolean;
  /** On a connection of its own, since the other pooled ones may be as stale as the one that failed. */
  fresh: boolean;
  isTrusting: boolean;
  /** A pool's connections are all to private addresses or all to public ones, so that reusing one needs no check. */
  isPrivate: boolean;
}

function createDispatcher(
  route: Route,
  { ca, connect }: LiveOptions,
  resolver: Resolver,
  proxyTunnel = false,
): Dispatcher {
  const { proxy, ipv4Only, fresh, isTrusting, isPrivate } = route;
  // How long to wait is the page's decision.
  const settings = { allowH2: true, headersTimeout: 0, bodyTimeout: 0, maxHeaderSize: 256 * 1024 };
  if (fresh) Object.assign(settings, { pipelining: 0, allowH2: false });
  const tls = isTrusting ? { rejectUnauthorized: false } : { ca };
  if (proxy) {
    const Proxied: typeof ProxyAgent = requireLazily('undici').ProxyAgent;
    return new Proxied({ ...settings, uri: proxy, proxyTunnel, requestTls: tls });
  }
  const Direct: typeof Agent = requireLazily('undici/lib/dispatcher/agent.js');
  const family = ipv4Only ? { family: 4 } : { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 300 };
  if (!connect)
    return new Direct({ ...settings, connect: { ...tls, ...family, lookup: resolver.lookupFor(isPrivate) } });
  return new Direct({
    ...settings,
    connect({ hostname, protocol, port }, done) {
      const open = ([address]: string[]) => connect(address, Number(port) || (protocol === 'https:' ? 443 : 80));
      resolver.addressesOf(hostname, isPrivate).then(
        (addresses) => done(null, open(addresses)),
        (error) => done(error, null),
      );
    },
  });
}

function toHeaderList(headers: Record<string, string | string[] | undefined>): HeaderList {
  const list: HeaderList = [];
  for (const [name, values = []] of Object.entries(headers)) {
    for (const value of typeof values === 'string' ? [values] : values) list.push([name, value]);
  }
  return list;
}

function exchange(
  dispatcher: Dispatcher,
  request: TransportRequest,
  signal: AbortSignal,
  describe: (error: unknown) => Error,
): Promise<TransportResponse> {
  const url = new URL(request.url);
  return new Promise((resolve, reject) => {
    let control: Dispatcher.DispatchController | undefined;
    let body: Readable | undefined;
    let fault: Error | undefined;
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
    const { method, headers } = request;
    dispatcher.dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers: headers.flat(), body: request.body },
      {
        onRequestStart(controller) {
          control = controller;
          if (signal.aborted) abort();
        },
        onResponseStart(controller, status, received, statusText = '') {
          if (status < 200) return;
          body = new Readable({ highWaterMark: 1 << 18, read: () => controller.resume() });
          resolve({ status, statusText, headers: toHeaderList(received), body: chunks(body) });
        },
        onResponseData(controller, chunk) {
          if (!body?.push(chunk)) controller.pause();
        },
        onResponseEnd: finish,
        onResponseError(_, error) {
          fault = describe(error);
          finish();
          reject(error);
        },
      },
    );
  });
}

/** The real network, on undici: keep-alive, HTTP/2 and proxies. */
export function liveTransport(options: LiveOptions = {}): Transport {
  const proxyFor = proxyChooser(options.proxy, process.env);
  const dispatchers = new Map<string, Dispatcher>();
  const resolver = new Resolver(options.resolve);

  /** A proxy resolves names itself, so through one only those that are private on their face can be told. */
  async function plan(request: TransportRequest) {
    const url = new URL(request.url);
    const proxy = proxyFor(url);
    const describe = (error: unknown) => describeFault(error, url, proxy);
    const isPrivate = proxy
      ? isPrivateHost(url.hostname)
      : await resolver.isPrivate(url.hostname).catch((error) => Promise.reject(describe(error)));
    if (isPrivate && request.isPublicOnly) throw privateRefusal(url.hostname);
    const route: Route = { proxy, ipv4Only: false, fresh: false, isTrusting: !!request.ignoresCertificates, isPrivate };
    return { route, describe };
  }

  return {
    async send(request, signal) {
      const { route, describe } = await plan(request);
      for (;;) {
        if (signal.aborted) throw aborted();
        const key = Object.values(route).join();
        const dispatcher = dispatchers.get(key) ?? createDispatcher(route, options, resolver);
        dispatchers.set(key, dispatcher);
        try {
          return { ...(await exchange(dispatcher, request, signal, describe)), isPrivate: route.isPrivate };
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
      const dispatcher = createDispatcher({ ...route, fresh: true }, options, resolver, true);
      return connectSocket(requireLazily('undici').WebSocket, dispatcher, request, signal, describe);
    },
    async close() {
      await Promise.all([...dispatchers.values()].map((dispatcher) => dispatcher.destroy()));
      dispatchers.clear();
    },
  };
}
