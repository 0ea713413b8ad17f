import type { Socket } from 'node:net';
import { aborted } from '../../errors.js';
import { headerValue } from '../../messages.js';
import { ChunkQueue } from '../chunk-queue.js';
import type { TransportResponse } from '../transport.js';
import type { Peer, Wire } from '../wire.js';
import { BodyReader } from './body.js';
import { framingOf, type Head, HeadReader, MalformedResponse } from './head.js';
import type { Outgoing, Written } from './request.js';

/** Less than the 5 s after which Node and Apache close a connection. */
const IDLE_MS = 4000;
/** A connection is given up this long before the time that its server has named. */
const IDLE_MARGIN_MS = 2000;
const LONGEST_IDLE_MS = 600_000;

/** What a request is sent with. */
export interface Sending {
  readonly signal: AbortSignal;
  /** Words the fault of a body that breaks off. */
  describe(error: unknown): Error;
}

export interface Http1Response extends TransportResponse {
  /** After a 101 that was asked for, the connection itself. */
  switched?: Socket;
}

interface Exchange extends Sending {
  readonly request: Outgoing;
  readonly wire: Wire;
  resolve(response: Http1Response): void;
  reject(error: Error): void;
  body?: ChunkQueue;
}

/** Who keeps a connection between its requests. */
export interface Keeper {
  idle(connection: Http1Connection): void;
  ended(connection: Http1Connection): void;
}

const closedEarly = () => Object.assign(new Error('other side closed'), { code: 'ECONNRESET' });

function idleLimitOf({ headers }: Head): number {
  const seconds = /timeout=(\d+)/.exec(headerValue(headers, 'keep-alive') ?? '')?.[1];
  return seconds ? Math.min(1000 * Number(seconds) - IDLE_MARGIN_MS, LONGEST_IDLE_MS) : IDLE_MS;
}

/**
 * Carries one request at a time. The parsers of Node and undici are strict and refuse much that servers send, so responses
 * are read here as Chromium would. A connection ends with the first response whose framing left any doubt.
 */
export class Http1Connection {
  private exchange: Exchange | undefined;
  private reader: HeadReader | BodyReader = new HeadReader();
  private isReusable = true;
  private hasAnswered = false;
  private isOver = false;
  private idleMs = IDLE_MS;
  private readonly onData = (bytes: Buffer) => this.attempt(() => this.receive(bytes));
  private readonly onAbort = () => this.destroy(aborted());

  constructor(
    private readonly socket: Socket,
    readonly origin: URL,
    private readonly peer: Peer,
    private readonly keeper: Keeper,
  ) {
    socket.on('data', this.onData);
    socket.on('error', (error) => this.destroy(error));
    socket.on('timeout', () => this.destroy());
    for (const event of ['end', 'close']) socket.on(event, () => this.attempt(() => this.receiveEnd()));
    socket.resume();
  }

  send(request: Outgoing, { head, isReusable }: Written, { signal, describe }: Sending): Promise<Http1Response> {
    const { socket, peer } = this;
    return new Promise((resolve, reject) => {
      const wire = { peer, sentAt: performance.now(), answeredAt: 0, requestHead: head, bytes: 0 };
      this.exchange = { request, wire, signal, describe, resolve, reject };
      this.isReusable = isReusable;
      if (signal.aborted) return this.onAbort();
      signal.addEventListener('abort', this.onAbort);
      socket.ref().setTimeout(0).cork();
      socket.write(head);
      if (request.body?.length) socket.write(request.body);
      socket.uncork();
    });
  }

  /** Hands it to its keeper until the next request. */
  rest(): void {
    this.socket.unref().setTimeout(this.idleMs).resume();
    this.keeper.idle(this);
  }

  /** A request that is under way fails with `fault`. */
  destroy(fault: Error = closedEarly()): void {
    if (this.isOver) return;
    this.isOver = true;
    const exchange = this.release();
    if (exchange?.body) exchange.body.end(exchange.describe(fault));
    else exchange?.reject(fault);
    this.socket.destroy();
    this.keeper.ended(this);
  }

  private release(): Exchange | undefined {
    const { exchange } = this;
    exchange?.signal.removeEventListener('abort', this.onAbort);
    this.exchange = undefined;
    return exchange;
  }

  private attempt(step: () => void): void {
    try {
      if (!this.isOver) step();
    } catch (error) {
      this.destroy(error as Error);
    }
  }

  private receive(bytes: Buffer): void {
    const { exchange } = this;
    if (!exchange) throw new MalformedResponse('it sent what no request had asked for');
    exchange.wire.bytes += bytes.length;
    let rest = bytes;
    while (this.reader instanceof HeadReader) {
      const found = this.reader.read(rest);
      if (!found) return;
      rest = found.rest;
      if (found.head.status === 101 && exchange.request.upgrade) {
        this.handOver(exchange, found.head, rest);
        return;
      }
      this.receiveHead(exchange, found.head, rest);
    }
    const surplus = this.reader.read(rest, (part) => exchange.body?.push(part) || this.socket.pause());
    this.isReusable &&= surplus === 0 && this.reader.isRegular;
    if (this.reader.isDone) this.endResponse();
  }

  private receiveHead(exchange: Exchange, head: Head, rest: Buffer): void {
    const { protocol, port } = this.origin;
    // On other ports than the default, bytes with no status line are likely to be another protocol's.
    const mayLackStatus = () => port === '' || (protocol === 'http:' && /^icy/i.test(rest.toString('latin1', 0, 3)));
    if (head.version === '0.9' && (this.hasAnswered || !mayLackStatus()))
      throw new MalformedResponse('it has no status line');
    this.hasAnswered = true;
    if (head.status >= 100 && head.status < 200) {
      // No request asks for a 100 or a 101, so a server that sends one may have lost its place.
      this.isReusable &&= head.isRegular && head.status > 101;
      this.reader = new HeadReader();
      return;
    }
    const { end, isReusable } = framingOf(head, exchange.request.method === 'HEAD');
    this.idleMs = idleLimitOf(head);
    this.isReusable &&= isReusable && this.idleMs > 0 && this.socket.writableLength === 0;
    this.reader = new BodyReader(end);
    this.answer(exchange, head);
  }

  private answer(exchange: Exchange, { status, statusText, headers, text }: Head, switched?: Socket): void {
    const wire = Object.assign(exchange.wire, { answeredAt: performance.now(), responseHead: text });
    exchange.body = new ChunkQueue(() => this.socket.resume());
    exchange.resolve({ status, statusText, headers, wire, body: exchange.body, ...(switched && { switched }) });
  }

  private handOver(exchange: Exchange, head: Head, rest: Buffer): void {
    const { socket } = this;
    this.isOver = true;
    socket.pause().off('data', this.onData);
    if (rest.length > 0) socket.unshift(rest);
    this.answer(exchange, head, socket);
    this.release()?.body?.end();
    this.keeper.ended(this);
  }

  private endResponse(): void {
    this.release()?.body?.end();
    this.reader = new HeadReader();
    if (this.isReusable) this.rest();
    else this.destroy();
  }

  private receiveEnd(): void {
    const { reader, exchange } = this;
    this.isReusable = false;
    if (reader instanceof BodyReader) {
      if (reader.end !== 'close') throw new Error('it closed before the end of the body');
    } else {
      if (reader.isEmpty || !exchange) throw closedEarly();
      // What is missing might be a cookie's `Secure`.
      if (this.origin.protocol === 'https:') throw new MalformedResponse('its head was cut short');
      const head = reader.finish();
      framingOf(head, false);
      this.answer(exchange, head);
    }
    this.endResponse();
  }
}
