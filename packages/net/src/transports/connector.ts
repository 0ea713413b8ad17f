import { once } from 'node:events';
import net, { type Socket } from 'node:net';
import type { ConnectionOptions, SecureContext } from 'node:tls';
import type { LRUCache } from 'lru-cache';
import { lruCache, tls } from '../libraries.js';
import { addressIn } from '../policy/address-space.js';
import { portOf } from '../sites.js';
import { createTrust, lacksIssuer, MissingIssuer } from './certificates.js';
import type { Resolver } from './resolver.js';
import type { TransportRequest } from './transport.js';
import { openTunnel } from './tunnel.js';
import { type Peer, peerOf } from './wire.js';

export interface ConnectorOptions {
  /** PEM certificates to trust in place of the system's. */
  ca?: string;
  /** Opens each direct connection, with its TLS if it needs any, in place of Node. */
  connect?(address: string, port: number): Socket;
}

/** How a request is sent. Each way has its own pool of connections. */
export interface Route extends Pick<TransportRequest, 'ignoresCertificates' | 'identity' | 'issuers'> {
  proxy: string;
  /** The proxy is sent the request itself, and not asked for a tunnel. */
  isForwarded: boolean;
  ipv4Only: boolean;
  /** On a connection of its own, since the other pooled ones may be as stale as the one that failed. */
  fresh: boolean;
  /** A pool's connections are all to private addresses or all to public ones, so that reusing one needs no check. */
  isPrivate: boolean;
}

const UNCHECKED = { rejectUnauthorized: false };
const MOST_PEERS = 200;
const CONNECT_MS = 10_000;
/** A proxy has a connection of its own to make first. */
const TUNNEL_MS = 30_000;

/** Waits for one step of opening a connection, and ends the connection if the step fails. */
async function opened<T extends Socket>(socket: T, step: Promise<unknown>, limitMs = CONNECT_MS): Promise<T> {
  const timer = setTimeout(() => socket.destroy(new Error(`no answer in ${limitMs / 1000} s`)), limitMs);
  try {
    await step;
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** Opens the connections of one route: TCP, then a proxy's tunnel, then TLS. */
export class Connector {
  private trust: SecureContext | undefined;
  private sessions: LRUCache<string, Buffer> | undefined;
  /** The latest connection to each host, which for HTTP/2 is the one in use. */
  readonly peers = new Map<string, Peer>();

  constructor(
    private readonly route: Route,
    private readonly options: ConnectorOptions,
    private readonly resolver: Resolver,
  ) {}

  async open(target: URL): Promise<{ socket: Socket; peer: Peer }> {
    const dialedAt = performance.now();
    const plain = await this.reach(target);
    const connectedAt = performance.now();
    const { proxy, isForwarded } = this.route;
    const isSecure = target.protocol === 'https:';
    const socket =
      isSecure && !isForwarded && (proxy || !this.options.connect) ? await this.secure(plain, target) : plain;
    const peer = peerOf(socket, dialedAt, connectedAt, this.peers.get(target.host));
    if (this.peers.size >= MOST_PEERS) this.peers.clear();
    if (isSecure) this.peers.set(target.host, peer);
    return { socket, peer };
  }

  private async reach(target: URL): Promise<Socket> {
    const { proxy, isForwarded, isPrivate } = this.route;
    if (isForwarded) return this.reachProxy(target);
    if (proxy || !this.options.connect) return this.dial(target);
    const [address] = await this.resolver.addressesOf(target.hostname, isPrivate);
    return this.options.connect(address, portOf(target));
  }

  private async dial(target: URL): Promise<Socket> {
    if (!this.route.proxy) return this.connectTo(target, this.resolver.lookupFor(this.route.isPrivate));
    const proxy = new URL(this.route.proxy);
    const socket = await this.reachProxy(proxy);
    return opened(socket, openTunnel(socket, proxy, target), TUNNEL_MS);
  }

  private async reachProxy(proxy: URL): Promise<Socket> {
    const socket = await this.connectTo(proxy);
    if (proxy.protocol !== 'https:') return socket;
    return handshake(socket, proxy, { ca: this.options.ca, ...(this.route.ignoresCertificates && UNCHECKED) });
  }

  private connectTo(url: URL, lookup?: net.LookupFunction): Promise<Socket> {
    const socket = net.connect({
      host: addressIn(url.hostname) ?? url.hostname,
      port: portOf(url),
      lookup,
      noDelay: true,
      keepAlive: true,
      keepAliveInitialDelay: 60_000,
      ...(this.route.ipv4Only ? { family: 4 } : { autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 300 }),
    });
    return opened(socket, once(socket, 'connect'));
  }

  private async secure(socket: Socket, target: URL): Promise<Socket> {
    const { fresh, ignoresCertificates, identity, issuers, isPrivate } = this.route;
    this.trust ??= createTrust(this.options.ca, identity, issuers);
    this.sessions ??= new (lruCache().LRUCache)({ max: 100 });
    const settings: ConnectionOptions = {
      secureContext: this.trust,
      session: this.sessions.get(target.host),
      ALPNProtocols: fresh ? ['http/1.1'] : ['http/1.1', 'h2'],
      ...(ignoresCertificates && UNCHECKED),
    };
    try {
      return await handshake(socket, target, settings, (session) => this.sessions?.set(target.host, session));
    } catch (error) {
      if (!lacksIssuer(error)) throw error;
      // Node does not show a chain that it has refused. Nothing is sent on the connection that is made to see it.
      const probe = await handshake(await this.dial(target), target, UNCHECKED);
      const missing = new MissingIssuer(error, target, probe.getPeerCertificate(true), isPrivate);
      probe.destroy();
      throw missing;
    }
  }
}

function handshake(socket: Socket, url: URL, settings: ConnectionOptions, keep?: (session: Buffer) => void) {
  const address = addressIn(url.hostname);
  const servername = address ? undefined : url.hostname;
  const secured = tls().connect({ ...settings, socket, host: address ?? url.hostname, servername });
  if (keep) secured.on('session', keep);
  return opened(secured, once(secured, 'secureConnect'));
}
