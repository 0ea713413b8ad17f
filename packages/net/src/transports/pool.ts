import type { Socket } from 'node:net';
import { aborted } from '../errors.js';
import type { Connector } from './connector.js';
import { Http1Connection, type Http1Response, type Keeper, type Sending } from './http1/connection.js';
import { type Outgoing, writeHead } from './http1/request.js';
import { Http2Client } from './http2.js';

/** A host that spoke HTTP/2 has answered a new connection in HTTP/1. Nothing has been sent on it. */
class FellBack extends Error {}

type Link = Http1Connection | Socket;

/** Rejects as soon as `signal` aborts, and then ends the connection when it comes. */
function unlessAborted(opening: Promise<Link>, signal: AbortSignal): Promise<Link> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(aborted());
    signal.addEventListener('abort', abort);
    opening
      .then((link) => (signal.aborted ? link.destroy() : resolve(link)), reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}

/** The connections of one route. A server chooses the protocol when a connection is opened. */
export class Pool implements Keeper {
  private readonly connections = new Set<Http1Connection>();
  /** By origin, with the latest last. */
  private readonly resting = new Map<string, Http1Connection[]>();
  /** Connections in HTTP/2 that undici has yet to ask for, with their origins. */
  private readonly offered = new Map<Socket, string>();
  private http2: Http2Client | undefined;
  private isClosed = false;

  /** With `isFresh`, each request has a connection of its own. */
  constructor(
    private readonly connector: Connector,
    private readonly isFresh: boolean,
  ) {}

  async send(request: Outgoing, sending: Sending): Promise<Http1Response> {
    const { origin } = request;
    const { signal } = sending;
    const written = writeHead(request, this.isFresh);
    for (;;) {
      // A connection that its server has just closed is noticed first.
      if (this.resting.has(origin.origin)) await new Promise(setImmediate);
      if (signal.aborted || this.isClosed) throw aborted();
      const idle = this.resting.get(origin.origin)?.at(-1);
      if (idle) this.wake(idle);
      const isMultiplexed = origin.protocol === 'https:' && this.connector.peers.get(origin.host)?.protocol === 'h2';
      const link = idle ?? (isMultiplexed ? undefined : await unlessAborted(this.open(origin), signal));
      if (link instanceof Http1Connection) return link.send(request, written, sending);
      try {
        return await this.multiplex(request, sending, link);
      } catch (error) {
        if (!(error instanceof FellBack)) throw error;
      }
    }
  }

  idle(connection: Http1Connection): void {
    const { origin } = connection.origin;
    this.resting.set(origin, [...(this.resting.get(origin) ?? []), connection]);
  }

  ended(connection: Http1Connection): void {
    this.connections.delete(connection);
    this.wake(connection);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const connection of this.connections) connection.destroy(aborted());
    await this.http2?.close();
  }

  private wake(connection: Http1Connection): void {
    const { origin } = connection.origin;
    const others = this.resting.get(origin)?.filter((each) => each !== connection);
    if (others?.length) this.resting.set(origin, others);
    else this.resting.delete(origin);
  }

  private async open(origin: URL): Promise<Link> {
    const { socket, peer } = await this.connector.open(origin);
    if (this.isClosed) {
      socket.destroy();
      throw aborted();
    }
    if (peer.protocol === 'h2') return socket;
    const connection = new Http1Connection(socket, origin, peer, this);
    this.connections.add(connection);
    return connection;
  }

  private async multiplex(request: Outgoing, sending: Sending, socket?: Socket): Promise<Http1Response> {
    this.http2 ??= new Http2Client((origin) => this.openHttp2(origin), this.connector.peers);
    if (socket) this.offered.set(socket, request.origin.origin);
    const response = this.http2.send(request, sending);
    // undici asks at once if it has no connection that will do.
    if (socket && this.offered.delete(socket)) socket.destroy();
    return response;
  }

  private async openHttp2(origin: URL): Promise<Socket> {
    for (const [socket, its] of this.offered) if (its === origin.origin && this.offered.delete(socket)) return socket;
    const link = await this.open(origin);
    if (!(link instanceof Http1Connection)) return link;
    link.rest();
    throw new FellBack();
  }
}
