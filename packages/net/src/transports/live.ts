import { aborted, NetError } from '../errors.js';
import { undici } from '../libraries.js';
import { type HeaderList, headerValue } from '../messages.js';
import { seemsPrivate } from '../policy/address-space.js';
import { Connector, type ConnectorOptions, type Route } from './connector.js';
import { codeOf, describeFault } from './faults.js';
import type { Outgoing } from './http1/request.js';
import { Pool } from './pool.js';
import { environmentProxy, givenProxy, type ProxyOption, parseProxy } from './proxy.js';
import { privateRefusal, Resolver } from './resolver.js';
import { connectSocket } from './socket.js';
import type { Transport, TransportRequest } from './transport.js';
import { isSocks, loginRefusal, proxyHeaders } from './tunnel.js';

export interface LiveOptions extends ConnectorOptions {
  /** Without it, `http_proxy`, `https_proxy`, `all_proxy` and `no_proxy` decide. */
  proxy?: ProxyOption;
  /** Gives a host's addresses, in place of the system's resolver. */
  resolve?(host: string): Promise<string[]>;
}

const IDEMPOTENT = new Set(['GET', 'HEAD', 'OPTIONS', 'PUT', 'DELETE']);
const CLOSED_BY_PEER = new Set(['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE', 'UND_ERR_INFO']);

function outgoing({ url: href, method, headers, body }: TransportRequest, route: Route): Outgoing {
  const url = new URL(href);
  const path = url.pathname + url.search;
  if (!route.isForwarded) return { origin: new URL(url.origin), path, method, headers, body };
  const proxy = new URL(route.proxy);
  const own: HeaderList = [['host', url.host], ...proxyHeaders(proxy)];
  const added = own.filter(([name]) => headerValue(headers, name) === null);
  return { origin: new URL(proxy.origin), path: url.origin + path, method, headers: [...added, ...headers], body };
}

/** The real network: keep-alive, HTTP/2 and proxies. */
export function liveTransport(options: LiveOptions = {}): Transport {
  const proxyFor = options.proxy === undefined ? environmentProxy : givenProxy(options.proxy);
  const pools = new Map<string, Pool>();
  const resolver = new Resolver(options.resolve);
  const createPool = (route: Route) => new Pool(new Connector(route, options, resolver), route.fresh);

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
        const pool = pools.get(key) ?? createPool(route);
        pools.set(key, pool);
        try {
          const response = await pool.send(outgoing(request, route), { signal, describe });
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
      const pool = createPool({ ...route, fresh: true, isForwarded: false });
      return connectSocket(undici(), pool, request, { signal, describe });
    },
    isPrivate: async (url) => (await plan({ url })).route.isPrivate,
    async close() {
      await Promise.all([...pools.values()].map((pool) => pool.close()));
      pools.clear();
    },
  };
}
